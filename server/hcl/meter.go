package hcl

import (
	"reflect"
	"regexp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/limits"
)

// A few lines of HCL can describe a value of any size, and we evaluate them in the server. So every operand is
// charged to a budget, and once that is spent values are unknown, which leaves them to the engine.
const (
	baseBudget    = 16 << 20
	budgetPerByte = 16
	// valueCost is what any value costs, besides the bytes of its text.
	valueCost = 16
	// maxExponent bounds a number's binary exponent, as printing it takes time in proportion.
	maxExponent = 4096
	// budgetName is no identifier, so no template can name it.
	budgetName = "(budget)"
)

type budget struct{ left int }

var (
	budgetType = cty.Capsule("budget", reflect.TypeFor[budget]())
	hugeNumber = regexp.MustCompile(`^[-+]?[\d._]+[eEpP][-+]?[\d_]{4,9}$`)
)

func newBudget(sourceBytes int) *budget { return &budget{baseBudget + budgetPerByte*sourceBytes} }

// admit charges for a value, and returns it if it was affordable.
func (b *budget) admit(value cty.Value) cty.Value {
	if !b.charge(value, 0) {
		return cty.DynamicVal
	}
	return value
}

func (b *budget) charge(value cty.Value, depth int) bool {
	b.left -= valueCost
	switch {
	case b.left < 0 || depth > limits.Depth.Value():
		return false
	case !value.IsKnown() || value.IsNull():
	case value.Type() == cty.String:
		b.left -= len(value.AsString())
	case value.Type() == cty.Number:
		number := value.AsBigFloat()
		return !number.IsInf() && max(number.MantExp(nil), -number.MantExp(nil)) <= maxExponent
	case value.CanIterateElements():
		for key, element := range value.Elements() {
			if name, isText := textOf(key); isText {
				b.left -= len(name)
			}
			if !b.charge(element, depth+1) {
				return false
			}
		}
	}
	return b.left >= 0
}

// metered is an expression that pays for its value. The parentheses let a walk of the tree pass through it.
type metered struct {
	*hclsyntax.ParenthesesExpr
	// asNumber says that a string may be read as a number here.
	asNumber bool
}

func (m metered) UnwrapExpression() hcl.Expression { return m.Expression }

func (m metered) Value(context *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	var funds *budget
	for outer := context; outer != nil && funds == nil; outer = outer.Parent() {
		if held, found := outer.Variables[budgetName]; found {
			funds = held.EncapsulatedValue().(*budget)
		}
	}
	if funds == nil || funds.left < 0 {
		return cty.DynamicVal, nil
	}
	value, diagnostics := m.Expression.Value(context)
	if written, _ := textOf(value); m.asNumber && hugeNumber.MatchString(written) {
		return cty.DynamicVal, diagnostics
	}
	if diagnostics.HasErrors() {
		funds.left -= 64 * valueCost
		diagnostics = diagnostics[:1]
	}
	return funds.admit(value), diagnostics
}

// meter makes every operand under a node metered. It must be called once, before the tree is shared.
func meter(root hclsyntax.Node) {
	wrap := func(asNumber bool, operands ...*hclsyntax.Expression) {
		for _, operand := range operands {
			if *operand != nil {
				*operand = metered{&hclsyntax.ParenthesesExpr{Expression: *operand, SrcRange: (*operand).Range()}, asNumber}
			}
		}
	}
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.BinaryOpExpr:
			wrap(node.Op != hclsyntax.OpEqual && node.Op != hclsyntax.OpNotEqual, &node.LHS, &node.RHS)
		case *hclsyntax.UnaryOpExpr:
			wrap(true, &node.Val)
		case *hclsyntax.ConditionalExpr:
			wrap(false, &node.TrueResult, &node.FalseResult)
		case *hclsyntax.ForExpr:
			wrap(false, &node.CollExpr, &node.KeyExpr, &node.ValExpr, &node.CondExpr)
		case *hclsyntax.SplatExpr:
			wrap(false, &node.Source)
		case *hclsyntax.IndexExpr:
			wrap(true, &node.Key)
		case *hclsyntax.FunctionCallExpr:
			for i := range node.Args {
				wrap(true, &node.Args[i])
			}
		case *hclsyntax.ObjectConsExpr:
			for i := range node.Items {
				wrap(false, &node.Items[i].KeyExpr)
			}
		case *hclsyntax.TemplateExpr:
			for i := range node.Parts {
				if !node.IsStringLiteral() {
					wrap(false, &node.Parts[i])
				}
			}
		}
		return nil
	})
}

// constant evaluates a metered expression that may name nothing.
func (b *budget) constant(expression hcl.Expression) (cty.Value, hcl.Diagnostics) {
	value, diagnostics := expression.Value(&hcl.EvalContext{Variables: map[string]cty.Value{budgetName: cty.CapsuleVal(budgetType, b)}})
	return b.admit(value), diagnostics
}

// text is the value of an expression that is a constant string, and otherwise empty.
func (b *budget) text(expression hcl.Expression) string {
	if expression == nil {
		return ""
	}
	value, _ := b.constant(expression)
	written, _ := textOf(value)
	return written
}

// flag reads true or false, which JSON templates often write as strings.
func (b *budget) flag(expression hcl.Expression, absent bool) bool {
	if expression == nil {
		return absent
	}
	value, _ := b.constant(expression)
	written, _ := textOf(value)
	return value.RawEquals(cty.True) || written == "true" || written == "1"
}

func textOf(value cty.Value) (string, bool) {
	if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}
