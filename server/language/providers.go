package language

import (
	"slices"

	"stackwright/server/execution"
	"stackwright/server/tosca"
)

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
		for _, provider := range b.providersOf(node.TypeName) {
			if !slices.Contains(providers, provider) {
				providers = append(providers, provider)
			}
		}
	}
	return providers
}

func (b blueprint) providersOf(typeName string) (providers []execution.Provider) {
	if mapping := b.types.Mapping(typeName); mapping != nil {
		for _, part := range mapping.Resources {
			if provider := b.types.ProviderFor(part, part.Type); provider != nil {
				providers = append(providers, execution.Provider{Source: provider.Source, Version: provider.Version})
			}
		}
	}
	return providers
}
