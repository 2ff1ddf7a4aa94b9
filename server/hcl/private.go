package hcl

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/archive"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Modules gives the files of a private module's version, or says why it cannot.
type Modules func(model.ModuleRef) (archive.Files, *problem.Refusal)

// NoModules is the Modules outside a server.
func NoModules(ref model.ModuleRef) (archive.Files, *problem.Refusal) {
	return nil, problem.Refuse(problem.NotFound, "modules.need_server", "name", ref.Name)
}

// privateModule is a version whose files have joined the template's.
type privateModule struct {
	model.ModuleRef
	// entry is the call in the template's own text that first led to it.
	entry      hcl.Range
	unreadable bool
}

// privateModules is keyed by folder.
type privateModules map[string]*privateModule

// holding returns the module that a file or a folder belongs to, or nil for one of the template's own.
func (p privateModules) holding(name string) *privateModule {
	for ; len(p) > 0 && strings.HasPrefix(name, model.ModulesFolder+"/"); name = path.Dir(name) {
		if found := p[name]; found != nil {
			return found
		}
	}
	return nil
}

// inOwnText moves a place in a private module to the call, since the template's author has no such file.
func (p privateModules) inOwnText(at hcl.Range) hcl.Range {
	if inside := p.holding(at.Filename); inside != nil {
		return inside.entry
	}
	return at
}

func (p *privateModule) hintAt(at hcl.Range) problem.Message {
	return problem.Say("modules.hint.inside", "name", p.Name, "version", p.Version,
		"file", strings.TrimPrefix(at.Filename, p.Folder()+"/"), "line", strconv.Itoa(max(at.Start.Line, 1)))
}

// redirect is a source argument that the engine must see as a local path.
type redirect struct {
	at     hcl.Range
	folder string
}

// noteRedirect sees every block as it is written, because the engine also looks at a source that is overridden.
func (r *reader) noteRedirect(m *module, block *hclsyntax.Block) {
	source := block.Body.Attributes["source"]
	if block.Type != "module" || source == nil {
		return
	}
	if ref, isPrivate := model.ParseModuleSource(r.funds.text(source.Expr)); isPrivate {
		up := "./"
		if m.folder != "." {
			up = strings.Repeat("../", strings.Count(m.folder, "/")+1)
		}
		file := source.SrcRange.Filename
		r.redirects[file] = append(r.redirects[file], redirect{source.SrcRange, up + ref.Folder()})
	}
}

// redirected keeps every line at its number. redirects are in the order of the text.
func redirected(name string, content []byte, redirects []redirect) []byte {
	if len(redirects) == 0 {
		return content
	}
	key := `source = "`
	if strings.EqualFold(path.Ext(name), ".json") {
		key = `"source": "`
	}
	var out []byte
	done := 0
	for _, change := range redirects {
		out = append(out, content[done:change.at.Start.Byte]...)
		out = append(out, key+change.folder+`"`+strings.Repeat("\n", change.at.End.Line-change.at.Start.Line)...)
		done = change.at.End.Byte
	}
	return append(out, content[done:]...)
}

// followPrivate leads a call to the private module that its source names.
func (r *reader) followPrivate(call *declaration, source string, callers []string) {
	at := argument(call.body, "source").Range()
	ref, valid := model.ParseModuleSource(source)
	if !valid {
		r.fail(at, problem.Say("modules.bad_source", "example", model.ModuleRef{Name: "NAME", Version: "1.0.0"}.Source()), noHint)
		return
	}
	if version := call.body.Attributes["version"]; version != nil {
		r.fail(version.NameRange, problem.Say("modules.version_argument"), noHint)
	}
	folder := ref.Folder()
	if r.private[folder] == nil && !r.addPrivate(ref, at) || r.private[folder].unreadable {
		return
	}
	// A fault in a module's syntax is an error of the template, which can still be stored and drawn.
	before := r.unreadable
	r.unreadable = false
	if r.enter(call, folder, callers); r.unreadable {
		r.private[folder].unreadable, call.callee = true, nil
		maps.DeleteFunc(r.modules, func(inner string, _ *module) bool { return r.private.holding(inner) == r.private[folder] })
	}
	r.unreadable = before
}

// addPrivate puts a version's files beside the template's.
func (r *reader) addPrivate(ref model.ModuleRef, at hcl.Range) bool {
	folder := ref.Folder()
	if r.full() {
		return false
	}
	files, refusal := r.library(ref)
	if refusal != nil {
		r.fail(at, refusal.Message, noHint)
		return false
	}
	size, added := 0, make(map[string][]byte, len(files))
	for name, content := range files {
		size, added[folder+"/"+name] = size+len(content), content
	}
	for name, content := range r.files {
		if size += len(content); strings.HasPrefix(name, folder+"/") || strings.HasPrefix(folder+"/", name+"/") {
			r.fail(at, problem.Say("modules.folder_taken", "folder", folder), noHint)
			return false
		}
	}
	if size > limits.ArchiveBytes.Value() || len(r.files)+len(added) > limits.ArchiveFiles.Value() {
		r.fail(at, problem.Say("modules.bundle_too_large", "megabytes", strconv.Itoa(limits.ArchiveBytes.Value()>>20), "files", strconv.Itoa(limits.ArchiveFiles.Value())), noHint)
		return false
	}
	r.private[folder] = &privateModule{ModuleRef: ref, entry: r.private.inOwnText(at)}
	maps.Copy(r.files, added)
	configured := r.sortFiles(added)
	r.size, r.funds.left = r.size+configured, r.funds.left+budgetPerByte*configured
	return true
}

// PrivateModules lists the versions that the template calls, however indirectly, in order of folder.
func (t *Template) PrivateModules() (refs []model.ModuleRef) {
	for _, folder := range slices.Sorted(maps.Keys(t.private)) {
		refs = append(refs, t.private[folder].ModuleRef)
	}
	return refs
}

// shown is the block itself or, for one in a private module, the call in the template's own text that it is under.
func (t *Template) shown(in *instance, d *declaration) *declaration {
	for ; t.private.holding(in.folder) != nil; in = in.parent {
		d = in.call
	}
	return d
}
