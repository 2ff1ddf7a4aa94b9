package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// applyStandard evaluates a function of standard TOSCA. Without a graph, what needs a node or an input is Unknown.
func (e *Evaluator) applyStandard(call *Value) *Value {
	if !e.charge(call.Range, 1, 0) {
		return unknown(call.Range)
	}
	if call.Text == "and" || call.Text == "or" {
		return e.junction(call)
	}
	arguments := make([]*Value, len(call.Items))
	for i, item := range call.Items {
		arguments[i] = e.evaluate(item)
	}
	if !operandsSuit(call.Text, arguments) {
		return e.refuseOperands(call, arguments)
	}
	v := e.resultOf(call, arguments)
	if v.Kind == Unknown && v.Yields == Null && v.Input == "" && e.strict() {
		return awaitedResult(call, arguments)
	}
	if v.Kind == Null {
		return &Value{Range: call.Range, Input: v.Input, special: nilType}
	}
	return v
}

func (e *Evaluator) resultOf(call *Value, arguments []*Value) *Value {
	switch call.Text {
	case "value":
		return e.inside(call, cmp.Or(e.checked, unknown(call.Range)), e.checkedAs, arguments)
	case mapCall:
		return e.computedMap(call, arguments)
	case "concat":
		return e.concat(call, arguments)
	case "join":
		return e.join(call, arguments)
	case "token":
		return e.token(call, arguments)
	case "length":
		return e.lengthOf(call, arguments[0])
	case "union", "intersection":
		return e.setOf(call, arguments)
	case "sum", "difference", "product", "quotient", "remainder", "round", "floor", "ceil":
		return e.calculateStandard(call, arguments)
	}
	switch {
	case call.Yields == Boolean && call.Text != customCall:
		return e.predicate(call, arguments)
	case e.graph == nil:
		return unknown(call.Range)
	}
	return e.lookUp(call, arguments)
}

// lookUp is a function that needs the graph.
func (e *Evaluator) lookUp(call *Value, arguments []*Value) *Value {
	if call.Text == customCall {
		name, hint := clip(arguments[0].Text), e.blueprint.standard.customHints[arguments[0].Text]
		if arguments[0].Secret {
			name = shown(arguments[0])
		}
		e.cannot(call.Range, e.say("standard.undeployable.function", "name", name), hint)
		return unknown(call.Range)
	}
	names := arguments
	if call.Text == "get_input" {
		names = arguments[:1]
	}
	if slices.ContainsFunc(names, (*Value).HoldsSecret) {
		return e.reject(call, e.say("standard.function.secret_name"), noHint)
	}
	switch call.Text {
	case "get_input":
		if !arguments[0].IsScalar() {
			return e.scalarAs(e.knownEarly(arguments[0]), StringType)
		}
		v, s := e.inputValue(call, arguments[0])
		return e.inside(call, v, s, arguments[1:])
	case "get_nodes_of_type":
		names := &Value{Kind: List}
		e.charge(call.Range, len(e.graph.all)/8, 0)
		for _, i := range e.graph.all {
			if !i.node.Policy && i.of.isA(call.special) && e.charge(call.Range, 1, len(i.node.Name)) {
				names.Items = append(names.Items, Text(i.node.Name))
			}
		}
		return derive(call, names, nil)
	case "node_index", "relationship_index":
		return e.indexOf(call)
	}
	return e.query(call, arguments)
}

func (e *Evaluator) knownEarly(v *Value) *Value {
	if v.IsDeferred() {
		return e.reject(v, e.say("tosca.deferred.shape"), problem.Say("tosca.hint.known_early"))
	}
	return v
}

func (e *Evaluator) indexOf(call *Value) *Value {
	switch self := e.self; {
	case self == nil || call.Text == "relationship_index" && self.kind != relationshipKind:
		return e.reject(call, e.say("standard.function.context", "name", "$"+call.Text), noHint)
	case self.owner == nil || call.Text == "node_index" && self.owner.guessed:
		return unknown(call.Range)
	case call.Text == "node_index":
		return derive(call, Int(self.owner.index), nil)
	default:
		return derive(call, Int(self.relationship.Index), nil)
	}
}

// pending is postpone under the name that the compiler knows the function by.
func pending(name string, call *Value, yields Kind, arguments ...*Value) *Value {
	return postpone(&Value{Text: name, Range: call.Range}, yields, arguments)
}

// unavailable is pending for a function that the engine has no way to work out.
func (e *Evaluator) unavailable(call *Value, arguments []*Value) *Value {
	v := postpone(call, Null, arguments)
	if v.IsDeferred() {
		e.cannot(call.Range, e.say("standard.function.deferred", "name", call.Text), problem.Say("tosca.hint.known_early"))
		return unknown(call.Range)
	}
	return v
}

func (e *Evaluator) computedMap(call *Value, parts []*Value) *Value {
	made := mapBuilder{Value: &Value{Kind: Map, Range: call.Range}}
	for i := 0; i < len(parts); i += 2 {
		key := e.scalarAs(e.knownEarly(parts[i]), StringType)
		if key.Secret {
			key = e.reject(key, e.say("standard.function.secret_key"), noHint)
		}
		if key.Kind == Unknown {
			return unknown(call.Range)
		}
		if first, repeated := made.find(key.Text); repeated {
			return e.reject(key, repeat{first: made.Entries[first], last: Entry{Key: key.Text}}.say("tosca.repeated_key"), problem.Say("tosca.hint.keep_one"))
		}
		made.Entries = append(made.Entries, Entry{Key: key.Text, Value: parts[i+1], Range: key.Range})
	}
	return made.Value
}

// textOf reads an argument as a string. In 2.0 one that is written out must be one.
func (e *Evaluator) textOf(v, written *Value) *Value {
	if e.strict() && written != nil && written.Kind < List && written.Kind != String {
		return e.reject(v, e.say("tosca.type.string", "value", shown(v)), problem.Say("tosca.hint.quote_value"))
	}
	if v.Kind == Null {
		return v.With(String, "")
	}
	return e.scalarAs(v, StringType)
}

func isList(v *Value) bool { return v.Kind == List || v.Kind > Map && v.Yields == List }

func (e *Evaluator) concat(call *Value, arguments []*Value) *Value {
	if e.strict() && isList(arguments[0]) && arguments[0].Origin == nil {
		if v := e.lists("concat_lists", call, arguments); v != nil {
			return v
		}
		all := &Value{Kind: List}
		for _, list := range arguments {
			all.Items = append(all.Items, list.Items...)
		}
		return derive(call, all, nil)
	}
	if slices.ContainsFunc(arguments, func(v *Value) bool { return v.Kind == Unknown }) && slices.ContainsFunc(arguments, isList) {
		return unknown(call.Range)
	}
	for i, argument := range arguments {
		arguments[i] = e.textOf(argument, call.Items[i])
	}
	return e.textFunction(call, arguments)
}

// lists checks that each argument is a list, and returns what the call gives when they are not all known.
func (e *Evaluator) lists(name string, call *Value, arguments []*Value) *Value {
	for i, argument := range arguments {
		arguments[i] = e.listArgument(argument)
	}
	if slices.ContainsFunc(arguments, func(v *Value) bool { return v.Kind != List }) || name != "concat_lists" {
		return pending(name, call, List, arguments...)
	}
	return nil
}

func (e *Evaluator) join(call *Value, arguments []*Value) *Value {
	list, delimiter := e.listArgument(arguments[0]), Text("")
	if len(arguments) > 1 {
		delimiter = e.textOf(arguments[1], call.Items[1])
	}
	if list.Kind != List {
		return pending("join", call, String, list, delimiter)
	}
	parts := []*Value{Text("")}
	for i, item := range list.Items {
		if i > 0 {
			parts = append(parts, delimiter)
		}
		parts = append(parts, e.textOf(item, call.Items[0].Get(Int(i).Text)))
	}
	return e.textFunction(&Value{Text: "concat", Range: call.Range}, parts)
}

func (e *Evaluator) token(call *Value, arguments []*Value) *Value {
	text, separators, index := e.textOf(arguments[0], call.Items[0]), e.knownEarly(arguments[1]), arguments[2]
	if separators.IsScalar() && separators.Kind != String {
		separators = e.wrongType(separators, StringType)
	}
	if separators = e.scalarAs(separators, StringType); separators.IsEmpty() {
		return e.reject(separators, e.say("tosca.function.delimiter"), noHint)
	}
	if n, whole := wholeOf(index); known(index) && (!whole || n < 0) {
		return e.reject(index, e.say("standard.value.count", "value", shown(index)), noHint)
	}
	if !known(text) || !known(index) || !known(separators) {
		return pending("token", call, String, text, separators.With(separators.Kind, "[^"+classEscaper.Replace(separators.Text)+"]+"), index)
	}
	if !e.charge(call.Range, 1, len(text.Text)*(1+len(separators.Text)/64)) {
		return unknown(call.Range)
	}
	tokens := strings.FieldsFunc(text.Text, func(char rune) bool { return strings.ContainsRune(separators.Text, char) })
	if n, _ := wholeOf(index); n < int64(len(tokens)) {
		return derive(call, Text(tokens[n]), arguments)
	}
	message := e.say("tosca.function.index", "index", shown(index), "length", Int(len(tokens)).Text)
	return e.reject(derive(call, index, arguments), message, problem.Say("tosca.hint.zero_based"))
}

var classEscaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`, `[`, `\[`, `^`, `\^`, `-`, `\-`)

func (e *Evaluator) lengthOf(call, v *Value) *Value {
	if v.Kind > Map {
		return pending("get_list_length", call, Integer, v)
	}
	if v.Kind != String && v.IsScalar() {
		return e.wrongType(v, ListType)
	}
	n, _ := length(countable(v))
	return derive(call, Int(int(n)), nil)
}

// countable gives bytes as a text with one character for each.
func countable(v *Value) *Value {
	if v.special == nil || v.special.base != bytesBase {
		return v
	}
	content, _ := bytesOf(v.Text)
	return Text(strings.Repeat(" ", len(content)))
}

func (e *Evaluator) setOf(call *Value, arguments []*Value) *Value {
	if v := e.lists(call.Text, call, arguments); v != nil {
		return v
	}
	identity := func(v *Value) string {
		if v.Kind == Integer || v.Kind == Float {
			return v.Canonical()
		}
		return string(v.appendJSON(nil))
	}
	set, lists := &Value{Kind: List}, map[string]int{}
	for n, list := range arguments {
		for _, item := range list.Items {
			key := identity(item)
			if call.Text == "union" && lists[key] == 0 {
				lists[key], set.Items = 1, append(set.Items, item)
			} else if call.Text != "union" && lists[key] == n {
				if lists[key]++; n == len(arguments)-1 {
					set.Items = append(set.Items, item)
				}
			}
		}
	}
	return derive(call, set, arguments)
}
