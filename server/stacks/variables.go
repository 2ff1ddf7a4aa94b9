package stacks

import (
	"context"
	"errors"
	"maps"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/hcl"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
)

// readVariables gathers the values of all three forms. A refusal names the field "vars_structure", "vars_body" or "vars_uri".
func readVariables(written model.WrittenVariables) (map[string]string, error) {
	typed, fields := map[string]string{}, map[string]string{}
	add := func(field, name, value string) error {
		if earlier, repeated := fields[name]; repeated {
			return problem.Refuse(problem.Invalid, "stacks.variable_repeated", "name", name, "first", earlier, "second", field).At(field)
		}
		// Sending back what was read would otherwise make the mask the password.
		if value == model.Withheld {
			return problem.Refuse(problem.Invalid, "stacks.variable_withheld", "name", name).At(field)
		}
		typed[name], fields[name] = value, field
		return nil
	}
	for _, pair := range written.Pairs {
		if err := add("vars_structure", pair.Name, pair.Value); err != nil {
			return nil, err
		}
	}
	for _, form := range []struct{ field, text string }{{"vars_body", written.Body}, {"vars_uri", written.File}} {
		values, problems := hcl.ParseValues(form.field, []byte(form.text))
		if problems.HasErrors() {
			return nil, problem.Refuse(problem.Invalid, "stacks.bad_values").At(form.field).With(problems)
		}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if err := add(form.field, name, values[name]); err != nil {
				return nil, err
			}
		}
	}
	return typed, nil
}

// withheld masks the values of secret inputs where they stand, and wherever else they were copied to, such as a comment.
func withheld(written *model.WrittenVariables, inputs []model.Value, secrets []string) *model.WrittenVariables {
	if written == nil {
		return nil
	}
	secret, masker := map[string]bool{}, review.NewMasker(secrets...)
	for _, input := range inputs {
		secret[input.Name] = input.Secret
	}
	mask := func(text string) string { return masker.Text(hcl.ReplaceValues(text, secret, model.Withheld)) }
	shown := &model.WrittenVariables{Body: mask(written.Body), File: mask(written.File)}
	for _, pair := range written.Pairs {
		if secret[pair.Name] || masker.Reveals(pair.Value) {
			pair.Value = model.Withheld
		}
		shown.Pairs = append(shown.Pairs, pair)
	}
	return shown
}

// Variables returns those of the template that SettledTemplate returns, as they were written but for secrets.
func (s *Service) Variables(ctx context.Context, actor model.Actor, stackID string) (model.WrittenVariables, error) {
	configurationID, err := s.settledConfiguration(ctx, actor, stackID)
	if err != nil || configurationID == "" {
		return model.WrittenVariables{}, err
	}
	return s.variablesOf(ctx, configurationID)
}

// PlanVariables is Variables for a plan.
func (s *Service) PlanVariables(ctx context.Context, actor model.Actor, planID string) (model.WrittenVariables, error) {
	plan, _, err := planFor(ctx, s.db, actor, planID, auth.MayView)
	if err != nil {
		return model.WrittenVariables{}, err
	}
	return s.variablesOf(ctx, plan.ConfigurationID)
}

// variablesOf gives values that were entered in some other way as pairs.
func (s *Service) variablesOf(ctx context.Context, configurationID string) (model.WrittenVariables, error) {
	stored, err := loadPayload(ctx, s.db, configurationID)
	if stored.Written != nil {
		return *stored.Written, err
	}
	shown, summaryErr := loadSummary(ctx, s.db, configurationID)
	var entered model.WrittenVariables
	for _, input := range shown.Inputs {
		if _, given := stored.Inputs[input.Name]; given {
			entered.Pairs = append(entered.Pairs, model.VariablePair{Name: input.Name, Value: input.Text})
		}
	}
	return *withheld(&entered, shown.Inputs, stored.Secrets), errors.Join(err, summaryErr)
}
