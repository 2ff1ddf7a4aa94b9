package language

import (
	"slices"

	"stackwright/server/execution"
	"stackwright/server/hcl"
	"stackwright/server/problem"
	"stackwright/server/review"
)

type hclTemplate struct {
	*hcl.Template
	errors  problem.List
	modules *moduleShelf
}

// ReadHCL is Read for an HCL template whose files are already at hand, by their slash-separated paths.
func ReadHCL(files map[string][]byte) (Template, problem.List) {
	return ReadHCLWith(files, Library{})
}

// ReadHCLWith is ReadHCL with a library's private modules.
func ReadHCLWith(files map[string][]byte, library Library) (Template, problem.List) {
	parsed, problems := hcl.ReadWith(files, library.modules.files)
	if parsed == nil {
		return nil, problems
	}
	isWarning := func(found problem.Problem) bool { return found.Severity != problem.Error }
	return hclTemplate{parsed, slices.DeleteFunc(slices.Clone(problems), isWarning), library.modules}, problems
}

func (t hclTemplate) Prepare(request Request) (*Prepared, problem.List) {
	if len(t.errors) > 0 {
		return nil, slices.Clone(t.errors)
	}
	bound, problems := t.Bind(request.Inputs, hcl.Policy(request.Policy))
	if bound == nil {
		return nil, problems
	}
	prepared := &Prepared{
		Bundle: execution.Bundle{Variables: bound.Variables}, Secrets: bound.Secrets, Inputs: bound.Inputs,
		Bindings: request.Bindings, Imports: t.Imports(), Map: t.sourceMap(), Diagram: bound.Diagram, Modules: t.modules.calledBy(t.Template),
	}
	bundle := &prepared.Bundle
	bundle.Files, prepared.Map.Renamed = t.Files()
	bundle.Providers = t.Providers()
	for _, origin := range prepared.Map.Resources {
		if origin.Type != "" {
			bundle.Types = append(bundle.Types, origin.Type)
		}
	}
	slices.Sort(bundle.Types)
	bundle.Types = slices.Compact(bundle.Types)
	return prepared, review.NewMasker(bound.Secrets...).Problems(problems)
}

func (t hclTemplate) sourceMap() SourceMap {
	sources := SourceMap{Resources: map[string]Origin{}, Private: map[string]string{}}
	for _, block := range t.Blocks() {
		origin := Origin{
			Address: block.Address, Type: block.Type, Provider: block.Provider, NodeName: block.Address,
			File: block.File, Line: block.First, Span: Span{block.First, block.Last},
		}
		if block.Drawn {
			origin.NodeID = block.Address
		}
		if block.Inside {
			origin.Span = Span{}
		}
		if block.Private != "" && sources.Private[block.Private] == "" {
			sources.Private[block.Private] = block.Address
		}
		sources.Resources[block.Address] = origin
	}
	for _, output := range t.Outputs() {
		sources.Outputs = append(sources.Outputs, Output{
			Name: output.Name, Label: output.Name, Description: output.Description, Secret: output.Secret,
			File: output.File, Line: output.First, Span: Span{output.First, output.Last},
		})
	}
	return sources
}
