package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// readWorkflows checks imperative workflows, which nothing here runs.
func (r *standardReader) readWorkflows(topology *Value) {
	r.each(topology, "workflows", func(entry Entry) {
		r.cannot(entry.Range, problem.Say("standard.undeployable.workflow", "name", clip(entry.Key)), problem.Say("standard.hint.remove_to_deploy"))
		body := entry.Value
		if !r.body(body, workflowKeys) {
			return
		}
		r.readFields(&r.workflowInputs, body, "inputs", inputRole, true)
		var outputs table[*field]
		r.readFields(&outputs, body, "outputs", resultRole, true)
		for _, f := range slices.Concat(r.workflowInputs.list, outputs.list) {
			r.tryMapping(f)
		}
		r.under(body, "precondition", func(v *Value) { r.condition(v) })
		r.eachItem(body, "preconditions", func(v *Value) {
			if r.body(v, preconditionKeys) && r.mandatory(Entry{Value: v, Range: v.Range}, "target") {
				r.templateNamed(v.Get("target"))
				r.under(v, "condition", r.readClauses)
			}
		})
		r.under(body, "implementation", func(v *Value) {
			if r.readImplementation(v); body.Get("steps") != nil {
				r.fail(body.entry("implementation").Range, r.say("tosca.check.exclusive", "other", "steps"), problem.Say("tosca.hint.keep_one"))
			}
		})
		steps := &mapBuilder{Value: body.Get("steps")}
		r.each(body, "steps", func(step Entry) { r.readStep(step, steps) })
		r.workflowInputs = table[*field]{}
	})
}

func (r *standardReader) readStep(entry Entry, steps *mapBuilder) {
	body := entry.Value
	if !r.body(body, stepKeys) {
		return
	}
	var interfaces *table[*interfaceDef]
	r.mandatory(entry, "target")
	target, relationship := r.templateNamed(body.Get("target")), r.wordAt(body, "target_relationship")
	switch {
	case target == nil || target.of == nil || target.of.broken:
	case relationship == nil && !target.node.Group:
		interfaces = &target.interfaces
	case relationship != nil && !target.requires(relationship.Text):
		r.misspelt(relationship.Range, "standard.requirement.not_of_node", relationship.Text, target.of.requirements.names)
	}
	r.under(body, "filter", r.readClauses)
	r.under(body, "operation_host", func(v *Value) { r.oneOf(v, "SOURCE", "TARGET") })
	r.mandatory(entry, "activities")
	r.eachItem(body, "activities", func(v *Value) { r.readActivity(v, interfaces) })
	for _, key := range [...]string{"on_success", "on_failure"} {
		r.under(body, key, func(v *Value) {
			names := []*Value{v}
			if !v.IsScalar() {
				names = r.items(v)
			}
			for _, name := range names {
				if _, found := steps.find(name.Text); r.word(name) && !found {
					r.fail(name.Range, r.say("standard.workflow.unknown_step", "name", clip(name.Text)), r.suggest(name.Text, steps.keys, noHint))
				}
			}
		})
	}
}

// readClauses checks a list of conditions. In the Simple Profile each joins others, or puts constraints on an attribute.
func (r *standardReader) readClauses(list *Value) {
	clauses := []*Value{list}
	if r.strict() || !list.Is(Map) {
		clauses = r.items(list)
	}
	for _, clause := range clauses {
		if r.strict() {
			r.condition(clause)
			continue
		}
		r.visitAll(r.entries(clause), func(entry Entry) {
			switch {
			case slices.Contains([]string{"and", "or", "not", "assert"}, entry.Key):
				r.readClauses(entry.Value)
			case slices.Contains(constraintNames, entry.Key) && !entry.Value.Contains(func(v *Value) bool { return v.Kind == Map }):
				// A trigger's condition was a bare constraint before 1.3.
			case entry.Value.Is(Map):
				r.readConstraintClause(entry.Value)
			default:
				for _, constraint := range entry.Value.Items {
					r.readConstraintClause(constraint)
				}
			}
		})
	}
}

func (t *template) requires(name string) bool {
	return t.of.requirements.get(name) != nil || slices.ContainsFunc(t.needs, func(n *need) bool { return n.name == name })
}

// readActivity checks a called operation against the interfaces, if they are known.
func (r *standardReader) readActivity(v *Value, interfaces *table[*interfaceDef]) {
	if len(v.Entries) != 1 {
		r.fail(v.Range, r.say("standard.not_single"), problem.Say("standard.hint.single"))
		return
	}
	entry := v.Entries[0]
	name, key, keys := entry.Value, "workflow", inlineKeys
	switch entry.Key {
	case "call_operation":
		key, keys = "operation", callKeys
	case "set_state", "delegate", "inline":
	default:
		r.misspelt(entry.Range, "tosca.unknown_key", entry.Key, []string{"call_operation", "set_state", "delegate", "inline"})
		return
	}
	var inputs []Entry
	if name.Is(Map) && entry.Key != "set_state" {
		r.body(name, keys)
		r.each(name, "inputs", func(input Entry) { inputs = append(inputs, Entry{Key: input.Key, Value: r.expression(input.Value)}) })
		if name = name.Get(key); !r.mandatory(entry, key) {
			return
		}
	}
	switch {
	case !r.word(name):
	case entry.Key == "inline":
		r.knowsWorkflow(name)
	case entry.Key == "call_operation" && interfaces != nil:
		dot := strings.LastIndex(name.Text, ".")
		face := interfaces.get(r.interfaceName(interfaces, name.Text[:max(dot, 0)]))
		if face == nil || face.operations.get(name.Text[dot+1:]) == nil {
			message := r.say("standard.workflow.unknown_operation", "name", clip(name.Text))
			if face == nil || face.of == nil {
				r.bend(name.Range, message, problem.Say("tosca.hint.usage", "usage", "Interface.operation"))
			} else {
				r.fail(name.Range, message, r.suggestFew(name.Text[dot+1:], face.operations.names))
			}
			return
		}
		for _, input := range inputs {
			if f := cmp.Or(face.operations.get(name.Text[dot+1:]).inputs.get(input.Key), face.inputs.get(input.Key)); f != nil {
				r.pushKey(input.Key)
				r.tryValue(input.Value, f)
				r.pop()
			}
		}
	}
}

func (r *standardReader) knowsWorkflow(name *Value) {
	workflows := r.checker.table(r.main.topology().Get("workflows"))
	// An orchestrator makes these two by itself.
	declarative := !r.strict() && (name.Text == "deploy" || name.Text == "undeploy")
	if _, found := workflows.find(name.Text); !found && !declarative && r.inTopology {
		r.fail(name.Range, r.say("standard.workflow.unknown", "name", clip(name.Text)), r.suggest(name.Text, workflows.keys, noHint))
	}
}

func (r *standardReader) readTypeTriggers(t *typeDef, body *Value) {
	t.triggers.detach(r, t.entry.Range)
	r.each(body, "triggers", func(entry Entry) {
		if inherited := t.triggers.get(entry.Key); inherited != nil && !sameText(inherited, entry.Value) {
			r.bend(entry.Range, r.say("standard.refine.fixed"), noHint)
		}
		t.triggers.put(entry.Key, entry.Value)
		r.readTrigger(entry)
	})
}

// readTrigger checks only the lists of 1.3 in the Simple Profile: before it, every tool has its own conditions and actions.
func (r *standardReader) readTrigger(entry Entry) {
	body := entry.Value
	if !r.strict() {
		for _, written := range r.entries(body) {
			if _, isKeyname := triggerKeys.spans[written.Key]; !isKeyname {
				r.warn(written.Range, r.say("tosca.unknown_key", "name", clip(written.Key)), r.suggestFew(written.Key, triggerKeys.names))
			}
		}
		if body.Is(Map) && cmp.Or(body.Get("event"), body.Get("event_type")) == nil {
			r.warn(entry.Range, r.say("tosca.missing_key", "name", "event"), noHint)
		} else if body.Is(Map) && body.Get("action") == nil {
			r.warn(entry.Range, r.say("tosca.missing_key", "name", "action"), noHint)
		}
		if r.document().grammar != simple13 {
			return
		}
		if clauses := cmp.Or(body.At("condition.constraint"), body.Get("condition")); clauses.Is(List) {
			r.under(body, "condition", func(*Value) { r.readClauses(clauses) })
		}
		if body.Get("action").Is(List) {
			r.eachItem(body, "action", func(v *Value) { r.readActivity(v, nil) })
		}
		return
	}
	if r.body(body, triggerKeys) {
		r.mandatory(entry, "event")
		r.mandatory(entry, "action")
		r.wordAt(body, "event")
		r.under(body, "condition", func(v *Value) { r.condition(v) })
		r.eachItem(body, "action", func(v *Value) { r.readActivity(v, nil) })
	}
}
