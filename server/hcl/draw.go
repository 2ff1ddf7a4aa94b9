package hcl

import (
	"slices"
	"strconv"
	"strings"

	"stackwright/server/diagram"
	"stackwright/server/limits"
)

const maxDetail = 60

// Diagram is laid out, with details that come from literals and defaults.
func (t *Template) Diagram() diagram.Diagram { return t.draw(t.scopes(nil, true)) }

func (t *Template) draw(scopes []*scope) diagram.Diagram {
	var d diagram.Diagram
	parents, holds := make(map[string]string, len(t.graph.drawn)), map[string]bool{}
	namesakes := map[string]int{}
	for _, v := range t.graph.drawn {
		namesakes[v.in.prefix+v.name()]++
		parent := t.parentOf(v)
		parents[v.id()], holds[parent] = parent, true
	}
	for _, v := range t.graph.drawn {
		node := t.nodeOf(v, scopes[v.in.index])
		// Many templates call every resource "this" or "test", and then only the type tells them apart.
		if _, kind, found := strings.Cut(node.Type, "_"); found && namesakes[v.in.prefix+v.name()] > 1 {
			node.Name = kind + "." + node.Name
		}
		node.Parent, node.Container = parents[node.ID], holds[node.ID]
		d.Nodes = append(d.Nodes, node)
		for _, to := range t.graph.links[v] {
			if len(d.Edges) == 2*limits.Resources.Value() || isInside(node.ID, to.to.id(), parents) {
				continue
			}
			edge := diagram.Edge{From: node.ID, To: to.to.id(), Kind: diagram.PropertyLink, Property: to.property}
			if to.property == "depends_on" {
				edge.Kind, edge.Property = diagram.Dependency, ""
			}
			d.Edges = append(d.Edges, edge)
		}
	}
	return diagram.Layout(d)
}

func isInside(id, container string, parents map[string]string) bool {
	for id != "" && id != container {
		id = parents[id]
	}
	return id != ""
}

// parentOf is the most specific frame of its own module that a resource belongs in, or else its module's call.
func (t *Template) parentOf(v vertex) string {
	parent, best := strings.TrimSuffix(v.in.prefix, "."), len(frames)
	if v.kind != "resource" {
		return parent
	}
	// A frame only goes into a less specific one, so the nesting has no cycle.
	own := slices.IndexFunc(frames, func(f frame) bool { return f.types.MatchString(v.labels[0]) })
	for _, to := range t.graph.links[v] {
		for rank := own + 1; rank < best && to.to.in == v.in && to.to.kind == "resource"; rank++ {
			if frames[rank].types.MatchString(to.to.labels[0]) && frames[rank].holds.MatchString(v.labels[0]+" "+to.property) {
				parent, best = to.to.id(), rank
			}
		}
	}
	return parent
}

func (t *Template) nodeOf(v vertex, s *scope) diagram.Node {
	node := diagram.Node{ID: v.id(), Name: v.name(), Type: "module", Icon: "package", Category: "module"}
	at := t.shown(v.in, v.declaration).at
	node.File, node.Line = at.Filename, at.Start.Line
	var facts []string
	if count, known := s.copies(v.declaration); known && count != 1 {
		facts = append(facts, "×"+strconv.Itoa(count))
	}
	if v.kind == "resource" {
		node.Type = v.labels[0]
		node.Icon, node.Category = lookOf(node.Type)
		facts = append(facts, s.detail(v.declaration)...)
	} else if v.callee != nil { // the address of a remote module may hold a token
		folder := v.callee.folder
		if private := t.private.holding(folder); private != nil {
			folder = private.Name + "@" + private.Version + strings.TrimPrefix(folder, private.Folder())
		}
		facts = append(facts, folder)
	}
	if node.Detail = strings.Join(facts, " · "); len([]rune(node.Detail)) > maxDetail {
		node.Detail = string([]rune(node.Detail)[:maxDetail-1]) + "…"
	}
	return node
}

// detail gives the first group of telling arguments whose values are known.
func (s *scope) detail(d *declaration) (facts []string) {
	for _, group := range details {
		for _, name := range group {
			if value := strings.Join(strings.Fields(s.text(argument(d.body, name))), " "); value != "" {
				facts = append(facts, value+units[name])
			}
		}
		if facts != nil {
			break
		}
	}
	return facts
}
