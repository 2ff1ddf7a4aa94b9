package hcl

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/engine"
	"stackwright/server/model"
)

// Inspect reads the files of a module that others are to call.
func Inspect(files map[string][]byte, library Modules) model.ModuleInterface {
	r := newReader(files, library)
	r.called = true
	t, problems := r.read()
	described := model.ModuleInterface{Problems: problems}
	if t == nil {
		return described
	}
	for _, v := range t.variables() {
		variable := model.ModuleVariable{
			Name: v.name, Description: v.description, Type: cmp.Or(v.typeText, "any"), Shape: v.kind, Required: v.required, Secret: v.secret,
		}
		if v.kind == cty.DynamicPseudoType && v.shape().IsPrimitiveType() {
			variable.Shape = v.shape()
		}
		if !v.secret {
			variable.Default, variable.Choices = typed(v.fallback), v.choices
		}
		described.Variables = append(described.Variables, variable)
	}
	for _, output := range t.outputs {
		traced := model.ModuleOutput{Name: output.Name, Description: output.Description, Secret: output.Secret}
		r.trace(t.modules[0].declared["output."+output.Name], &traced)
		described.Outputs = append(described.Outputs, traced)
	}
	for _, provider := range t.Providers() {
		described.Providers = append(described.Providers, engine.CanonicalSource(provider.Source))
	}
	described.Providers = slices.Compact(slices.Sorted(slices.Values(described.Providers)))
	return described
}

// trace follows an output through locals to the variables and the sensitive outputs that it is made of.
// The engine lets a called module's output be sensitive without saying so.
func (r *reader) trace(output *declaration, into *model.ModuleOutput) {
	seen := map[*declaration]bool{}
	for queue := []*declaration{output}; len(queue) > 0 && r.funds.left >= 0; queue = queue[1:] {
		for _, u := range queue[0].uses {
			r.funds.left--
			switch d := u.target; {
			case d.callee != nil:
				if inner := d.callee.declared["output."+u.output]; inner != nil {
					into.Secret = into.Secret || r.funds.flag(argument(inner.body, "sensitive"), false)
				}
			case seen[d]:
			case d.kind == "local":
				queue = append(queue, d)
			case d.kind == "variable":
				into.Variables, into.Secret = append(into.Variables, d.name()), into.Secret || d.variable.secret
			}
			seen[u.target] = true
		}
	}
}
