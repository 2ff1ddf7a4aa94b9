package hcl

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/model"
)

// Variables lists the root's variables as they are declared, in file order.
func (t *Template) Variables() []model.Variable {
	var declared []model.Variable
	funds := newBudget(t.size)
	for _, v := range t.variables() {
		variable := model.Variable{Name: v.name, Type: cmp.Or(v.typeText, "any"), Description: v.description, Secret: v.secret, Nullable: v.nullable}
		if !v.secret && v.fallback.IsWhollyKnown() {
			variable.Default = encode(v.fallback)
		}
		for _, rule := range v.validations {
			said := cmp.Or(funds.text(rule.message), t.asTemplate(rule.written["error_message"]))
			variable.Validations = append(variable.Validations, model.Validation{Condition: t.asTemplate(rule.written["condition"]), Message: sayProse(said)})
		}
		declared = append(declared, variable)
	}
	return declared
}

// asTemplate gives an argument's source as the JSON syntax has it: text, with expressions in ${}.
func (t *Template) asTemplate(argument *hclsyntax.Attribute) string {
	whole := string(argument.SrcRange.SliceBytes(t.texts[argument.SrcRange.Filename].content))
	var pair map[string]any
	if json.Unmarshal([]byte("{"+whole+"}"), &pair) == nil {
		if text, isText := pair[argument.Name].(string); isText {
			return text
		}
		written, _ := json.Marshal(pair[argument.Name]) // it has just been decoded
		return "${" + string(written) + "}"
	}
	_, written, _ := strings.Cut(whole, "=")
	written = strings.TrimSpace(strings.ReplaceAll(written, "\r\n", "\n"))
	switch argument.Expr.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		if inner, isQuoted := strings.CutPrefix(written, `"`); isQuoted {
			return strings.TrimSuffix(inner, `"`)
		}
	}
	return "${" + written + "}"
}
