package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// substitution checks the mappings by which a blueprint stands in for a node of a type. Nothing here substitutes.
type substitution struct {
	*standardReader
	of     *typeDef
	inputs map[string]bool
	// mappings and mandatory count, for each requirement, all its mappings and those onto mandatory requirements.
	mappings, mandatory map[*requirementDef]int
	// exhausted are the requirements of which a mapping has taken all that were left.
	exhausted map[*requirementDef]bool
}

func (r *standardReader) readSubstitution(topology *Value) {
	entry := topology.entry("substitution_mappings")
	r.under(topology, "substitution_mappings", func(body *Value) {
		if !r.filled(body) || !r.body(body, substitutionKeys) {
			return
		}
		r.cannot(entry.Range, problem.Say("standard.undeployable.substitution"), problem.Say("standard.hint.remove_to_deploy"))
		r.mandatory(entry, "node_type")
		s := substitution{
			standardReader: r, of: r.typeNamed(nodeKind, body.Get("node_type")), inputs: map[string]bool{},
			mappings: map[*requirementDef]int{}, mandatory: map[*requirementDef]int{}, exhausted: map[*requirementDef]bool{},
		}
		if s.of != nil && !s.of.broken {
			s.read(entry)
		}
	})
}

func (s substitution) read(written Entry) {
	body := written.Value
	s.under(body, "substitution_filter", func(v *Value) { s.readFilter(v) })
	s.eachMapping(body, "properties", func(entry Entry) { s.mapValue(entry, false) })
	s.eachMapping(body, "attributes", func(entry Entry) { s.mapValue(entry, true) })
	s.each(body, "capabilities", s.mapCapability)
	s.under(body, "requirements", func(v *Value) {
		entries := v.Entries
		if s.strict() || !v.Is(Map) {
			entries = s.sequenced(v)
		}
		s.visitAll(entries, s.mapRequirement)
	})
	s.each(body, "interfaces", s.mapInterface)
	for _, input := range s.blueprint.Inputs {
		// Before 1.2 an input got the property of its own name.
		if f := input.field; f.required && f.value == nil && !s.inputs[input.Name] && (s.strict() || s.of.properties.get(input.Name) == nil) {
			s.bend(written.Range, s.say("standard.substitution.unmapped", "name", clip(input.Name)), noHint)
		}
	}
}

// eachMapping is each for keys that may be paths.
func (s substitution) eachMapping(body *Value, key string, visit func(Entry)) {
	s.under(body, key, func(v *Value) {
		if v.Is(Map) {
			s.visitAll(v.Entries, visit)
		} else {
			s.entries(v)
		}
	})
}

func (s substitution) lacks(entry Entry, name string, candidates []string) {
	s.bend(entry.Range, s.say("standard.substitution.unknown", "name", clip(name), "type", clip(s.spelling(s.of))), s.suggestFew(name, candidates))
}

// mapValue reads the mapping of a property to an input, or of an attribute to an output.
func (s substitution) mapValue(entry Entry, attribute bool) {
	holder, name, single := &s.of.features, entry.Key, true
	if path := s.document().oddKeys[entry.Range]; path.Is(List) && len(path.Items) > 0 {
		holder, name = nil, path.Items[len(path.Items)-1].Text
		index, whole := wholeOf(path.Get("2"))
		single = len(path.Items) != 4 || path.Items[2].Text != "ALL"
		indexed := len(path.Items) == 3 || len(path.Items) == 4 && (!single || whole && index >= 0)
		if c := s.of.capabilities.get(path.Get("1").Display()); c != nil && path.Items[0].Text == "CAPABILITY" && len(path.Items) == 3 {
			holder = &c.features
		} else if d := s.of.requirements.get(path.Get("1").Display()); d != nil && path.Items[0].Text == "RELATIONSHIP" && indexed {
			holder = &d.features
		}
	}
	var own *field
	if holder == nil {
		s.lacks(entry, strings.ReplaceAll(entry.Key, `"`, ""), nil)
	} else if slot := holder.slotOf(name, attribute); slot >= 0 {
		own = holder.fieldAt(slot)
	} else {
		s.lacks(entry, name, slices.Concat(holder.properties.names, holder.attributes.names))
	}
	other := cmp.Or(entry.Value.entry("mapping").Value, entry.Value)
	if other.Is(List) && len(other.Items) == 1 {
		other = other.Items[0]
	} else if !s.strict() && (!other.Is(String) || !attribute && s.blueprint.inputs[other.Text] == nil) {
		return // a value, or a path into a node, which 1.2 allowed
	}
	if s.word(other) {
		s.mapParameter(other, own, attribute, single)
	}
}

func (s substitution) mapParameter(name *Value, own *field, attribute, whole bool) {
	var parameter *field
	if attribute {
		s.charge(name.Range.Start, len(s.blueprint.Outputs)/8, 0, 0)
		i := slices.IndexFunc(s.blueprint.Outputs, func(output *Output) bool { return output.Name == name.Text })
		if i < 0 {
			s.misspelt(name.Range, "standard.substitution.unknown_output", name.Text, namesOf(s.blueprint.Outputs, func(output *Output) string { return output.Name }))
			return
		}
		parameter = s.blueprint.Outputs[i].field
	} else if s.inputs[name.Text] = true; s.knowsInput(s.blueprint, name) && s.blueprint.inputs[name.Text] != nil {
		parameter = s.blueprint.inputs[name.Text].field
	}
	if whole && own != nil && parameter != nil && !own.open() && !parameter.open() && !own.of.isA(parameter.of) && !parameter.of.isA(own.of) {
		s.bend(name.Range, s.say("standard.refine.type", "name", clip(s.spelling(parameter.of)), "other", clip(s.spelling(own.of))), noHint)
	}
}

// pair reads [node, name], and gives a nil template when there is nothing more to check.
func (s substitution) pair(v *Value) (*template, *Value) {
	if !v.Is(List) || len(v.Items) != 2 {
		s.fail(v.Range, s.say("standard.substitution.pair"), noHint)
		return nil, nil
	}
	if t := s.templateNamed(v.Items[0]); s.word(v.Items[1]) && t != nil && t.of != nil && !t.of.broken {
		return t, v.Items[1]
	}
	return nil, nil
}

func (s substitution) mapCapability(entry Entry) {
	own := s.of.capabilities.get(entry.Key)
	if own == nil {
		s.lacks(entry, entry.Key, s.of.capabilities.names)
	}
	v := entry.Value
	if v.Is(Map) && !s.strict() {
		if v = v.Get("mapping"); v == nil {
			return
		}
	}
	if t, name := s.pair(v); t != nil {
		if c := t.of.capabilities.get(name.Text); c == nil {
			message := s.say("standard.requirement.no_capability", "name", clip(t.node.Name), "capability", clip(name.Text))
			s.bend(name.Range, message, s.suggestFew(name.Text, t.of.capabilities.names))
		} else if own != nil {
			s.checkDerives(c.of, own.of, name)
		}
	}
}

func (s substitution) mapRequirement(entry Entry) {
	name, times := entry.Key, 1
	if counted := s.document().oddKeys[entry.Range]; counted.Is(List) && len(counted.Items) == 2 {
		n, whole := wholeOf(counted.Items[1])
		if name, times = counted.Items[0].Text, int(min(n, unbounded)); n < 0 || !whole && counted.Items[1].Text != "UNBOUNDED" {
			s.fail(counted.Items[1].Range, s.say("standard.value.count", "value", shown(counted.Items[1])), noHint)
		}
	}
	own := s.of.requirements.get(name)
	if own == nil {
		s.lacks(entry, name, s.of.requirements.names)
	} else if s.exhausted[own] {
		s.fail(entry.Range, s.say("standard.substitution.after_all"), noHint)
	}
	s.exhausted[own] = s.document().oddKeys[entry.Range].Get("1").Display() == "UNBOUNDED"
	v := entry.Value
	if v.Is(Map) && !s.strict() {
		if v = v.Get("mapping"); v == nil {
			return
		}
	}
	targets := []*Value{v}
	if len(v.Items) > 0 && (len(v.Items) != 2 || v.Items[0].Is(List) || v.Items[1].Is(List) || s.selectable(v.Items[0]) && s.selectable(v.Items[1])) {
		targets = v.Items
	}
	needed := false
	for _, target := range targets {
		needed = s.mapOnto(target) || needed
	}
	if own == nil || !s.strict() {
		return
	}
	if s.mappings[own] += times; needed {
		s.mandatory[own] += times
	}
	if s.mappings[own] > own.count.most || s.mandatory[own] > max(own.count.least, 1) {
		s.fail(entry.Range, s.say("standard.substitution.too_many", own.count.blanks()...), noHint)
	}
}

func (s substitution) selectable(name *Value) bool {
	t := s.blueprint.standard.byName[name.Text]
	return t != nil && t.selected
}

// mapOnto reports whether the requirement that is mapped onto is mandatory.
func (s substitution) mapOnto(v *Value) bool {
	if v.IsScalar() {
		if t := s.templateNamed(v); t != nil && !t.selected {
			s.bend(v.Range, s.say("standard.substitution.not_selectable", "name", clip(v.Text)), noHint)
		}
		return false
	}
	t, name := s.pair(v)
	if t == nil {
		return false
	}
	if !t.requires(name.Text) {
		s.bend(name.Range, s.say("standard.requirement.not_of_node", "name", clip(name.Text)), s.suggestFew(name.Text, t.of.requirements.names))
	}
	t.mapped = append(t.mapped, name.Text)
	d := t.of.requirements.get(name.Text)
	if d != nil && s.strict() {
		s.charge(name.Range.Start, len(t.needs)/8, 0, 0)
		named := slices.DeleteFunc(slices.Clone(t.needs), func(n *need) bool { return n.requirementDef != d || n.target == nil })
		if len(named) >= d.count.most {
			s.fail(name.Range, s.say("standard.substitution.fulfilled", "name", clip(name.Text), "node", clip(t.node.Name)), noHint)
		}
	}
	return d != nil && d.count.least > 0
}

func (s substitution) mapInterface(entry Entry) {
	face := s.of.interfaces.get(entry.Key)
	if face == nil {
		s.lacks(entry, entry.Key, s.of.interfaces.names)
		return
	}
	if entry.Value.Is(List) && !s.strict() {
		// Puccini maps a whole interface onto that of a node.
		s.warn(entry.Value.Range, s.say("standard.not_map"), noHint)
		if t, name := s.pair(entry.Value); t != nil && t.interfaces.get(name.Text) == nil {
			s.fail(name.Range, s.say("standard.interface.unknown"), s.suggestFew(name.Text, t.interfaces.names))
		}
		return
	}
	s.visitAll(s.entries(entry.Value), func(operation Entry) {
		if face.operations.get(operation.Key) == nil && face.notifications.get(operation.Key) == nil {
			s.lacks(operation, operation.Key, face.operations.names)
		} else if s.word(operation.Value) {
			s.knowsWorkflow(operation.Value)
		}
	})
}
