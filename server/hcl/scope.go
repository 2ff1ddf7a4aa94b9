package hcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"stackwright/server/limits"
)

// scope evaluates what can be known of one call of a module before planning. Anything else is unknown.
type scope struct {
	*instance
	caller *scope
	funds  *budget
	// inputs are the root's variables.
	inputs map[string]cty.Value
	// discreet makes secrets unknown, for values that will be shown.
	discreet bool
	known    map[string]cty.Value
	// depth counts the names being looked up, in all of the template's scopes.
	depth *int
}

// scopes returns a scope for each call of a module, the root's first.
func (t *Template) scopes(inputs map[string]cty.Value, discreet bool) []*scope {
	all, funds, depth := make([]*scope, len(t.instances)), newBudget(t.size), new(int)
	for i, called := range t.instances {
		all[i] = &scope{instance: called, funds: funds, inputs: inputs, discreet: discreet, known: map[string]cty.Value{}, depth: depth}
		if called.parent != nil {
			all[i].caller = all[called.parent.index]
		}
	}
	return all
}

func (s *scope) value(expression hclsyntax.Expression) cty.Value {
	if expression == nil || s.funds.left < 0 || !s.canEvaluate(expression) {
		return cty.DynamicVal
	}
	names := map[string]cty.Value{budgetName: cty.CapsuleVal(budgetType, s.funds)}
	members := map[string]map[string]cty.Value{}
	for _, traversal := range expression.Variables() {
		path := steps(traversal)
		names[path[0]] = cty.DynamicVal
		if len(path) > 1 && (path[0] == "var" || path[0] == "local" || path[0] == "path") {
			if members[path[0]] == nil {
				members[path[0]] = map[string]cty.Value{}
			}
			members[path[0]][path[1]] = s.lookUp(path[0], path[1])
		}
	}
	for name, values := range members {
		names[name] = cty.ObjectVal(values)
	}
	value, diagnostics := expression.Value(&hcl.EvalContext{Variables: names, Functions: functions})
	if diagnostics.HasErrors() {
		return cty.DynamicVal
	}
	return s.funds.admit(value)
}

// canEvaluate is asked first because can() would turn a function that we lack into a plain false.
func (s *scope) canEvaluate(expression hclsyntax.Expression) bool {
	all := true
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		s.funds.left -= valueCost
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
			_, known := functions[call.Name]
			all = all && known
		}
		return nil
	})
	return all
}

func (s *scope) lookUp(kind, name string) cty.Value {
	key := kind + "." + name
	if value, done := s.known[key]; done {
		return value
	}
	if *s.depth > limits.Depth.Value() {
		return cty.DynamicVal
	}
	*s.depth++
	defer func() { *s.depth-- }()
	s.known[key] = cty.DynamicVal // what a cycle sees
	switch declared := s.declared[key]; {
	case key == "path.module":
		s.known[key] = cty.StringVal(s.folder)
	case key == "path.root" || key == "path.cwd":
		s.known[key] = cty.StringVal(".")
	case declared == nil:
	case kind == "local":
		s.known[key] = s.value(argument(declared.body, "value"))
	default:
		s.known[key] = s.variable(declared.variable)
	}
	return s.known[key]
}

func (s *scope) variable(v *variable) cty.Value {
	given, isGiven := s.inputs[v.name]
	if s.caller != nil {
		passed := argument(s.call.body, v.name)
		given, isGiven = s.caller.value(passed), passed != nil
	}
	switch {
	case v.secret && s.discreet:
	case isGiven && (v.nullable || !given.IsNull()):
		if conformed, err := v.conform(given); err == nil {
			return conformed
		}
	case !v.required:
		return v.fallback
	}
	return cty.DynamicVal
}

// text is an expression's value as a string, or empty when that cannot be told.
func (s *scope) text(expression hclsyntax.Expression) string {
	value, err := convert.Convert(s.value(expression), cty.String)
	if err != nil {
		return ""
	}
	written, _ := textOf(value)
	return written
}

// copies is how many instances a block has, if that is known. It is never more than one past the limit.
func (s *scope) copies(d *declaration) (int, bool) {
	if each := argument(d.body, "for_each"); each != nil {
		if over := s.value(each); over.IsKnown() && !over.IsNull() && over.CanIterateElements() {
			return min(over.LengthInt(), limits.Resources.Value()+1), true
		}
		return 1, false
	}
	count, err := convert.Convert(s.value(argument(d.body, "count")), cty.Number)
	if err != nil || !count.IsKnown() || count.IsNull() {
		return 1, false
	}
	return int(max(0, min(integer(count), int64(limits.Resources.Value()+1)))), true
}
