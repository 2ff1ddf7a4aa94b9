package tosca

import (
	"cmp"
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
	if f.secret || f.element.holdsSecret() || f.holdsSecret() {
		var self *template
		if r.node != nil {
			self = r.node.template
		}
		r.secretUses = append(r.secretUses, func() { secretTrail{r, self}.follow(v, f.secret, &f.valueSchema, f.element) })
	}
}

// markSecretTypes finds the data types of which some part is secret. Types may hold each other in a circle.
func (r *standardReader) markSecretTypes() {
	holders := map[*typeDef][]*typeDef{}
	var found []*typeDef
	note := func(holder *typeDef, s *valueSchema, secret bool) {
		if secret || s.holdsSecret() {
			found = append(found, holder)
		}
		for ; !s.open(); s = s.entry {
			holders[s.of] = append(holders[s.of], holder)
		}
	}
	for _, doc := range r.documents {
		for _, t := range doc.types[dataKind].list {
			note(t, t.schema.entry, false)
			for _, f := range t.properties.list {
				note(t, &f.valueSchema, f.secret)
			}
		}
	}
	for ; len(found) > 0; found = found[1:] {
		if t := found[0]; !t.partlySecret {
			t.partlySecret, found = true, append(found, holders[t]...)
		}
	}
}

// holdsSecret reports whether some part of a value is secret. It is asked only once the types are complete.
func (s *valueSchema) holdsSecret() bool {
	return !s.open() && (s.of.partlySecret || s.entry.holdsSecret())
}

// part describes what keys lead to in a field's value, and reports whether that is or holds a secret.
func (f *field) part(keys []*Value) (s *valueSchema, secret bool) {
	s, secret = &f.valueSchema, f.secret
	for _, key := range keys {
		s, secret = s.inner(key.Text), secret || s.isSecretAt(key.Text)
	}
	return s, secret || s.holdsSecret()
}

func (s *valueSchema) isSecretAt(key string) bool {
	return !s.open() && cmp.Or(s.of.properties.get(key), &field{}).secret
}

func (t secretTrail) follow(v *Value, secret bool, s *valueSchema, p *Property) {
	secret = secret || p != nil && p.Secret
	if p == nil {
		p = anything
	}
	if v.Kind == Call {
		if secret || p.holdsSecret() || s.holdsSecret() {
			v.Contains(t.reach)
		}
		return
	}
	for _, item := range v.Items {
		t.follow(item, secret, s.inner(""), p.Item)
	}
	for _, entry := range v.Entries {
		t.follow(entry.Value, secret || s.isSecretAt(entry.Key), s.inner(entry.Key), p.field(entry.Key))
	}
}

// reach visits one part of a secret. A property that it reads from a node is followed in turn.
func (t secretTrail) reach(part *Value) bool {
	if part.Kind != Call || len(part.Items) == 0 || t.followed[part] {
		return false
	}
	t.followed[part] = true
	switch first := part.Items[0].Text; part.Text {
	case customCall:
		// With no arguments it may well be a password that starts with $.
		part.Items[0].Secret = len(part.Items) == 1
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
