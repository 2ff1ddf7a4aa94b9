package language

import (
	"stackwright/server/catalog"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// Library is what a template can refer to beyond itself.
type Library struct {
	Types *catalog.Catalog
	// Templates finds what a blueprint nests. It is nil outside a server.
	Templates tosca.Library
	// Profiles finds a profile that is not built in. It may be nil.
	Profiles func(name string) (Opened, *problem.Refusal)
	modules  *moduleShelf
}

// References lists what a template asks of the library.
func References(template Template) []tosca.Reference {
	if b, isBlueprint := template.(blueprint); isBlueprint {
		return b.parsed.References()
	}
	return nil
}

// InOwnText moves the problems of nested templates to the nodes that nest them, for a page that shows one text.
func InOwnText(template Template, problems problem.List) problem.List {
	moved := append(problem.List{}, problems...)
	if b, isBlueprint := template.(blueprint); isBlueprint {
		for i, found := range moved {
			moved[i] = b.parsed.InOwnText(found)
		}
		moved.Sort()
	}
	return moved
}
