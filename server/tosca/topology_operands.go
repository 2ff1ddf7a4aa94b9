package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// TOSCA 2.0 converts nothing, so a value that is not known yet can be at fault by its type alone.

var (
	textKinds, listKinds, mapKinds = []Kind{String}, []Kind{List}, []Kind{Map}
	numberKinds, orderedKinds      = []Kind{Integer, Float}, []Kind{String, Integer, Float}
	sequenceKinds, collectionKinds = []Kind{String, List}, []Kind{List, Map}
)

// operandKinds lists what a function takes in each place, the last for all that follow. Nil takes anything.
var operandKinds = map[string][][]Kind{
	"not": {{Boolean}}, "xor": {{Boolean}}, "length": {{String, List, Map}}, "matches": {textKinds},
	"greater_than": {orderedKinds}, "greater_or_equal": {orderedKinds}, "less_than": {orderedKinds}, "less_or_equal": {orderedKinds},
	"equal": {nil}, "valid_values": {nil, listKinds}, "in_range": {nil, listKinds},
	"has_prefix": {sequenceKinds}, "has_suffix": {sequenceKinds}, "contains": {sequenceKinds},
	"has_entry": {collectionKinds, nil}, "has_all_entries": {collectionKinds, listKinds}, "has_any_entry": {collectionKinds, listKinds},
	"has_key": {mapKinds, textKinds}, "has_all_keys": {mapKinds, listKinds}, "has_any_key": {mapKinds, listKinds},
	"union": {listKinds}, "intersection": {listKinds},
	"sum": {orderedKinds}, "difference": {orderedKinds}, "product": {orderedKinds, numberKinds}, "quotient": {orderedKinds, numberKinds}, "remainder": {orderedKinds, {Integer}},
	"round": {numberKinds}, "floor": {numberKinds}, "ceil": {numberKinds},
}

// awaited stands for a value of a schema that is not known yet.
func awaited(at problem.Range, s *valueSchema) *Value {
	v := &Value{Kind: Unknown, Range: at, Yields: s.kindOf()}
	if s.is(scalarBase, versionBase) {
		v.special = s.of
	}
	return v
}

// eventualKind is Null when it cannot be told, and for an attribute that the engine converts.
func eventualKind(v *Value) Kind {
	switch {
	case v.Origin != nil:
		return Null
	case v.Kind > Map:
		return v.Yields
	}
	return v.Kind
}

// alike reports whether two values could be compared. A scalar or a version can be with a bare number.
func alike(a, b *Value) bool {
	x, y := eventualKind(a), eventualKind(b)
	if x == Null || y == Null || x == y {
		return true
	}
	numeric := func(v *Value) bool { return isNumeric(v) || v.special != nil }
	return numeric(a) && numeric(b)
}

// operandsSuit judges arguments by their kinds. A function checks those that are all known as it works on them.
func operandsSuit(name string, arguments []*Value) bool {
	places := operandKinds[name]
	if places == nil {
		return true
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	if eventualKind(first) == String && (name == "product" && len(arguments) != 2 ||
		(name == "sum" || name == "difference") && slices.ContainsFunc(arguments, isNumeric)) {
		return false
	}
	if known(&Value{Items: arguments}) {
		return true
	}
	for i, argument := range arguments {
		_, isNumber := floatOf(argument)
		kind, allowed := eventualKind(argument), places[min(i, len(places)-1)]
		if kind != Null && allowed != nil && !slices.Contains(allowed, kind) && (!isNumber || !slices.Contains(allowed, Float)) {
			return false
		}
	}
	differs := func(other *Value) bool { return !alike(first, other) && other.Text != "UNBOUNDED" }
	switch {
	case name == "valid_values" || name == "in_range":
		return eventualKind(first) == List || !slices.ContainsFunc(last.Items, differs)
	case len(places) == 1:
		return !slices.ContainsFunc(arguments, differs)
	}
	return true
}

// mixedEntries finds two values that a call has written out, and that differ in kind although they are entries of one type.
func mixedEntries(call *Value) (first, odd *Value) {
	var entries []*Value
	for i, argument := range call.Items {
		switch {
		case call.Text == "valid_values" && i == 0, call.Text == "has_entry" && i == 1:
			entries = append(entries, argument)
		case argument.Kind == List && slices.Contains(entryFunctions, call.Text):
			entries = append(entries, argument.Items...)
		}
	}
	entries = slices.DeleteFunc(entries, func(v *Value) bool { return v.Kind == Null || v.Kind > Map })
	if i := slices.IndexFunc(entries, func(v *Value) bool { return !alike(entries[0], v) }); i >= 0 {
		return entries[0], entries[i]
	}
	return nil, nil
}

var entryFunctions = []string{"concat", "union", "intersection", "valid_values", "has_entry", "has_all_entries", "has_any_entry"}

func (e *Evaluator) refuseOperands(call *Value, arguments []*Value) *Value {
	const mostListed = 5
	values := namesOf(arguments[:min(len(arguments), mostListed)], func(v *Value) string {
		if v.Kind > Map && v.Yields != Null {
			return "<" + string(typeOfKind[v.Yields]) + ">"
		}
		return shown(v)
	})
	message := e.say("standard.function.types", "name", "$"+call.Text, "values", strings.Join(values, ", "))
	if !known(&Value{Items: arguments}) {
		arguments = nil // no input's value is to blame
	}
	return e.reject(derive(call, &Value{}, arguments), message, noHint)
}

// awaitedResult is what a call gives when its value cannot be told, with its kind if that can.
func awaitedResult(call *Value, arguments []*Value) *Value {
	v := &Value{Kind: Unknown, Range: call.Range, Yields: call.Yields}
	if known(&Value{Items: arguments}) {
		return v
	}
	some := func(kind Kind) bool {
		return slices.ContainsFunc(arguments, func(v *Value) bool { return eventualKind(v) == kind })
	}
	switch call.Text {
	case "concat":
		if first := eventualKind(arguments[0]); first == String || first == List {
			v.Yields = first
		}
	case "sum", "difference", "product", "quotient", "remainder":
		switch {
		case eventualKind(arguments[0]) == String:
			v.Yields, v.special = String, cmp.Or(arguments[0].special, builtinTypes["scalar"])
		case some(Null) || some(String):
		case call.Text == "quotient" || some(Float):
			v.Yields = Float
		default:
			v.Yields = Integer
		}
	}
	return v
}
