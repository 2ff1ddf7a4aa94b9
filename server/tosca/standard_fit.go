package tosca

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// kindOf is the kind that values of a schema have, or Null when any will do.
func (s *valueSchema) kindOf() Kind {
	if s.open() {
		return Null
	}
	return [...]Kind{
		complexBase: Map, stringBase: String, integerBase: Integer, floatBase: Float, booleanBase: Boolean, bytesBase: String, nilBase: Null,
		timestampBase: String, versionBase: String, scalarBase: String, rangeBase: List, listBase: List, mapBase: Map,
	}[s.of.base]
}

var typeOfKind = [...]Type{Null: AnyType, String: StringType, Integer: IntegerType, Float: FloatType, Boolean: BooleanType, List: ListType, Map: MapType}

func known(v *Value) bool {
	return !v.Contains(func(part *Value) bool { return part.Kind == Unknown || part.IsDeferred() })
}

// fit checks an evaluated value against a schema of standard TOSCA, and returns it with the defaults of its fields.
func (e *Evaluator) fit(v *Value, s *valueSchema) *Value {
	if s == nil || !e.deeper(v.Range) {
		return v
	}
	defer e.shallower()
	if !s.open() {
		v = e.shaped(v, s)
	}
	if v.Kind == Null || len(s.checks) == 0 && (s.open() || len(s.of.schema.checks) == 0) || !known(v) {
		return v
	}
	if !s.open() && !e.passesAll(v, s.of.schema.checks) || !e.passesAll(v, s.checks) {
		return unknown(v.Range)
	}
	return v
}

// deeper counts a step into a definition or a reference. Types and properties may lead back to themselves.
func (e *Evaluator) deeper(at problem.Range) bool {
	if limit := 10 * e.blueprint.Limits.Depth; e.depth >= limit && !e.exhausted() {
		e.fail(at, problem.Say("standard.limit.references", "limit", grouped(limit)), noHint)
		e.values = e.blueprint.Limits.Values + 1
	}
	if e.exhausted() {
		return false
	}
	e.depth++
	return true
}

func (e *Evaluator) shallower() { e.depth-- }

func (e *Evaluator) shaped(v *Value, s *valueSchema) *Value {
	want := s.kindOf()
	if v.Kind == List && v.Origin != nil && len(v.Items) == 1 && want != List {
		v = v.Items[0]
	}
	switch {
	case v.Kind == Unknown:
		if v.Yields != Null && v.Yields != want && (v.Yields != Integer || want != Float) && !e.lenient {
			message := e.say("standard.value.input_type", "name", clip(v.Input), "type", string(typeOfKind[want]))
			if v.Input == "" {
				message = e.say("standard.value.result_type", "type", string(typeOfKind[want]), "other", string(typeOfKind[v.Yields]))
			}
			e.bend(v.Range, message, noHint)
		}
		return unknown(v.Range)
	case v.IsDeferred(), v.Kind == Null && (want == Null || !e.strict() || v.special == nilType || v.Origin != nil || v.Input != "" || e.lenient):
		return v
	case want == Null:
		return e.reject(v, e.say("standard.value.nil", "value", shown(v)), noHint)
	case s.is(rangeBase):
		if !isRange(v) && known(v) {
			return e.reject(v, e.say("standard.value.range", "value", shownRange(v)), noHint)
		}
		return v
	case (want == List || want == Map) && v.Kind != want:
		if slices.ContainsFunc(s.of.properties.list, func(f *field) bool { return f.secret }) {
			v = conceal(v)
		}
		return e.wrongType(v, typeOfKind[want])
	case want == List:
		return e.fitList(v, s)
	case s.is(mapBase):
		return e.fitMap(v, s)
	case want == Map:
		return e.checkPortSpec(e.fitFields(v, s.of), v, s.of)
	case s.is(versionBase, timestampBase, scalarBase):
		return e.fitSpecial(v, s.of)
	}
	if v = e.fitPrimitive(v, want); v.Is(String) && !wellFormed(v.Text, s.of) {
		return e.reject(v, e.say("standard.value.format", "type", lastPart(s.of.name)), noHint)
	}
	if v.Is(String) && s.is(bytesBase) {
		v = v.With(String, v.Text)
		v.special = s.of
	}
	return v
}

func bytesOf(text string) ([]byte, error) {
	return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}

func wellFormed(text string, t *typeDef) bool {
	for ; t != nil; t = t.parent {
		switch normative := t.doc != nil && t.doc.normative; {
		case t.base == bytesBase:
			_, err := bytesOf(text)
			return err == nil
		case normative && t.shortName() == "json":
			return json.Valid([]byte(text))
		case normative && t.shortName() == "xml":
			var err error
			for decoder := xml.NewDecoder(strings.NewReader(text)); err == nil; {
				_, err = decoder.Token()
			}
			return errors.Is(err, io.EOF)
		}
	}
	return true
}

// fitPrimitive converts nothing in 2.0 but an integer to a float. What was typed into a form is text, whatever it means.
func (e *Evaluator) fitPrimitive(v *Value, want Kind) *Value {
	boundless := v.special == builtinTypes["float"]
	if _, isNumber := floatOf(v); want == Float && isNumber && (v.Kind != String || boundless || !e.strict() || e.lenient || v.Input != "") {
		return v
	}
	if boundless && !e.lenient {
		return e.reject(v, e.say(typeFaults[typeOfKind[want]], "value", v.Text), noHint)
	}
	converted := v.convert(typeOfKind[want])
	if converted == nil || v.Kind == Float && want == Integer && !e.lenient {
		if v.Kind == Float && plainKind(v.Text) == Integer {
			v = v.With(Float, v.Text+".0")
		}
		return e.wrongType(v, typeOfKind[want])
	}
	if _, fits := wholeOf(converted); want == Integer && !fits {
		return e.reject(v, e.say("standard.value.too_large", "value", shown(v)), noHint)
	}
	exact := v.Kind == want && (want != Boolean || !e.strict() || v.Text == converted.Text)
	if exact || e.lenient || v.Origin != nil || v.Input != "" && (!e.strict() || e.blueprint.inputs[v.Input].field.open()) {
		return converted
	}
	hint := noHint
	if want == String && v.Input == "" {
		hint = problem.Say("tosca.hint.quote_value")
	}
	e.blame(severity(!e.strict()), v, e.say(typeFaults[typeOfKind[want]], "value", shown(v)), hint)
	return converted
}

func (e *Evaluator) fitSpecial(v *Value, t *typeDef) *Value {
	if !v.IsScalar() {
		return e.wrongType(v, StringType)
	}
	switch t.base {
	case versionBase:
		if _, valid := compareVersions(v.Text, "0.0"); !valid || e.strict() && !strings.Contains(v.Text, ".") {
			return e.reject(v, e.say("standard.value.version", "value", shown(v)), noHint)
		}
		if !e.lenient {
			e.numberedVersion(v)
		}
	case timestampBase:
		if _, valid := instantOf(v.Text); !valid || e.strict() && !rfc3339.MatchString(v.Text) {
			return e.reject(v, e.say("standard.value.timestamp", "value", shown(v)), noHint)
		}
	default:
		if t.units == nil || !e.fitsUnits(v, t.units) {
			return unknown(v.Range)
		}
	}
	v = v.With(String, v.Text)
	v.special = t
	return v
}

// numberedVersion warns of a version that is written as a number, and reports whether it is one.
func (r *reporter) numberedVersion(v *Value) bool {
	isNumber := v.Kind == Integer || v.Kind == Float
	if isNumber {
		r.blame(problem.Warning, v, r.say("standard.value.version_number", "value", shown(v)), problem.Say("tosca.hint.quote_value"))
	}
	return isNumber
}

func (e *Evaluator) fitsUnits(v *Value, u *units) bool {
	switch q := u.split(v.Text); {
	case q.number == nil:
		e.reject(v, e.say("standard.value.scalar", "value", shown(v), "example", "10 "+u.all.names[0]), noHint)
	case q.factor == 0:
		unit := v.With(String, q.unit)
		if v.Secret {
			q.unit = ""
		}
		e.reject(v, e.say("standard.value.unit", "value", shown(unit)), e.suggestFew(q.unit, u.all.names))
	default:
		return u.number == nil || e.fit(v.With(q.number.Kind, q.number.Text), &valueSchema{of: u.number}).Kind != Unknown
	}
	return false
}

func (e *Evaluator) fitEither(v *Value, ofType, own *valueSchema) *Value {
	return e.fit(e.fit(v, ofType), own)
}

func (e *Evaluator) fitList(v *Value, s *valueSchema) *Value {
	if s.entry == nil && s.of.schema.entry == nil || !e.charge(v.Range, len(v.Items), 0) {
		return v
	}
	next := *v
	next.Items = make([]*Value, len(v.Items))
	for i, item := range v.Items {
		e.pushIndex(i)
		next.Items[i] = e.fitEither(item, s.of.schema.entry, s.entry)
		e.pop()
	}
	return &next
}

func (e *Evaluator) fitMap(v *Value, s *valueSchema) *Value {
	if !e.charge(v.Range, len(v.Entries), 0) {
		return v
	}
	next := *v
	next.Entries = slices.Clone(v.Entries)
	for i, entry := range v.Entries {
		e.pushKey(entry.Key)
		key := &Value{Kind: String, Text: entry.Key, Range: entry.Range, Input: v.Input}
		if odd := e.document().oddKeys[entry.Range]; odd != nil && odd.Kind < List && e.strict() && cmp.Or(s.key, s.of.schema.key).kindOf() <= String {
			e.fitPrimitive(odd, String)
		} else if odd.IsScalar() && cmp.Or(s.key, s.of.schema.key).kindOf() > String {
			key = odd
		}
		e.fitEither(key, s.of.schema.key, s.key)
		next.Entries[i].Value = e.fitEither(entry.Value, s.of.schema.entry, s.entry)
		e.pop()
	}
	return &next
}

func (e *Evaluator) fitFields(v *Value, t *typeDef) *Value {
	fields := &t.properties
	if len(fields.list) == 0 || !e.charge(v.Range, len(fields.list), 0) {
		return v
	}
	given := make([]*Value, len(fields.list))
	for _, entry := range v.Entries {
		if i := fields.position(entry.Key); i >= 0 {
			given[i] = entry.Value
		}
	}
	for _, entry := range v.Entries {
		if fields.position(entry.Key) < 0 {
			hint := e.suggestFew(entry.Key, fields.names)
			e.reject(&Value{Range: entry.Range, Input: v.Input}, e.say("tosca.unknown_property", "name", clip(entry.Key)), hint)
			if i := fields.position(hint.Args["name"]); i >= 0 && given[i] == nil {
				given[i] = unknown(entry.Range)
			}
		}
	}
	next := &Value{Kind: Map, Range: v.Range, Input: v.Input}
	for i, f := range fields.list {
		e.pushKey(f.name)
		if given[i] != nil && f.fixed && known(given[i]) && f.constant != nil && !e.same(given[i], f.constant) {
			e.reject(given[i], e.say("standard.refine.fixed"), noHint)
		}
		if value := e.fitField(given[i], f, v); value != nil {
			next.Entries = append(next.Entries, Entry{Key: f.name, Value: value, Range: value.Range})
		}
		e.pop()
	}
	return next
}

// checkPortSpec holds the fitted value of a PortSpec to the rules that no constraint can state.
func (e *Evaluator) checkPortSpec(v, written *Value, t *typeDef) *Value {
	for t != nil && !t.doc.isNormative() {
		t = t.parent
	}
	if t == nil || t.name != "tosca.datatypes.network.PortSpec" {
		return v
	}
	hasPort := false
	for _, end := range [...]string{"source", "target"} {
		port, ports := v.Get(end), v.Get(end+"_range")
		hasPort = hasPort || port != nil || ports != nil || written.Get(end) != nil
		if port.Is(Integer) && isRange(ports) && !e.inRange(port, ports.Items[0], ports.Items[1]) {
			e.pushKey(end)
			e.reject(port, e.say("tosca.breach.in_range", "first", shown(ports.Items[0]), "last", shown(ports.Items[1]), "value", shown(port)), noHint)
			e.pop()
		}
	}
	if !hasPort {
		return e.reject(v, e.say("standard.value.no_port"), noHint)
	}
	return v
}

// fitField gives a property its evaluated value, or else its default, or else nil. A lack is blamed on the owner.
func (e *Evaluator) fitField(v *Value, f *field, owner *Value) *Value {
	if v != nil {
		if v = e.fitOwn(v, f); v.Kind != Null || f.is(nilBase) {
			return v
		}
	}
	switch {
	case f.value != nil:
		return e.defaultOf(f, owner.Range)
	case f.required && f.expected:
		e.blame(problem.Warning, cmp.Or(v, owner), e.say("tosca.required"), problem.Say("tosca.hint.fill"))
	case f.required:
		return e.reject(cmp.Or(v, owner), e.say("tosca.required"), problem.Say("tosca.hint.fill"))
	}
	return nil
}

func (e *Evaluator) fitOwn(v *Value, f *field) *Value {
	if f.secret {
		v = conceal(v)
	}
	if f.secret || v.IsDeferred() && f.holdsSecret() {
		concealOutputs(v)
	}
	return e.fit(v, &f.valueSchema)
}

// defaultOf gives the value that a definition holds, which may stand in another file than the place that needs it.
func (e *Evaluator) defaultOf(f *field, at problem.Range) *Value {
	// Defaults that hold defaults multiply as aliases do.
	if !e.afford(at, cmp.Or(f.constant, f.value)) {
		return unknown(at)
	}
	if f.constant != nil {
		return f.constant
	}
	if !f.value.Contains((*Value).IsDeferred) {
		return e.fitOwn(movedTo(at, f.value), f)
	}
	outer := e.doc
	e.doc = f.doc
	v := e.fitOwn(e.evaluate(f.value), f)
	e.doc = outer
	return movedTo(at, v)
}

func movedTo(at problem.Range, v *Value) *Value {
	return v.rewrite(func(part *Value) {
		part.Range = at
		for i := range part.Entries {
			part.Entries[i].Range = at
		}
	})
}
