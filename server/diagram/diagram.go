// Package diagram is the one picture of a template: what the designer edits, and what thumbnails, plans and
// live status are drawn on. It holds plain types and their layout, and knows no template language.
package diagram

import "stackwright/server/problem"

// Diagram lists parents before their children. It is stored with each deployed configuration.
type Diagram struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	Notes []Note `json:"notes,omitempty"`
}

// Note is free text on the canvas. Layout leaves it where it is.
type Note struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Box  Box    `json:"box"`
}

// Box is in canvas pixels. X and Y are absolute, also for a node inside a container.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Node is one element.
type Node struct {
	// ID is the node's identity, which outlives a rename.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Type is the full type name, such as HuaweiCloud.VPC.VPC.
	Type string `json:"type"`
	// Icon is the name of a Lucide icon; Category chooses the colour.
	Icon     string `json:"icon"`
	Category string `json:"category"`
	// Detail is a short fact to show under the name, such as a CIDR. It never holds a secret.
	Detail string `json:"detail,omitempty"`
	// Parent is the ID of the container that the node is drawn in.
	Parent string `json:"parent,omitempty"`
	// Container says that the node is drawn as a frame that can hold others.
	Container bool `json:"container,omitempty"`
	// Policy marks a node that applies to others. Its edges of the kind PolicyLink lead to them.
	Policy bool `json:"policy,omitempty"`
	// Group marks a Policy that only gathers its members.
	Group bool `json:"group,omitempty"`
	// Undeployable marks a node that is valid, but that a plan refuses.
	Undeployable bool `json:"undeployable,omitempty"`
	// Unknown marks a placeholder for a type that is not in the catalog.
	Unknown bool `json:"unknown,omitempty"`
	// Placed says that the template itself gave the position; otherwise Layout chose it.
	Placed bool `json:"placed,omitempty"`
	Box    Box  `json:"box"`
	// Line is where the node starts in the text, from 1. File says which text, in an HCL template or a nested one.
	Line int    `json:"line,omitempty"`
	File string `json:"file,omitempty"`
	// FoldedInto lists the IDs of the nodes whose resources hold this one, which has none of its own.
	FoldedInto []string `json:"foldedInto,omitempty"`
	// Given marks a node that has no resource because it only names what exists, such as a machine.
	Given bool `json:"given,omitempty"`
	// Nested is set on a node that stands for another template.
	Nested *Nested `json:"nested,omitempty"`
}

// Nested is a template inside another: a version in the library, or else a File of the same package.
type Nested struct {
	TemplateID string `json:"templateId,omitempty"`
	Version    int    `json:"version,omitempty"`
	Name       string `json:"name"`
	File       string `json:"file,omitempty"`
	Inputs     []Port `json:"inputs"`
	Outputs    []Port `json:"outputs"`
}

// Port is an input or an output of a nested template. Its JSON is that of a property in the catalog.
type Port struct {
	Name     string       `json:"name"`
	Help     problem.Text `json:"help,omitzero"`
	Type     string       `json:"type,omitempty"`
	Required bool         `json:"required,omitempty"`
	Secret   bool         `json:"secret,omitempty"`
	// Default is left out for a secret.
	Default any      `json:"default,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// EdgeKind says why one node needs another.
type EdgeKind string

// The kinds of edge.
const (
	PropertyLink EdgeKind = "property"
	Dependency   EdgeKind = "dependency"
	PolicyLink   EdgeKind = "policy"
)

// Edge runs from the node that holds a reference to the node it names.
// A reference to a container that the node is drawn in has no edge: the nesting shows it.
type Edge struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Kind EdgeKind `json:"kind"`
	// Property is the dotted path that carries a property link, without list indices.
	Property string `json:"property,omitempty"`
	// Matched marks the edge of a requirement that names no node, and that the reader has found one for.
	Matched bool `json:"matched,omitempty"`
}

// State is what a plan or a deployment says about a node.
type State string

// The states of a node on a plan, then those on a deployment.
const (
	Add       State = "add"
	Change    State = "change"
	Replace   State = "replace"
	Remove    State = "remove"
	Unchanged State = "unchanged"
	// Import takes an existing resource into the stack; Keep lets go of one without deleting it.
	Import State = "import"
	Keep   State = "keep"

	Waiting  State = "waiting"
	Creating State = "creating"
	Updating State = "updating"
	Deleting State = "deleting"
	Ready    State = "ready"
	Deleted  State = "deleted"
	Failed   State = "failed"
	// Absent is a node with no resource: its condition is false, or the run ended before reaching it.
	Absent State = "absent"
	// Drifted was changed behind the stack's back, and Missing was deleted so.
	Drifted State = "drifted"
	Missing State = "missing"
	// InFlight had a change under way when its run was cut off.
	InFlight State = "in-flight"
)

// Mark is drawn over one node.
type Mark struct {
	State State `json:"state"`
	// StartedAt is in Unix milliseconds while work on the node is under way; ElapsedMs is set once it has ended.
	StartedAt int64 `json:"startedAt,omitempty"`
	ElapsedMs int64 `json:"elapsedMs,omitempty"`
	// Cost and Findings are added to a plan's marks in the reader's language, and never stored.
	Cost     string    `json:"cost,omitempty"`
	Findings []Finding `json:"findings,omitempty"`
	// CostNotes say how the cost comes about, or why there is none.
	CostNotes []string `json:"costNotes,omitempty"`
}

// Finding is what a hook has against a node.
type Finding struct {
	Blocks bool   `json:"blocks,omitempty"`
	Text   string `json:"text"`
}

// Marks maps node IDs to their marks.
type Marks map[string]Mark
