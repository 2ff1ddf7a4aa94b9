package language

import (
	"stackwright/server/engine"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// forbidden reports each node, nested ones included, whose type comes from a provider that the policy does not allow.
func (b blueprint) forbidden(nodes []*tosca.Node, policy Policy) (problems problem.List) {
	if policy.Trusted && !policy.Simulated {
		return nil
	}
	allowed := map[string]bool{engine.BuiltinProvider: true}
	for _, source := range policy.AllowedProviders {
		allowed[engine.CanonicalSource(source)] = true
	}
	for _, node := range nodes {
		if node.Scripted() {
			continue
		}
		for _, part := range b.types.Mapping(node.TypeName).Resources {
			if part.Module != nil { // addModules checks all that is in it
				continue
			}
			provider := b.types.ProviderFor(part, part.Type)
			if source := engine.CanonicalSource(provider.Source); provider.Added && !allowed[source] && !engine.IsPrivate(source) {
				problems = append(problems, problem.Problem{
					Severity: problem.Error, File: node.File, Range: node.NameRange, Node: node.Name,
					Message: problem.Say("hcl.trust.provider", "source", source), Hint: problem.Say("hcl.hint.allow"),
				})
			}
		}
	}
	return problems
}
