package api

import (
	"encoding/json"

	"stackwright/server/model"
)

type (
	declaredVariables struct {
		Variables []declaredVariable `json:"variables,omitempty"`
	}
	declaredVariable struct {
		Name        string               `json:"name"`
		Type        string               `json:"type" doc:"As HCL writes it, for a blueprint's input too."`
		Description string               `json:"description,omitempty"`
		Default     json.RawMessage      `json:"default,omitempty" doc:"Left out for a sensitive variable."`
		Sensitive   bool                 `json:"sensitive"`
		Nullable    bool                 `json:"nullable"`
		Validations []declaredValidation `json:"validations,omitempty"`
	}
	declaredValidation struct {
		Condition string `json:"condition" doc:"${EXPRESSION} for HCL, and OPERATOR: [OPERANDS] for a blueprint."`
		Message   string `json:"error_message"`
	}
)

func parseTemplateVariables(c *call, request templateFields) (declaredVariables, error) {
	source, err := c.source(request)
	if err != nil {
		return declaredVariables{}, err
	}
	variables, err := c.Templates.ParseVariables(c.ctx, c.actor, source)
	return declaredVariables{each(variables, func(variable model.Variable) declaredVariable {
		return declaredVariable{
			Name: variable.Name, Type: variable.Type, Description: c.lang.Pick(variable.Description),
			Default: variable.Default, Sensitive: variable.Secret, Nullable: variable.Nullable,
			Validations: each(variable.Validations, func(rule model.Validation) declaredValidation {
				return declaredValidation{rule.Condition, c.say(rule.Message)}
			}),
		}
	})}, libraryCodes(request).apply(err)
}
