package tosca

import (
	"slices"

	"stackwright/server/problem"
)

// Evaluator works out a blueprint's values for one set of inputs. What is known it computes, secrets included;
// what waits for the deployment it leaves as calls on Deferred values. It is not safe for concurrent use.
//
// Ask for Properties in the blueprint's Order, then for outputs, then call Finish.
type Evaluator struct {
	*reporter
	blueprint *Blueprint
	attribute Attributes
	root      *scope
	pseudo    map[string]*Value
	deciding  []string
	states    map[*Node]*nodeState
	tables    map[*Value]*mapBuilder
	// blind is set inside a node that the defaults do not create: there the defaults say nothing about its inputs.
	blind bool
	// early is set inside a condition, which is decided before any node exists.
	early        bool
	values, text int
	// unfolding is set while the members of nested stacks and batches are being listed.
	unfolding, unfolded, rollsBack bool

	// The rest serves a standard blueprint. seeking is set while an address may well be missing.
	graph *graph
	frame
	depth              int
	sawClause, seeking bool
}

// Attributes gives an attribute of a node whose Properties have been asked for, or nil for an unknown name.
type Attributes func(node *Node, name string) *Value

type presence int

const (
	present presence = iota
	absent
	undecided
)

type nodeState struct {
	presence   presence
	properties *Value
}

func newEvaluator(b *Blueprint, report *reporter, attribute Attributes) *Evaluator {
	e := &Evaluator{
		reporter: report, blueprint: b, attribute: attribute,
		root:   &scope{blueprint: b, conditions: map[string]*Value{}},
		states: make(map[*Node]*nodeState, len(b.Nodes)), tables: map[*Value]*mapBuilder{},
	}
	report.open = e.packaged
	return e
}

// Problems lists what has been found, in reading order, without what Parse had already reported.
func (e *Evaluator) Problems() problem.List {
	known := make(map[problemKey]bool, len(e.blueprint.problems))
	for _, found := range e.blueprint.problems {
		known[keyOf(found)] = true
	}
	fresh := slices.DeleteFunc(slices.Clone(e.problems), func(found problem.Problem) bool {
		found.Input = ""
		return found.Severity == problem.Warning && known[keyOf(found)]
	})
	fresh.Sort()
	return fresh
}

// Refuse reports an error in one of a node's evaluated values. The message gets the blank "subject".
func (e *Evaluator) Refuse(node *Node, property string, v *Value, message, hint problem.Message) {
	if e.inNode(node); property != "" {
		e.pushKey(property)
	}
	if v == nil || v.Range == (problem.Range{}) {
		v = unknown(node.NameRange)
	}
	worded := e.say(message.Code)
	for name, value := range message.Args {
		worded.Args[name] = value
	}
	e.reject(v, worded, hint)
}

// Properties returns a node's checked properties with their defaults, or nil when its condition is false.
// A value that was reported as faulty is Unknown.
func (e *Evaluator) Properties(node *Node) *Value {
	state := e.state(node)
	if state.properties != nil || state.presence != present && e.given {
		return state.properties
	}
	if node.instance != nil {
		e.standardProperties(node, state)
		return state.properties
	}
	if node.copy != nil {
		e.Properties(node.Parent)
	}
	e.inNode(node)
	e.blind = state.presence != present
	state.properties = e.evaluate(node.Properties)
	e.blind = false
	if node.Type != nil && state.properties.Is(Map) {
		state.properties = e.conformObject(state.properties, node.Type.root())
		if e.checkElement(node, state.properties); node.IsComposite() && !e.unfolding {
			e.checkComposite(node, state.properties)
		}
	}
	return state.properties
}

func (e *Evaluator) checkElement(node *Node, properties *Value) {
	if count := properties.Get(node.Type.Count); count.IsDeferred() {
		e.Refuse(node, node.Type.Count, count, problem.Say("tosca.deferred.count"), problem.Say("tosca.hint.known_early"))
	}
	e.checkRules(node)
}

// Count is the number of resources that a node stands for, once its Properties are known.
func (e *Evaluator) Count(node *Node) int {
	if node.Type != nil {
		if count, ok := e.state(node).properties.Get(node.Type.Count).Number(); ok {
			return int(min(max(count, 0), float64(e.blueprint.Limits.Resources+1)))
		}
	}
	return 1
}

// Output returns an output's value. It is null when it reads a node that is not created.
func (e *Evaluator) Output(output *Output) *Value {
	if e.inSection("outputs", output.Name); output.field != nil {
		return e.standardOutput(output)
	}
	return e.conform(e.evaluate(output.Value), anything)
}

// Finish runs the checks that need every node: overlapping networks, sole users, and the limits on a stack's size.
func (e *Evaluator) Finish(size func(*Node) Size) {
	e.checkDisjoint()
	e.checkSole()
	e.checkSize(size)
}

func (e *Evaluator) state(node *Node) *nodeState {
	if state := e.states[node]; state != nil {
		return state
	}
	state := &nodeState{}
	e.states[node] = state
	e.enter(node.scope)
	if node.Condition != nil {
		truth, known := e.decide(node.Condition, func() { e.inNode(node) }).Truth()
		if !known {
			state.presence = undecided
		} else if !truth {
			state.presence = absent
		}
	}
	return state
}

// decide evaluates a condition at another place than the current one, and gives a boolean or Unknown.
func (e *Evaluator) decide(condition *Value, move func()) (truth *Value) {
	e.elsewhere(func() {
		move()
		e.early = true
		truth = e.knownTruth(e.evaluate(condition))
	})
	return truth
}

func (e *Evaluator) knownTruth(v *Value) *Value {
	if v.IsDeferred() {
		return e.reject(v, e.say("tosca.deferred.condition"), problem.Say("tosca.hint.known_early"))
	}
	return e.scalarAs(v, BooleanType)
}

func (e *Evaluator) condition(name string, at problem.Range) *Value {
	within, here := e.scope, e.here()
	if decided := here.conditions[name]; decided != nil {
		return decided
	}
	if start := slices.Index(e.deciding, name); start >= 0 {
		path := cyclePath(len(e.deciding)-start, func(i int) string { return e.deciding[start+i] })
		return e.reject(unknown(at), problem.Say("tosca.condition_cycle", "path", path), problem.Say("tosca.hint.break_cycle"))
	}
	if limit := e.blueprint.Limits.Depth; len(e.deciding) >= limit {
		return e.reject(unknown(at), problem.Say("tosca.limit.conditions", "limit", grouped(limit)), noHint)
	}
	e.deciding = append(e.deciding, name)
	here.conditions[name] = e.decide(here.blueprint.conditions[name].Value, func() { e.inScope(within, "conditions", name) })
	e.deciding = e.deciding[:len(e.deciding)-1]
	return here.conditions[name]
}

func (e *Evaluator) evaluate(v *Value) *Value {
	if v.Kind == Call && e.main != nil {
		return e.applyStandard(v)
	}
	if v.Kind == Call {
		return e.apply(v)
	}
	if v.Kind != List && v.Kind != Map {
		return v
	}
	next := &Value{Kind: v.Kind, Range: v.Range, Items: slices.Clone(v.Items), Entries: slices.Clone(v.Entries)}
	for i, item := range v.Items {
		e.pushIndex(i)
		next.Items[i] = e.evaluate(item)
		e.pop()
	}
	for i, entry := range v.Entries {
		e.pushKey(entry.Key)
		next.Entries[i].Value = e.evaluate(entry.Value)
		e.pop()
	}
	return next
}

func (e *Evaluator) exhausted() bool {
	return e.values > e.blueprint.Limits.Values || e.text > e.blueprint.Limits.Text
}

// charge counts what a function is about to produce, and reports whether the limits allow it.
// Functions can multiply a small file just as aliases can.
func (e *Evaluator) charge(at problem.Range, values, text int) bool {
	if e.exhausted() {
		return false
	}
	e.values, e.text = e.values+values, e.text+text
	if limits := e.blueprint.Limits; e.values > limits.Values {
		e.fail(at, problem.Say("tosca.limit.values", "limit", grouped(limits.Values)), problem.Say("tosca.hint.fewer_copies"))
	} else if e.text > limits.Text {
		e.fail(at, problem.Say("tosca.limit.text", "limit", byteSize(limits.Text)), problem.Say("tosca.hint.fewer_copies"))
	}
	return !e.exhausted()
}

// Afford charges a value that is used once more than the text shows, and reports whether the limits allow it.
func (e *Evaluator) Afford(node *Node, v *Value) bool {
	e.inNode(node)
	return e.afford(node.NameRange, v)
}

func (e *Evaluator) afford(at problem.Range, v *Value) bool {
	return !v.Contains(func(part *Value) bool {
		text := len(part.Text)
		for _, entry := range part.Entries {
			text += len(entry.Key)
		}
		return !e.charge(at, 1, text)
	})
}

// fetch copies a value from elsewhere to the place of the call that asks for it.
func (e *Evaluator) fetch(v *Value, call *Value, mark func(*Value)) *Value {
	if !e.afford(call.Range, v) {
		return unknown(call.Range)
	}
	return v.rewrite(func(part *Value) {
		part.Range = call.Range
		for i := range part.Entries {
			part.Entries[i].Range = call.Range
		}
		mark(part)
	})
}
