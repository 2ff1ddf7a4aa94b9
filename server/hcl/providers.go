package hcl

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/engine"
	"stackwright/server/problem"
)

// Provider is one that a module declares or implies.
type Provider struct {
	// Source is the full address, as the template spells it.
	Source, Constraint string
}

type requirement struct {
	Provider
	// at is its declaration, or else its first use.
	at hcl.Range
}

func (r *reader) readProviders(m *module) {
	configured := map[string]bool{}
	for _, d := range m.declarations {
		for _, block := range d.body.Blocks {
			if d.kind == "terraform" && block.Type == "required_providers" {
				for _, entry := range attributesOf(block.Body) {
					r.readRequirement(m, entry)
				}
			}
		}
	}
	for _, d := range m.declarations {
		if d.kind == "provider" {
			required := r.require(m, d.name(), d.at)
			required.Constraint = strings.Trim(required.Constraint+", "+r.constraint(argument(d.body, "version")), ", ")
			configured[d.name()+"."+r.funds.text(argument(d.body, "alias"))] = true
		}
	}
	for _, d := range m.declarations {
		if !d.hasProvider() {
			continue
		}
		name, _, _ := strings.Cut(d.labels[0], "_")
		if chosen := argument(d.body, "provider"); chosen != nil {
			path := r.providerPath(chosen)
			name = path[0]
			// A called module gets its aliases from its caller.
			if alias := strings.Join(path, "."); len(path) > 1 && m.folder == "." && !r.called && !configured[alias] {
				r.fail(chosen.Range(), problem.Say("hcl.unknown_alias", "name", alias), r.suggest(alias, maps.Keys(configured)))
			}
		}
		d.provider = r.require(m, name, d.at)
	}
}

// providerPath reads name or name.alias, which may have a key after it or, in the old way, quotes around it.
func (r *reader) providerPath(chosen hclsyntax.Expression) []string {
	if named := chosen.Variables(); len(named) > 0 {
		return steps(named[0])
	}
	return strings.Split(r.funds.text(chosen), ".")
}

func (r *reader) require(m *module, name string, at hcl.Range) *requirement {
	if m.providers[name] == nil {
		m.providers[name] = &requirement{Provider{Source: engine.BuiltinProvider}, at}
		if name != "terraform" {
			m.providers[name].Source = r.fullSource(name, at)
		}
	}
	return m.providers[name]
}

func (r *reader) fullSource(source string, at hcl.Range) string {
	full, err := engine.FullSource(source)
	if refusal := problem.AsRefusal(err); refusal != nil {
		r.fail(at, refusal.Message, noHint)
	}
	return full
}

func (r *reader) readRequirement(m *module, entry *hclsyntax.Attribute) {
	if first := m.providers[entry.Name]; first != nil && !isOverride(entry.NameRange.Filename) {
		r.fail(entry.NameRange, problem.Say("hcl.duplicate", "name", entry.Name, "place", placeText(first.at)), noHint)
		return
	}
	required, source := &requirement{at: entry.NameRange}, ""
	if object, isObject := entry.Expr.(*hclsyntax.ObjectConsExpr); isObject {
		for _, item := range object.Items {
			switch r.funds.text(item.KeyExpr) {
			case "source":
				source, required.at = r.funds.text(item.ValueExpr), item.ValueExpr.Range()
			case "version":
				required.Constraint = r.constraint(item.ValueExpr)
			}
		}
	} else {
		required.Constraint = r.constraint(entry.Expr)
	}
	required.Source, m.providers[entry.Name] = r.fullSource(cmp.Or(source, entry.Name), required.at), required
}

func (r *reader) constraint(expression hclsyntax.Expression) string {
	written := strings.TrimSpace(r.funds.text(expression))
	if _, err := goversion.NewConstraint(written); written != "" && err != nil {
		r.fail(expression.Range(), problem.Say("hcl.bad_constraint", "text", written), noHint)
		return ""
	}
	return written
}

// Providers lists what the template's own modules need, without the engine's built-in provider.
func (t *Template) Providers() []Provider {
	found := map[Provider]bool{}
	for _, m := range t.modules {
		for _, required := range m.providers {
			if required.Source != engine.BuiltinProvider {
				found[required.Provider] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b Provider) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Constraint, b.Constraint))
	})
}
