package tosca

import (
	"encoding/json"
	"maps"
	"slices"
	"unicode/utf8"

	"stackwright/server/problem"
)

// Pseudo holds the pseudo parameters that depend on the stack.
type Pseudo struct {
	Region, ProjectID, DomainID, UserID, StackName string
}

const (
	stackName = "HuaweiCloud.StackName"
	noValue   = "HuaweiCloud.NoValue"
	projectID = "HuaweiCloud.ProjectId"
)

var pseudoParameters = slices.Sorted(maps.Keys(Pseudo{}.values()))

func (p Pseudo) values() map[string]*Value {
	return map[string]*Value{
		"HuaweiCloud.Region":     Text(p.Region),
		projectID:                Text(p.ProjectID),
		"HuaweiCloud.DomainId":   Text(p.DomainID),
		"HuaweiCloud.UserId":     Text(p.UserID),
		stackName:                Text(p.StackName),
		"HuaweiCloud.PeriodType": Text("month"),
		"HuaweiCloud.PeriodNum":  Int(1),
		noValue:                  Text(""),
	}
}

// Evaluate checks the given input values and returns an evaluator for them. The blueprint must be free of errors.
// A value is text as it was typed, a *Value, or anything that JSON can hold.
func (b *Blueprint) Evaluate(given map[string]any, pseudo Pseudo, attribute Attributes) *Evaluator {
	e := newEvaluator(b, newReporter(b.File), attribute)
	e.given, e.pseudo, e.root.inputs = true, pseudo.values(), pseudo.values()
	if b.standard != nil {
		e.main = b.standard.main
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if b.inputs[name] == nil {
			hint := e.suggest(name, b.inputNames, problem.Say("tosca.hint.declare", "section", "inputs"))
			e.reject(&Value{Input: name}, problem.Say("tosca.input.undeclared", "name", clip(name)), hint)
		}
	}
	for _, input := range b.Inputs {
		e.root.inputs[input.Name] = e.bind(input, given[input.Name])
	}
	if b.standard != nil {
		e.instantiate()
	} else {
		e.unfold()
	}
	return e
}

// Input returns an input's effective value.
func (e *Evaluator) Input(name string) *Value { return e.root.inputs[name] }

func (e *Evaluator) bind(input *Input, given any) *Value {
	e.inSection("inputs", input.Name)
	place := &Value{Range: input.Range, Input: input.Name}
	value := e.decode(input, given, place)
	// A form sends "" for a field that was left alone. Only for an ordinary string is that also a value.
	if value.Is(Null) || value.IsEmpty() && (input.Type != StringType || input.Secret) {
		if value = input.Default; value == nil {
			return e.reject(place, problem.Say("tosca.input.missing", "name", clip(input.Name)), problem.Say("tosca.hint.give_value"))
		}
	}
	return e.checkInput(input, value.rewrite(func(part *Value) {
		part.Range, part.Input = input.Range, input.Name
		for i := range part.Entries {
			part.Entries[i].Range = input.Range
		}
	}))
}

func (e *Evaluator) decode(input *Input, given any, place *Value) *Value {
	var text string
	switch given := given.(type) {
	case nil:
		return nil
	case *Value:
		return given
	case string:
		if !utf8.ValidString(given) {
			return e.reject(place, e.say("tosca.input.unreadable"), noHint)
		}
		if input.Type.scalar() {
			return Text(given)
		}
		text = given
	default:
		encoded, err := json.Marshal(given)
		if err != nil {
			return e.reject(place, e.say("tosca.input.unreadable"), noHint)
		}
		text = string(encoded)
	}
	// The loader's own messages are dropped: they have no place in the blueprint, and might quote a secret.
	l := &loader{reporter: newReporter(""), limits: e.blueprint.Limits}
	if len(text) <= l.limits.Bytes {
		if value, err := l.loadJSON(text); err == nil && len(l.repeats) == 0 {
			return value
		}
		if value := l.loadYAML(text); value != nil && len(l.repeats) == 0 {
			return value
		}
	}
	return e.reject(place, e.say("tosca.input.unreadable"), problem.Say("tosca.hint.json_or_yaml"))
}

// checkDefault returns what an input is taken to be when no values are given.
func (e *Evaluator) checkDefault(input *Input) *Value {
	if input.Default.IsEmpty() {
		return unknown(input.Range)
	}
	e.inSection("inputs", input.Name)
	return e.checkInput(input, input.Default)
}

func (e *Evaluator) checkInput(input *Input, v *Value) *Value {
	if input.field != nil {
		return e.checkStandardInput(input, v)
	}
	if v.IsEmpty() && input.Default != nil && input.Default.IsEmpty() {
		return v
	}
	return e.conform(v, &Property{Type: input.Type, Format: input.Format, Constraints: input.Constraints, Secret: input.Secret})
}

// impliedType is the type of an untyped input: that of its uses when they agree, else that of its default.
func (input *Input) impliedType() Type {
	typed := slices.DeleteFunc(slices.Clone(input.uses), func(use Type) bool { return use == AnyType })
	byDefault := StringType
	if !input.Default.IsEmpty() {
		byDefault = [...]Type{
			String: StringType, Integer: IntegerType, Float: FloatType, Boolean: BooleanType, List: ListType, Map: MapType,
		}[input.Default.Kind]
	}
	// A default that does not fit its use is a fault of that use, which is where it is best reported.
	fits := len(typed) == 1 && (input.Default.IsEmpty() || len(input.uses) == 1 && input.Default.convert(typed[0]) != nil)
	switch {
	case !fits:
		return byDefault
	case typed[0] == ObjectType:
		return MapType
	}
	return typed[0]
}

// Typed spells a value as it would be typed into the input's field, such that typing it gives the same value.
func (input *Input) Typed(v *Value) string {
	if converted := v.convert(input.Type); converted != nil && converted.Kind != Float {
		return converted.Canonical()
	}
	return v.Display()
}

// ConvertedDefault is the default as a value of the input's type, or as it is written when it has no such form.
func (input *Input) ConvertedDefault() *Value {
	if converted := input.Default.convert(input.Type); converted != nil {
		return converted
	}
	return input.Default
}
