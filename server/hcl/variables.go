package hcl

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
)

type variable struct {
	name        string
	at          hcl.Range
	description problem.Text
	kind        cty.Type
	// typeText is the type as it is written, on one line.
	typeText string
	// optionals are the defaults of an object's optional attributes.
	optionals *typeexpr.Defaults
	// fallback is the default. It is unknown when there is none, or none that is valid.
	fallback                   cty.Value
	required, secret, nullable bool
	validations                []validation
	choices                    []string
}

type validation struct {
	condition, message hclsyntax.Expression
	written            hclsyntax.Attributes
}

var variableArguments = []string{"type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated", "const"}

func (r *reader) readVariable(d *declaration) *variable {
	body := d.body
	v := &variable{
		name: d.name(), at: d.at, description: prose(r.funds.text(argument(body, "description"))),
		kind: cty.DynamicPseudoType, fallback: cty.DynamicVal, required: argument(body, "default") == nil,
		secret:   r.funds.flag(argument(body, "sensitive"), false) || r.funds.flag(argument(body, "ephemeral"), false),
		nullable: r.funds.flag(argument(body, "nullable"), true),
	}
	for _, attribute := range attributesOf(body) {
		if !slices.Contains(variableArguments, attribute.Name) {
			r.fail(attribute.NameRange, problem.Say("hcl.unknown_argument", "name", attribute.Name), r.suggest(attribute.Name, slices.Values(variableArguments)))
		}
	}
	if written := argument(body, "type"); written != nil {
		r.readType(v, written)
	}
	if written := argument(body, "default"); written != nil {
		r.readDefault(v, written)
	}
	for _, block := range body.Blocks {
		rule := validation{argument(block.Body, "condition"), argument(block.Body, "error_message"), block.Body.Attributes}
		switch {
		case block.Type != "validation":
			r.fail(block.TypeRange, problem.Say("hcl.unknown_block", "name", block.Type), r.suggest(block.Type, slices.Values([]string{"validation"})))
		case rule.condition == nil:
			r.fail(block.TypeRange, problem.Say("hcl.missing_argument", "name", "condition", "block", block.Type), noHint)
		case rule.message == nil:
			r.fail(block.TypeRange, problem.Say("hcl.missing_argument", "name", "error_message", "block", block.Type), noHint)
		default:
			v.validations = append(v.validations, rule)
			if v.choices == nil {
				v.choices = r.choices(v, rule.condition)
			}
		}
	}
	return v
}

func (r *reader) readType(v *variable, written hclsyntax.Expression) {
	switch hcl.ExprAsKeyword(written) {
	case "list":
		v.kind = cty.List(cty.DynamicPseudoType)
	case "map":
		v.kind = cty.Map(cty.DynamicPseudoType)
	default:
		kind, optionals, diagnostics := typeexpr.TypeConstraintWithDefaults(fundedType{written, r.funds})
		if r.relay(diagnostics, written.Range()) {
			return
		}
		v.kind, v.optionals = kind, optionals
	}
	v.typeText = typeText(v.kind)
}

// fundedType is a type expression whose defaults are evaluated on a budget: the library gives them no context.
type fundedType struct {
	hcl.Expression
	funds *budget
}

func (f fundedType) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return f.funds.constant(f.Expression)
}

func (f fundedType) UnwrapExpression() hcl.Expression { return f.Expression }

func (f fundedType) ExprCall() *hcl.StaticCall {
	call, _ := hcl.ExprCall(f.Expression)
	for i := 0; call != nil && i < len(call.Arguments); i++ {
		call.Arguments[i] = fundedType{call.Arguments[i], f.funds}
	}
	return call
}

func (f fundedType) ExprList() []hcl.Expression {
	items, _ := hcl.ExprList(f.Expression)
	for i, item := range items {
		items[i] = fundedType{item, f.funds}
	}
	return items
}

func (f fundedType) ExprMap() []hcl.KeyValuePair {
	pairs, _ := hcl.ExprMap(f.Expression)
	for i, pair := range pairs {
		pairs[i].Value = fundedType{pair.Value, f.funds}
	}
	return pairs
}

// typeText is typeexpr.TypeString, but keeps what is optional.
func typeText(kind cty.Type) string {
	switch {
	case kind.IsObjectType():
		var attributes []string
		for name, inner := range kind.AttributeTypes() {
			written := typeText(inner)
			if kind.AttributeOptional(name) {
				written = "optional(" + written + ")"
			}
			attributes = append(attributes, name+" = "+written)
		}
		slices.Sort(attributes)
		return "object({" + strings.Join(attributes, ", ") + "})"
	case kind.IsCollectionType():
		word, _, _ := strings.Cut(kind.FriendlyName(), " ")
		return word + "(" + typeText(kind.ElementType()) + ")"
	}
	return typeexpr.TypeString(kind)
}

func (r *reader) readDefault(v *variable, written hclsyntax.Expression) {
	value, diagnostics := r.funds.constant(written)
	if diagnostics.HasErrors() {
		r.fail(written.Range(), problem.Say("hcl.default_not_constant", "name", v.name), noHint)
		return
	}
	conformed, err := v.conform(value)
	switch {
	case err != nil:
		r.fail(written.Range(), problem.Say("hcl.default_type", "name", v.name, "type", v.typeText), v.reason(err))
	case value.IsNull() && !v.nullable:
		r.fail(written.Range(), problem.Say("hcl.not_nullable", "name", v.name), noHint)
	default:
		v.fallback = conformed
	}
}

func (v *variable) conform(value cty.Value) (cty.Value, error) {
	if v.optionals != nil && !value.IsNull() {
		value = v.optionals.Apply(value)
	}
	conformed, err := convert.Convert(value, v.kind)
	if err != nil {
		return cty.DynamicVal, err
	}
	return (&budget{budgetPerByte * limits.FileBytes.Value()}).admit(conformed), nil
}

// choices recognises the usual way to list a variable's values: contains([...], var.name).
func (r *reader) choices(v *variable, condition hclsyntax.Expression) []string {
	if wrapped, isWrapped := condition.(*hclsyntax.TemplateWrapExpr); isWrapped {
		condition = wrapped.Wrapped
	}
	call, isCall := condition.(*hclsyntax.FunctionCallExpr)
	if !isCall || call.Name != "contains" || len(call.Args) != 2 {
		return nil
	}
	subject, _ := hcl.AbsTraversalForExpr(call.Args[1])
	listed, diagnostics := r.funds.constant(call.Args[0])
	if len(subject) != 2 || !slices.Equal(steps(subject), []string{"var", v.name}) ||
		diagnostics.HasErrors() || !listed.IsWhollyKnown() || listed.IsNull() || !listed.Type().IsTupleType() {
		return nil
	}
	var choices []string
	for _, choice := range listed.Elements() {
		if choice.IsNull() || !choice.Type().IsPrimitiveType() {
			return nil
		}
		choices = append(choices, typed(choice))
	}
	return choices
}

// shape is the type that a form asks for: the declared one, or else that of the default.
func (v *variable) shape() cty.Type {
	if v.kind == cty.DynamicPseudoType {
		return v.fallback.Type()
	}
	return v.kind
}

// Form lists the root's variables as the fields of the deploy form, in file order.
func (t *Template) Form() []model.InputField {
	fields, funds := []model.InputField{}, newBudget(t.size)
	for _, v := range t.variables() {
		field := model.InputField{Name: v.name, Type: "string", Description: v.description, Secret: v.secret, Required: v.required}
		switch shape := v.shape(); {
		case shape == cty.Number:
			field.Type = "float"
		case shape == cty.Bool:
			field.Type = "boolean"
		case shape.IsListType() || shape.IsSetType() || shape.IsTupleType():
			field.Type = "list"
		case shape.IsMapType() || shape.IsObjectType():
			field.Type = "map"
		}
		if !v.kind.IsPrimitiveType() && v.kind != cty.DynamicPseudoType {
			field.Rules = append(field.Rules, problem.Say("hcl.rule.type", "type", v.typeText))
		}
		if !v.secret {
			field.Default, field.Choices = typed(v.fallback), v.choices
		}
		for _, rule := range v.validations {
			// Most messages state the rule. Those that only say "invalid input" would mislead beside a valid value.
			if said := funds.text(rule.message); said != "" && field.Choices == nil && !complaint.MatchString(said) {
				field.Rules = append(field.Rules, sayProse(said))
			}
		}
		fields = append(fields, field)
	}
	return fields
}

var (
	complaint = regexp.MustCompile(`(?i)invalid|re-?enter|无效|重新输入`)
	han       = regexp.MustCompile(`\p{Han}`)
)

// prose reads text that may be bilingual as a blueprint's is, written 中文##English.
func prose(written string) problem.Text {
	if chinese, english, both := strings.Cut(written, "##"); both && han.MatchString(chinese) && !han.MatchString(english) {
		return problem.Text{En: strings.TrimSpace(english), Zh: strings.TrimSpace(chinese)}
	}
	written = strings.TrimSpace(written)
	return problem.Text{En: written, Zh: written}
}

func sayProse(written string) problem.Message {
	both := prose(written)
	return problem.Say("hcl.prose", "en", both.En, "zh", both.Zh)
}

func (t *Template) variables() []*variable {
	var all []*variable
	for _, d := range t.modules[0].declarations {
		if d.kind == "variable" {
			all = append(all, d.variable)
		}
	}
	return all
}
