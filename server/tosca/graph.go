package tosca

import (
	"slices"
	"strings"

	"stackwright/server/problem"
)

// order sorts the nodes depth first, and reports each cycle at the link that closes it.
func order(b *Blueprint, report *reporter) []*Node {
	type visit struct {
		node     *Node
		next     int
		reported bool
	}
	const finished = -1
	sorted := make([]*Node, 0, len(b.Nodes))
	// place is a node's height on the stack, from 1.
	place := make(map[*Node]int, len(b.Nodes))
	var stack []visit
	for _, root := range b.Nodes {
		if place[root] == 0 {
			stack, place[root] = append(stack, visit{node: root}), 1
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if top.next == len(top.node.Links) {
				sorted, place[top.node] = append(sorted, top.node), finished
				stack = stack[:len(stack)-1]
				continue
			}
			link := top.node.Links[top.next]
			top.next++
			target := b.nodes[link.Target]
			if height := place[target]; height == 0 {
				stack = append(stack, visit{node: target})
				place[target] = len(stack)
			} else if height != finished && !stack[height-1].reported {
				stack[height-1].reported = true
				cycle := stack[height-1:]
				report.reportCycle(top.node, link, len(cycle), func(i int) string { return cycle[i].node.Name })
			}
		}
	}
	return sorted
}

func (r *reporter) reportCycle(node *Node, link Link, length int, name func(int) string) {
	r.inNode(node)
	if link.Property != "" {
		r.pushKey(link.Property)
	}
	r.fail(link.Range, problem.Say("tosca.cycle", "path", cyclePath(length, name)), problem.Say("tosca.hint.break_cycle"))
}

// cyclePath writes a → b → a, leaving out the middle of a long cycle.
func cyclePath(length int, name func(int) string) string {
	const atEachEnd = 10
	var names []string
	for i := 0; i <= length; i++ {
		if i == atEachEnd && length > 2*atEachEnd {
			names, i = append(names, "…"), length-atEachEnd+1
		}
		names = append(names, clip(name(i%length)))
	}
	return strings.Join(names, " → ")
}

// Size is what one node adds to a stack.
type Size struct {
	// Blocks counts resource addresses, and Instances the resources behind them. Both are 0 for a node that is left out.
	Instances, Blocks int
	// Pairs counts those among the node's own resources.
	Pairs int
}

// checkSize holds the stack to its limits on resources and on dependency pairs. It gives up at the limit,
// so its time and memory are bounded by that too.
func (e *Evaluator) checkSize(size func(*Node) Size) {
	nodes, limits := e.blueprint.order, e.blueprint.Limits
	index := make(map[string]int32, len(nodes))
	sizes := make([]Size, len(nodes))
	ancestors := make([][]int32, len(nodes))
	markedBy := make([]int, len(nodes))
	resources, pairs := 0, 0
	for i, node := range nodes {
		if sizes[i] = size(node); sizes[i].Instances == 0 && !node.IsComposite() {
			continue
		}
		if resources += sizes[i].Instances; resources > limits.Resources {
			e.TooManyResources(node)
			return
		}
		if node.IsComposite() {
			// It hands its members on to whatever links to it, which is work that the limit must bound too.
			sizes[i] = Size{Instances: 1, Blocks: 1}
		}
		var parents []int32
		for _, link := range node.Links {
			if parent, found := index[link.Target]; found {
				parents = append(parents, parent)
			}
		}
		index[node.Name], pairs = int32(i), pairs+sizes[i].Pairs
		// Latest first: a parent that is already marked has brought all its own ancestors along.
		slices.Sort(parents)
		for _, parent := range slices.Backward(parents) {
			if markedBy[parent] == i+1 {
				continue
			}
			for _, group := range [][]int32{{parent}, ancestors[parent]} {
				for _, ancestor := range group {
					if markedBy[ancestor] != i+1 {
						markedBy[ancestor] = i + 1
						ancestors[i] = append(ancestors[i], ancestor)
						pairs += sizes[i].Instances * sizes[ancestor].Blocks
					}
				}
			}
		}
		if pairs > limits.Pairs {
			e.inNode(node)
			e.fail(node.NameRange, problem.Say("tosca.limit.pairs", "limit", grouped(limits.Pairs)), problem.Say("tosca.hint.shorter_chains"))
			return
		}
	}
}

// TooManyResources reports that a node takes the stack past its limit.
func (e *Evaluator) TooManyResources(node *Node) {
	e.inNode(node)
	e.fail(node.NameRange, problem.Say("tosca.limit.resources", "limit", grouped(e.blueprint.Limits.Resources)), problem.Say("tosca.hint.split"))
}
