package stacks

import (
	"slices"

	"stackwright/server/diagram"
)

// mostTelling ranks the states that a group shows when those of its members differ.
var mostTelling = []diagram.State{diagram.Failed, diagram.Creating, diagram.Updating, diagram.Deleting, diagram.Waiting, diagram.Ready}

// markStandIns marks the nodes that have no resource of their own, but are deployed all the same.
// A folded node follows the one that holds it, and a nested stack or a batch sums up what is in it.
// A machine that was only named is there before the stack, and after it.
func markStandIns(drawn diagram.Diagram, marks diagram.Marks) {
	for _, node := range drawn.Nodes {
		if state := marks[node.ID].State; node.Given && state == diagram.Absent {
			marks[node.ID] = diagram.Mark{State: diagram.Ready}
		} else if node.Given && state == diagram.Deleted {
			marks[node.ID] = diagram.Mark{State: diagram.Keep}
		}
	}
	for _, node := range drawn.Nodes {
		if len(node.FoldedInto) > 0 && marks[node.ID].State == diagram.Absent {
			marks[node.ID] = diagram.Mark{State: marks[node.FoldedInto[0]].State}
		}
	}
	inside := map[string][]diagram.State{}
	for _, node := range slices.Backward(drawn.Nodes) {
		if members := inside[node.ID]; marks[node.ID].State == diagram.Absent && len(members) > 0 {
			marks[node.ID] = diagram.Mark{State: summedUp(members)}
		}
		for _, state := range append(inside[node.ID], marks[node.ID].State) {
			if state != diagram.Absent && !slices.Contains(inside[node.Parent], state) {
				inside[node.Parent] = append(inside[node.Parent], state)
			}
		}
	}
}

func summedUp(states []diagram.State) diagram.State {
	if len(states) == 1 {
		return states[0]
	}
	for _, state := range mostTelling {
		if slices.Contains(states, state) {
			return state
		}
	}
	return diagram.Change
}
