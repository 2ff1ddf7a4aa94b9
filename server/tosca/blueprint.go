// Package tosca parses, checks and evaluates blueprints, keeping the position of everything. It does no I/O.
//
// Parse works in phases: load (text to a tree of values), read (a dialect's sections to the model below),
// nest (the templates of AOS.Stack nodes), resolve (functions, references and links), order (cycles) and a trial
// evaluation with the inputs' defaults.
// Only the read phase knows the dialect.
package tosca

import (
	"slices"

	"github.com/google/uuid"

	"stackwright/server/problem"
)

// Blueprint is a parsed template. Its lists are in file order. It is not changed after Parse and may be shared.
type Blueprint struct {
	// File is the name that problems carry.
	File string
	// Version is the tosca_definitions_version.
	Version     string
	Description problem.Text
	Inputs      []*Input
	Conditions  []*Condition
	// Mappings is a map of tables, each a map of maps. It is nil when there are none.
	Mappings *Value
	// Nodes has the policies last.
	Nodes   []*Node
	Outputs []*Output
	// Layout holds the boxes that the text gives, by node ID. Entries for nodes that are gone are left out.
	Layout map[string]Placement
	Notes  []Note
	Limits Limits

	nodes      map[string]*Node
	inputs     map[string]*Input
	conditions map[string]*Condition
	order      []*Node
	problems   problem.List
	whiteLabel bool
	// metadata is the top-level map of a standard blueprint, or nil.
	metadata *Value
	// standard and definitions are nil for AOS. importedAt leads from an imported file to the line that imports it.
	standard       *service
	definitions    func() map[string][]*NodeType
	importedAt     map[string]problem.Range
	importsCatalog bool
	catalogPrefix  string
	undeployable   problem.List
	profile        string

	source Source
	// values and text are what the file weighs, which each nested use of it costs again.
	values, text int
	// composites are the nested stacks and batches; height is how deep children go below this blueprint.
	composites []*Node
	children   []*Blueprint
	height     int
	references []Reference
	versions   []string
}

// Node returns the node of that name, or nil.
func (b *Blueprint) Node(name string) *Node { return b.nodes[name] }

// Order lists the nodes so that each comes after all that it links to, unless they form a cycle.
func (b *Blueprint) Order() []*Node { return b.order }

// Problems returns what Parse reported. The caller must not change it.
func (b *Blueprint) Problems() problem.List { return b.problems }

// Palette lists the node and policy types of a standard blueprint: its own, the imported and the normative ones,
// without the catalog's. It is nil for AOS.
func (b *Blueprint) Palette() []*NodeType {
	all := b.Definitions()
	return slices.Concat(all["node_types"], all["policy_types"])
}

// Definitions lists the types of every kind that a standard blueprint can name, by section, such as group_types.
// The caller must not change them. It is nil for AOS.
func (b *Blueprint) Definitions() map[string][]*NodeType {
	if b.definitions == nil {
		return nil
	}
	return b.definitions()
}

// ImportsCatalog reports whether a standard blueprint imports CatalogProfile, and what it then writes
// before a type's name, such as "sw:".
func (b *Blueprint) ImportsCatalog() (prefix string, imported bool) {
	return b.catalogPrefix, b.importsCatalog
}

// Profile is the name under which the file offers its types: profile in 2.0, namespace in 1.x. It may be "".
func (b *Blueprint) Profile() string { return b.profile }

// Undeployable lists, as errors, what is valid but cannot be deployed here. Problems has the same as warnings.
func (b *Blueprint) Undeployable() problem.List { return b.undeployable }

// Placement is a node's box in canvas pixels. X and Y are absolute, also inside a container.
// Width and Height are 0 when the text gives a position alone.
type Placement struct {
	X, Y, Width, Height float64
	// Parent is the ID of the node that the layout says this one is drawn in, or "".
	Parent string
}

// Note is free text on the canvas.
type Note struct {
	ID, Text string
	Placement
}

// Node is one element of a blueprint.
type Node struct {
	Name string
	// ID is metadata.Designer.id, else NodeID(Name). It is unique even when the text repeats an id.
	ID       string
	TypeName string
	// Type is nil when the catalog has no such type.
	Type *NodeType
	// Element is the catalog's type that a node of a standard blueprint is, or derives from.
	// In an Evaluator's blueprint it is also the Type.
	Element *NodeType
	// Hosts says that another node is HostedOn this one.
	Hosts bool
	// Policy says that it stands under policies, and applies to its Targets.
	Policy bool
	// Group says that it stands under groups. It is also a Policy, whose Targets are its members.
	Group bool
	// Undeployable says that the blueprint's Undeployable problems name the node.
	Undeployable bool
	// File is the text that the node stands in.
	File string
	// Parent is the nested stack or the batch that the node is a member of, in an Evaluator's blueprint.
	Parent *Node
	// Range runs from the node's name to the end of its body; NameRange covers the name alone.
	Range, NameRange problem.Range
	// Properties is a map, never nil, with its functions not yet evaluated.
	Properties *Value
	// Condition decides whether the node is created. It is nil when the node always is.
	Condition *Value
	// Links name existing nodes, once for each target and property. Containment links come first, most specific first.
	Links []Link
	// Detail is a short fact for the diagram, such as a CIDR, taken from literals and defaults. It is never a secret.
	Detail string

	requirements []requirement
	targets      []*Value
	writtenID    *Value
	// metadata is the map that a standard blueprint writes in the node itself, or nil. A copy does not inherit it.
	metadata *Value
	reads    []inputRead
	nested   *Blueprint
	items    []*batchItem

	template *template

	// Relationships are in the order of the text, and Operations in that of a deployment.
	// Both are set in an Evaluator's standard blueprint, where each of a count is a node: web[0], web[1] and so on.
	Relationships []*Relationship
	Operations    []*Operation
	instance      *instance

	// The rest is set in an Evaluator's blueprint only. opened says that a composite's members could be decided.
	scope, inner *scope
	copy         *batchCopy
	opened       bool
}

// inputRead is a property that reads an input.
type inputRead struct{ input, property string }

// Link says that a node needs another.
type Link struct {
	// Target is a node's name.
	Target string
	// Property is the dotted path that carries the reference, without list indices; "" is a plain dependency.
	Property string
	// Contained says that the node may be drawn inside the target.
	Contained bool
	// Implied links come of nesting, and are not in the text. With no Property they only order the nodes.
	Implied bool
	// Matched links fulfil a requirement that names no node. They are drawn, but their target is not in the text.
	Matched bool
	Range   problem.Range
}

// Input is a value that is given at deployment.
type Input struct {
	Name string
	// Type is what values are converted to. For an untyped input it follows from the default or the use.
	Type Type
	// Format narrows a string, as for the type "ip".
	Format Format
	// Picker is the kind of cloud resource that the value names, such as HuaweiCloud.ECS.Image.Id.
	Picker             string
	Description, Label problem.Text
	// Default is nil when a value must be given.
	Default     *Value
	Constraints Constraints
	// Suggested lists the choices of a property that the input fills.
	Suggested []string
	// Secret is set for passwords, invisible inputs, and inputs that fill a secret property.
	Secret   bool
	Advanced bool
	// Range covers the name.
	Range problem.Range

	uses  []Type
	field *field
}

// Condition is a named truth value.
type Condition struct {
	Name  string
	Value *Value
	Range problem.Range
}

// Output is a value that a stack reports.
type Output struct {
	Name        string
	Description problem.Text
	Value       *Value
	Range       problem.Range

	field *field
}

// NodeNamespace is the UUID namespace of NodeID: the one that RFC 9562 defines for URLs.
const NodeNamespace = "6ba7b811-9dad-11d1-80b4-00c04fd430c8"

var nodeNamespace = uuid.MustParse(NodeNamespace)

// NodeID is the identity of a node that has no metadata.Designer.id: the UUIDv5 of its name.
// Stacks store identities, so the result must never change.
func NodeID(name string) string { return uuid.NewSHA1(nodeNamespace, []byte(name)).String() }

// Limits bound the work that one blueprint can cause. Past one, the answer is a problem that names it.
type Limits struct {
	// Bytes is the size of the file.
	Bytes int
	// Depth is how deep lists and maps nest, aliases included.
	Depth int
	// Values counts YAML nodes after aliases are expanded and, apart, the values that functions produce.
	Values int
	// Text counts bytes of text in the same two ways.
	Text int
	// Resources counts a stack's resources after counts.
	Resources int
	// Pairs counts each resource with everything it depends on, however indirectly.
	Pairs int
	// Nesting is how deep stacks nest.
	Nesting int
}

// DefaultLimits returns the limits that Parse applies.
func DefaultLimits() Limits {
	return Limits{Bytes: 16 << 20, Depth: 100, Values: 2_000_000, Text: 64 << 20, Resources: 20_000, Pairs: 1_000_000, Nesting: 8}
}
