package tosca

import (
	"slices"

	"stackwright/server/problem"
)

// field is the definition of a property, an attribute or a parameter.
type field struct {
	name string
	valueSchema
	help problem.Text
	at   problem.Range
	// An expected field is required by the specification, and left out by so many files that it only gets a warning.
	required, expected bool
	secret, deprecated bool
	// value is the default, or else the fixed value, and doc the file that it stands in.
	value *Value
	doc   *document
	fixed bool
	// assigned says that a template gave the value.
	assigned bool
	// constant is the value once it is checked, when it is the same for every node.
	constant *Value
	// mapping is the path of the attribute that an operation's output goes to.
	mapping *Value
	// element describes a property of a catalog type.
	element *Property
}

type fieldRole uint8

const (
	propertyRole fieldRole = iota
	attributeRole
	// inputRole is a blueprint's or a workflow's input, and resultRole an operation's output. Both come from outside.
	inputRole
	resultRole
	// parameterRole is an operation's input or a blueprint's output.
	parameterRole
)

func (role fieldRole) keys() *keynames {
	return [...]*keynames{propertyKeys, attributeKeys, parameterKeys, parameterKeys, parameterKeys}[role]
}

// refineFeatures reads the definitions of a type, or refines those of a capability's or a relationship's type.
func (r *standardReader) refineFeatures(f *features, body *Value, mayAdd bool) {
	r.readFields(&f.properties, body, "properties", propertyRole, mayAdd)
	r.readFields(&f.attributes, body, "attributes", attributeRole, mayAdd)
	r.readInterfaces(&f.interfaces, body, inTypeDefinition, mayAdd)
}

// retype moves refinements from the features of a type to those of one that derives from it.
func (r *standardReader) retype(refined features, from, to *typeDef, at problem.Range) features {
	switch {
	case to == nil || to == from:
		return refined
	case from == nil || !to.isA(from):
		return to.features
	}
	return features{
		rebased(r, at, to.properties, from.properties, refined.properties),
		rebased(r, at, to.attributes, from.attributes, refined.attributes),
		rebased(r, at, to.interfaces, from.interfaces, refined.interfaces),
	}
}

func (r *standardReader) readFields(fields *table[*field], body *Value, key string, role fieldRole, mayAdd bool) {
	if written := body.entry(key); written.Value != nil {
		fields.detach(r, written.Range)
	}
	r.each(body, key, func(entry Entry) {
		inherited := fields.get(entry.Key)
		if inherited == nil && !mayAdd && r.strict() && !r.echoes {
			r.fail(entry.Range, r.say("standard.refine.new"), r.suggestFew(entry.Key, fields.names))
			return
		}
		fields.put(entry.Key, r.readField(entry, inherited, role))
	})
}

// isDefinition tells a definition from the short form, which is a value alone.
func (r *standardReader) isDefinition(body *Value, inherited *field, role fieldRole) bool {
	switch {
	case body.Kind == List && role == inputRole && r.strict():
		return false
	case role == inputRole && r.document().grammar == simple13 && (body.IsScalar() || body.Kind == List):
		// The name of a type is far more likely to be a definition gone wrong than a value.
		return body.Kind == String && r.findType(dataKind, body.Text) != nil
	case role == attributeRole && inherited == nil && !r.strict() && r.isCall(body):
		r.warn(body.Range, r.say("tosca.missing_key", "name", "type"), noHint)
		return false
	case body.Kind != Map:
		return body.Kind == Null || inherited == nil && role <= inputRole && !r.echoes
	case r.isCall(body) && (inherited != nil || role > inputRole):
		return false
	case inherited != nil && inherited.is(complexBase) && inherited.inner("type") != nil && body.Get("type") != nil:
		return r.findType(dataKind, body.Get("type").Display()) != nil && role.keys().cover(body)
	case role.keys().cover(body), inherited == nil && role <= inputRole:
		return true
	case inherited != nil && !inherited.open():
		return inherited.kindOf() != Map
	}
	return body.Get("value") != nil || r.findType(dataKind, body.Get("type").Display()) != nil
}

// readField lets a type say again what it inherits as fixed, since that changes nothing.
func (r *standardReader) readField(entry Entry, inherited *field, role fieldRole) *field {
	f := r.refineField(entry, inherited, role)
	if inherited == nil || !inherited.fixed && (inherited.mapping == nil || role != resultRole) {
		return f
	}
	restated := (f.value != inherited.value || f.mapping != inherited.mapping) && f.fixed == inherited.fixed && f.of == inherited.of
	if r.inTopology || !restated || !sameText(f.value, inherited.value) || !sameText(f.mapping, inherited.mapping) {
		r.bend(entry.Range, r.say("standard.refine.fixed"), noHint)
	}
	return f
}

// sameText reports whether two values are written alike.
func sameText(a, b *Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, sameText) &&
		slices.EqualFunc(a.Entries, b.Entries, func(x, y Entry) bool { return x.Key == y.Key && sameText(x.Value, y.Value) })
}

func (r *standardReader) refineField(entry Entry, inherited *field, role fieldRole) *field {
	f, body := &field{name: entry.Key, required: role != attributeRole && role != resultRole}, entry.Value
	if inherited != nil {
		*f = *inherited
	}
	f.at, f.constant = entry.Range, nil
	if !r.isDefinition(body, inherited, role) {
		if role == resultRole || role == inputRole && body.Kind == List && r.strict() {
			r.setMapping(f, body)
		} else {
			r.setValue(f, body, r.strict() && role != attributeRole || r.document().grammar == simple13 && role == propertyRole)
		}
		return f
	}
	if !r.body(body, role.keys()) {
		f.required = false
		return f
	}
	if inherited == nil && role <= attributeRole && !r.echoes {
		r.mandatory(entry, "type")
	}
	if r.setType(&f.valueSchema, body.Get("type")); f.element != nil {
		f.of = nil
	}
	if inherited != nil && !inherited.open() && f.kindOf() != inherited.kindOf() {
		// What was said of another kind of value cannot hold for this one.
		f.valueSchema, f.value = valueSchema{of: f.of}, nil
	}
	r.narrowSchema(&f.valueSchema, entry)
	r.describeField(f, body, inherited)
	r.under(body, "mapping", func(v *Value) { r.setMapping(f, v) })
	if v := body.Get("value"); v != nil && role == resultRole && !r.strict() && v.Kind == List {
		r.setMapping(f, v)
	} else if v != nil {
		if r.setValue(f, v, r.strict() || role == propertyRole); f.mapping != nil {
			r.fail(v.Range, r.say("tosca.check.exclusive", "other", "mapping"), problem.Say("tosca.hint.keep_one"))
		}
	} else if v := body.Get("default"); v != nil && (v.Kind != Null || r.strict()) {
		// The standard forbids this, and its own examples do it.
		if r.setValue(f, v, false); r.strict() && !f.required && role != attributeRole && role != resultRole {
			r.warn(body.entry("default").Range, r.say("standard.field.optional_default"), noHint)
		}
	}
	return f
}

func (r *standardReader) describeField(f *field, body *Value, inherited *field) {
	if help := proseOf(body.Get("description")); help != (problem.Text{}) {
		f.help = help
	}
	if f.required = r.flagAt(body, "required", f.required); inherited != nil && inherited.required && !f.required {
		r.bend(body.Get("required").Range, r.say("standard.refine.required"), noHint)
	}
	r.under(body, "status", func(v *Value) {
		f.deprecated = r.oneOf(v, "supported", "unsupported", "experimental", "deprecated") && (v.Text == "deprecated" || v.Text == "unsupported")
	})
	sensitive, _ := body.Get("metadata").Get("sensitive").Truth()
	f.secret = f.secret || sensitive
	f.expected = r.document().normative && (f.expected || body.Get("metadata").Get("expected") != nil)
}

func (r *standardReader) setValue(f *field, v *Value, fixed bool) {
	f.value, f.doc, f.fixed = r.expression(v), r.document(), fixed
	if f.value.Contains((*Value).IsDeferred) {
		r.tryValue(f.value, f)
	}
	r.later(&r.afterTypes, func() { r.noteSecrets(f.value, f) })
	r.later(&r.afterValues, func() {
		if f.value.Contains((*Value).IsDeferred) || f.element != nil {
			return
		}
		r.checker.sawClause = false
		if checked := r.checker.fitOwn(f.value, f); !r.checker.sawClause || checked.Kind == Unknown {
			f.constant = checked
		}
	})
}

func (r *standardReader) setMapping(f *field, v *Value) {
	if !v.Is(List) || len(v.Items) == 0 || slices.ContainsFunc(v.Items, func(item *Value) bool { return !item.IsScalar() }) {
		r.fail(v.Range, r.say("standard.operation.mapping"), problem.Say("tosca.hint.usage", "usage", clip(f.name)+": [SELF, attribute]"))
		return
	}
	f.mapping, f.doc = v, r.document()
}

// assignment holds the values that a template gives to properties and attributes, by their slots. Most are nil.
type assignment struct {
	values []*Value
	at     problem.Range
}

func (a *assignment) get(slot int) *Value {
	if a == nil || slot >= len(a.values) {
		return nil
	}
	return a.values[slot]
}

func (a *assignment) set(slot int, v *Value) {
	if slot >= len(a.values) {
		a.values = append(a.values, make([]*Value, slot+1-len(a.values))...)
	}
	a.values[slot] = v
}

// The slots of an entity are its properties, its attributes, and then the attributes that reflect its properties.
func (f *features) slotOf(name string, attribute bool) int {
	property := f.properties.position(name)
	if !attribute {
		return property
	}
	if i := f.attributes.position(name); i >= 0 {
		return len(f.properties.list) + i
	}
	if property < 0 {
		return -1
	}
	return len(f.properties.list) + len(f.attributes.list) + property
}

func (f *features) fieldAt(slot int) *field {
	properties, attributes := len(f.properties.list), len(f.attributes.list)
	switch {
	case slot < properties:
		return f.properties.list[slot]
	case slot < properties+attributes:
		return f.attributes.list[slot-properties]
	}
	return f.properties.list[slot-properties-attributes]
}

// assign reads the properties and the attributes of a template.
func (r *standardReader) assign(a *assignment, f *features, body *Value) {
	for _, key := range [...]string{"properties", "attributes"} {
		written := body.entry(key)
		if written.Value == nil {
			continue
		}
		r.pushKey(key)
		entries := r.entries(written.Value)
		r.pop()
		r.charge(written.Range.Start, len(f.properties.list)/8, 0, 0)
		for _, entry := range entries {
			r.assignOne(a, f, entry, key == "attributes")
		}
	}
}

func (r *standardReader) assignOne(a *assignment, f *features, entry Entry, attribute bool) {
	slot, v := f.slotOf(entry.Key, attribute), entry.Value
	if slot < 0 {
		code, names := "tosca.unknown_property", f.properties.names
		if attribute {
			code, names = "standard.unknown_attribute", f.attributes.names
		}
		message, hint := r.say(code, "name", clip(entry.Key)), r.suggestFew(entry.Key, names)
		if r.pushKey(entry.Key); !r.echoes {
			r.fail(entry.Range, message, hint)
		}
		if meant := f.slotOf(hint.Args["name"], attribute); meant >= 0 && a.get(meant) == nil {
			a.set(meant, unknown(entry.Range))
		}
		r.pop()
		return
	}
	r.pushKey(entry.Key)
	defer r.pop()
	definition := f.fieldAt(slot)
	if definition.fixed && !attribute {
		r.bend(entry.Range, r.say("standard.refine.fixed"), noHint)
	} else if definition.deprecated {
		r.warn(entry.Range, r.say("standard.field.deprecated"), noHint)
	}
	// The Simple Profile's long form.
	if inner := v.entry("value").Value; inner != nil && !r.strict() && len(v.Entries) <= 2 && definition.element == nil &&
		(v.Get("description") != nil && definition.inner("value") == nil || len(v.Entries) == 1 && !definition.open() && definition.kindOf() != Map) {
		v = inner
	}
	v = r.expression(v)
	a.set(slot, v)
	r.noteSecrets(v, definition)
}
