package model

import (
	"encoding/json"

	"stackwright/server/problem"
)

// Variable is an HCL template's variable or a blueprint's input, as it is declared.
type Variable struct {
	Name string
	// Type is written as in HCL, such as list(string).
	Type        string
	Description problem.Text
	// Default is nil when there is none, and for a secret.
	Default          json.RawMessage
	Secret, Nullable bool
	Validations      []Validation
}

// Validation is a rule for a variable's value.
type Validation struct {
	// Condition is ${EXPRESSION} in HCL, and OPERATOR: [OPERANDS] in a blueprint.
	Condition string
	Message   problem.Message
}
