package tosca

import (
	"cmp"
	"slices"
)

// secretTrail follows a value into the secrets that it fills, and makes secrets of the inputs on the way.
type secretTrail struct {
	*standardReader
	self *template
}

func (r *standardReader) noteSecrets(v *Value, f *field) {
	if v.Kind != Call && v.Kind != List && v.Kind != Map || r.blueprint.standard.main.normative {
		return
	}
	if f.secret || f.element.holdsSecret() || r.holdsSecret(&f.valueSchema) {
		var self *template
		if r.node != nil {
			self = r.node.template
		}
		r.secretUses = append(r.secretUses, func() { secretTrail{r, self}.follow(v, f.secret, &f.valueSchema, f.element) })
	}
}

// holdsSecret reports whether some part of a value is secret. It is asked only once the types are complete.
func (r *standardReader) holdsSecret(s *valueSchema) bool {
	if s.open() {
		return false
	}
	if r.holdsSecret(s.entry) {
		return true
	}
	holds, asked := r.secretTypes[s.of]
	if !asked && s.of.doc != nil && r.checker.deeper(s.of.entry.Range) {
		r.secretTypes[s.of] = false
		holds = r.holdsSecret(s.of.schema.entry) ||
			slices.ContainsFunc(s.of.properties.list, func(f *field) bool { return f.secret || r.holdsSecret(&f.valueSchema) })
		r.secretTypes[s.of] = holds
		r.checker.shallower()
	}
	return holds
}

func (t secretTrail) follow(v *Value, secret bool, s *valueSchema, p *Property) {
	secret = secret || p != nil && p.Secret
	if p == nil {
		p = anything
	}
	if v.Kind == Call {
		if secret || p.holdsSecret() || t.holdsSecret(s) {
			v.Contains(t.reach)
		}
		return
	}
	for _, item := range v.Items {
		t.follow(item, secret, s.inner(""), p.Item)
	}
	for _, entry := range v.Entries {
		var f *field
		if !s.open() {
			f = s.of.properties.get(entry.Key)
		}
		t.follow(entry.Value, secret || f != nil && f.secret, s.inner(entry.Key), p.field(entry.Key))
	}
}

// reach visits one part of a secret. A property that it reads from a node is followed in turn.
func (t secretTrail) reach(part *Value) bool {
	if part.Kind != Call || len(part.Items) == 0 || t.followed[part] {
		return false
	}
	t.followed[part] = true
	switch first := part.Items[0].Text; part.Text {
	case "get_input":
		if input := t.blueprint.inputs[first]; input != nil {
			input.Secret, input.field.secret = true, true
		}
	case "get_property", "get_attribute":
		owner := t.self
		if first != "SELF" {
			owner = t.blueprint.standard.byName[first]
		}
		if name := part.Items[1].Text; owner != nil && owner.of != nil && owner.of.slotOf(name, true) >= 0 {
			t.read(owner, &owner.of.features, &owner.given, name)
			break
		}
		for _, name := range part.Items[1:] {
			t.readAnywhere(name.Text)
		}
	}
	return false
}

// read follows what a node, a capability or a relationship has under a name, as a property and as an attribute.
func (t secretTrail) read(owner *template, f *features, given *assignment, name string) {
	for _, attribute := range [...]bool{false, true} {
		if slot := f.slotOf(name, attribute); slot >= 0 {
			value := cmp.Or(given.get(slot), f.fieldAt(slot).value)
			t.secretUses = append(t.secretUses, func() { value.Contains(secretTrail{t.standardReader, owner}.reach) })
		}
	}
}

// readAnywhere stands in for a path whose end is not known until requirements are fulfilled: it may be anything of that name.
func (t secretTrail) readAnywhere(name string) {
	if t.secretNames.get(name) {
		return
	}
	t.secretNames.put(name, true)
	for _, other := range t.blueprint.standard.templates {
		if other.of == nil || t.stopped {
			continue
		}
		t.charge(other.node.NameRange.Start, 1+(len(other.of.capabilities.list)+len(other.needs))/8, 0, 0)
		t.read(other, &other.of.features, &other.given, name)
		for _, c := range other.of.capabilities.list {
			t.read(other, &c.features, other.capabilities.get(c.name), name)
		}
		for _, n := range other.needs {
			t.read(other, &n.relation.features, &n.relation.given, name)
		}
	}
}
