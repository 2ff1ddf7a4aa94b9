package hooks

import (
	_ "embed" // for the examples

	"stackwright/server/model"
)

var (
	//go:embed examples/require-owner-tag.rego
	requireOwnerTag string
	//go:embed examples/forbid-replacements.rego
	forbidReplacements string
	//go:embed examples/ban-resources.rego
	banResources string
)

// Examples returns the policies that the editor offers to start from.
func Examples() []model.HookExample {
	return []model.HookExample{
		{Name: "require-owner-tag", Text: requireOwnerTag},
		{Name: "forbid-replacements", Text: forbidReplacements},
		{Name: "ban-resources", Text: banResources},
	}
}
