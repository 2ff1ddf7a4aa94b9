package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// walk follows the arguments of a function to the entities that they lead to.
type walk struct {
	*Evaluator
	call      *Value
	attribute bool
	// arrive gets each entity with the arguments that are left, of which there is at least one.
	arrive func(x *entity, rest []*Value)
	// many is set by ALL. lost says that a fault was reported, or that the way cannot be told yet.
	many, lost bool
}

// query is a function that starts with a path.
func (e *Evaluator) query(call *Value, arguments []*Value) *Value {
	var found []*Value
	w := &walk{Evaluator: e, call: call, attribute: call.Text == "get_attribute"}
	w.arrive = func(x *entity, rest []*Value) { found = append(found, w.answer(x, rest)) }
	switch w.start(arguments); {
	case w.lost, len(found) == 0 && !w.many && (!e.given || e.graph.matching):
		return unknown(call.Range)
	case w.many:
		return &Value{Kind: List, Items: found, Range: call.Range}
	case len(found) == 0:
		return nothing(call.Range)
	}
	return found[0]
}

func (w *walk) refuse(at *Value, message, hint problem.Message) {
	w.fail(cmp.Or(at.Range, w.call.Range), message, hint)
	w.lost = true
}

func (w *walk) start(arguments []*Value) {
	first, rest, s := arguments[0], arguments[1:], w.blueprint.standard
	keyword := slices.Contains(pathKeywords, first.Text) && s.byName[first.Text] == nil
	switch {
	case !first.IsScalar() || !rest[0].IsScalar():
		if w.lost = true; first.IsDeferred() || rest[0].IsDeferred() {
			w.refuse(w.call, w.say("tosca.deferred.shape"), problem.Say("tosca.hint.known_early"))
		}
	case keyword && w.strict() && first.Text != "SELF":
		usage := "[SELF, " + strings.Replace(first.Text, "HOST", "RELATIONSHIP, host, TARGET", 1) + ", …]"
		w.refuse(first, w.say("standard.path.keyword", "name", first.Text), problem.Say("tosca.hint.usage", "usage", usage))
	case keyword && w.self == nil:
		w.refuse(first, w.say("standard.path.keyword", "name", first.Text), problem.Say("standard.hint.name_node"))
	case keyword:
		w.fromSelf(first, rest)
	case !s.knowsEntity(w.reporter, first):
		w.lost = true
	case s.byName[first.Text] == nil:
		w.step(w.namedRelationship(s.relations.get(first.Text)), rest)
	default:
		all := w.graph.instances[s.byName[first.Text]]
		w.pick(len(all), func(n int) *entity { return &all[n].entity }, rest)
	}
}

func (w *walk) fromSelf(keyword *Value, rest []*Value) {
	self := w.self
	has := func(x *entity) bool { return x.slotOf(rest[0].Text, w.attribute) >= 0 }
	switch keyword.Text {
	case "SELF":
		// Inside a capability SELF is the node, and in the Simple Profile so it is inside a relationship, for what only the node has.
		if self.kind == capabilityKind && (has(&self.owner.entity) || !has(self)) ||
			self.kind == relationshipKind && !w.strict() && self.owner != nil && !has(self) && w.holder(&self.owner.entity, rest) != nil {
			self = &self.owner.entity
		}
		w.step(self, rest)
	case "HOST":
		w.fromHost(keyword, rest)
	default:
		if self.kind != relationshipKind {
			w.refuse(keyword, w.say("standard.path.keyword", "name", keyword.Text), problem.Say("standard.hint.name_node"))
		} else if end := w.end(self, keyword.Text); end != nil {
			if capability := self.relationship.capability; keyword.Text == "TARGET" && capability != nil && w.holder(end, rest) == nil && has(capability) {
				end = capability
			}
			w.step(end, rest)
		}
	}
}

// end gives the SOURCE, the TARGET or the CAPABILITY of a relationship, or nil when it has none yet.
func (w *walk) end(x *entity, which string) *entity {
	relationship := x.relationship
	switch {
	case relationship == nil || relationship.Target == nil && which != "SOURCE" || which == "CAPABILITY" && relationship.capability == nil:
		w.lost = true
		return nil
	case which == "SOURCE":
		return &relationship.Source.instance.entity
	case which == "TARGET":
		return &relationship.Target.instance.entity
	}
	return relationship.capability
}

// fromHost asks each host in turn, and the last one for what none of them has.
func (w *walk) fromHost(keyword *Value, rest []*Value) {
	i := w.self.owner
	if i == nil || i.open() || w.graph.matching {
		w.lost = true
		return
	}
	for range w.blueprint.Limits.Depth {
		host := i.node.Host()
		if host == nil {
			break
		}
		if i = host.instance; w.holder(&i.entity, rest) != nil {
			w.step(&i.entity, rest)
			return
		}
	}
	switch {
	case slices.ContainsFunc(i.template.needs, func(n *need) bool { return n.relation.of.hosts() }):
	case i == w.self.owner:
		w.refuse(keyword, w.say("standard.path.no_host"), problem.Say("standard.hint.add_host"))
	default:
		w.step(&i.entity, rest)
	}
}

// holder is the node, or the capability of it, that has what the arguments name in the Simple Profile.
func (w *walk) holder(x *entity, rest []*Value) *entity {
	if x.kind == nodeKind && len(rest) > 1 {
		if c := x.owner.capability(rest[0].Text); c != nil && (c.slotOf(rest[1].Text, w.attribute) >= 0 || x.slotOf(rest[0].Text, w.attribute) < 0) {
			return c
		}
	}
	if x.slotOf(rest[0].Text, w.attribute) >= 0 || x.kind == nodeKind && w.call.Text == "get_artifact" && x.owner.template.artifacts.get(rest[0].Text) != nil {
		return x
	}
	return nil
}

// pick goes on from the one of several entities that an index chooses, from all of them, or from the first.
func (w *walk) pick(count int, nth func(int) *entity, rest []*Value) {
	index, all := int64(0), len(rest) > 1 && rest[0].Text == "ALL" && w.strict()
	if len(rest) > 1 && rest[0].Kind == Unknown {
		w.lost = true
		return
	}
	if n, whole := wholeOf(rest[0]); len(rest) > 1 && (whole && n >= 0 || all) {
		index, rest = n, rest[1:]
	}
	if w.many = w.many || all; !all {
		if index < int64(count) {
			w.step(nth(int(index)), rest)
		}
		return
	}
	for n := 0; n < count && !w.lost; n++ {
		w.step(nth(n), rest)
	}
}

func (w *walk) step(x *entity, rest []*Value) {
	switch {
	case x.open() || !rest[0].IsScalar() || !w.charge(w.call.Range, 1, 0):
		w.lost = true
	case w.call.Text == "get_operation_output" || w.call.Text == "get_artifact" && !w.strict():
		w.arrive(x, rest)
	case w.strict():
		w.stepByKeyword(x, rest)
	default:
		w.stepByName(x, rest)
	}
}

func (w *walk) stepByKeyword(x *entity, rest []*Value) {
	word := rest[0].Text
	switch {
	case len(rest) == 1:
		w.arrive(x, rest)
	case x.kind == relationshipKind && (word == "SOURCE" || word == "TARGET" || word == "CAPABILITY"):
		if end := w.end(x, word); end != nil {
			w.step(end, rest[1:])
		}
	case x.kind == capabilityKind && word == "RELATIONSHIP":
		w.lost = w.lost || w.graph.matching
		w.pick(len(x.incoming), func(n int) *entity { return &x.incoming[n].entity }, rest[1:])
	case x.kind != nodeKind || len(rest) < 3 || word != "CAPABILITY" && word != "RELATIONSHIP":
		w.arrive(x, rest)
	case word == "CAPABILITY" && x.owner.capability(rest[1].Text) != nil:
		w.step(x.owner.capability(rest[1].Text), rest[2:])
	case word == "CAPABILITY":
		message := w.say("standard.requirement.no_capability", "name", clip(x.name), "capability", clip(rest[1].Text))
		w.refuse(rest[1], message, w.suggestFew(rest[1].Text, x.of.capabilities.names))
	case x.owner.template.requires(rest[1].Text):
		related := w.related(x.owner, rest[1].Text)
		w.pick(len(related), func(n int) *entity { return &related[n].entity }, rest[2:])
	default:
		w.refuse(rest[1], w.say("standard.requirement.not_of_node", "name", clip(rest[1].Text)), w.suggestFew(rest[1].Text, x.of.requirements.names))
	}
}

func (w *walk) related(i *instance, requirement string) []*Relationship {
	w.charge(w.call.Range, len(i.node.Relationships)/8, 0)
	return slices.DeleteFunc(slices.Clone(i.node.Relationships), func(r *Relationship) bool { return r.Name != requirement })
}

// stepByName lets a capability or a requirement stand before the name. Through a requirement the name is looked for
// in the target capability, in the relationship and in the target.
func (w *walk) stepByName(x *entity, rest []*Value) {
	holder := w.holder(x, rest)
	if holder != nil && holder != x && w.meansRequirement(holder, rest[1].Text) {
		holder = nil
	}
	switch {
	case holder != nil && holder != x:
		w.arrive(holder, rest[1:])
	case holder != nil || x.kind != nodeKind || len(rest) == 1 || !x.owner.template.requires(rest[0].Text):
		w.arrive(x, rest)
	default:
		related, index := w.related(x.owner, rest[0].Text), int64(0)
		if n, whole := wholeOf(rest[1]); whole && len(rest) > 2 {
			index, rest = n, rest[1:]
		}
		if index < 0 || index >= int64(len(related)) {
			return
		}
		relationship, rest := related[index], rest[1:]
		target := &relationship.Target.instance.entity
		for _, end := range []*entity{relationship.capability, &relationship.entity, w.holder(target, rest), target.owner.capability(relationship.Name)} {
			if end != nil && end.slotOf(rest[0].Text, w.attribute) >= 0 {
				w.arrive(end, rest)
				return
			}
		}
		w.step(target, rest)
	}
}

// meansRequirement decides for a node that has a capability and a requirement of one name, as many have host.
// It is the requirement when the capability has nothing to give and the requirement may.
func (w *walk) meansRequirement(capability *entity, name string) bool {
	slot := capability.slotOf(name, w.attribute)
	if slot < 0 {
		return capability.owner.template.requires(capability.name)
	}
	if w.attribute || capability.given.get(slot) != nil || capability.fieldAt(slot).value != nil {
		return false
	}
	related := w.related(capability.owner, capability.name)
	return len(related) > 0 && related[0].capability != nil && related[0].capability.slotOf(name, false) >= 0
}

func (w *walk) answer(x *entity, rest []*Value) *Value {
	switch w.call.Text {
	case "get_artifact":
		return w.artifactPath(x, rest, w.call)
	case "get_operation_output":
		return w.getOperationOutput(x, rest, w.call)
	case "available_allocation":
		return w.availableAllocation(x, rest[0])
	}
	x, slot := w.slot(x, rest[0])
	if slot < 0 {
		return unknown(w.call.Range)
	}
	return w.inside(w.call, w.read(x, slot, w.call), &x.fieldAt(slot).valueSchema, rest[1:])
}

// slot finds a property or an attribute, and is -1 for one that is reported as unknown.
// The specifications' own examples ask a server for the port of its endpoint, so a capability's will do with a warning.
func (w *walk) slot(x *entity, name *Value) (*entity, int) {
	slot := x.slotOf(name.Text, w.attribute)
	if slot >= 0 || x.open() {
		return x, slot
	}
	message, hint := w.lacking(x.features, x.name, name.Text, w.attribute)
	for _, c := range cmp.Or(x.of, unknownType).capabilities.list {
		if slot := c.slotOf(name.Text, true); slot >= 0 && w.attribute && !w.strict() {
			w.warn(name.Range, message, problem.Say("standard.hint.of_capability", "name", clip(c.name)))
			return x.owner.capability(c.name), slot
		}
	}
	w.fail(cmp.Or(name.Range, w.call.Range), message, hint)
	return x, -1
}

// lacking words that an owner has no property or attribute of a name.
func (r *reporter) lacking(f *features, owner, name string, attribute bool) (message, hint problem.Message) {
	code, names := "standard.path.no_property", f.properties.names
	if attribute {
		code, names = "standard.path.no_attribute", slices.Concat(f.attributes.names, names)
	}
	if hint = r.suggestFew(name, names); f.attributes.get(name) != nil {
		hint = problem.Say("standard.hint.get_attribute")
	}
	return r.say(code, "name", clip(name), "node", clip(owner)), hint
}

func (w *walk) availableAllocation(x *entity, name *Value) *Value {
	x, slot := w.slot(x, name)
	if slot < 0 {
		return unknown(w.call.Range)
	}
	if f := x.fieldAt(slot); x.kind != capabilityKind || !f.open() && !f.allocatable() {
		return w.reject(name, w.say("standard.requirement.allocation", "name", clip(name.Text)), noHint)
	}
	total := w.read(x, slot, w.call)
	if !total.IsScalar() || x.allocated[name.Text] == 0 {
		return total
	}
	taken := &Value{Kind: Float, Text: formatFloat(x.allocated[name.Text])}
	if total.Kind == Integer {
		taken.Kind = plainKind(taken.Text)
	}
	return w.calculateStandard(&Value{Text: "difference", Range: w.call.Range}, []*Value{total, taken})
}

// namedRelationship is a relationship made from a template, or else the template by itself.
func (e *Evaluator) namedRelationship(template *relation) *entity {
	if e.graph.named[template] == nil {
		e.graph.named[template] = &entity{
			kind: relationshipKind, name: template.entry.Key, of: cmp.Or(template.of, unknownType), features: &template.features,
			given: &assignment{values: template.given.values, at: template.entry.Range},
		}
	}
	return e.graph.named[template]
}
