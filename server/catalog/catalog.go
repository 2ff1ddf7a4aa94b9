// Package catalog holds the element types and their mapping to provider resources, as one data file a service.
// The files are in types/; docs/catalog.md explains how to write one.
package catalog

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"stackwright/server/problem"
	"stackwright/server/schema"
	"stackwright/server/tosca"
)

// Catalog is a set of element types. It is not changed after loading and may be shared.
type Catalog struct {
	types       []*tosca.NodeType
	byName      map[string]*tosca.NodeType
	mappings    map[string]*Mapping
	providers   map[string]*Provider
	expressions map[string]*tosca.Value
	// shelves hold the types of added providers, in order of name.
	shelves []*shelf
	modules *moduleShelf
}

// Provider is an OpenTofu provider that types map to. A built-in one has no version.
type Provider struct {
	Name    string `yaml:"name"`
	Source  string `yaml:"source"`
	Version string `yaml:"version"`
	// Added marks one that an admin added. Its version goes before that of the built-in types.
	Added bool `yaml:"-"`

	schema *schema.Provider
}

// Mapping says which resources a node becomes. Its values are expressions, which a Scope evaluates.
type Mapping struct {
	// Let names expressions for the others to use.
	Let       map[string]*tosca.Value `yaml:"let"`
	Refusals  []Refusal               `yaml:"refuse"`
	Resources []*Resource             `yaml:"resources"`
	// Attributes has an expression for each attribute of the type.
	Attributes map[string]*tosca.Value `yaml:"-"`
}

// Refusal is a combination of values that no resource can realise.
type Refusal struct {
	When *tosca.Value `yaml:"when"`
	// At is the property to blame.
	At     string       `yaml:"at"`
	Reason problem.Text `yaml:"reason"`
}

// Resource is one part of a mapping.
type Resource struct {
	// Name is how expressions refer to the part. Except for MainPart it ends up in addresses, so it must never change.
	Name string `yaml:"name"`
	Type string `yaml:"type"`
	// When, if given, must hold for the part to exist.
	When *tosca.Value `yaml:"when"`
	// Each, if given, is a list that gets one address for each item.
	// Key tells the items apart, so that removing one leaves the addresses of the others alone.
	Each *tosca.Value `yaml:"each"`
	Key  *tosca.Value `yaml:"key"`
	// Counted parts have one instance for each of the node's.
	Counted   bool         `yaml:"counted"`
	Arguments *tosca.Value `yaml:"arguments"`
	// OutlivesUsers deletes the part only after its users have been updated to do without it.
	// A replacement is then created first, so two of the part must be able to exist at once.
	OutlivesUsers bool `yaml:"outlivesUsers"`
	// ReplaceWith gives the ids of parents that cannot be deleted under the part: replacing one replaces the part.
	ReplaceWith *tosca.Value `yaml:"replaceWith"`
	// DataSource marks the one part of an added provider's data source.
	DataSource bool `yaml:"-"`
	// Module is set for the one part of a private module's type, which has no Type.
	Module *Call `yaml:"-"`

	// provider and block are set for an added provider's type, whose name need not start with the provider's.
	provider *Provider
	block    *schema.Block
}

// MainPart is the name of the part whose address is the node's label alone.
const MainPart = "main"

//go:embed types/*.yaml
var builtinFiles embed.FS

var builtin = sync.OnceValue(func() *Catalog {
	files, _ := fs.Sub(builtinFiles, "types")
	catalog, err := Load(files)
	if err != nil {
		panic(fmt.Sprintf("embedded catalog: %v", err))
	}
	return catalog
})

// Builtin returns the types that ship with the product.
func Builtin() *Catalog { return builtin() }

// Source gives the catalog as it stands, which grows when an admin adds a provider.
type Source interface {
	Catalog(ctx context.Context) (*Catalog, error)
}

// Catalog makes a catalog the Source of itself.
func (c *Catalog) Catalog(context.Context) (*Catalog, error) { return c, nil }

// NodeType returns the type with that full name, or nil.
func (c *Catalog) NodeType(name string) *tosca.NodeType {
	if made := c.provided(name); made != nil {
		return made.nodeType
	}
	return c.byName[name]
}

// NodeTypeNames lists every full name.
func (c *Catalog) NodeTypeNames() []string {
	names := make([]string, len(c.types))
	for i, nodeType := range c.types {
		names[i] = nodeType.Name
	}
	for _, shelf := range c.shelves {
		for _, entry := range shelf.entries() {
			names = append(names, entry.fullName)
		}
	}
	for _, module := range c.Modules() {
		for _, version := range module.Versions {
			names = append(names, version.TypeName())
		}
	}
	return names
}

// Types lists the built-in types in palette order.
func (c *Catalog) Types() []*tosca.NodeType { return c.types }

// Mapping returns that of the type with the full name, or nil.
func (c *Catalog) Mapping(typeName string) *Mapping {
	if made := c.provided(typeName); made != nil {
		return made.mapping
	}
	return c.mappings[typeName]
}

// ProviderOf returns the provider of a resource or data source type, or nil.
func (c *Catalog) ProviderOf(resourceType string) *Provider {
	name, _, _ := strings.Cut(resourceType, "_")
	return c.providers[name]
}

// ProviderFor is ProviderOf for a part of a mapping. The part is nil for a look-up.
func (c *Catalog) ProviderFor(part *Resource, resourceType string) *Provider {
	if part != nil && part.provider != nil {
		return part.provider
	}
	return c.ProviderOf(resourceType)
}

// Schema describes the huaweicloud resources and data sources that the types use, for the sandbox to serve.
func (c *Catalog) Schema() *schema.Provider { return c.providers["huaweicloud"].schema }

// Schemas is Schema for every provider that is not built in, by its source address.
func (c *Catalog) Schemas() map[string]*schema.Complete {
	schemas := map[string]*schema.Complete{}
	for _, provider := range c.providers {
		if provider.Version != "" {
			schemas[provider.Source] = &schema.Complete{Provider: *provider.schema}
		}
	}
	return schemas
}
