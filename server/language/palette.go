package language

import (
	"maps"

	"stackwright/server/tosca"
)

// Palette is what a blueprint that defines and imports its own types can be drawn from.
type Palette struct {
	Types []*tosca.NodeType
	// CatalogPrefix is nil unless it imports the catalog. It is what stands before the names of the catalog's types.
	CatalogPrefix *string
}

// PaletteOf is nil for a template that has only the catalog's types, or none.
func PaletteOf(template Template) *Palette {
	b, isBlueprint := template.(blueprint)
	if !isBlueprint || b.parsed.Definitions() == nil {
		return nil
	}
	palette := Palette{Types: b.parsed.Palette()}
	if prefix, imported := b.parsed.ImportsCatalog(); imported {
		palette.CatalogPrefix = &prefix
	}
	return &palette
}

// DefinitionsOf lists the types that a template can name and its palette lacks, by the section that defines their kind.
func DefinitionsOf(template Template) map[string][]*tosca.NodeType {
	b, isBlueprint := template.(blueprint)
	if !isBlueprint {
		return nil
	}
	definitions := maps.Clone(b.parsed.Definitions())
	delete(definitions, "node_types")
	delete(definitions, "policy_types")
	return definitions
}
