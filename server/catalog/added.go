package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"stackwright/server/model"
	"stackwright/server/schema"
	"stackwright/server/tosca"
)

// The first parts of the full names of an added provider's types.
const (
	resourceKind = "Provider"
	dataKind     = "Data"
)

// Added is a provider whose resources and data sources are node types.
type Added struct {
	// Name is the middle part of the types' full names. Source is canonical, and Version may be empty.
	Name, Source, Version string
	// Resources and DataSources are the sorted type names, so that nothing is decoded to tell what exists.
	Resources, DataSources []string
	// Schema is called when a type is first needed.
	Schema func() *schema.Provider
}

// ProviderName is an added provider with the numbers of its types.
type ProviderName struct {
	Name        string `json:"name"`
	Source      string `json:"source"`
	Version     string `json:"version,omitempty"`
	Resources   int    `json:"resources"`
	DataSources int    `json:"dataSources"`
}

// shelf makes one added provider's types as they are asked for.
type shelf struct {
	Added
	provider *Provider
	builtin  *Catalog
	entries  func() []entry
	nouns    func() map[string][]string
	elements func() map[string][]*tosca.NodeType
	// made holds a *providedType by full name.
	made sync.Map
}

type entry struct{ fullName, typeName, folded string }

type providedType struct {
	nodeType *tosca.NodeType
	mapping  *Mapping
}

// With returns a catalog of the same built-in types and those of the providers.
func (c *Catalog) With(providers ...Added) *Catalog {
	extended := *c
	extended.shelves = nil
	for _, added := range providers {
		extended.shelves = append(extended.shelves, c.newShelf(added))
	}
	slices.SortFunc(extended.shelves, func(a, b *shelf) int { return cmp.Compare(a.Name, b.Name) })
	return &extended
}

// WithVersion returns a catalog in which the added provider of a source has the types of another of its versions.
func (c *Catalog) WithVersion(source, version string, described *schema.Provider) *Catalog {
	changed := *c
	changed.shelves = slices.Clone(c.shelves)
	for i, s := range c.shelves {
		if s.Source == source {
			changed.shelves[i] = s.builtin.newShelf(Added{
				Name: s.Name, Source: source, Version: version, Schema: func() *schema.Provider { return described },
				Resources: slices.Sorted(maps.Keys(described.Resources)), DataSources: slices.Sorted(maps.Keys(described.DataSources)),
			})
		}
	}
	return &changed
}

func (c *Catalog) newShelf(added Added) *shelf {
	added.Schema = sync.OnceValue(added.Schema)
	s := &shelf{Added: added, provider: c.localProvider(added), builtin: c}
	s.entries, s.nouns, s.elements = sync.OnceValue(s.list), sync.OnceValue(s.indexNouns), sync.OnceValue(s.indexElements)
	return s
}

// localProvider gives a source one name in a configuration, and a name one source.
func (c *Catalog) localProvider(added Added) *Provider {
	provider := &Provider{Name: added.Name, Source: added.Source, Version: added.Version, Added: true}
	for _, builtin := range c.providers {
		if builtin.Source == added.Source {
			provider.Name, provider.Version = builtin.Name, cmp.Or(added.Version, builtin.Version)
			return provider
		}
	}
	if c.providers[added.Name] != nil {
		provider.Name += "-added"
	}
	return provider
}

// ProviderNames lists the added providers by name.
func (c *Catalog) ProviderNames() []ProviderName {
	names := make([]ProviderName, len(c.shelves))
	for i, s := range c.shelves {
		names[i] = ProviderName{Name: s.Name, Source: s.Source, Version: s.Version, Resources: len(s.Resources), DataSources: len(s.DataSources)}
	}
	return names
}

// AddedProviderOf gives the provider's name in the full name of an added type, and "" for any other name.
func AddedProviderOf(fullName string) string {
	kind, rest, _ := strings.Cut(fullName, ".")
	if name, _, whole := strings.Cut(rest, "."); whole && (kind == resourceKind || kind == dataKind) {
		return name
	}
	return ""
}

func (c *Catalog) provided(fullName string) *providedType {
	if ref, isModule := model.ParseModuleType(fullName); isModule && c.modules != nil {
		return c.modules.find(ref)
	}
	name := AddedProviderOf(fullName)
	for _, s := range c.shelves {
		if s.Name == name {
			return s.find(fullName)
		}
	}
	return nil
}

func (s *shelf) fullName(kind, typeName string) string { return kind + "." + s.Name + "." + typeName }

func (s *shelf) block(kind, typeName string) *schema.Block {
	resource := s.Schema().Resources[typeName]
	if kind == dataKind {
		resource = s.Schema().DataSources[typeName]
	}
	if resource == nil {
		return nil
	}
	return resource.Block
}

func (s *shelf) find(fullName string) *providedType {
	made, known := s.made.Load(fullName)
	if !known {
		parts := strings.SplitN(fullName, ".", 3)
		block := s.block(parts[0], parts[2])
		if block == nil {
			return nil
		}
		made, _ = s.made.LoadOrStore(fullName, s.convert(parts[0], parts[2], block))
	}
	return made.(*providedType)
}

func (s *shelf) list() []entry {
	entries := make([]entry, 0, len(s.Resources)+len(s.DataSources))
	add := func(kind string, names []string) {
		for _, name := range names {
			full := s.fullName(kind, name)
			entries = append(entries, entry{fullName: full, typeName: name, folded: strings.ToLower(full)})
		}
	}
	add(resourceKind, s.Resources)
	add(dataKind, s.DataSources)
	return entries
}

// Search finds the added providers' types whose full names hold every word, and returns the best few. Whole words go
// first, then resources, then short names. With no words it lists them all in order. "Provider.NAME." finds one
// provider's resources, and "Data.NAME." its data sources.
func (c *Catalog) Search(words string, limit int) (found []*tosca.NodeType, total int) {
	names := c.SearchNames(words)
	for _, name := range names[:min(max(limit, 0), len(names))] {
		if nodeType := c.NodeType(name); nodeType != nil {
			found = append(found, nodeType)
		}
	}
	return found, len(names)
}

// SearchNames gives the full name of all that Search would find, and decodes nothing.
func (c *Catalog) SearchNames(words string) []string {
	type match struct {
		*entry
		partial int
	}
	wanted := strings.Fields(strings.ToLower(words))
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	var matches []match
	for _, s := range c.shelves {
		entries := s.entries()
		for i := range entries {
			if partial, all := entries[i].holds(wanted); all {
				matches = append(matches, match{&entries[i], partial})
			}
		}
	}
	if len(wanted) > 0 {
		slices.SortStableFunc(matches, func(a, b match) int {
			return cmp.Or(a.partial-b.partial, cmp.Compare(b.fullName[0], a.fullName[0]), len(a.typeName)-len(b.typeName))
		})
	}
	names := make([]string, len(matches))
	for i, found := range matches {
		names[i] = found.fullName
	}
	return names
}

// holds also counts the words that are only part of a word of the name.
func (e *entry) holds(words []string) (partial int, all bool) {
	edge := func(i int) bool { return i < 0 || i >= len(e.folded) || e.folded[i] == '_' || e.folded[i] == '.' }
	for _, word := range words {
		at := strings.LastIndex(e.folded, word)
		if at < 0 {
			return 0, false
		}
		if !edge(at-1) || !edge(at+len(word)) {
			partial++
		}
	}
	return partial, true
}
