package tosca

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// base is the built-in type that a data type comes down to.
type base uint8

const (
	complexBase base = iota
	stringBase
	integerBase
	floatBase
	booleanBase
	bytesBase
	nilBase
	timestampBase
	versionBase
	scalarBase
	rangeBase
	listBase
	mapBase
)

// valueSchema is a type with what narrows it. Without a type any value will do.
type valueSchema struct {
	of         *typeDef
	key, entry *valueSchema
	checks     []*check
}

func (s *valueSchema) is(bases ...base) bool {
	return s != nil && s.of != nil && !s.of.broken && slices.Contains(bases, s.of.base)
}

func (s *valueSchema) open() bool { return s == nil || s.of == nil || s.of.broken }

// inner describes what is under a key or an index, as far as that is known.
func (s *valueSchema) inner(key string) *valueSchema {
	if s.open() {
		return nil
	}
	if f := s.of.properties.get(key); f != nil {
		return &f.valueSchema
	}
	return cmp.Or(s.entry, s.of.schema.entry)
}

var builtinSpans = map[string]span{
	"string": spans[""], "integer": spans[""], "float": spans[""], "boolean": spans[""], "timestamp": spans[""], "version": spans[""],
	"list": spans[""], "map": spans[""], "bytes": spans["2"], "nil": spans["2"], "scalar": spans["2"], "null": spans["1"], "range": spans["1"],
	"scalar-unit.size": spans["1"], "scalar-unit.time": spans["1"], "scalar-unit.frequency": spans["1"], "scalar-unit.bitrate": spans["1"],
}

var builtinTypes = func() map[string]*typeDef {
	types := map[string]*typeDef{}
	for name, b := range map[string]base{
		"string": stringBase, "integer": integerBase, "float": floatBase, "boolean": booleanBase, "bytes": bytesBase, "nil": nilBase, "null": nilBase,
		"timestamp": timestampBase, "version": versionBase, "scalar": scalarBase, "range": rangeBase, "list": listBase, "map": mapBase,
	} {
		types[name] = &typeDef{name: name, base: b, stage: complete}
	}
	for name, u := range simpleUnits() {
		types[name] = &typeDef{name: name, base: scalarBase, units: u, stage: complete}
	}
	return types
}()

func builtinNames(g grammar) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(builtinSpans)), func(name string) bool { return !builtinSpans[name].has(g) })
}

func (r *standardReader) readDataType(t *typeDef) {
	body := t.entry.Value
	switch properties := body.entry("properties"); {
	case t.broken:
	case t.base != complexBase && properties.Value != nil:
		r.fail(properties.Range, r.say("standard.data.has_properties"), noHint)
	case r.strict() && len(properties.Value.keys()) == 0 && (t.parent == nil || properties.Value != nil):
		r.fail(t.entry.Range, r.say("standard.data.empty"), noHint)
	}
	r.readUnits(t)
	t.schema.of = t
	r.narrowSchema(&t.schema, t.entry)
	if t.base == scalarBase && t.units != nil {
		r.blueprint.standard.scalars = append(r.blueprint.standard.scalars, t)
	}
}

// readSchema reads an entry_schema or the like, which may refine an inherited one.
func (r *standardReader) readSchema(v *Value, inherited *valueSchema, typed bool) *valueSchema {
	s := &valueSchema{}
	if inherited != nil {
		*s = *inherited
	}
	entry := Entry{Value: v, Range: v.Range}
	if !v.Is(Map) {
		r.setType(s, v)
	} else {
		if r.body(v, schemaKeys); inherited == nil && typed {
			r.mandatory(entry, "type")
		}
		r.setType(s, v.Get("type"))
	}
	r.narrowSchema(s, entry)
	return s
}

func (r *standardReader) setType(s *valueSchema, name *Value) {
	if name != nil && name.Kind == Null && name.Text == "null" {
		name = name.With(String, name.Text)
	}
	if s.of = r.narrowed(dataKind, name, s.of); name != nil && s.of == builtinTypes["scalar"] {
		r.fail(name.Range, r.say("standard.scalar.abstract"), problem.Say("standard.hint.define_type"))
		s.of = nil
	}
}

// narrowSchema adds the key_schema, the entry_schema and the constraints or validation of a definition.
func (r *standardReader) narrowSchema(s *valueSchema, entry Entry) {
	body := entry.Value
	ownType := s.of == nil || s.of.doc == nil || s.of.parent != nil && s.of.entry.Value == body
	r.under(body, "key_schema", func(v *Value) {
		if s.key = r.readSchema(v, s.key, ownType); !s.open() && !s.is(mapBase) {
			r.bend(body.entry("key_schema").Range, r.say("standard.schema.misplaced", "names", "map"), noHint)
		} else if !s.key.open() && !s.key.is(stringBase) {
			r.bend(v.Range, r.say("standard.schema.key"), noHint)
		}
	})
	r.under(body, "entry_schema", func(v *Value) {
		if s.entry = r.readSchema(v, s.entry, ownType); !s.open() && !s.is(listBase, mapBase) {
			r.bend(body.entry("entry_schema").Range, r.say("standard.schema.misplaced", "names", "list, map"), noHint)
		}
	})
	switch {
	case !r.strict() || !s.is(listBase, mapBase):
	case !ownType:
		r.keepWithinType(s, body)
	case s.entry == nil && s.of.doc != nil:
		r.mandatory(entry, "entry_schema")
	case s.entry == nil:
		// The standard demands it here too, and its own examples go without.
		r.warn(entry.Range, r.say("tosca.missing_key", "name", "entry_schema"), problem.Say("standard.hint.any_entries"))
	}
	if !r.strict() {
		r.eachItem(body, "constraints", func(v *Value) { r.addChecks(s, r.readConstraintClause(v)) })
	} else {
		r.under(body, "validation", func(v *Value) { r.addChecks(s, r.readValidation(v, s)) })
	}
}

// keepWithinType checks that a definition only narrows the entries of its data type, which may not be complete yet.
func (r *standardReader) keepWithinType(s *valueSchema, body *Value) {
	r.under(body, "entry_schema", func(v *Value) {
		r.later(&r.afterTypes, func() {
			if ofType := s.of.schema.entry; ofType != nil {
				r.checkDerives(s.entry.of, ofType.of, v)
			}
		})
	})
}

// readUnits reads a scalar type of 2.0.
func (r *standardReader) readUnits(t *typeDef) {
	body, inherited := t.entry.Value, t.units
	if t.base != scalarBase || !r.strict() {
		for _, key := range []string{"data_type", "units", "canonical_unit", "prefixes"} {
			if entry := body.entry(key); entry.Value != nil && r.strict() && !t.broken {
				r.fail(entry.Range, problem.Say("standard.scalar.misplaced", "name", key), noHint)
			}
		}
		return
	}
	u := &units{number: builtinTypes["float"], spaced: true}
	if inherited != nil {
		*u = *inherited
		u.plain.detach(r, t.entry.Range)
		u.prefixes.detach(r, t.entry.Range)
	} else if !r.mandatory(t.entry, "units") {
		t.broken = true
	}
	r.under(body, "data_type", func(name *Value) {
		switch number := r.typeNamed(dataKind, name); {
		case number == nil:
		case number.base != integerBase && number.base != floatBase:
			r.fail(name.Range, r.say("standard.scalar.data_type"), noHint)
		case inherited != nil && number != inherited.number:
			r.fail(name.Range, r.say("standard.refine.fixed"), noHint)
		default:
			u.number = number
		}
	})
	if prefixes := body.entry("prefixes"); prefixes.Value != nil && inherited != nil && len(inherited.prefixes.list) == 0 {
		r.fail(prefixes.Range, r.say("standard.scalar.new_prefixes"), noHint)
	}
	r.readMultipliers(&u.plain, body, "units", u.number.base == integerBase)
	r.readMultipliers(&u.prefixes, body, "prefixes", u.number.base == integerBase)
	if r.charge(t.entry.Range.Start, len(u.plain.list)*len(u.prefixes.list), 0, 0); !r.stopped {
		u.combine()
		t.units = u
		r.checkCanonicalUnit(t, inherited)
	}
}

func (r *standardReader) readMultipliers(into *table[float64], body *Value, key string, whole bool) {
	r.under(body, key, func(v *Value) {
		if v.Is(Null) || v.Is(Map) && len(v.Entries) == 0 {
			r.fail(v.Range, r.say("standard.empty"), noHint)
			return
		}
		for _, entry := range r.entries(v) {
			r.pushKey(entry.Key)
			switch factor, _ := entry.Value.Number(); {
			case strings.ContainsAny(entry.Key, blanks) || entry.Key == "" && key == "units":
				r.fail(entry.Range, r.say("standard.scalar.unit_name"), noHint)
			case whole && !entry.Value.Is(Integer):
				r.wrongType(entry.Value, IntegerType)
			case !entry.Value.Is(Integer) && !entry.Value.Is(Float):
				r.wrongType(entry.Value, FloatType)
			case factor <= 0:
				r.fail(entry.Value.Range, r.say("tosca.breach.greater_than", "first", "0", "value", shown(entry.Value)), noHint)
			case into.position(entry.Key) >= 0 && into.get(entry.Key) != factor:
				r.fail(entry.Value.Range, r.say("standard.refine.fixed"), noHint)
			default:
				into.put(entry.Key, factor)
			}
			r.pop()
		}
	})
}

func (r *standardReader) checkCanonicalUnit(t *typeDef, inherited *units) {
	body, u := t.entry.Value, t.units
	var ones []string
	for i, factor := range u.all.list {
		if factor == 1 {
			ones = append(ones, u.all.names[i])
		}
	}
	canonical := r.wordAt(body, "canonical_unit")
	switch {
	case t.broken || len(u.plain.list) == 0:
		t.broken = true
	case !slices.Contains(u.plain.list, 1):
		r.fail(cmp.Or(body.entry("units").Range, t.entry.Range), r.say("standard.scalar.no_base"), noHint)
	case canonical != nil && u.all.position(canonical.Text) < 0:
		r.fail(canonical.Range, r.say("standard.value.unit", "value", shown(canonical)), r.suggestFew(canonical.Text, u.all.names))
	case canonical != nil && inherited != nil && canonical.Text != inherited.canonical:
		r.fail(canonical.Range, r.say("standard.refine.fixed"), noHint)
	case canonical != nil:
		u.canonical = canonical.Text
	case inherited == nil && len(ones) > 1:
		r.fail(t.entry.Range, r.say("tosca.missing_key", "name", "canonical_unit"), r.suggestFew("", ones))
	}
	// The standard forbids this, and its own Bitrate does it.
	if prefixes := body.entry("prefixes"); prefixes.Value != nil && len(u.plain.list) > 1 {
		r.warn(prefixes.Range, r.say("standard.scalar.prefixed"), noHint)
	}
}
