package language

import (
	"bytes"
	"encoding/json"
	"slices"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/diagram"
	"stackwright/server/draw"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/server/tosca"
)

// CompiledFile is the name of a compiled blueprint in its bundle.
const CompiledFile = "main.tf.json"

type blueprint struct {
	parsed  *tosca.Blueprint
	types   *catalog.Catalog
	modules *moduleShelf
	// profiles are the names that it asked of the library, found or not.
	profiles []string
}

func (b blueprint) Description() problem.Text { return b.parsed.Description }
func (b blueprint) Form() []model.InputField  { return compile.Form(b.parsed) }
func (b blueprint) Diagram() diagram.Diagram  { return draw.Blueprint(b.parsed) }

func (b blueprint) Prepare(request Request) (*Prepared, problem.List) {
	compiled, problems := compile.Compile(compile.Request{
		Blueprint: b.parsed, Catalog: b.types, Inputs: request.Inputs, Stack: request.Stack, Bindings: request.Bindings,
		Simulated: request.Policy.Simulated,
	})
	if compiled == nil {
		return nil, problems
	}
	if refused := slices.Concat(refusedScripts(compiled.Scripts, request.Policy), b.forbidden(compiled.Flat.Nodes, request.Policy)); len(refused) > 0 {
		return nil, refused
	}
	drawn := draw.Blueprint(compiled.Flat)
	for i, node := range drawn.Nodes {
		drawn.Nodes[i].Detail, drawn.Nodes[i].FoldedInto, drawn.Nodes[i].Given = compiled.Details[node.ID], compiled.Folded[node.ID], compiled.Given[node.ID]
	}
	prepared := &Prepared{
		Bundle: bundleOf(compiled), Secrets: compiled.Secrets, Inputs: compiled.Inputs, Bindings: compiled.Bindings,
		Map: b.sourceMap(compiled), Diagram: drawn, RollsBack: compiled.RollsBack,
	}
	if refused := b.addModules(prepared, compiled, request.Policy); len(refused) > 0 {
		prepared, problems = nil, refused
	}
	return prepared, review.NewMasker(compiled.Secrets...).Problems(problems)
}

func bundleOf(compiled *compile.Result) execution.Bundle {
	bundle := execution.Bundle{
		Files: map[string][]byte{CompiledFile: compiled.Config}, Variables: map[string]json.RawMessage{}, Types: compiled.Types,
	}
	for name, value := range compiled.Variables {
		bundle.Variables[name], _ = json.Marshal(value) // a string always encodes
	}
	for _, provider := range compiled.Providers {
		bundle.Providers = append(bundle.Providers, execution.Provider{Source: provider.Source, Version: provider.Version})
	}
	return bundle
}

func (b blueprint) sourceMap(compiled *compile.Result) SourceMap {
	spans := blockSpans(compiled.Config)
	sources := SourceMap{Generated: true, Nested: b.parsed.Versions(), Profiles: b.profiles, Resources: make(map[string]Origin, len(compiled.Resources))}
	for _, resource := range compiled.Resources {
		sources.Resources[resource.Address] = Origin{
			Address: resource.Address, Type: resource.Type, Provider: resource.Provider, NodeID: resource.NodeID, NodeName: resource.NodeName,
			File: resource.File, Line: resource.Line, Column: resource.Column, Span: spans["resource."+resource.Address],
		}
	}
	lines := make(map[string]int, len(b.parsed.Outputs))
	for _, output := range b.parsed.Outputs {
		lines[output.Name] = output.Range.Start.Line
	}
	for _, output := range compiled.Outputs {
		sources.Outputs = append(sources.Outputs, Output{
			Name: output.Name, Label: output.Label, Description: output.Description, Secret: output.Secret,
			File: b.parsed.File, Line: lines[output.Name], Span: spans["output."+output.Label],
		})
	}
	return sources
}

// blockSpans finds the lines of each resource.TYPE.NAME, module.NAME and output.NAME in a compiled configuration.
func blockSpans(config []byte) map[string]Span {
	spans, decoder := map[string]Span{}, json.NewDecoder(bytes.NewReader(config))
	line, counted := 1, int64(0)
	here := func() int {
		line += bytes.Count(config[counted:decoder.InputOffset()], []byte("\n"))
		counted = decoder.InputOffset()
		return line
	}
	labels := map[string]int{"resource": 2, "module": 1, "output": 1}
	// The compiler wrote this JSON, so no step of reading it fails.
	var readObject func(prefix string, depth int)
	readObject = func(prefix string, depth int) {
		for _, _ = decoder.Token(); decoder.More(); {
			token, _ := decoder.Token()
			key, _ := token.(string)
			if prefix == "" {
				depth = labels[key]
			}
			if depth > 0 {
				readObject(prefix+key+".", depth-1)
				continue
			}
			first := here()
			_ = decoder.Decode(new(json.RawMessage))
			spans[prefix+key] = Span{first, here()}
		}
		_, _ = decoder.Token()
	}
	readObject("", 0)
	return spans
}
