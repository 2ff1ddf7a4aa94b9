package language

import (
	"cmp"
	"encoding/json"

	"stackwright/server/model"
	"stackwright/server/tosca"
)

var hclTypes = map[tosca.Type]string{
	tosca.StringType: "string", tosca.IntegerType: "number", tosca.FloatType: "number", tosca.BooleanType: "bool",
	tosca.ListType: "list(any)", tosca.MapType: "map(any)",
}

func (b blueprint) Variables() []model.Variable {
	var declared []model.Variable
	for _, input := range b.parsed.Inputs {
		variable := model.Variable{
			Name: input.Name, Type: cmp.Or(hclTypes[input.Type], "any"), Description: input.Description, Secret: input.Secret, Nullable: true,
		}
		if input.Default != nil && !input.Secret {
			variable.Default, _ = json.Marshal(input.ConvertedDefault()) // a value always encodes
		}
		for _, constraint := range input.Constraints {
			if !input.Secret || !constraint.NamesValues() {
				operands, _ := json.Marshal(constraint.Operands)
				variable.Validations = append(variable.Validations, model.Validation{Condition: constraint.Operator + ": " + string(operands), Message: constraint.Rule()})
			}
		}
		declared = append(declared, variable)
	}
	return declared
}
