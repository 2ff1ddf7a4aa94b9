package hcl

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/engine"
	"stackwright/server/problem"
	"stackwright/server/provider/kubernetes"
	"stackwright/server/provider/script"
)

// Policy says what a template may do where it is going.
type Policy struct {
	// Trusted counts for nothing when Simulated is set.
	Trusted          bool
	AllowedProviders []string
	// Confined says that the kernel keeps the engine inside its run's folder.
	Confined  bool
	Simulated bool
}

// notePrivileges sees every block as it is written, so that no override can hide anything.
func (r *reader) notePrivileges(m *module, top *hclsyntax.Block) {
	for _, block := range top.Body.Blocks {
		switch top.Type + "." + block.Type {
		case "terraform.backend", "terraform.cloud", "terraform.encryption":
			r.fail(block.DefRange(), problem.Say("hcl.backend", "name", block.Type), noHint)
		case "resource.provisioner", "removed.provisioner":
			m.provisioners = append(m.provisioners, block)
		}
	}
	_ = hclsyntax.VisitAll(top, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
			// The text that templatestring renders may call any of the others.
			if name := strings.TrimPrefix(call.Name, "core::"); slices.Contains(fileFunctions, name) || name == "templatestring" {
				m.fileReads = append(m.fileReads, call)
			}
		}
		return nil
	})
}

func (t *Template) enforce(policy Policy, scopes []*scope, r *reporter) {
	if policy.Trusted && !policy.Simulated {
		return
	}
	hint := problem.Say("hcl.hint.trust")
	if policy.Simulated {
		hint = problem.Say("hcl.hint.simulated")
	}
	allowed := map[string]bool{engine.BuiltinProvider: true, kubernetes.Source: true}
	for _, source := range policy.AllowedProviders {
		allowed[engine.CanonicalSource(source)] = true
	}
	for _, m := range t.modules {
		for _, block := range m.provisioners {
			r.fail(block.DefRange(), problem.Say("hcl.trust.provisioner", "name", strings.Join(block.Labels, " ")), hint)
		}
		for _, name := range slices.Sorted(maps.Keys(m.providers)) {
			switch source := engine.CanonicalSource(m.providers[name].Source); {
			case source == script.Source && policy.Simulated: // no script will run
			case source == script.Source:
				r.fail(m.providers[name].at, problem.Say("hcl.trust.script"), hint)
			case !allowed[source] && !engine.IsPrivate(source):
				r.fail(m.providers[name].at, problem.Say("hcl.trust.provider", "source", source), problem.Say("hcl.hint.allow"))
			}
		}
		for _, d := range m.declarations {
			switch {
			case d.remote:
				r.fail(argument(d.body, "source").Range(), problem.Say("hcl.trust.module", "name", d.name()), hint)
			case d.kind == "data" && d.labels[0] == "terraform_remote_state":
				r.fail(d.at, problem.Say("hcl.trust.remote_state"), hint)
			}
		}
		for _, call := range m.fileReads {
			if !policy.Confined {
				r.fail(call.NameRange, problem.Say("hcl.trust.unconfined", "name", call.Name), hint)
			}
		}
	}
	for _, s := range scopes {
		for _, call := range s.fileReads {
			if policy.Confined && len(call.Args) > 0 && !strings.HasSuffix(call.Name, "templatestring") && s.leadsOutside(call.Args[0]) {
				r.fail(call.Range(), problem.Say("hcl.trust.file", "name", call.Name), hint)
			}
		}
	}
}

// leadsOutside judges the paths that can be told before planning. The kernel stops the others.
func (s *scope) leadsOutside(location hclsyntax.Expression) bool {
	for {
		call, isCall := hcl.UnwrapExpression(location).(*hclsyntax.FunctionCallExpr)
		if !isCall || len(call.Args) != 1 || call.Name != "pathexpand" && call.Name != "abspath" {
			break
		}
		location = call.Args[0]
	}
	cleaned := path.Clean(s.text(location))
	return path.IsAbs(cleaned) || strings.HasPrefix(cleaned+"/", "../") || strings.HasPrefix(cleaned, "~")
}
