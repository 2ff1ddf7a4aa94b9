package hcl

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// module is the configuration in one folder.
type module struct {
	folder string
	// declarations are in file order. declared has those with a name, by the address that refers to them.
	declarations []*declaration
	declared     map[string]*declaration
	providers    map[string]*requirement
	// The uses of what only a trusted template may do.
	provisioners []*hclsyntax.Block
	fileReads    []*hclsyntax.FunctionCallExpr
}

// declaration is a top-level block, or one local value.
type declaration struct {
	// kind is the block's type, or "local".
	kind, address string
	labels        []string
	// at covers the header, and whole the body too.
	at, whole hcl.Range
	body      *hclsyntax.Body
	uses      []use
	variable  *variable
	// callee is the module that a call leads to. It is nil for one from elsewhere.
	callee *module
	remote bool
	// provider serves a resource or a data source.
	provider *requirement
}

func (d *declaration) name() string { return d.labels[len(d.labels)-1] }

// hasProvider reports whether the block is a resource of any mode.
func (d *declaration) hasProvider() bool {
	return d.kind == "resource" || d.kind == "data" || d.kind == "ephemeral"
}

var addressPrefixes = map[string]string{
	"resource": "", "data": "data.", "ephemeral": "ephemeral.", "variable": "var.", "local": "local.", "output": "output.", "module": "module.",
}

// readModule reads a folder once, however often it is called.
func (r *reader) readModule(folder string) *module {
	m := &module{folder: folder, declared: map[string]*declaration{}, providers: map[string]*requirement{}}
	r.modules[folder] = m
	for _, overrides := range []bool{false, true} {
		for _, name := range r.folders[folder] {
			if isOverride(name) == overrides {
				r.readFile(m, name)
			}
		}
	}
	for _, d := range m.declarations {
		if d.kind == "variable" {
			d.variable = r.readVariable(d)
		}
	}
	r.readProviders(m)
	return m
}

func (r *reader) readFile(m *module, name string) {
	body := r.parse(name, r.files[name])
	if body == nil {
		r.unreadable = true
		return
	}
	meter(body)
	for _, stray := range attributesOf(body) {
		r.fail(stray.NameRange, problem.Say("hcl.stray_argument", "name", stray.Name), r.suggest(stray.Name, maps.Keys(blockLabels[""])))
	}
	for _, block := range body.Blocks {
		r.notePrivileges(m, block)
		r.noteRedirect(m, block)
		r.readBlock(m, block, isOverride(name))
	}
}

func (r *reader) readBlock(m *module, block *hclsyntax.Block, overrides bool) {
	labels, known := blockLabels[""][block.Type]
	switch {
	case !known:
		r.fail(block.TypeRange, problem.Say("hcl.unknown_block", "name", block.Type), r.suggest(block.Type, maps.Keys(blockLabels[""])))
		return
	case len(block.Labels) != labels:
		example := block.Type + strings.Join([]string{` "TYPE"`, ` "NAME"`}[2-labels:], "") + " { … }"
		r.fail(block.DefRange(), problem.Say("hcl.labels", "example", example), noHint)
		return
	case block.Type == "locals":
		for _, local := range attributesOf(block.Body) {
			r.declare(m, &declaration{
				kind: "local", labels: []string{local.Name}, at: local.NameRange, whole: local.SrcRange,
				body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{"value": local}},
			}, overrides)
		}
		return
	case block.Type == "check":
		for _, scoped := range block.Body.Blocks {
			if scoped.Type == "data" {
				r.readBlock(m, scoped, overrides)
			}
		}
	}
	r.declare(m, &declaration{kind: block.Type, labels: block.Labels, at: block.DefRange(), whole: block.Range(), body: block.Body}, overrides)
}

func (r *reader) declare(m *module, d *declaration, overrides bool) {
	prefix, named := addressPrefixes[d.kind]
	if !named {
		m.declarations = append(m.declarations, d)
		return
	}
	d.address = prefix + strings.Join(d.labels, ".")
	first := m.declared[d.address]
	switch invalid := slices.IndexFunc(d.labels, func(label string) bool { return !hclsyntax.ValidIdentifier(label) }); {
	case invalid >= 0:
		r.fail(d.at, problem.Say("hcl.bad_name", "name", d.labels[invalid]), noHint)
	case overrides && first == nil:
		r.fail(d.at, problem.Say("hcl.nothing_to_override", "name", d.address), r.suggest(d.address, maps.Keys(m.declared)))
	case first != nil && (!overrides || first.kind != d.kind):
		r.fail(d.at, problem.Say("hcl.duplicate", "name", d.address, "place", placeText(first.at)), noHint)
	case overrides:
		override(first.body, d.body)
	default:
		m.declarations, m.declared[d.address] = append(m.declarations, d), d
	}
}

// override replaces arguments by name, and nested blocks by type.
func override(base, over *hclsyntax.Body) {
	maps.Copy(base.Attributes, over.Attributes)
	replaced := map[string]bool{}
	for _, block := range over.Blocks {
		replaced[block.Type] = true
	}
	base.Blocks = append(slices.DeleteFunc(base.Blocks, func(block *hclsyntax.Block) bool { return replaced[block.Type] }), over.Blocks...)
}

// follow reads the modules that m calls. callers are the folders that led here, m's own last.
func (r *reader) follow(m *module, callers []string) {
	for _, call := range m.declarations {
		if call.kind != "module" {
			continue
		}
		source := argument(call.body, "source")
		if source == nil {
			r.fail(call.at, problem.Say("hcl.missing_argument", "name", "source", "block", call.address), noHint)
			continue
		}
		written := strings.ReplaceAll(r.funds.text(source), `\`, "/")
		folder := path.Join(m.folder, written)
		switch at, within := source.Range(), r.private.holding(m.folder); {
		case strings.HasPrefix(written, model.ModuleScheme):
			r.followPrivate(call, r.funds.text(source), callers)
		case !strings.HasPrefix(written, "./") && !strings.HasPrefix(written, "../"):
			call.remote = true
			if written != "" && r.folders[folder] != nil {
				r.warn(at, problem.Say("hcl.module_not_local", "source", written), problem.Say("hcl.hint.did_you_mean", "name", "./"+written))
			}
		case folder == ".." || strings.HasPrefix(folder, "../") || r.private.holding(folder) != within:
			r.fail(at, problem.Say("hcl.module_outside", "source", written), noHint)
		case r.folders[folder] == nil:
			r.fail(at, problem.Say("hcl.module_missing", "folder", folder), r.suggest(folder, maps.Keys(r.folders)))
		default:
			r.enter(call, folder, callers)
		}
	}
}

// enter makes the module in a folder the call's callee.
func (r *reader) enter(call *declaration, folder string, callers []string) {
	switch at := argument(call.body, "source").Range(); {
	case slices.Contains(callers, folder):
		r.fail(at, problem.Say("hcl.module_cycle", "names", strings.Join(callers[slices.Index(callers, folder):], " → ")+" → "+folder), noHint)
	case len(callers) > limits.Depth.Value():
		r.fail(at, problem.Say("hcl.limit.modules", "limit", strconv.Itoa(limits.Depth.Value())), noHint)
	default:
		if call.callee = r.modules[folder]; call.callee == nil {
			call.callee = r.readModule(folder)
			r.follow(call.callee, append(callers, folder))
		}
	}
}
