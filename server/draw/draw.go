// Package draw turns a template into its diagram.
package draw

import (
	"cmp"
	"slices"

	"stackwright/server/diagram"
	"stackwright/server/tosca"
)

// How a node of a type that is not in the catalog is drawn.
const (
	UnknownIcon     = "box"
	UnknownCategory = "unknown"
)

// Blueprint returns the complete diagram of a blueprint, whatever problems it has. That of nil is empty.
// A nested stack or a batch is a card, or a frame around its members if the blueprint is an evaluator's.
func Blueprint(blueprint *tosca.Blueprint) diagram.Diagram {
	var d diagram.Diagram
	if blueprint == nil {
		return diagram.Layout(d)
	}
	hasMembers := map[*tosca.Node]bool{}
	for _, node := range blueprint.Nodes {
		hasMembers[node.Parent] = true
		for _, link := range node.Links {
			if host := blueprint.Node(link.Target); link.Contained && !link.Matched && host != nil && host.Hosts {
				hasMembers[host] = true
			}
		}
	}
	for _, node := range blueprint.Nodes {
		drawn := nodeOf(blueprint, node)
		drawn.Container = drawn.Container || hasMembers[node]
		d.Nodes = append(d.Nodes, drawn)
		for _, link := range node.Links {
			// A member's links to the outside are drawn once, from the frame around it.
			if target := blueprint.Node(link.Target); target != nil && target != node && target.Parent == node.Parent && !link.Implied {
				d.Edges = append(d.Edges, edgeOf(node, target, link))
			}
		}
	}
	for _, note := range blueprint.Notes {
		box := diagram.Box{X: note.X, Y: note.Y, Width: cmp.Or(note.Width, diagram.MinContainerWidth), Height: cmp.Or(note.Height, diagram.CardHeight)}
		d.Notes = append(d.Notes, diagram.Note{ID: note.ID, Text: note.Text, Box: box})
	}
	return withoutNestingEdges(diagram.Layout(d))
}

func nodeOf(blueprint *tosca.Blueprint, node *tosca.Node) diagram.Node {
	placement, placed := blueprint.Layout[node.ID]
	drawn := diagram.Node{
		ID: node.ID, Name: node.Name, Type: node.TypeName, Detail: node.Detail, Line: node.Range.Start.Line,
		Icon: UnknownIcon, Category: UnknownCategory, Unknown: node.Type == nil,
		Parent: parentOf(blueprint, node), Placed: placed, Policy: node.Policy, Nested: nestedOf(blueprint, node),
		Group: node.Group, Undeployable: node.Undeployable,
		Box: diagram.Box{X: placement.X, Y: placement.Y, Width: placement.Width, Height: placement.Height},
	}
	if node.Type != nil {
		drawn.Icon, drawn.Category, drawn.Container = node.Type.Icon, node.Type.Category, node.Type.Container
	}
	if node.Parent != nil {
		drawn.Parent = cmp.Or(drawn.Parent, node.Parent.ID)
	}
	if node.File != blueprint.File {
		drawn.File = node.File
	}
	return drawn
}

// parentOf chooses among the containers that a node refers to: the most specific, unless the stored layout
// has the node in another of them, as AOS has a server beside its subnet and in the VPC.
func parentOf(blueprint *tosca.Blueprint, node *tosca.Node) string {
	var containers []string
	for _, link := range node.Links {
		target := blueprint.Node(link.Target)
		// A host that the text does not name stays a line: dragging the node out of it could not change that.
		if link.Contained && !link.Matched && target != nil && target != node && target.Parent == node.Parent &&
			(target.Hosts || target.Type != nil && target.Type.Container) {
			containers = append(containers, target.ID)
		}
	}
	if len(containers) == 0 {
		return ""
	}
	placement, placed := blueprint.Layout[node.ID]
	if slices.Contains(containers, placement.Parent) {
		return placement.Parent
	}
	if placed && placement.Parent == "" {
		for _, id := range containers {
			if frame, known := blueprint.Layout[id]; !known || holds(frame, placement) {
				return id
			}
		}
	}
	return containers[0]
}

func holds(frame, inner tosca.Placement) bool {
	width, height := frame.Width, frame.Height
	if width == 0 {
		width, height = diagram.MinContainerWidth, diagram.MinContainerHeight
	}
	return inner.X >= frame.X && inner.X < frame.X+width && inner.Y >= frame.Y && inner.Y < frame.Y+height
}

func edgeOf(from, to *tosca.Node, link tosca.Link) diagram.Edge {
	if from.Policy && link.Property == tosca.TargetsProperty {
		return diagram.Edge{From: from.ID, To: to.ID, Kind: diagram.PolicyLink}
	}
	if link.Property == "" {
		return diagram.Edge{From: from.ID, To: to.ID, Kind: diagram.Dependency, Matched: link.Matched}
	}
	return diagram.Edge{From: from.ID, To: to.ID, Kind: diagram.PropertyLink, Property: link.Property, Matched: link.Matched}
}

// withoutNestingEdges drops each edge to a container that its node is drawn in.
func withoutNestingEdges(d diagram.Diagram) diagram.Diagram {
	parents := make(map[string]string, len(d.Nodes))
	for _, node := range d.Nodes {
		parents[node.ID] = node.Parent
	}
	d.Edges = slices.DeleteFunc(d.Edges, func(edge diagram.Edge) bool {
		for id := parents[edge.From]; id != ""; id = parents[id] {
			if id == edge.To {
				return true
			}
		}
		return false
	})
	return d
}
