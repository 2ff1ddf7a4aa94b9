package tosca

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// builtinFunction says how a function of standard TOSCA is written. most is 0 for no bound, and -1 for no arguments.
type builtinFunction struct {
	versions    string
	least, most int
	yields      Kind
	usage       string
}

var builtinFunctions = map[string]builtinFunction{
	"get_input":            {"", 1, 0, Null, "name"},
	"get_property":         {"", 2, 0, Null, "[node, property]"},
	"get_attribute":        {"", 2, 0, Null, "[node, attribute]"},
	"get_artifact":         {"", 2, 0, String, "[node, artifact]"},
	"get_operation_output": {"1", 4, 4, String, "[node, interface, operation, output]"},
	"get_nodes_of_type":    {"1", 1, 1, List, "type"},
	"concat":               {"", 1, 0, Null, "[a, b, …]"},
	"join":                 {"", 1, 2, String, "[list, delimiter]"},
	"token":                {"", 3, 3, String, "[text, characters, index]"},

	"value":                {"2", 0, 0, Null, "[key, …]"},
	"node_index":           {"2", 0, -1, Integer, "[]"},
	"relationship_index":   {"2", 0, -1, Integer, "[]"},
	"available_allocation": {"2", 2, 0, Null, "[SELF, CAPABILITY, capability, property]"},
	"and":                  {"2", 2, 0, Boolean, "[a, b, …]"},
	"or":                   {"2", 2, 0, Boolean, "[a, b, …]"},
	"not":                  {"2", 1, 1, Boolean, "[condition]"},
	"xor":                  {"2", 2, 2, Boolean, "[a, b]"},
	"equal":                {"2", 2, 2, Boolean, "[a, b]"},
	"greater_than":         {"2", 2, 2, Boolean, "[a, b]"},
	"greater_or_equal":     {"2", 2, 2, Boolean, "[a, b]"},
	"less_than":            {"2", 2, 2, Boolean, "[a, b]"},
	"less_or_equal":        {"2", 2, 2, Boolean, "[a, b]"},
	"in_range":             {"2", 2, 2, Boolean, "[value, [low, high]]"},
	"valid_values":         {"2", 2, 2, Boolean, "[value, [a, b, …]]"},
	"matches":              {"2", 2, 2, Boolean, "[text, pattern]"},
	"has_prefix":           {"2", 2, 2, Boolean, "[whole, part]"},
	"has_suffix":           {"2", 2, 2, Boolean, "[whole, part]"},
	"contains":             {"2", 2, 2, Boolean, "[whole, part]"},
	"has_entry":            {"2", 2, 2, Boolean, "[list, entry]"},
	"has_all_entries":      {"2", 2, 2, Boolean, "[list, entries]"},
	"has_any_entry":        {"2", 2, 2, Boolean, "[list, entries]"},
	"has_key":              {"2", 2, 2, Boolean, "[map, key]"},
	"has_all_keys":         {"2", 2, 2, Boolean, "[map, keys]"},
	"has_any_key":          {"2", 2, 2, Boolean, "[map, keys]"},
	"length":               {"2", 1, 1, Integer, "[value]"},
	"union":                {"2", 1, 0, List, "[list1, list2, …]"},
	"intersection":         {"2", 1, 0, List, "[list1, list2, …]"},
	"sum":                  {"2", 1, 0, Null, "[a, b, …]"},
	"difference":           {"2", 2, 2, Null, "[a, b]"},
	"product":              {"2", 1, 0, Null, "[a, b, …]"},
	"quotient":             {"2", 2, 2, Null, "[a, b]"},
	"remainder":            {"2", 2, 2, Null, "[a, b]"},
	"round":                {"2", 1, 1, Integer, "[number]"},
	"floor":                {"2", 1, 1, Integer, "[number]"},
	"ceil":                 {"2", 1, 1, Integer, "[number]"},
}

// These calls cannot be written. The first makes a map of its keys and values, and the second stands for a custom function.
const (
	mapCall    = "{}"
	customCall = "$"
)

func builtinFunctionNames(g grammar) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(builtinFunctions)), func(name string) bool { return !spans[builtinFunctions[name].versions].has(g) })
}

func startsCall(text string) bool {
	return strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "$$")
}

// isCall reports whether a map is a function. In the Simple Profile a Credential may well have only the key "token".
func (r *standardReader) isCall(v *Value) bool {
	if len(v.Entries) != 1 {
		return false
	}
	name, argument := v.Entries[0].Key, v.Entries[0].Value
	if r.strict() {
		return startsCall(name)
	}
	f, builtin := builtinFunctions[name]
	return builtin && f.versions != "2" && (argument.Kind == List || name != "token" && name != "join")
}

// expression turns the functions in a value into calls. What has none stays as it is.
func (r *standardReader) expression(v *Value) *Value {
	switch {
	case v.Kind == String && r.strict() && strings.HasPrefix(v.Text, "$"):
		if startsCall(v.Text) && v.Text != "$" {
			return r.readCall(v, Entry{Key: v.Text, Range: v.Range, Value: &Value{Kind: List}})
		}
		return v.With(String, cmp.Or(v.Text[1:], "$"))
	case v.Kind == Map && r.isCall(v):
		return r.readCall(v, v.Entries[0])
	case v.Kind == Map:
		return r.mapExpression(v)
	case v.Kind != List:
		return v
	}
	list := &Value{Kind: List, Range: v.Range, Items: make([]*Value, len(v.Items))}
	for i, item := range v.Items {
		r.pushIndex(i)
		list.Items[i] = r.expression(item)
		r.pop()
	}
	return list
}

func (r *standardReader) mapExpression(v *Value) *Value {
	if len(v.Entries) == 1 && r.misspeltFunction(v.Entries[0]) {
		return unknown(v.Range)
	}
	next, computed := &Value{Kind: Map, Range: v.Range, Entries: slices.Clone(v.Entries)}, false
	for i, entry := range v.Entries {
		if odd := r.document().oddKeys[entry.Range]; odd.Is(Map) || odd.Is(List) {
			computed = true
		} else if r.strict() && startsCall(entry.Key) {
			r.fail(entry.Range, r.say("standard.function.malformed", "name", clip(entry.Key)), problem.Say("standard.hint.escape"))
			return unknown(v.Range)
		} else if r.strict() {
			next.Entries[i].Key = strings.TrimPrefix(entry.Key, "$")
		}
		r.pushKey(entry.Key)
		next.Entries[i].Value = r.expression(entry.Value)
		r.pop()
	}
	if !computed {
		return next
	}
	call := &Value{Kind: Call, Text: mapCall, Range: v.Range}
	for _, entry := range next.Entries {
		key := &Value{Kind: String, Text: entry.Key, Range: entry.Range}
		if odd := r.document().oddKeys[entry.Range]; odd != nil {
			key = r.expression(odd)
		}
		call.Items = append(call.Items, key, entry.Value)
	}
	return call
}

// misspeltFunction finds a key that is a slip away from a function, or is one of the other version.
func (r *standardReader) misspeltFunction(entry Entry) bool {
	name := strings.TrimPrefix(entry.Key, "$")
	_, builtin := builtinFunctions[name]
	switch {
	case r.strict():
		if builtin && strings.HasPrefix(name, "get_") && name == entry.Key {
			r.warn(entry.Range, r.say("standard.function.no_dollar", "name", name), problem.Say("tosca.hint.did_you_mean", "name", "$"+name))
		}
		return false
	case !strings.HasPrefix(name, "get_") && (name == entry.Key || name != "concat"):
		return false
	}
	meant := r.speller.closest(name, func() []string { return builtinFunctionNames(simple13) })
	if meant != "" {
		r.fail(entry.Range, r.say("tosca.function.unknown", "name", clip(entry.Key)), problem.Say("tosca.hint.did_you_mean", "name", meant))
	}
	return meant != ""
}

func (r *standardReader) readCall(v *Value, entry Entry) *Value {
	name, arguments := entry.Key, []*Value{entry.Value}
	if r.strict() {
		name, _, _ = strings.Cut(name[1:], "$")
	}
	if entry.Value.Kind == List || entry.Value.Kind == Null {
		arguments = entry.Value.Items
	}
	call := &Value{Kind: Call, Text: name, Range: v.Range, Items: make([]*Value, len(arguments))}
	for i, argument := range arguments {
		if call.Items[i] = r.expression(argument); i > 0 && argument.Text == "INDEX" && r.document().grammar == simple13 && strings.HasPrefix(name, "get_") {
			call.Items[i] = &Value{Kind: Call, Text: "node_index", Range: argument.Range}
		}
	}
	f, builtin := builtinFunctions[name]
	if !builtin || !spans[f.versions].has(r.document().grammar) {
		return r.readCustomCall(call, entry)
	}
	if len(arguments) < f.least || f.most != 0 && len(arguments) > max(f.most, 0) || name == "concat" && entry.Value.Kind != List ||
		!r.strict() && strings.HasPrefix(name, "get_") && slices.ContainsFunc(call.Items, func(v *Value) bool { return v.Kind <= Map && !v.IsScalar() }) ||
		strings.HasPrefix(name, "get_") && !call.Items[0].IsScalar() && (name == "get_nodes_of_type" || call.Items[0].Kind != Call) {
		if r.findFunction(name) != nil {
			return r.readCustomCall(call, entry)
		}
		r.fail(v.Range, r.say("tosca.function.arguments", "name", clip(entry.Key)), problem.Say("tosca.hint.usage", "usage", clip(entry.Key)+": "+f.usage))
		return unknown(v.Range)
	}
	if name == "and" || name == "or" {
		// Evaluation may stop before it comes to a wrong one.
		for i, item := range call.Items {
			call.Items[i] = r.asCondition(item)
		}
	}
	if call.Yields = f.yields; !r.namesExist(call) {
		return unknown(v.Range)
	}
	if first, odd := mixedEntries(call); odd != nil && r.strict() {
		message := r.say("standard.function.mixed", "name", clip(entry.Key), "type", string(typeOfKind[first.Kind]), "other", string(typeOfKind[odd.Kind]))
		r.fail(odd.Range, message, noHint)
		return unknown(v.Range)
	}
	return call
}

var pathKeywords = []string{"SELF", "SOURCE", "TARGET", "HOST"}

// namesExist checks what a template's call names. A type's call is checked in each node that has it.
func (r *standardReader) namesExist(call *Value) bool {
	switch first := call.Items; {
	case call.Text == "value" && !r.validating:
		r.fail(call.Range, r.say("standard.function.context", "name", "$value"), problem.Say("standard.hint.escape"))
		return false
	case call.Text == "get_nodes_of_type":
		t := r.typeNamed(nodeKind, first[0])
		call.special = t
		return t != nil
	case !r.inTopology || !strings.HasPrefix(call.Text, "get_") || !first[0].IsScalar():
		return true
	case call.Text == "get_input":
		return r.workflowInputs.get(first[0].Text) != nil || r.knowsInput(r.blueprint, first[0])
	default:
		return slices.Contains(pathKeywords, first[0].Text) || r.blueprint.standard.knowsEntity(r.reporter, first[0])
	}
}

func (r *reporter) knowsInput(b *Blueprint, name *Value) bool {
	if b.inputs[name.Text] != nil || b.importsCatalog && slices.Contains(pseudoParameters, name.Text) {
		return true
	}
	hint := r.suggest(name.Text, b.inputNames, problem.Say("tosca.hint.declare", "section", "inputs"))
	r.fail(name.Range, r.say("tosca.unknown_input", "name", clip(name.Text)), hint)
	return false
}

// condition reads a clause that must give true or false.
func (r *standardReader) condition(v *Value) *Value {
	clause := r.asCondition(r.expression(v))
	r.tryCondition(clause, nil)
	return clause
}

func (r *standardReader) asCondition(clause *Value) *Value {
	if clause.Kind != Unknown && clause.Kind != Boolean && (clause.Kind != Call || clause.Yields != Null && clause.Yields != Boolean) {
		r.fail(clause.Range, r.say("standard.function.not_condition"), problem.Say("tosca.hint.usage", "usage", "{$equal: [a, b]}"))
		return unknown(clause.Range)
	}
	return clause
}

// functionDef is a custom function of 2.0.
type functionDef struct {
	entry      Entry
	signatures []functionSignature
}

type functionSignature struct {
	arguments []*valueSchema
	mandatory int
	variadic  bool
	result    *valueSchema
}

func (r *standardReader) findFunction(name string) *functionDef {
	return search(r, r.document(), name, func(doc *document, name string) *functionDef { return doc.functions.get(name) })
}

// readFunction reads a definition, which inside a service template may refine one from outside it.
func (r *standardReader) readFunction(f, refined *functionDef) {
	body := f.entry.Value
	if strings.Contains(f.entry.Key, "$") {
		r.fail(f.entry.Range, r.say("standard.function.name"), noHint)
	}
	if refined != nil {
		f.signatures = slices.Clone(refined.signatures)
	}
	if !r.body(body, functionKeys) || refined == nil && !r.mandatory(f.entry, "signatures") {
		return
	}
	if v := body.Get("signatures"); refined == nil && (v.Is(Null) || v.Is(List) && len(v.Items) == 0) {
		r.fail(v.Range, r.say("tosca.missing_key", "name", "signatures"), noHint)
		return
	}
	position := 0
	r.eachItem(body, "signatures", func(v *Value) {
		var s functionSignature
		argument := func(v *Value) { s.arguments = append(s.arguments, r.readSchema(v, nil, true)) }
		r.body(v, signatureKeys)
		r.eachItem(v, "arguments", argument)
		s.mandatory = len(s.arguments)
		r.eachItem(v, "optional_arguments", argument)
		s.variadic = r.flagAt(v, "variadic", false)
		r.under(v, "result", func(v *Value) { s.result = r.readSchema(v, nil, true) })
		r.under(v, "implementation", func(v *Value) { r.readImplementation(v) })
		if position++; position > len(f.signatures) {
			f.signatures = append(f.signatures, s)
		} else if first := f.signatures[position-1]; s.result != nil && s.result.kindOf() != first.result.kindOf() ||
			s.arguments != nil && !slices.EqualFunc(s.arguments, first.arguments, func(a, b *valueSchema) bool { return a.of == b.of }) {
			r.fail(v.Range, r.say("standard.function.refined"), noHint)
		}
	})
}

// readCustomCall lets a function go undefined, as the standard does. No custom function can be run here.
func (r *standardReader) readCustomCall(call *Value, entry Entry) *Value {
	name, arguments := call.Text, call.Items
	custom := &Value{Kind: Call, Text: customCall, Range: call.Range, Items: append([]*Value{Text(name)}, arguments...)}
	f, hint := r.findFunction(name), noHint
	if f == nil {
		names := func() []string {
			return namesOf(builtinFunctionNames(tosca20), func(name string) string { return "$" + name })
		}
		// A slip in a type that no node has would otherwise go unseen.
		if meant := r.suggest(entry.Key, names, noHint); !meant.IsZero() {
			r.warn(entry.Range, r.say("tosca.function.unknown", "name", clip(entry.Key)), meant)
		} else {
			hint = problem.Say("standard.hint.escape")
		}
	} else {
		r.later(&r.afterValues, func() {
			var results []Kind
			for _, s := range f.signatures {
				if r.checker.charge(call.Range, 1, 0) && r.checker.accepts(s, arguments) {
					results = append(results, s.result.kindOf())
				}
			}
			if results = slices.Compact(results); len(results) == 1 {
				custom.Yields = results[0]
			} else if len(results) == 0 && len(f.signatures) > 0 && !r.checker.exhausted() {
				r.fail(call.Range, r.say("tosca.function.arguments", "name", clip(entry.Key)), problem.Say("standard.hint.signatures"))
			}
		})
	}
	r.blueprint.standard.customHints[name] = hint
	return custom
}

func (e *Evaluator) accepts(s functionSignature, arguments []*Value) bool {
	if len(arguments) < s.mandatory || len(arguments) > len(s.arguments) && !s.variadic {
		return false
	}
	return len(s.arguments) == 0 || e.passes(func() {
		for i, argument := range arguments {
			e.fit(e.evaluate(argument), s.arguments[min(i, len(s.arguments)-1)])
		}
	})
}
