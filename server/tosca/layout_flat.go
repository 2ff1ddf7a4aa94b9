package tosca

import (
	"math"
	"strconv"
	"strings"
)

// Other tools take only strings in a standard blueprint's metadata, so identity and layout are flat entries.
// web/src/designer/blueprint/flatLayout.ts writes them.
const (
	// idKey stands in a node's own metadata, and the other two, before an ID, in the blueprint's.
	idKey      = "stackwright.id"
	boxPrefix  = "stackwright.box."
	notePrefix = "stackwright.note."
)

// readFlatLayout gives a standard blueprint's nodes their IDs and boxes, and reads its notes.
func (r *aosReader) readFlatLayout() {
	b := r.blueprint
	for _, node := range b.Nodes {
		if id := node.metadata.Get(idKey); id.IsScalar() && id.Text != "" {
			node.writtenID = id
		}
	}
	r.identify(func(node *Node) string {
		switch {
		case node.Group:
			return "groups/" + node.Name
		case node.Policy:
			return "policies/" + node.Name
		}
		return node.Name
	})

	var entries []Entry
	if b.metadata.Is(Map) {
		entries = b.metadata.Entries
	}
	boxes := map[string]Placement{}
	for _, entry := range entries {
		if id, isBox := strings.CutPrefix(entry.Key, boxPrefix); isBox && entry.Value.IsScalar() {
			if box, placed := flatPlacement(entry.Value.Text); placed {
				boxes[id] = box
			}
		}
	}
	for _, node := range b.Nodes {
		box, placed := boxes[node.ID]
		// Winery keeps a place in the node itself.
		if x, y := node.metadata.Get("x"), node.metadata.Get("y"); !placed && x.IsScalar() && y.IsScalar() {
			box, placed = flatPlacement(x.Text + " " + y.Text)
		}
		if placed {
			b.Layout[node.ID] = box
		}
	}
	for _, entry := range entries {
		id, isNote := strings.CutPrefix(entry.Key, notePrefix)
		if box, placed := boxes[id]; isNote && placed {
			note := Note{ID: id, Placement: box}
			if entry.Value.IsScalar() {
				note.Text = entry.Value.Text
			}
			b.Notes = append(b.Notes, note)
		}
	}
}

// flatPlacement reads "x y width height", or "x y".
func flatPlacement(text string) (Placement, bool) {
	var numbers [4]float64
	fields := strings.Fields(text)
	if len(fields) != 2 && len(fields) != len(numbers) {
		return Placement{}, false
	}
	for i, field := range fields {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(number) || math.Abs(number) >= 1e9 {
			return Placement{}, false
		}
		numbers[i] = number
	}
	placement := Placement{X: numbers[0], Y: numbers[1]}
	if numbers[2] > 0 && numbers[3] > 0 {
		placement.Width, placement.Height = numbers[2], numbers[3]
	}
	return placement, true
}
