package profiles

import (
	"strings"

	"stackwright/server/catalog"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

func builtIn() []model.Profile {
	return []model.Profile{
		{Name: tosca.CatalogProfile, BuiltIn: true, Description: problem.Say("profiles.catalog")},
		{Name: tosca.SimpleProfile, BuiltIn: true, Description: problem.Say("profiles.simple"), Version: tosca.Tosca20Version},
	}
}

// isReserved also keeps our own prefix free, so that a later release can add a profile without hiding someone's.
func isReserved(name string) bool {
	name = strings.ToLower(name)
	return tosca.IsBuiltinProfile(name) || strings.HasPrefix(name, "stackwright.")
}

// builtInTypes lists what an import of the profile brings. The catalog's elements have pages of their own.
func builtInTypes(name string) (types []model.ProfileType) {
	if name == tosca.CatalogProfile {
		return nil
	}
	importer, _ := tosca.Parse("", []byte("tosca_definitions_version: "+tosca.Tosca20Version+"\nimports:\n- profile: "+name), catalog.Builtin())
	definitions := importer.Definitions()
	for _, kind := range model.ProfileTypeKinds() {
		for _, offered := range definitions[kind+"_types"] {
			defined := model.ProfileType{Kind: kind, Name: offered.Name, Description: offered.Help}
			if len(offered.Ancestors) > 0 {
				defined.Parent = offered.Ancestors[0]
			}
			types = append(types, defined)
		}
	}
	return types
}
