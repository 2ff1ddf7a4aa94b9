package tosca

import (
	"cmp"
	"slices"

	"stackwright/server/problem"
)

// frame is what the functions of standard TOSCA are relative to.
type frame struct {
	self *entity
	// checked is $value, and reader the operation whose inputs are being evaluated.
	checked *Value
	reader  *Operation
	// checkedAs describes $value while a clause is tried without one.
	checkedAs *valueSchema
	// lenient is set for what was typed into a form, where everything is text.
	lenient bool
	// uncalled is set inside an operation that no deployment calls.
	uncalled bool
}

type position struct {
	place
	frame
	muffle *int
}

func (p position) restore(e *Evaluator) { e.place, e.frame, e.muffle = p.place, p.frame, p.muffle }

// enterEntity moves to an entity, and returns where the evaluator was.
func (e *Evaluator) enterEntity(x *entity) position {
	outer := position{e.place, e.frame, e.muffle}
	e.frame, e.muffle = frame{self: x}, nil
	if x.owner == nil {
		e.inSection("relationship_templates", x.name)
	} else if e.inNode(x.owner.node); x.kind != nodeKind {
		e.pushKey(x.name)
	}
	return outer
}

var (
	// evaluating and unset stand in an entity's values for one that is being worked out, and for one that it lacks.
	evaluating, unset = &Value{}, &Value{}
	nilType           = builtinTypes["nil"]
)

// nothing is what a function gives for a value that is not set. Unlike a written null it suits every type.
func nothing(at problem.Range) *Value { return &Value{Range: at, special: nilType} }

// valueAt gives a property or an assigned attribute, checked and with its default, or nil when it has no value.
func (e *Evaluator) valueAt(x *entity, slot int) *Value {
	f, written := x.fieldAt(slot), x.given.get(slot)
	switch v := x.values.get(slot); {
	case v == unset:
		return nil
	case v == evaluating:
		return e.reject(&Value{Range: cmp.Or(written, &Value{Range: x.at()}).Range}, e.say("standard.value.cycle", "name", clip(f.name)), problem.Say("tosca.hint.break_cycle"))
	case v != nil:
		return v
	case written != nil:
	case slot >= len(x.properties.list)+len(x.attributes.list):
		return e.valueAt(x, x.slotOf(f.name, false))
	case f.constant != nil:
		return f.constant
	case f.value == nil && (!f.required || x.owner != nil && x.owner.template.selected):
		return nil
	}
	if !e.deeper(x.at()) || !e.charge(x.at(), 1+slot/64, 0) {
		return unknown(x.at())
	}
	defer e.shallower()
	defer e.enterEntity(x).restore(e)
	e.pushKey(f.name)
	x.values.set(slot, evaluating)
	if written != nil {
		if x.owner != nil && x.owner.index > 0 {
			e.afford(x.at(), written)
		}
		// Validation clauses may read each other's properties, so the value is on offer before it is checked.
		written = e.evaluate(written)
		x.values.set(slot, written)
	} else if f.value != nil && known(f.value) {
		x.values.set(slot, f.value)
	}
	v := e.fitField(written, f, &Value{Range: x.at()})
	x.values.set(slot, cmp.Or(v, unset))
	return v
}

// at is where to point when something is missing from an entity.
func (x *entity) at() problem.Range {
	switch {
	case x.relationship != nil && !x.relationship.need.implied():
		return x.relationship.need.at
	case x.given != nil && x.given.at != problem.Range{}:
		return x.given.at
	}
	return x.owner.node.NameRange
}

// examine evaluates all that an entity is given, and all that it must have.
func (e *Evaluator) examine(x *entity) {
	e.charge(x.at(), len(x.properties.list)/8, 0)
	for slot := range x.properties.list {
		if v := e.valueAt(x, slot); x.owner != nil && x.properties.list[slot].element == nil && v != x.properties.list[slot].constant {
			e.await(x.owner.node, v)
		}
	}
	for slot := len(x.properties.list); slot < 2*len(x.properties.list)+len(x.attributes.list); slot++ {
		if x.given.get(slot) != nil || slot < len(x.properties.list)+len(x.attributes.list) && x.fieldAt(slot).varies() {
			e.valueAt(x, slot)
		}
	}
}

// checkDetached checks the properties of an artifact, which belongs to no one node.
func (e *Evaluator) checkDetached(f *features, given *assignment) {
	for slot, definition := range f.properties.list {
		v := given.get(slot)
		if e.pushKey(definition.name); v != nil {
			v = e.evaluate(v)
		}
		e.fitField(v, definition, &Value{Range: given.at})
		e.pop()
	}
}

func (e *Evaluator) standardProperties(node *Node, state *nodeState) {
	i := node.instance
	defer e.enterEntity(&i.entity).restore(e)
	if node.Element != nil {
		state.properties = e.elementProperties(i)
		e.checkElement(node, state.properties)
		return
	}
	state.properties = &Value{Kind: Map, Range: node.NameRange}
	for slot, name := range i.properties.names {
		if v := e.valueAt(&i.entity, slot); v != nil {
			state.properties.Entries = append(state.properties.Entries, Entry{Key: name, Value: v, Range: v.Range})
		}
	}
}

func (e *Evaluator) standardOutput(output *Output) *Value {
	e.frame = frame{}
	v := e.evaluate(output.Value)
	e.lenient = output.Value.Kind == Call && !e.strict()
	v = e.fitOwn(v, output.field)
	e.lenient = false
	return v
}

// checkStandardInput takes a value that was given, or the default. An optional input that is left out is null.
func (e *Evaluator) checkStandardInput(input *Input, v *Value) *Value {
	if v.IsEmpty() && input.Default != nil && input.Default != input.field.value {
		return &Value{Range: v.Range, Input: input.Name}
	}
	e.lenient = true
	defer func() { e.lenient = false }()
	return e.fitOwn(v, input.field)
}

func (e *Evaluator) inputValue(call, name *Value) (*Value, *valueSchema) {
	input := e.blueprint.inputs[name.Text]
	if !e.knowsInput(e.blueprint, name) || input == nil && !e.given {
		return unknown(call.Range), nil
	}
	if input == nil {
		return e.getInput(call), nil
	}
	f, v := input.field, e.root.inputs[name.Text]
	if v.Is(Null) && f.value != nil && e.deeper(call.Range) {
		defer e.shallower()
		outer := position{e.place, e.frame, e.muffle}
		e.inSection("inputs", input.Name)
		e.frame = frame{}
		v = e.defaultOf(f, input.Range)
		outer.restore(e)
	}
	if v == nil {
		v = &Value{Kind: Unknown}
		if e.strict() || f.kindOf() >= List {
			v.Yields = f.kindOf()
		}
	}
	return e.fetch(v, call, func(part *Value) {
		part.Input, part.Secret = input.Name, part.Secret || input.Secret && part.IsScalar()
	}), &f.valueSchema
}

// read gives a property or an attribute by its slot.
func (e *Evaluator) read(x *entity, slot int, call *Value) *Value {
	f, attribute := x.fieldAt(slot), slot >= len(x.properties.list)
	if attribute && f.element == anything {
		return e.elementAttribute(x.owner.node, f.name, call)
	}
	if attribute && x.kind == nodeKind && x.of.element != nil && serverAddresses[f.name] != "" && x.given.get(slot) == nil {
		return e.serverAddress(x.owner.node, f.name, call)
	}
	v := e.valueAt(x, slot)
	if v == nil && f.element != nil {
		v = f.element.Default
	}
	if attribute && x.given.get(slot) == nil {
		v = cmp.Or(e.intrinsic(x, f.name, call), v)
	}
	if f.element.holdsSecret() && v != nil {
		v = conceal(v)
	}
	for _, mapped := range x.results[slot] {
		if e.sees(mapped.operation) {
			v = withPath(v, mapped.keys, e.typedOutput(mapped, f, call))
		}
	}
	if later := x.results[slot]; v == nil && len(later) > 0 && !e.seeking && x.properties.get(f.name) == nil {
		v = e.typedOutput(later[0], f, call) // Inputs knows what to do with one that comes too late
	}
	switch {
	case v != nil:
		return e.fetch(v, call, func(*Value) {})
	case !attribute || x.properties.get(f.name) != nil || e.given && !e.graph.matching:
		return nothing(call.Range)
	case x.owner != nil && !x.owner.template.node.Undeployable && !e.graph.matching && !e.seeking:
		report := e.cannot
		if e.uncalled || e.muffle != nil {
			report = e.warn
		}
		report(call.Range, e.say("standard.attribute.never_set", "name", clip(f.name), "node", clip(x.owner.name)), problem.Say("standard.hint.set_attribute"))
	}
	return unknown(call.Range)
}

// statesDuring are what a node's own operations see as its state, until it is started.
var statesDuring = map[string]string{
	"create": "creating", "pre_configure_source": "created", "pre_configure_target": "created", "configure": "configuring",
	"post_configure_source": "configured", "post_configure_target": "configured", "start": "starting", "stop": "stopping", "delete": "deleting",
}

// intrinsic gives the attributes that an orchestrator fills in by itself.
func (e *Evaluator) intrinsic(x *entity, name string, call *Value) *Value {
	switch {
	case x.owner == nil:
	case name == "tosca_name":
		return Text(x.name)
	case name == "tosca_id" && x.relationship != nil:
		return Text(NodeID(x.owner.node.ID + "/" + x.name + "/" + cmp.Or(x.relationship.Target, &Node{}).ID))
	case name == "tosca_id":
		return Text(x.owner.node.ID)
	case name == "state" && x.fieldAt(x.slotOf(name, true)).doc.isNormative():
		if e.reader != nil && e.reader.Node == x.owner.node && x.kind == nodeKind {
			return Text(cmp.Or(statesDuring[e.reader.Name], "started"))
		}
		return Text("started")
	case name == "ip_address" && x.kind == capabilityKind && x.of.isCalled("Endpoint") && len(x.results) == 0:
		if address := e.addressOf(e.machineOf(x.owner), call, addressNames[1], addressNames[0]); !address.Is(Null) {
			return address
		}
	}
	return nil
}

func (doc *document) isNormative() bool { return doc != nil && doc.normative }

func withPath(v *Value, keys []*Value, value *Value) *Value {
	if len(keys) == 0 {
		return value
	}
	if index, whole := wholeOf(keys[0]); whole && (v.Is(Null) || v.Is(List)) && index >= 0 && int(index) <= len(cmp.Or(v, &Value{}).Items) {
		items := slices.Clone(cmp.Or(v, &Value{}).Items)
		if int(index) == len(items) {
			items = append(items, nil)
		}
		items[index] = withPath(items[index], keys[1:], value)
		return &Value{Kind: List, Items: items, Range: value.Range}
	}
	return withEntry(v, keys[0].Text, withPath(v.Get(keys[0].Text), keys[1:], value))
}

// inside follows keys into a value, after checking them against its type.
func (e *Evaluator) inside(call, v *Value, s *valueSchema, keys []*Value) *Value {
	if !e.leadsInside(call, s, keys) {
		return unknown(call.Range)
	}
	for _, key := range keys {
		if index, whole := wholeOf(key); whole && v.Kind == List && (index < 0 || index >= int64(len(v.Items))) {
			message := e.say("tosca.function.index", "index", shown(key), "length", Int(len(v.Items)).Text)
			return e.reject(&Value{Range: call.Range, Input: v.Input}, message, problem.Say("tosca.hint.zero_based"))
		}
		if v = e.descend(call, v, []*Value{key}); key.IsScalar() || !s.is(complexBase) {
			s = s.inner(key.Text)
		} else {
			s = nil
		}
	}
	if v.Is(Unknown) && !s.open() && e.strict() {
		typed := awaited(call.Range, s)
		typed.Input = v.Input
		return typed
	}
	return v
}

func (e *Evaluator) leadsInside(call *Value, s *valueSchema, keys []*Value) bool {
	for _, key := range keys {
		if s.open() || !key.IsScalar() {
			break
		}
		fields := &s.of.properties
		if s.is(mapBase) || s.is(listBase, rangeBase) && key.convert(IntegerType) != nil && key.Text[0] != '-' || s.is(complexBase) && (len(fields.list) == 0 || fields.get(key.Text) != nil) {
			s = s.inner(key.Text)
			continue
		}
		hint := noHint
		if !key.Secret {
			hint = e.suggestFew(key.Text, fields.names)
		}
		e.fail(cmp.Or(key.Range, call.Range), e.say("standard.path.no_part", "key", shown(key), "type", clip(s.of.name)), hint)
		return false
	}
	return true
}
