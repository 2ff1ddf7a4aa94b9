package compile

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"stackwright/server/catalog"
	"stackwright/server/tosca"
)

// stage is a place in a node's lifecycle: an operation, and the one that undoes it.
type stage struct {
	run, undo string
	// related says that each of the node's relationships has a step here.
	related bool
}

// stages are in the order of TOSCA's declarative workflow. Deletion is the reverse.
var stages = []stage{
	{run: "create", undo: "delete"},
	{run: "pre_configure_source", related: true},
	{run: "pre_configure_target", related: true},
	{run: "configure"},
	{run: "post_configure_source", related: true},
	{run: "post_configure_target", related: true},
	{run: "start", undo: "stop"},
	{run: "add_target", undo: "remove_target", related: true},
	{run: "add_source", undo: "remove_source", related: true},
}

// chain is what a node becomes that scripts deploy: steps that run one after another. A machine that is only named has none.
type chain struct {
	node  *tosca.Node
	steps []*step
	// origin holds the ids that change when the node is created anew.
	origin []string
}

// step is one resource of the script provider. It has a run, an undo or both.
type step struct {
	label     string
	run, undo *call
	// triggers are the ids of what it builds on. A new one has it undone and run again.
	triggers []string
}

func (s *step) address() string { return scriptResource + "." + s.label }

// ids is what later steps build on. One that runs nothing gives them nothing, so that a new stop script reruns none.
func (s *step) ids() []string {
	if s.run == nil {
		return nil
	}
	return []string{s.address() + ".id"}
}

// track is a node, or one of its relationships, while its steps are laid.
type track struct {
	prefix    string
	operation func(name string) *tosca.Operation
	// basis holds the ids that its next step builds on, besides those of the node.
	basis []string
}

// layChain gives a relationship's steps triggers that name no other relationship. So adding one, or changing their
// order, leaves the others alone.
func (c *compiler) layChain(node *tosca.Node) {
	ch := &chain{node: node}
	c.chains[node] = ch
	if host := node.Host(); host != nil {
		ch.origin = c.originOf(host)
	}
	own, related := &track{prefix: c.bindings[node.ID].Label, operation: node.Operation}, []*track(nil)
	for _, relationship := range node.Relationships {
		if len(relationship.Operations) > 0 {
			related = append(related, &track{prefix: c.prefixOf(relationship), operation: relationship.Operation, basis: c.originOf(relationship.Target)})
		}
	}
	basis := ch.origin
	for _, at := range stages {
		if !at.related {
			if ids := c.layStep(ch, own, at, slices.Concat(basis, own.basis)); ids != nil {
				basis, own.basis = ids, nil
			}
			if at == stages[0] {
				ch.origin = basis
			}
			continue
		}
		for _, t := range related {
			if ids := c.layStep(ch, t, at, slices.Concat(basis, t.basis)); ids != nil {
				t.basis, own.basis = ids, append(own.basis, ids...)
			}
		}
	}
}

// prefixOf names a relationship by its requirement and its target's binding, and not by where it stands.
func (c *compiler) prefixOf(relationship *tosca.Relationship) string {
	if c.prefixes[relationship] == "" {
		taken := newLabelSet()
		for _, each := range relationship.Source.Relationships {
			requirement := slug(each.Name)
			if requirement != each.Name {
				sum := sha256.Sum256([]byte(each.Name))
				requirement += "-" + hex.EncodeToString(sum[:3])
			}
			c.prefixes[each] = taken.claim(c.bindings[each.Source.ID].Label + "__" + requirement + "__" + c.bindings[each.Target.ID].Label)
		}
	}
	return c.prefixes[relationship]
}

// stepOf is the step that runs an operation. A value may name its outputs before its turn.
func (c *compiler) stepOf(run *tosca.Operation) *step {
	if c.steps[run] == nil {
		prefix := c.bindings[run.Node.ID].Label
		if run.Relationship != nil {
			prefix = c.prefixOf(run.Relationship)
		}
		c.steps[run] = &step{label: prefix + "__" + run.Name}
	}
	return c.steps[run]
}

// originOf lists the ids that change when a node is created anew.
func (c *compiler) originOf(node *tosca.Node) (ids []string) {
	if ch := c.chains[node]; ch != nil {
		return ch.origin
	}
	if x := c.expansions[node]; x != nil {
		x.Read(catalog.MainPart, "id", false).Contains(func(v *tosca.Value) bool {
			if v.Is(tosca.Deferred) && isManaged(v.Text) {
				ids = append(ids, v.Text)
			}
			return false
		})
	}
	return ids
}

// layStep adds a track's step at a stage, if it has a script there, and returns the step's ids.
func (c *compiler) layStep(ch *chain, t *track, at stage, triggers []string) []string {
	run, undo := t.operation(at.run), t.operation(at.undo)
	if c.stopped || run == nil && undo == nil {
		return nil
	}
	s := &step{label: t.prefix + "__" + at.run}
	if run != nil {
		s = c.stepOf(run)
		s.run = c.callOf(run)
	}
	s.triggers = triggers
	c.addStep(ch, s)
	if undo != nil {
		s.undo = c.callOf(undo)
	}
	if run != nil && undo != nil && !s.undo.joins(s.run) {
		c.addStep(ch, &step{label: t.prefix + "__" + at.undo, undo: s.undo, triggers: s.ids()})
		s.undo = nil
	}
	return s.ids()
}

func (c *compiler) addStep(ch *chain, s *step) {
	ch.steps = append(ch.steps, s)
	c.count(ch.node, 1)
}

// operationOutput implements tosca.OperationOutputs. All that a script makes of a secret is secret.
func (c *compiler) operationOutput(operation *tosca.Operation, name string) *tosca.Value {
	s := c.stepOf(operation)
	return &tosca.Value{Kind: tosca.Deferred, Text: s.address() + ".outputs[" + quoted(name) + "]", Secret: s.run != nil && s.run.inputs.HoldsSecret()}
}

// size counts a machine that is only named as one instance of no block, so that pairs are counted through it.
func (ch *chain) size() tosca.Size {
	n := len(ch.steps)
	return tosca.Size{Instances: max(n, 1), Blocks: n, Pairs: n * (n - 1) / 2}
}
