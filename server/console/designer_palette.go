package console

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"stackwright/server/language"
	"stackwright/server/tosca"
)

// designerPalette is read by web/src/designer/catalog.ts.
type designerPalette struct {
	Parts         []palettePart `json:"parts"`
	CatalogPrefix *string       `json:"catalogPrefix,omitempty"`
}

// palettePart has the types of one source, so that typing a type does not send the normative ones again.
type palettePart struct {
	Key   string          `json:"key"`
	Types json.RawMessage `json:"types,omitempty"`
}

// paletteFor leaves out the types of the parts whose keys the browser knows.
func paletteFor(palette *language.Palette, known []string) *designerPalette {
	if palette == nil {
		return nil
	}
	var sources []string
	bySource := map[string][]*tosca.NodeType{}
	for _, t := range palette.Types {
		if bySource[t.Source] == nil {
			sources = append(sources, t.Source)
		}
		bySource[t.Source] = append(bySource[t.Source], t)
	}
	parts := make([]palettePart, len(sources))
	for i, source := range sources {
		content, _ := json.Marshal(bySource[source]) // plain data cannot fail
		sum := sha256.Sum256(content)
		if parts[i].Key = hex.EncodeToString(sum[:12]); !slices.Contains(known, parts[i].Key) {
			parts[i].Types = content
		}
	}
	return &designerPalette{Parts: parts, CatalogPrefix: palette.CatalogPrefix}
}
