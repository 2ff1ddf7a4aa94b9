package tosca

import (
	"math"
	"strconv"

	"stackwright/server/problem"
)

// readIdentities gives each node its ID. Nodes without a written id go first: a pasted id must not take theirs.
func (r *aosReader) readIdentities() {
	r.identify(func(node *Node) string {
		if node.Policy && r.blueprint.nodes[node.Name] != nil {
			return "policies/" + node.Name
		}
		return node.Name
	})
}

// identify derives the ID of a node that has no written one from what nameOf gives.
func (r *aosReader) identify(nameOf func(*Node) string) {
	owners := make(map[string]*Node, len(r.blueprint.Nodes))
	for _, node := range r.blueprint.Nodes {
		if node.writtenID != nil {
			continue
		}
		node.ID = NodeID(nameOf(node))
		owners[node.ID] = node
	}
	for _, node := range r.blueprint.Nodes {
		id := node.writtenID
		if id == nil {
			continue
		}
		node.ID = id.Text
		if owner := owners[node.ID]; owner != nil {
			r.inNode(node)
			hint := problem.Say("tosca.hint.remove_id")
			if owner.writtenID == nil {
				hint = problem.Say("tosca.hint.new_id", "name", clip(owner.Name))
			}
			r.fail(id.Range, r.say("tosca.repeated_id", "name", clip(owner.Name)), hint)
			// The diagram still needs to tell the two apart.
			node.ID = NodeID(node.Name)
			for n := 2; owners[node.ID] != nil; n++ {
				node.ID = NodeID(node.Name + "#" + strconv.Itoa(n))
			}
		}
		owners[node.ID] = node
	}
}

// readLayout takes what it can use. A damaged layout is no problem: the diagram places the rest.
func (r *aosReader) readLayout(designer *Value) {
	if !designer.Is(Map) {
		return
	}
	live := make(map[string]bool, len(r.blueprint.Nodes))
	for _, node := range r.blueprint.Nodes {
		live[node.ID] = true
	}
	for _, entry := range designer.Entries {
		placement, placed := placementOf(entry.Value)
		if !live[entry.Key] || !placed {
			continue
		}
		if parent := entry.Value.Get("parent"); parent.IsScalar() && live[parent.Text] {
			placement.Parent = parent.Text
		}
		r.blueprint.Layout[entry.Key] = placement
	}
}

func (r *aosReader) readNotes(notes *Value) {
	if !notes.Is(Map) {
		return
	}
	for _, entry := range notes.Entries {
		if placement, placed := placementOf(entry.Value); placed {
			note := Note{ID: entry.Key, Placement: placement}
			if text := entry.Value.Get("text"); text.IsScalar() {
				note.Text = text.Text
			}
			r.blueprint.Notes = append(r.blueprint.Notes, note)
		}
	}
}

func placementOf(entry *Value) (Placement, bool) {
	x, hasX := pixels(entry.At("position.x"))
	y, hasY := pixels(entry.At("position.y"))
	placement := Placement{X: x, Y: y}
	width, _ := pixels(entry.At("size.width"))
	height, _ := pixels(entry.At("size.height"))
	if width > 0 && height > 0 {
		placement.Width, placement.Height = width, height
	}
	return placement, hasX && hasY
}

func pixels(v *Value) (float64, bool) {
	if number, ok := v.Number(); ok && math.Abs(number) < 1e9 {
		return number, true
	}
	return 0, false
}
