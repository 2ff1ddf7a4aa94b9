package language

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"stackwright/server/archive"
	"stackwright/server/compile"
	"stackwright/server/hcl"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// Module is a version of a private module with its zip. Its JSON is stored with each configuration that calls it.
type Module struct {
	model.ModuleRef
	Archive []byte `json:"archive"`
}

// ModuleFinder gives the zip of a private module's version, or says why it cannot.
type ModuleFinder func(model.ModuleRef) ([]byte, *problem.Refusal)

// moduleShelf asks for each version once, so that a template sees the same files from reading to preparing.
type moduleShelf struct {
	find ModuleFinder
	// found holds a *foundModule by model.ModuleRef.
	found sync.Map
}

type foundModule struct {
	archive []byte
	files   archive.Files
	refusal *problem.Refusal
}

// WithModules returns a library that has private modules, for HCL to call and as node types.
func (l Library) WithModules(listed []model.Module, find ModuleFinder) Library {
	l.modules = &moduleShelf{find: find}
	l.Types = l.Types.WithModules(listed, l.Inspect)
	return l
}

// Keeping returns a library that also has a stack's own copies of modules. With first, they go before the
// library's, which may have been deleted and uploaded anew.
func (l Library) Keeping(kept []Module, first bool) Library {
	if len(kept) == 0 {
		return l
	}
	return l.WithModules(l.Types.Modules(), func(ref model.ModuleRef) ([]byte, *problem.Refusal) {
		at := slices.IndexFunc(kept, func(module Module) bool { return module.ModuleRef == ref })
		if at >= 0 && first {
			return kept[at].Archive, nil
		}
		found := l.modules.get(ref)
		if at >= 0 && found.refusal != nil && found.refusal.Kind == problem.NotFound {
			return kept[at].Archive, nil
		}
		return found.archive, found.refusal
	})
}

// Inspect tells a module's variables, outputs and problems. It is nil for a version that cannot be had.
func (l Library) Inspect(ref model.ModuleRef) *model.ModuleInterface {
	files, refusal := l.modules.files(ref)
	if refusal != nil {
		return nil
	}
	described := hcl.Inspect(files, l.modules.files)
	return &described
}

func (s *moduleShelf) get(ref model.ModuleRef) *foundModule {
	if s == nil {
		_, refusal := hcl.NoModules(ref)
		return &foundModule{refusal: refusal}
	}
	stored, known := s.found.Load(ref)
	if !known {
		found := &foundModule{}
		if found.archive, found.refusal = s.find(ref); found.refusal == nil {
			files, err := archive.Unpack(ref.Name+".zip", found.archive)
			found.files, found.refusal = files, problem.AsRefusal(err)
		}
		stored, _ = s.found.LoadOrStore(ref, found)
	}
	return stored.(*foundModule)
}

func (s *moduleShelf) files(ref model.ModuleRef) (archive.Files, *problem.Refusal) {
	found := s.get(ref)
	return found.files, found.refusal
}

func (s *moduleShelf) calledBy(template *hcl.Template) (called []Module) {
	for _, ref := range template.PrivateModules() {
		called = append(called, Module{ref, s.get(ref).archive})
	}
	return called
}

// moduleProblems says why a node's module is no type, and what is wrong in one that is.
func (b blueprint) moduleProblems(problems problem.List) problem.List {
	for i, found := range problems {
		if ref, isModule := model.ParseModuleType(found.Message.Args["name"]); isModule && found.Message.Code == "tosca.unknown_type" {
			if refusal := b.modules.get(ref).refusal; refusal != nil {
				problems[i].Message = refusal.Message
			}
		}
	}
	for _, node := range b.parsed.Nodes {
		if ref, isModule := model.ParseModuleType(node.TypeName); isModule && node.Type != nil && node.Type.Open {
			problems = append(problems, problem.Problem{
				Severity: problem.Error, File: b.parsed.File, Range: node.NameRange, Node: node.Name,
				Message: problem.Say("modules.has_errors", "name", ref.Name, "version", ref.Version),
			})
		}
	}
	problems.Sort()
	return problems
}

// callsFile is a template of nothing but a blueprint's module calls, the first on line 2 and one a line.
// Read as any HCL is, it brings the modules' files and providers, and puts them to the same checks.
func callsFile(calls []compile.ModuleCall) []byte {
	lines := make([]string, len(calls))
	for i, call := range calls {
		arguments := maps.Clone(call.Known)
		for name, value := range arguments {
			if value == nil {
				arguments[name] = "${terraform.workspace}" // unknown to the reader, and of any type
			}
		}
		arguments["source"] = call.Source()
		encoded, _ := json.Marshal(arguments) // the compiler has encoded the same values
		lines[i] = fmt.Sprintf("%q: %s", call.Label, encoded)
	}
	return []byte("{\"module\": {\n" + strings.Join(lines, ",\n") + "\n}}")
}

// addModules completes a compiled blueprint with the private modules that its nodes call. It returns only errors.
func (b blueprint) addModules(prepared *Prepared, compiled *compile.Result, policy Policy) problem.List {
	calls := compiled.Modules
	if len(calls) == 0 {
		return nil
	}
	nodeAt := func(line int) *tosca.Node { return calls[min(max(line-2, 0), len(calls)-1)].Node }
	template, _ := ReadHCLWith(map[string][]byte{CompiledFile: callsFile(calls)}, Library{modules: b.modules})
	if template == nil {
		return problem.List{{Severity: problem.Error, File: b.parsed.File, Message: problem.Say("modules.arguments_too_large")}}
	}
	called, problems := template.Prepare(Request{Policy: policy})
	if called == nil {
		for i, found := range problems {
			node := nodeAt(found.Range.Start.Line)
			problems[i].File, problems[i].Range, problems[i].Node = node.File, node.NameRange, node.Name
		}
		return problems
	}
	bundle := &prepared.Bundle
	delete(called.Bundle.Files, CompiledFile)
	maps.Copy(bundle.Files, called.Bundle.Files)
	bundle.Providers = append(bundle.Providers, called.Bundle.Providers...)
	bundle.Types = slices.Compact(slices.Sorted(slices.Values(slices.Concat(bundle.Types, called.Bundle.Types))))
	prepared.Modules, prepared.Map.Private = called.Modules, called.Map.Private
	spans := blockSpans(compiled.Config)
	for address, origin := range called.Map.Resources {
		node := nodeAt(origin.Line)
		origin.NodeID, origin.NodeName, origin.Span = node.ID, node.Name, spans[address]
		origin.File, origin.Line, origin.Column = node.File, node.NameRange.Start.Line, node.NameRange.Start.Column
		prepared.Map.Resources[address] = origin
	}
	return nil
}
