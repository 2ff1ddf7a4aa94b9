package tosca

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"stackwright/server/problem"
	"stackwright/server/variables"
)

// Operation is one that a deployment calls and that has a script, in an Evaluator's blueprint.
type Operation struct {
	// Name is one of the Standard or the Configure interface, such as create or add_target. Interface is the name as it is written.
	Name, Interface string
	// Node is the one that has the operation, or the source of the Relationship that has it.
	Node         *Node
	Relationship *Relationship
	Script       *Artifact
	// Outputs names what the blueprint reads of the script's results, sorted. SecretOutputs are those that fill a secret.
	Outputs, SecretOutputs []string
	// Timeout is in seconds, and 0 when none is given.
	Timeout int

	holder *entity
	face   *interfaceDef
	def    *operationDef
}

// OperationOutputs gives what a script will have put out under a name: a Deferred string.
type OperationOutputs func(operation *Operation, output string) *Value

// result is an output that goes to an attribute, or by keys to a part of it.
type result struct {
	operation *Operation
	output    string
	keys      []*Value
}

// ReadOutputsWith says how to refer to the outputs of operations. Call it before asking for any value.
func (e *Evaluator) ReadOutputsWith(outputs OperationOutputs) {
	if e.graph != nil {
		e.graph.outputs = outputs
	}
}

// Operation returns the node's own operation of that name, or nil.
func (n *Node) Operation(name string) *Operation { return operationNamed(n.Operations, name) }

// Operation returns the relationship's operation of that name, or nil.
func (r *Relationship) Operation(name string) *Operation { return operationNamed(r.Operations, name) }

func operationNamed(all []*Operation, name string) *Operation {
	if i := slices.IndexFunc(all, func(op *Operation) bool { return op.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func compareOperations(a, b *Operation) int {
	return lifecycleSteps[a.Name].step - lifecycleSteps[b.Name].step
}

func (e *Evaluator) prepareOperations() {
	for _, i := range e.graph.all {
		if !i.template.runs {
			continue
		}
		i.node.Operations = e.operationsOf(&i.entity, &i.template.interfaces)
		for _, relationship := range i.node.Relationships {
			relationship.Operations = e.operationsOf(&relationship.entity, &relationship.need.relation.interfaces)
		}
	}
}

func (e *Evaluator) operationsOf(x *entity, interfaces *table[*interfaceDef]) (all []*Operation) {
	for n, face := range interfaces.list {
		for m, def := range face.operations.list {
			if !def.implemented() {
				continue
			}
			name := lifecycleName(interfaces.names[n], face, face.operations.names[m], x.relationship != nil)
			if name != "" && operationNamed(all, name) == nil && e.charge(x.at(), 4, 0) {
				all = append(all, &Operation{
					Name: name, Interface: interfaces.names[n], Node: x.owner.node, Relationship: x.relationship,
					Script: x.owner.template.artifact(def.implementation.primary), Timeout: def.implementation.timeout, holder: x, face: face, def: def,
				})
			}
		}
	}
	slices.SortStableFunc(all, compareOperations)
	for _, op := range all {
		e.mapOutputs(x, op.def, op)
	}
	return all
}

// mapOutputs checks where an operation's outputs go. For one that a deployment calls, they then go there.
func (e *Evaluator) mapOutputs(x *entity, def *operationDef, op *Operation) {
	for _, output := range def.outputs.list {
		if output.mapping == nil {
			continue
		}
		outer := e.enterEntity(x)
		e.pushKey(output.name)
		e.doc = output.doc
		path := output.mapping.Items
		if len(path) == 1 {
			path = []*Value{Text("SELF"), path[0]}
		}
		w := &walk{Evaluator: e, call: output.mapping, attribute: true}
		w.arrive = func(target *entity, rest []*Value) {
			target, slot := w.slot(target, rest[0])
			if slot < 0 || !e.leadsInside(w.call, &target.fieldAt(slot).valueSchema, rest[1:]) {
				return
			}
			s, secret := target.fieldAt(slot).part(rest[1:])
			if from, to := output.kindOf(), s.kindOf(); from != Null && to != Null && from != to && (from != Integer || to != Float) {
				e.bend(w.call.Range, e.say("standard.operation.mapped_type", "type", clip(output.of.name), "other", clip(s.of.name)), noHint)
			}
			if op == nil || lifecycleSteps[op.Name].undoes {
				return
			}
			if target.results == nil {
				target.results = map[int][]result{}
			}
			target.results[slot] = append(target.results[slot], result{op, output.name, rest[1:]})
			slices.SortStableFunc(target.results[slot], func(a, b result) int { return target.rank(a.operation) - target.rank(b.operation) })
			op.Outputs = withName(op.Outputs, output.name)
			if secret {
				op.SecretOutputs = withName(op.SecretOutputs, output.name)
			}
		}
		w.start(path)
		outer.restore(e)
	}
}

// rank orders the operations that set an entity's attributes. Those of the nodes that require it come after its own.
func (x *entity) rank(op *Operation) int {
	if x.owner != nil && x.owner.node != op.Node {
		return len(lifecycleSteps) + lifecycleSteps[op.Name].step
	}
	return lifecycleSteps[op.Name].step
}

func withName(sorted []string, name string) []string {
	if at, found := slices.BinarySearch(sorted, name); !found {
		return slices.Insert(sorted, at, name)
	}
	return sorted
}

// concealOutputs makes secrets of the operations' outputs that a value is made from.
func concealOutputs(v *Value) {
	v.Contains(func(part *Value) bool {
		if from := part.Origin; from != nil && from.Operation != nil {
			from.Operation.SecretOutputs = withName(from.Operation.SecretOutputs, from.Output)
		}
		return false
	})
}

// sees reports whether an operation has run by the time of the one being evaluated.
// What undoes a step is kept with that step, and so knows nothing of later ones.
func (e *Evaluator) sees(op *Operation) bool {
	if e.reader == nil || e.reader.Node != op.Node {
		return e.reader == nil || op.Relationship == nil || op.Relationship.Target != e.reader.Node
	}
	own, other := lifecycleSteps[e.reader.Name], lifecycleSteps[op.Name]
	return other.step < own.step || other.step == own.step && own.undoes && op.Relationship == e.reader.Relationship
}

func (e *Evaluator) outputOf(op *Operation, name string, call *Value) *Value {
	v := Value{Kind: Deferred}
	if op.Outputs = withName(op.Outputs, name); !e.graph.rehearsing && e.graph.outputs != nil {
		e.elsewhere(func() { v = *e.graph.outputs(op, name) })
	}
	v.Yields, v.Range, v.Origin = String, call.Range, &Origin{Node: op.Node, Operation: op, Output: name}
	return &v
}

// typedOutput turns a script's text into what the attribute is.
func (e *Evaluator) typedOutput(mapped result, f *field, call *Value) *Value {
	v := e.outputOf(mapped.operation, mapped.output, call)
	s, secret := f.part(mapped.keys)
	v.Secret = v.Secret || secret
	kind := s.kindOf()
	if conversion := [...]string{Integer: "to_number", Float: "to_number", Boolean: "to_bool", List: "from_json", Map: "from_json"}[kind]; conversion != "" {
		return &Value{Kind: Call, Text: conversion, Items: []*Value{v}, Yields: kind, Range: call.Range}
	}
	return v
}

func (x *entity) declaredInterfaces() *table[*interfaceDef] {
	if x.kind == nodeKind {
		return &x.owner.template.interfaces
	}
	return &x.interfaces
}

func (x *entity) operations() []*Operation {
	switch {
	case x.relationship != nil:
		return x.relationship.Operations
	case x.kind == nodeKind:
		return x.owner.node.Operations
	}
	return nil
}

func (e *Evaluator) getOperationOutput(x *entity, rest []*Value, call *Value) *Value {
	if len(rest) != 3 || !known(&Value{Items: rest}) || e.graph.matching {
		return unknown(call.Range)
	}
	all := x.declaredInterfaces()
	face := all.get(rest[0].Text)
	if i := slices.IndexFunc(all.list, func(face *interfaceDef) bool { return face.of != nil && face.of.name == rest[0].Text }); face == nil && i >= 0 {
		face = all.list[i]
	}
	name := clip(rest[0].Text + "." + rest[1].Text)
	if face == nil || face.operations.get(rest[1].Text) == nil {
		return e.reject(&Value{Range: call.Range}, e.say("standard.workflow.unknown_operation", "name", name), noHint)
	}
	for _, op := range x.operations() {
		if op.def == face.operations.get(rest[1].Text) && !lifecycleSteps[op.Name].undoes {
			return e.outputOf(op, rest[2].Text, call)
		}
	}
	e.cannot(call.Range, e.say("standard.operation.no_output", "name", name), problem.Say("standard.hint.called"))
	return unknown(call.Range)
}

// artifactPath is where a script finds an artifact: at its path, from the working directory.
func (e *Evaluator) artifactPath(x *entity, rest []*Value, call *Value) *Value {
	if x.owner == nil {
		return unknown(call.Range)
	}
	all := &x.owner.template.artifacts
	a := all.get(rest[0].Text)
	switch {
	case a == nil:
		return e.reject(rest[0], e.say("standard.path.no_artifact", "name", clip(rest[0].Text), "node", clip(x.owner.name)), e.suggestFew(rest[0].Text, all.names))
	case len(rest) > 3 || len(rest) > 1 && e.strict():
		return e.reject(call, e.say("tosca.function.arguments", "name", call.Text), noHint)
	case len(rest) > 1 && rest[1].Text != "LOCAL_FILE":
		e.cannot(rest[1].Range, problem.Say("standard.artifact.deploy_path", "name", clip(rest[0].Text)), problem.Say("standard.hint.copy_in_script"))
	}
	if e.self != nil && e.self.owner != nil && !slices.Contains(e.self.owner.borrowed, a) {
		e.self.owner.borrowed = append(e.self.owner.borrowed, a)
	}
	return &Value{Kind: String, Text: cmp.Or(a.Path, a.file.Text), Range: call.Range}
}

// examineInterfaces finds the faults in what no deployment evaluates: the operations that it does not call.
func (e *Evaluator) examineInterfaces(x *entity, interfaces *table[*interfaceDef]) {
	for n, face := range interfaces.list {
		if !face.refined {
			continue
		}
		outer, called := e.enterEntity(x), x.operations()
		e.pushKey(interfaces.names[n])
		e.uncalled = true
		if !slices.ContainsFunc(called, func(op *Operation) bool { return op.face == face }) {
			e.examineParameters(&face.inputs)
		}
		for _, all := range [...]*table[*operationDef]{&face.operations, &face.notifications} {
			e.charge(x.at(), len(all.list)/8, 0)
			for m, def := range all.list {
				if !slices.ContainsFunc(called, func(op *Operation) bool { return op.def == def }) {
					e.pushKey(all.names[m])
					e.examineParameters(&def.inputs)
					e.mapOutputs(x, def, nil)
					e.pop()
				}
			}
		}
		outer.restore(e)
	}
}

func (e *Evaluator) examineParameters(all *table[*field]) {
	for _, f := range all.list {
		e.parameter(f, f)
	}
}

// parameter evaluates the value of one definition as the type of another. It is nil when there is none.
func (e *Evaluator) parameter(from, as *field) *Value {
	if from.value == nil || from.constant != nil && from == as {
		return from.constant
	}
	e.pushKey(as.name)
	defer e.pop()
	if !from.assigned || e.self.owner != nil && e.self.owner.index > 0 {
		e.afford(e.self.at(), from.value)
	}
	outer := e.doc
	e.doc, e.lenient = from.doc, from.value.Kind == Call && !e.strict()
	v := e.fitOwn(e.evaluate(from.value), as)
	e.doc, e.lenient = outer, false
	return v
}

func (e *Evaluator) examineOperations(node *Node) {
	examine := func(all []*Operation) {
		for _, op := range all {
			inputs := e.Inputs(op)
			e.checkVariables(op, inputs.keys())
			e.await(node, inputs)
			e.await(node, e.Address(op))
		}
	}
	examine(node.Operations)
	for _, relationship := range node.Relationships {
		examine(relationship.Operations)
	}
}

// checkVariables finds the names that a script could not be given or give back. It leaves out the outputs that
// only a later get_operation_output names, which are checked with the compiled script.
func (e *Evaluator) checkVariables(op *Operation, inputs []string) {
	if refusal := problem.AsRefusal(cmp.Or(variables.Check(inputs), variables.Check(op.Outputs))); refusal != nil {
		defer e.enterOperation(op).restore(e)
		e.doc = op.Script.where.doc
		e.cannot(op.Script.file.Range, refusal.Message, noHint)
	}
}

func (e *Evaluator) enterOperation(op *Operation) position {
	outer := e.enterEntity(op.holder)
	e.reader = op
	e.pushKey(op.Interface)
	e.pushKey(op.Name)
	return outer
}

// Inputs returns a map of what an operation is given, its interface's inputs included. Those that are not set are left out.
func (e *Evaluator) Inputs(op *Operation) *Value {
	defer e.enterOperation(op).restore(e)
	inputs := &Value{Kind: Map, Range: op.holder.at()}
	add := func(from, as *field) {
		v := e.parameter(from, as)
		switch {
		case v == nil && as.required:
			e.cannot(inputs.Range, e.say("standard.operation.no_input", "name", clip(as.name)), problem.Say("tosca.hint.fill"))
		case v.Contains(func(part *Value) bool {
			return part.Origin != nil && part.Origin.Operation != nil && !e.sees(part.Origin.Operation)
		}):
			// An input of the whole interface is meant for the operations that come late enough.
			if op.def.inputs.get(as.name) == from {
				e.cannot(inputs.Range, e.say("standard.operation.too_early", "name", clip(as.name)), problem.Say("standard.hint.order"))
			}
		case !v.Is(Null):
			inputs.Entries = append(inputs.Entries, Entry{Key: as.name, Value: v, Range: v.Range})
		}
	}
	for _, shared := range op.face.inputs.list {
		if op.def.inputs.get(shared.name) == nil {
			add(shared, shared)
		}
	}
	for _, own := range op.def.inputs.list {
		if shared := op.face.inputs.get(own.name); shared != nil && (own.value == nil || shared.assigned && !own.assigned && !own.fixed) {
			add(shared, own)
		} else {
			add(own, own)
		}
	}
	return inputs
}

// End is the node that an operation works on: its own, or one end of its relationship.
func (op *Operation) End() *Node {
	host := op.def.implementation.host.Display()
	onTarget := strings.HasSuffix(op.Name, "configure_target") || op.Name == "add_source" || op.Name == "remove_source"
	if op.Relationship != nil && (host == "TARGET" || host != "SOURCE" && onTarget) {
		return op.Relationship.Target
	}
	return op.Node
}

// Problem is an error at the place that names an operation's script.
func (op *Operation) Problem(message, hint problem.Message) problem.Problem {
	r := reporter{file: op.Node.File, place: place{doc: op.Script.where.doc}}
	found := r.placed(problem.Problem{Severity: problem.Error, Range: op.Script.file.Range, Message: message, Hint: hint})
	found.Node = op.Node.written().Name
	return found
}

// Scripted reports whether a node is no element of the catalog, so that only its operations, if it has any, deploy it.
func (n *Node) Scripted() bool { return n.template != nil && n.Element == nil }

// RunsScripts reports whether a deployment runs a script for the node or for one of its relationships.
func (n *Node) RunsScripts() bool { return n.template != nil && n.template.runs }

// Address returns that of the machine which an operation runs on, or null for this one.
func (e *Evaluator) Address(op *Operation) *Value {
	defer e.enterOperation(op).restore(e)
	if op.def.implementation.host.Display() == "ORCHESTRATOR" {
		return &Value{}
	}
	machine, at := e.machineOf(op.End().instance), &Value{Range: op.holder.at()}
	address := e.addressOf(machine, at, addressNames[:]...)
	if machine.node.Element != nil && e.Properties(machine.node) != nil && e.Count(machine.node) != 1 {
		e.cannot(at.Range, problem.Say("standard.undeployable.instances", "name", clip(machine.name)), problem.Say("standard.hint.count"))
	}
	// A script that was meant for another machine must not run here for want of an address.
	isMachine := machine.node.Element != nil || machine.slotOf(addressNames[0], true) >= 0
	if address.Is(Null) && isMachine && !machine.template.node.Undeployable && (machine.node != op.Node || machine.template.hasAddress()) {
		e.cannot(at.Range, problem.Say("standard.undeployable.machine", "name", clip(machine.name)), problem.Say("standard.hint.give_address"))
	}
	return address
}

// machineOf is the end of a node's HostedOn chain, or the first on it that has an address.
func (e *Evaluator) machineOf(i *instance) *instance {
	for range e.blueprint.Limits.Depth {
		host := i.node.Host()
		if host == nil || i.slotOf(addressNames[0], true) >= 0 && i.template.of != nil && i.template.hasAddress() {
			break
		}
		i = host.instance
	}
	return i
}

// addressOf is the first of the named attributes that is set, or null.
func (e *Evaluator) addressOf(machine *instance, call *Value, names ...string) *Value {
	e.seeking = true
	defer func() { e.seeking = false }()
	for _, name := range names {
		slot := machine.slotOf(name, true)
		if slot < 0 {
			continue
		}
		if v := e.read(&machine.entity, slot, call); !v.IsEmpty() && (v.Kind != Unknown || machine.template.hasAddress()) {
			return v
		}
	}
	return &Value{Range: call.Range}
}

// Files returns a map from paths to contents in base64: an operation's script, its dependencies, the artifacts of its node,
// and those of other nodes that its inputs name. A folder comes as a tar.gz.
func (e *Evaluator) Files(op *Operation) *Value {
	t := op.Node.template
	// A change to the stop script must not rerun create, so one operation's script is no file of the others.
	others := slices.DeleteFunc(slices.Clone(t.artifacts.list), func(a *Artifact) bool {
		return slices.ContainsFunc(op.Node.Operations, func(other *Operation) bool { return other.Script == a })
	})
	all := slices.Concat([]*Artifact{op.Script}, op.def.implementation.dependencies, others, op.Node.instance.borrowed)
	files := mapBuilder{Value: &Value{Kind: Map, Range: op.Node.NameRange}}
	e.inNode(op.Node)
	for _, a := range all {
		a = t.artifact(a)
		if _, listed := files.find(a.Path); !listed && e.charge(files.Range, 1, base64.StdEncoding.EncodedLen(len(a.content))) {
			files.Entries = append(files.Entries, Entry{Key: a.Path, Value: Text(base64.StdEncoding.EncodeToString(a.content))})
		}
	}
	return files.Value
}
