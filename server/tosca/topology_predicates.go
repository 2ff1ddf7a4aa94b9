package tosca

import (
	"cmp"
	"slices"
	"strings"
)

func (e *Evaluator) truthOf(v *Value) *Value {
	if v.Kind != Boolean && v.Kind <= Map {
		return e.wrongType(v, BooleanType)
	}
	if v.Kind == Unknown {
		return e.shaped(v, &valueSchema{of: builtinTypes["boolean"]})
	}
	return v
}

// junction is $and or $or. It stops at the argument that decides, as a later one may rely on that.
func (e *Evaluator) junction(call *Value) *Value {
	deciding := call.Text == "or"
	var operands []*Value
	for _, item := range call.Items {
		operand := e.truthOf(e.evaluate(item))
		if truth, decided := operand.Truth(); decided && truth == deciding {
			return derive(call, Bool(deciding), []*Value{operand})
		}
		operands = append(operands, operand)
	}
	return cmp.Or(pending("cond_"+call.Text, call, Boolean, operands...), derive(call, Bool(!deciding), operands))
}

func isNumeric(v *Value) bool {
	return v.Kind == Integer || v.Kind == Float || v.Kind > Map && (v.Yields == Integer || v.Yields == Float)
}

// predicate is any other function that gives true or false.
func (e *Evaluator) predicate(call *Value, arguments []*Value) *Value {
	var later *Value
	switch call.Text {
	case "not", "xor":
		for i, argument := range arguments {
			arguments[i] = e.truthOf(argument)
		}
		later = pending("cond_"+call.Text, call, Boolean, arguments...)
	case "equal":
		later = pending("cond_eq", call, Boolean, arguments...)
	case "greater_than", "greater_or_equal", "less_than", "less_or_equal":
		// A bound that is not set refuses no value.
		if e.checked != nil && slices.ContainsFunc(arguments, func(v *Value) bool { return v.Kind == Null }) {
			return unknown(call.Range)
		}
		if slices.ContainsFunc(arguments, isNumeric) {
			later = postpone(call, Boolean, arguments)
			break
		}
		fallthrough
	default:
		later = e.unavailable(call, arguments)
	}
	if later != nil {
		return later
	}
	truth, comparable := e.holds(call.Text, arguments[0], arguments[len(arguments)-1])
	if !comparable {
		return e.refuseOperands(call, arguments)
	}
	return derive(call, Bool(truth), arguments)
}

func (e *Evaluator) holds(name string, a, b *Value) (truth, comparable bool) {
	among := func(list []*Value, v *Value) bool {
		return slices.ContainsFunc(list, func(item *Value) bool { return e.same(item, v) })
	}
	switch name {
	case "not":
		truth, _ = a.Truth()
		return !truth, true
	case "xor":
		return !Equal(a, b), true
	case "equal":
		_, ranked := e.rank(a, b)
		return e.same(a, b), ranked || a.Kind == b.Kind || a.Kind == Null || b.Kind == Null
	case "valid_values":
		return among(b.Items, a), b.Kind == List
	}
	if a.Kind == Null || b.Kind == Null {
		return false, true
	}
	switch name {
	case "greater_than", "greater_or_equal", "less_than", "less_or_equal":
		order, ranked := e.rank(a, b)
		return orderHolds(name, order), ranked
	case "in_range":
		return len(b.Items) == 2 && e.inRange(a, b.Items[0], b.Items[1]), len(b.Items) == 2
	case "matches":
		if a.Kind != String || b.Kind != String {
			return false, false
		}
		p := e.readPattern(b)
		return p == nil || !e.affordMatch(p, a) || p.MatchString(a.Text), true
	case "has_prefix", "has_suffix", "contains":
		return e.hasPart(name, a, b), a.Kind == b.Kind && (a.Kind == String || a.Kind == List)
	}
	held, ofKeys := slices.Clip(a.Items), strings.Contains(name, "key")
	for _, entry := range a.Entries {
		if ofKeys {
			held = append(held, Text(entry.Key))
		} else {
			held = append(held, entry.Value)
		}
	}
	comparable = a.Kind == Map || a.Kind == List && !ofKeys
	switch {
	case strings.HasPrefix(name, "has_all"):
		return !slices.ContainsFunc(b.Items, func(v *Value) bool { return !among(held, v) }), comparable && b.Kind == List
	case strings.HasPrefix(name, "has_any"):
		return slices.ContainsFunc(b.Items, func(v *Value) bool { return among(held, v) }), comparable && b.Kind == List
	}
	return among(held, b), comparable
}

func (e *Evaluator) hasPart(name string, whole, part *Value) bool {
	if whole.Kind == String {
		return map[string]func(string, string) bool{"has_prefix": strings.HasPrefix, "has_suffix": strings.HasSuffix, "contains": strings.Contains}[name](whole.Text, part.Text)
	}
	first, last := 0, len(whole.Items)-len(part.Items)
	switch name {
	case "has_prefix":
		last = min(last, 0)
	case "has_suffix":
		first = max(last, 0)
	}
	for start := first; start <= last; start++ {
		if slices.EqualFunc(whole.Items[start:start+len(part.Items)], part.Items, e.same) {
			return true
		}
	}
	return false
}
