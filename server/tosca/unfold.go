package tosca

import (
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
)

// unfolder flattens nested stacks and batches into one blueprint, in which names and identities are paths.
// A member waits for all that its parent links to, and the parent for its members.
type unfolder struct {
	*Evaluator
	flat  *Blueprint
	links int
	full  bool
}

// unfold decides which nodes there are. No attribute is known yet, so whatever it evaluates is forgotten afterwards.
func (e *Evaluator) unfold() {
	own := e.blueprint
	if len(own.composites) == 0 {
		return
	}
	flat := *own
	flat.Nodes, flat.nodes = nil, make(map[string]*Node, len(own.Nodes))
	u := &unfolder{Evaluator: e, flat: &flat}
	e.blueprint, e.unfolding = &flat, true
	u.addAll(own.Nodes, nil, nil)
	if u.full {
		e.blueprint = own
	} else {
		flat.order = order(&flat, newReporter(""))
	}
	for _, node := range flat.Nodes {
		if node.inner != nil {
			node.inner.forget()
		}
	}
	clear(e.states)
	e.unfolding, e.unfolded = false, !u.full
	if !e.exhausted() {
		e.values, e.text = 0, 0
	}
}

func (u *unfolder) addAll(nodes []*Node, within *scope, parent *Node) (added []*Node) {
	for _, node := range nodes {
		member := *node
		member.scope, member.Parent = within, parent
		if parent != nil {
			member.Name, member.ID = parent.Name+"/"+node.Name, parent.ID+"/"+node.ID
		}
		added = append(added, u.add(&member, nil))
	}
	return added
}

// add takes a fresh copy of a node, whose links still name the nodes of its own text.
func (u *unfolder) add(node *Node, after []*Node) *Node {
	if u.full {
		return node
	}
	u.relink(node, after)
	if other := u.flat.nodes[node.Name]; other != nil && !node.Policy {
		u.stop(node, problem.Say("tosca.nest.same_name", "name", clip(node.Name)), problem.Say("tosca.hint.rename"))
	} else if !node.Policy {
		u.flat.nodes[node.Name] = node
	}
	u.flat.Nodes = append(u.flat.Nodes, node)
	switch limits := u.flat.Limits; {
	case node.Parent != nil && len(u.flat.Nodes) > limits.Resources:
		u.stop(node, problem.Say("tosca.limit.resources", "limit", grouped(limits.Resources)), problem.Say("tosca.hint.split"))
	case u.links > limits.Pairs:
		u.stop(node, problem.Say("tosca.limit.pairs", "limit", grouped(limits.Pairs)), problem.Say("tosca.hint.shorter_chains"))
	case node.nested != nil:
		u.await(node, u.openStack(node))
	case node.TypeName == BatchType:
		u.await(node, u.openBatch(node))
	}
	u.full = u.full || u.exhausted()
	return node
}

// stop blames the outermost node: no single one inside it is at fault.
func (u *unfolder) stop(node *Node, message, hint problem.Message) {
	for node.Parent != nil {
		node = node.Parent
	}
	u.inNode(node)
	u.fail(node.NameRange, message, hint)
	u.full = true
}

func (u *unfolder) relink(node *Node, after []*Node) {
	node.Links = slices.Clone(node.Links)
	if node.scope != nil {
		for i := range node.Links {
			node.Links[i].Target = node.scope.owner.Name + "/" + node.Links[i].Target
		}
	}
	if node.Parent == nil {
		return
	}
	// What the parent gives to an input is linked to by the properties that read it.
	for _, read := range node.reads {
		if node.scope == nil {
			break
		}
		for _, link := range node.scope.owner.Links {
			if strings.HasPrefix(link.Property+".", "inputs."+read.input+".") {
				node.Links = append(node.Links, Link{Target: link.Target, Property: read.property, Implied: true, Range: node.NameRange})
			}
		}
	}
	seen := map[string]bool{}
	for _, link := range node.Parent.Links {
		if !seen[link.Target] {
			seen[link.Target] = true
			node.Links = append(node.Links, Link{Target: link.Target, Implied: true, Range: node.NameRange})
		}
	}
	u.links += len(node.Links)
	u.await(node, after)
}

func (u *unfolder) await(node *Node, others []*Node) {
	for _, other := range others {
		if !other.Policy {
			node.Links = append(node.Links, Link{Target: other.Name, Implied: true, Range: node.NameRange})
			u.links++
		}
	}
}

func (u *unfolder) openStack(node *Node) []*Node {
	if u.state(node).presence != present {
		return nil
	}
	deploy, known := u.Properties(node).Get("deploy").Truth()
	if node.opened = known; !deploy {
		return nil
	}
	if u.inNode(node); !u.charge(node.NameRange, node.nested.values, node.nested.text) {
		return nil
	}
	node.inner = &scope{blueprint: node.nested, owner: node}
	node.inner.forget()
	return u.addAll(node.nested.Nodes, node.inner, node)
}

func (u *unfolder) openBatch(batch *Node) (copies []*Node) {
	properties := u.Properties(batch)
	limit, hasLimit := properties.Get("limit").Number()
	step, hasStep := properties.Get("step").Number()
	batch.opened = hasLimit && (hasStep || properties.Get("step") == nil)
	if !u.given && (!hasLimit || u.state(batch).presence != present) {
		limit = 1 // one copy shows the faults of all
	}
	width := len(batch.items)
	for number := range int(limit) {
		var after []*Node
		if earlier := number - int(step); hasStep && earlier >= 0 {
			after = copies[earlier*width : (earlier+1)*width]
		}
		for _, item := range batch.items {
			if u.full || !u.Afford(batch, item.node.Properties) {
				return nil
			}
			member, name := *item.node, item.stem+"-"+strconv.Itoa(number)
			member.Name, member.ID = batch.Name+"/"+name, batch.ID+"/"+name
			member.scope, member.Parent, member.Condition = batch.scope, batch, batch.Condition
			member.copy = &batchCopy{item: item.index, number: number}
			copies = append(copies, u.add(&member, after))
		}
	}
	return copies
}

// checkComposite runs once the properties of a nested stack or a batch are fully known.
func (e *Evaluator) checkComposite(node *Node, properties *Value) {
	// A value that is known only now came from an attribute, too late to say which nodes there are.
	late := e.given && e.unfolded && !node.opened && !properties.Contains(func(part *Value) bool { return part.Kind == Unknown })
	for _, name := range []string{"deploy", "step", "limit", "failureStrategy"} {
		if v := properties.Get(name); v.IsDeferred() || late && (name == "deploy" || name == "limit") && v != nil {
			e.Refuse(node, name, v, problem.Say("tosca.deferred.shape"), problem.Say("tosca.hint.known_early"))
			return
		}
	}
	strategy := properties.Get("failureStrategy")
	if deploy, known := properties.Get("deploy").Truth(); strategy.Display() == "Rollback" && (deploy || !known) {
		e.inNode(node)
		e.pushKey("failureStrategy")
		e.warn(strategy.Range, e.say("tosca.nest.rolls_back"), noHint)
		e.rollsBack = true
	}
}

// RollsBack reports whether a nested stack that is deployed asks for a rollback on failure.
func (e *Evaluator) RollsBack() bool { return e.rollsBack }

// Blueprint is the one being evaluated, with the members of nested stacks and batches among its nodes.
func (e *Evaluator) Blueprint() *Blueprint { return e.blueprint }

// Stopped reports whether the nodes could not even be listed, for which Problems has the reason.
func (e *Evaluator) Stopped() bool {
	return len(e.blueprint.composites) > 0 && !e.unfolded || e.graph != nil && e.graph.stopped
}

// ClusterID is that of the innermost nested stack around the node that names one, or nil.
func (e *Evaluator) ClusterID(node *Node) *Value {
	for outer := node.Parent; outer != nil; outer = outer.Parent {
		if id := e.Properties(outer).Get("clusterId"); id != nil {
			return id
		}
	}
	return nil
}
