// Package hcl reads OpenTofu's own language: what a template asks for, what it may do, and how it looks.
// The engine stays the judge of everything that needs a provider's schema or a plan.
package hcl

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"stackwright/server/engine"
	"stackwright/server/limits"
	"stackwright/server/problem"
)

// Template is a root module with the local and private modules that it calls. It may be shared.
type Template struct {
	files map[string][]byte
	// texts has the files that were read as configuration.
	texts map[string]text
	size  int
	// modules and instances start with the root. An instance comes before those that it calls.
	modules   []*module
	instances []*instance
	graph     *graph
	outputs   []Output
	private   privateModules
	redirects map[string][]redirect
}

// instance is one call of a module, or the root. Its count makes no more of them.
type instance struct {
	*module
	index int
	// prefix starts the address of everything in it, such as "module.network.".
	prefix   string
	parent   *instance
	call     *declaration
	children map[*declaration]*instance
}

type reader struct {
	*reporter
	files map[string][]byte
	// folders lists the configuration files of each folder.
	folders    map[string][]string
	modules    map[string]*module
	funds      *budget
	size       int
	unreadable bool
	library    Modules
	redirects  map[string][]redirect
	// called says that the files are a module's, and so have a caller that is not at hand.
	called bool
}

// Read parses and checks files, given by slash-separated path. The Template is nil when they cannot be parsed.
func Read(files map[string][]byte) (*Template, problem.List) { return ReadWith(files, NoModules) }

// ReadWith is Read for a template that may call private modules.
func ReadWith(files map[string][]byte, library Modules) (*Template, problem.List) {
	return newReader(files, library).read()
}

func newReader(files map[string][]byte, library Modules) *reader {
	r := &reader{
		reporter: newReporter(map[string]text{}), files: maps.Clone(files), library: library,
		folders: map[string][]string{}, modules: map[string]*module{}, redirects: map[string][]redirect{},
	}
	r.private = privateModules{}
	return r
}

func (r *reader) read() (*Template, problem.List) {
	t := &Template{files: r.files, texts: r.texts, private: r.private, redirects: r.redirects}
	r.size = r.sortFiles(r.files)
	if r.funds = newBudget(r.size); r.folders["."] == nil {
		r.fail(hcl.Range{}, problem.Say("hcl.no_files"), noHint)
		return nil, r.sorted()
	}
	root := r.readModule(".")
	if r.follow(root, []string{"."}); r.unreadable {
		return nil, r.sorted()
	}
	delete(r.modules, ".")
	t.size, t.modules = r.size, append(t.modules, root)
	for _, folder := range slices.Sorted(maps.Keys(r.modules)) {
		t.modules = append(t.modules, r.modules[folder])
	}
	if !t.expand(r.reporter) {
		return nil, r.sorted()
	}
	for _, m := range t.modules {
		r.check(m)
	}
	t.graph, t.outputs = newGraph(t.instances, r.reporter), r.outputsOf(root)
	if r.funds.left < 0 { // some setting, such as sensitive, has gone unread
		r.fail(hcl.Range{}, problem.Say("hcl.limit.constants"), noHint)
	}
	return t, r.sorted()
}

// sortFiles finds the configuration files, and returns their size.
func (r *reader) sortFiles(files map[string][]byte) (size int) {
	configs := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch at := (hcl.Range{Filename: name}); {
		case IsValues(name):
			r.fail(at, problem.Say("hcl.values_file", "file", name), noHint)
		case IsState(name):
			r.fail(at, problem.Say("hcl.state_file", "file", name), noHint)
		case !IsConfig(name) || engine.IsEngineFile(name):
		case configs[engineName(name)] != "":
			r.fail(at, problem.Say("hcl.same_file", "file", configs[engineName(name)]), noHint)
		default:
			configs[engineName(name)] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		// The engine reads main.tofu in place of main.tf.
		if preferred := configEnding.ReplaceAllString(name, ".tofu$2"); preferred == name || configs[preferred] == "" {
			r.folders[path.Dir(name)] = append(r.folders[path.Dir(name)], configs[name])
			size += len(r.files[configs[name]])
		}
	}
	return size
}

// expand lists every call of every module, unless there are too many.
func (t *Template) expand(r *reporter) bool {
	t.instances = []*instance{{module: t.modules[0]}}
	resources, work := 0, 0
	for i := 0; i < len(t.instances); i++ {
		caller := t.instances[i]
		caller.children = map[*declaration]*instance{}
		for _, d := range caller.declarations {
			if work++; d.kind == "resource" || d.kind == "module" {
				resources++
			}
			switch {
			case resources > limits.Resources.Value():
				r.fail(d.at, problem.Say("hcl.limit.resources", "limit", strconv.Itoa(limits.Resources.Value())), noHint)
				return false
			case work > maxDeclarations():
				r.fail(d.at, problem.Say("hcl.limit.declarations", "limit", strconv.Itoa(maxDeclarations())), noHint)
				return false
			case d.callee != nil:
				called := &instance{module: d.callee, index: len(t.instances), prefix: caller.prefix + d.address + ".", parent: caller, call: d}
				t.instances, caller.children[d] = append(t.instances, called), called
			}
		}
	}
	return true
}

// Files returns the files as the engine needs them: configuration in plain UTF-8, under an ending in lower case,
// with private modules in folders and called by their paths.
// renamed leads from such a changed name back to the template's.
func (t *Template) Files() (files map[string][]byte, renamed map[string]string) {
	files = maps.Clone(t.files)
	for name, decoded := range t.texts {
		delete(files, name)
		if files[engineName(name)] = redirected(name, decoded.content, t.redirects[name]); engineName(name) != name {
			if renamed == nil {
				renamed = map[string]string{}
			}
			renamed[engineName(name)] = name
		}
	}
	return files, renamed
}

// Lines is where a block stands.
type Lines struct {
	File        string
	First, Last int
}

func linesOf(d *declaration) Lines { return Lines{d.at.Filename, d.at.Start.Line, d.whole.End.Line} }

// Block is a resource, a data source or a module call.
type Block struct {
	// Address has no instance keys. It is also the ID of the block's node, if it is Drawn.
	Address string
	Drawn   bool
	// A module call has no Type and no Provider.
	Type, Provider string
	// Private is the folder of the private module that a call leads to. Inside says that the block is in one,
	// and that its Lines are those of the template's own call.
	Private string
	Inside  bool
	Lines
}

// Blocks lists the blocks of every call of every module.
func (t *Template) Blocks() []Block {
	var blocks []Block
	for _, in := range t.instances {
		for _, d := range in.declarations {
			shown := t.shown(in, d)
			block := Block{Address: in.prefix + d.address, Drawn: isDrawn(d), Inside: shown != d, Lines: linesOf(shown)}
			if d.callee != nil && t.private[d.callee.folder] != nil {
				block.Private = d.callee.folder
			}
			if d.hasProvider() {
				block.Type, block.Provider = d.labels[0], engine.CanonicalSource(d.provider.Source)
			}
			if d.hasProvider() || d.kind == "module" {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

// Output is one of the root's outputs.
type Output struct {
	Name        string
	Description problem.Text
	Secret      bool
	Lines
}

// Outputs are in file order.
func (t *Template) Outputs() []Output { return t.outputs }

func (r *reader) outputsOf(root *module) (outputs []Output) {
	for _, d := range root.declarations {
		if d.kind == "output" {
			outputs = append(outputs, Output{
				Name: d.name(), Description: prose(r.funds.text(argument(d.body, "description"))),
				Secret: r.funds.flag(argument(d.body, "sensitive"), false), Lines: linesOf(d),
			})
		}
	}
	return outputs
}

// Imports reports whether the template has import blocks.
func (t *Template) Imports() bool {
	return slices.ContainsFunc(t.modules[0].declarations, func(d *declaration) bool { return d.kind == "import" })
}

var (
	openingComment = regexp.MustCompile(`^\s*((?:(?:#|//) .*\n)+)\n`)
	commentMarks   = regexp.MustCompile(`(?m)^(#|//) `)
	legalNotice    = regexp.MustCompile(`(?i)copyright|licen[sc]e`)
)

// Description is the comment that opens main.tf, or the only file, when a blank line sets it apart.
func (t *Template) Description() problem.Text {
	own := maps.Clone(t.texts)
	maps.DeleteFunc(own, func(name string, _ text) bool { return t.private.holding(name) != nil })
	for name, file := range own {
		if len(own) > 1 && !strings.EqualFold(name, "main.tf") {
			continue
		}
		if found := openingComment.FindSubmatch(file.content); found != nil && !legalNotice.Match(found[1]) {
			return prose(strings.Join(strings.Fields(commentMarks.ReplaceAllString(string(found[1]), "")), " "))
		}
	}
	return problem.Text{}
}
