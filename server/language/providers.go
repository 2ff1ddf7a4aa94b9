package language

import (
	"slices"

	"stackwright/server/execution"
	"stackwright/server/provider/script"
	"stackwright/server/tosca"
)

// RunsScripts reports whether a template could run a script, whatever its inputs.
func RunsScripts(template Template) bool {
	return slices.ContainsFunc(template.Providers(), func(provider execution.Provider) bool { return provider.Source == script.Source })
}

func (t hclTemplate) Providers() (providers []execution.Provider) {
	for _, provider := range t.Template.Providers() {
		providers = append(providers, execution.Provider{Source: provider.Source, Constraint: provider.Constraint})
	}
	return providers
}

func (b blueprint) Providers() (providers []execution.Provider) {
	seen := map[*tosca.Blueprint]bool{nil: true}
	for nodes := slices.Clone(b.parsed.Nodes); len(nodes) > 0; nodes = nodes[1:] {
		node := nodes[0]
		nodes = append(nodes, node.Items()...)
		if nested := node.Nested(); !seen[nested] {
			seen[nested], nodes = true, append(nodes, nested.Nodes...)
		}
		for _, provider := range b.providersOf(node) {
			if !slices.Contains(providers, provider) {
				providers = append(providers, provider)
			}
		}
	}
	return providers
}

func (b blueprint) providersOf(node *tosca.Node) (providers []execution.Provider) {
	typeName := node.TypeName
	switch {
	case node.RunsScripts():
		return []execution.Provider{{Source: script.Source}}
	case node.Scripted():
		return nil
	case node.Element != nil:
		typeName = node.Element.Name
	}
	if mapping := b.types.Mapping(typeName); mapping != nil {
		for _, part := range mapping.Resources {
			if provider := b.types.ProviderFor(part, part.Type); provider != nil {
				providers = append(providers, execution.Provider{Source: provider.Source, Version: provider.Version})
			}
		}
	}
	return providers
}
