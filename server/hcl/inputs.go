package hcl

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Bound is a template's variables with their values.
type Bound struct {
	// Variables has those that were given, for the engine.
	Variables map[string]json.RawMessage
	// Inputs are the effective values in file order, without the text of secrets.
	Inputs []model.Value
	// Secrets are the texts in sensitive variables, longest first.
	Secrets []string
	// Diagram has details that come from these values.
	Diagram diagram.Diagram
}

// Bind checks inputs, which are text as it was typed or values decoded from JSON, and then the template against
// a policy and the limits. It is for a template that was read without errors, and returns nil when it finds any.
func (t *Template) Bind(inputs map[string]any, policy Policy) (*Bound, problem.List) {
	r, values := newReporter(t.texts), map[string]cty.Value{}
	r.private = t.private
	for _, v := range t.variables() {
		value, fault := v.read(inputs[v.name])
		if !fault.Message.IsZero() {
			value, fault.Severity, fault.Input = cty.DynamicVal, problem.Error, v.name
			r.add(v.at, fault)
		}
		if value != cty.NilVal {
			values[v.name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if root := t.modules[0]; root.declared["var."+name] == nil {
			r.warn(hcl.Range{}, problem.Say("hcl.input.undeclared", "name", name), r.suggest(name, root.names("variable")))
		}
	}
	frank, discreet := t.scopes(values, false), t.scopes(values, true)
	t.validate(frank[0], discreet[0], r)
	t.enforce(policy, frank, r)
	t.checkSize(frank, r)
	if r.failures > 0 {
		return nil, r.sorted()
	}
	bound, secrets := &Bound{Variables: map[string]json.RawMessage{}, Diagram: t.draw(discreet)}, map[string]bool{}
	for _, v := range t.variables() {
		value, given := values[v.name]
		if given {
			bound.Variables[v.name] = encode(value)
		} else {
			value = v.fallback
		}
		shown := model.Value{Name: v.name, Secret: v.secret, Description: v.description}
		if v.secret {
			gatherSecrets(value, secrets)
		} else {
			shown.Text = typed(value)
		}
		bound.Inputs = append(bound.Inputs, shown)
	}
	bound.Secrets = slices.SortedFunc(maps.Keys(secrets), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return bound, r.sorted()
}

// read returns NilVal when the default applies.
func (v *variable) read(given any) (cty.Value, problem.Problem) {
	value, readable := v.decode(given)
	switch {
	case !readable:
		return value, problem.Problem{Message: v.mismatch()}
	case value == cty.NilVal && v.required:
		return value, problem.Problem{Message: problem.Say("hcl.input.required", "name", v.name)}
	case value == cty.NilVal || value.IsNull() && !v.nullable && !v.required:
		return cty.NilVal, problem.Problem{}
	case value.IsNull() && !v.nullable:
		return value, problem.Problem{Message: problem.Say("hcl.not_nullable", "name", v.name)}
	}
	conformed, err := v.conform(value)
	if err != nil || !conformed.IsWhollyKnown() {
		return value, problem.Problem{Message: v.mismatch(), Hint: v.reason(err)}
	}
	return conformed, problem.Problem{}
}

func (v *variable) decode(given any) (cty.Value, bool) {
	written, isText := given.(string)
	trimmed, shape, untyped := strings.TrimSpace(written), v.shape(), v.kind == cty.DynamicPseudoType
	switch {
	case given == nil:
		return cty.NilVal, true
	case !isText:
		encoded, err := json.Marshal(given)
		value, readable := parseTyped(string(encoded))
		return value, readable && err == nil
	case shape == cty.String || shape == cty.DynamicPseudoType && !strings.HasPrefix(trimmed, "[") && !strings.HasPrefix(trimmed, "{"):
		return cty.StringVal(written), true
	case trimmed == "":
		return cty.NilVal, true
	case shape == cty.Bool:
		trimmed = strings.ToLower(trimmed)
	}
	if shape.IsPrimitiveType() && !untyped && trimmed != "null" {
		return cty.StringVal(trimmed), true // conversion reads it, where HCL would take 1-5 for a sum
	}
	value, readable := parseTyped(trimmed)
	if untyped && (shape.IsPrimitiveType() && !json.Valid([]byte(trimmed)) || shape == cty.DynamicPseudoType && !readable) {
		return cty.StringVal(written), true
	}
	return value, readable
}

func (v *variable) mismatch() problem.Message {
	switch v.kind {
	case cty.Number:
		return problem.Say("hcl.input.number", "name", v.name)
	case cty.Bool:
		return problem.Say("hcl.input.bool", "name", v.name)
	case cty.String:
		return problem.Say("hcl.input.string", "name", v.name)
	}
	return problem.Say("hcl.input.type", "name", v.name, "type", cmp.Or(v.typeText, "any"))
}

// reason tells which part of a collection has the wrong type. It may name a key, so a secret gets none.
func (v *variable) reason(err error) problem.Message {
	if err == nil || v.secret || v.kind.IsPrimitiveType() {
		return noHint
	}
	part := v.name
	if located, has := errors.AsType[cty.PathError](err); has {
		for _, step := range located.Path {
			switch step := step.(type) {
			case cty.GetAttrStep:
				part += "." + step.Name
			case cty.IndexStep:
				part += "[" + typed(step.Key) + "]"
			}
		}
	}
	return problem.Say("hcl.hint.reason", "part", part, "text", err.Error())
}

// validate reports the rules that are surely broken. The engine checks all of them again.
func (t *Template) validate(frank, discreet *scope, r *reporter) {
	for _, v := range t.variables() {
		for _, rule := range v.validations {
			if frank.text(rule.condition) != "false" {
				continue
			}
			message := problem.Say("hcl.input.invalid", "name", v.name)
			if said := prose(discreet.text(rule.message)); said.En != "" {
				message = problem.Say("hcl.input.refused", "name", v.name, "en", said.En, "zh", said.Zh)
			}
			r.add(rule.condition.Range(), problem.Problem{Severity: problem.Error, Message: message, Input: v.name})
		}
	}
}

// gatherSecrets passes over a collection's numbers and flags: hiding every 1 and true would make a plan unreadable.
func gatherSecrets(secret cty.Value, into map[string]bool) {
	for path, part := range cty.DeepValues(secret) {
		if written := part.Type(); written == cty.String || written == cty.Number && len(path) == 0 {
			into[typed(part)] = true
		}
	}
	delete(into, "")
}
