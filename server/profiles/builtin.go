package profiles

import (
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

func builtIn() []model.Profile {
	return []model.Profile{
		{Name: tosca.CatalogProfile, BuiltIn: true, Description: problem.Say("profiles.catalog")},
		{Name: tosca.SimpleProfile, BuiltIn: true, Description: problem.Say("profiles.simple"), Version: "tosca_2_0"},
	}
}

// isReserved covers the Simple Profile's other spelling, and keeps our own prefix free, so that a later release can
// add a profile without hiding someone's.
func isReserved(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), "stackwright.") || strings.EqualFold(name, "org.oasis-open.tosca.simple:2.0") ||
		slices.ContainsFunc(builtIn(), func(profile model.Profile) bool { return strings.EqualFold(profile.Name, name) })
}
