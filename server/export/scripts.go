package export

import (
	"slices"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
)

// mustHaveNoScripts refuses a stack with script operations, which no provider outside Stackwright can undo.
func mustHaveNoScripts(bundle execution.Bundle, state *engine.State) error {
	isScripts := func(provider execution.Provider) bool {
		return engine.CanonicalSource(provider.Source) == script.Source
	}
	if slices.ContainsFunc(bundle.Providers, isScripts) || slices.Contains(state.Providers(), script.Source) {
		return problem.Refuse(problem.Invalid, "scripts.no_export")
	}
	return nil
}
