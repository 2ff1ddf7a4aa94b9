package tosca

import (
	"slices"
	"strings"

	"stackwright/server/problem"
)

// Types is the catalog that a blueprint is checked against.
type Types interface {
	// NodeType returns the type with that full name, or nil.
	NodeType(name string) *NodeType
	// NodeTypeNames lists every full name, for suggestions.
	NodeTypeNames() []string
}

// NodeType describes an element. Its JSON form is what the designer reads; its YAML form is the catalog's.
type NodeType struct {
	// Name is the full name, such as HuaweiCloud.VPC.Subnet, and Service its middle part.
	Name    string `json:"name" yaml:"name"`
	Service string `json:"service" yaml:"-"`
	// Aliases are other full names that a blueprint may use.
	Aliases []string `json:"aliases,omitempty" yaml:"aliases"`
	// Category chooses the colour, and the place in the palette.
	Category string `json:"category" yaml:"category"`
	// Icon is the name of a Lucide icon.
	Icon  string       `json:"icon" yaml:"icon"`
	Title problem.Text `json:"title" yaml:"title"`
	Help  problem.Text `json:"help" yaml:"help"`
	// Stem is a short word to name new nodes after, such as "subnet".
	Stem string `json:"stem" yaml:"stem"`
	// AppliesTo makes the type a policy, and lists the full names of the types that it can target.
	AppliesTo []string `json:"appliesTo,omitempty" yaml:"appliesTo"`
	// Unrealised says why nothing is deployed for the type.
	Unrealised problem.Text `json:"unrealised,omitzero" yaml:"unrealised"`
	// Open says that the list of properties may be incomplete, so that an unknown one is only a warning.
	Open bool `json:"open,omitempty" yaml:"open"`
	// FromProvider says that the properties follow the provider's resource, for want of Huawei's own list.
	FromProvider bool `json:"fromProvider,omitempty" yaml:"fromProvider"`
	// Deprecated says what to use instead. The palette leaves such a type out until it is searched for.
	Deprecated problem.Text `json:"deprecated,omitzero" yaml:"deprecated"`
	// Container says that other nodes can be drawn inside this one.
	Container  bool         `json:"container" yaml:"container"`
	Properties []*Property  `json:"properties" yaml:"properties"`
	Attributes []*Attribute `json:"attributes" yaml:"-"`
	// Links lists containment links first, the most specific first. A node dropped into a container should get
	// every containment link that the container, or a container around it, can fill.
	Links []*LinkType `json:"links" yaml:"links"`
	// Starter is the map of properties for a new node, in the order to write them; it may hold functions.
	// In its strings the designer replaces "{{name}}" with the node's name, and "{{number}}" with the lowest
	// number from 1 that makes the string differ from the same property of every other node of the type.
	Starter *Value `json:"starter" yaml:"starter"`

	// Source says where a type of standard TOSCA is defined: NormativeSource, OwnSource, or an import's file or profile.
	Source string `json:"source,omitempty" yaml:"-"`
	// Ancestors are the types that this one derives from, the nearest first.
	Ancestors    []string      `json:"ancestors,omitempty" yaml:"-"`
	Capabilities []*Capability `json:"capabilities,omitempty" yaml:"-"`
	Interfaces   []*Interface  `json:"interfaces,omitempty" yaml:"-"`
	// Policy marks a policy type of standard TOSCA, which applies to any node when AppliesTo is empty.
	Policy bool `json:"policy,omitempty" yaml:"-"`

	// Detail lists the paths of the properties that make up Node.Detail.
	Detail []string `json:"-" yaml:"detail"`
	// Count names the property that says how many resources a node stands for.
	Count string `json:"-" yaml:"count"`
	Rules []Rule `json:"-" yaml:"rules"`
}

// The sources of a type that are not imports.
const (
	NormativeSource = "normative"
	OwnSource       = "own"
)

// Capability is what a node offers to the requirements of others.
type Capability struct {
	Name string `json:"name"`
	// Types are the capability's type and then its ancestors.
	Types []string `json:"types"`
	// ValidSources, if there are any, are the node types that may require it.
	ValidSources []string    `json:"validSources,omitempty"`
	Properties   []*Property `json:"properties,omitempty"`
	// Most is how many requirements it can fulfil, or 0 for any number.
	Most int `json:"most,omitempty"`
}

// Interface is a named set of operations.
type Interface struct {
	Name       string           `json:"name"`
	Operations []*OperationType `json:"operations"`
}

// OperationType describes an operation. Implementation is the script that the type gives it, if any.
type OperationType struct {
	Name           string       `json:"name"`
	Help           problem.Text `json:"help,omitzero"`
	Implementation string       `json:"implementation,omitempty"`
}

// Type is the type of a property or an input.
type Type string

// The types. An object has declared properties; a map has any keys.
const (
	AnyType     Type = "any"
	StringType  Type = "string"
	IntegerType Type = "integer"
	FloatType   Type = "float"
	BooleanType Type = "boolean"
	ListType    Type = "list"
	MapType     Type = "map"
	ObjectType  Type = "object"
)

// Format narrows a string.
type Format string

// The formats.
const (
	IPFormat Format = "ip"
	// CIDRFormat is an IPv4 network with no host bits set.
	CIDRFormat     Format = "cidr"
	IPOrCIDRFormat Format = "ip-or-cidr"
)

// Property describes a property, a field of an object, or the items of a list or a map.
type Property struct {
	// Name is empty for items.
	Name   string       `json:"name,omitempty" yaml:"name"`
	Type   Type         `json:"type" yaml:"type"`
	Format Format       `json:"format,omitempty" yaml:"format"`
	Help   problem.Text `json:"help,omitzero" yaml:"help"`
	// Leaving out a Required property is an error, and leaving out an Expected one a warning.
	Required bool   `json:"required,omitempty" yaml:"required"`
	Expected bool   `json:"expected,omitempty" yaml:"expected"`
	Default  *Value `json:"default,omitempty" yaml:"default"`
	// Choices are matched whatever their case. With OpenChoices any other value is only a warning.
	Choices     []string `json:"choices,omitempty" yaml:"choices"`
	OpenChoices bool     `json:"openChoices,omitempty" yaml:"openChoices"`
	// Breaking one of Constraints is an error, and breaking one of Advice a warning.
	Constraints Constraints `json:"constraints,omitempty" yaml:"constraints"`
	Advice      Constraints `json:"-" yaml:"advice"`
	// Secret values, and all values inside them, never stand in a configuration or a message.
	Secret bool `json:"secret,omitempty" yaml:"secret"`
	// Multiline says that a string is usually several lines long.
	Multiline bool `json:"multiline,omitempty" yaml:"multiline"`
	// Packaged says that a string is the path of a file or a folder beside the blueprint. A mapping gets its content
	// in base64, a folder's as a tar.gz.
	Packaged bool `json:"packaged,omitempty" yaml:"packaged"`
	// Verbatim values go to a provider as they are: any attribute may stand for one, and a null in a map stays unset.
	Verbatim bool `json:"-" yaml:"-"`
	// Unmapped properties are accepted with a warning: the provider has nothing to give them to.
	Unmapped bool `json:"unmapped,omitempty" yaml:"unmapped"`
	// DataType names the shared definition that an object's Properties came from, such as VPC.BandWidth.
	DataType string `json:"dataType,omitempty" yaml:"dataType"`
	// Units are those that a number with a unit, such as "10 GB", may be written in.
	Units []string `json:"units,omitempty" yaml:"-"`
	// Open says that an object may have other fields, so that an unknown one is only a warning.
	Open bool `json:"open,omitempty" yaml:"open"`
	// Properties are an object's fields.
	Properties []*Property `json:"properties,omitempty" yaml:"properties"`
	// Item describes a list's items or a map's values. It is nil for a free-form map, such as a manifest.
	Item *Property `json:"item,omitempty" yaml:"item"`
	// Known describes those keys of a free-form map whose type matters.
	Known []*Property `json:"-" yaml:"known"`
	// Keys, if given, lists every key that such a map should have. Any other gets a warning.
	Keys []string `json:"-" yaml:"keys"`
}

// Attribute is a value that get_attribute can read once a node exists.
type Attribute struct {
	Name string       `json:"name" yaml:"name"`
	Help problem.Text `json:"help,omitzero" yaml:"help"`
}

// LinkType says that a property can refer to other nodes.
type LinkType struct {
	// Property is the dotted path without list indices, which is also the key of the requirement: nics.subnetId.
	Property string `json:"property" yaml:"property"`
	// Slot is the same path with "[]" after each list: nics[].subnetId, or address[].
	Slot string `json:"slot" yaml:"-"`
	// Targets are full type names.
	Targets   []string `json:"targets" yaml:"targets"`
	Contained bool     `json:"contained,omitempty" yaml:"contained"`
	// Suggested says that Targets are a guess, so that any other node will do as well.
	Suggested bool `json:"suggested,omitempty" yaml:"-"`
	// With an Attribute the designer writes `get_attribute: [node, Attribute]`; without, `get_reference: node`.
	Attribute string `json:"attribute,omitempty" yaml:"attribute"`
	// Item and Copy complete the list item that the designer writes a reference into. Item gives the fields that it
	// lacks, with "{{name}}" for the target's name. Copy fills dotted paths in it from paths in the target's properties.
	Item *Value            `json:"item,omitempty" yaml:"item"`
	Copy map[string]string `json:"copy,omitempty" yaml:"copy"`

	// A requirement of standard TOSCA has its name as Property, and no Slot. Capability and Relationship are type names.
	Capability   string `json:"capability,omitempty" yaml:"-"`
	Relationship string `json:"relationship,omitempty" yaml:"-"`
	// Least and Most say how often a node has the requirement. Most is 0 for no bound.
	Least int `json:"least,omitempty" yaml:"-"`
	Most  int `json:"most,omitempty" yaml:"-"`
}

// Rule is a check across properties, or across linked nodes. Kinds and their operands are listed in rules.go.
type Rule struct {
	Kind       string   `yaml:"kind"`
	Properties []string `yaml:"properties"`
	// Each names a list of objects. The rule then holds for every item, and its paths start there,
	// except that a first property written as /name is the node's own.
	Each string `yaml:"each"`
	// Via names the property whose link leads to the other node.
	Via string `yaml:"via"`
	// Target is the full name of the type that a "sole" rule is about.
	Target string `yaml:"target"`
	// Advice makes a breach a warning.
	Advice bool `yaml:"advice"`
}

// IsPolicy reports whether the type belongs under policies.
func (t *NodeType) IsPolicy() bool { return t.Policy || len(t.AppliesTo) > 0 }

// Property returns the property at a dotted path without list indices, or nil.
func (t *NodeType) Property(path string) *Property {
	found := t.root()
	for name := range strings.SplitSeq(path, ".") {
		for found.Type == ListType && found.Item != nil {
			found = found.Item
		}
		if found = found.field(name); found == nil {
			return nil
		}
	}
	return found
}

func (t *NodeType) root() *Property {
	return &Property{Type: ObjectType, Properties: t.Properties, Open: t.Open}
}

func (t *NodeType) link(path string) *LinkType {
	if t != nil {
		for _, link := range t.Links {
			if link.Property == path {
				return link
			}
		}
	}
	return nil
}

func (t *NodeType) attributeNames() []string {
	names := make([]string, len(t.Attributes))
	for i, attribute := range t.Attributes {
		names[i] = attribute.Name
	}
	return names
}

// field describes the value under a key of an object or a map, or is nil when nothing is known about it.
func (p *Property) field(name string) *Property {
	for _, fields := range [][]*Property{p.Properties, p.Known} {
		for _, field := range fields {
			if field.Name == name {
				return field
			}
		}
	}
	if p.Type == MapType {
		return p.Item
	}
	return nil
}

func (p *Property) holdsSecret() bool {
	return p != nil && (p.Secret || p.Item.holdsSecret() ||
		slices.ContainsFunc(p.Properties, (*Property).holdsSecret) || slices.ContainsFunc(p.Known, (*Property).holdsSecret))
}

func (p *Property) fieldNames() []string {
	names := make([]string, len(p.Properties))
	for i, field := range p.Properties {
		names[i] = field.Name
	}
	return names
}

func (t Type) scalar() bool {
	return t == StringType || t == IntegerType || t == FloatType || t == BooleanType
}
