package stacks

import (
	"context"

	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/store"
)

// Form lists the fields of a deploy form. A template with errors is refused with its problems.
func (s *Service) Form(ctx context.Context, actor model.Actor, request model.FormRequest) ([]model.InputField, error) {
	form, err := s.DeployForm(ctx, actor, request)
	return form.Fields, err
}

// DeployForm is Form, with what the template needs of its environment.
func (s *Service) DeployForm(ctx context.Context, actor model.Actor, request model.FormRequest) (model.DeployForm, error) {
	template, err := s.loadTemplate(ctx, actor, request.StackID, request.TemplateID, request.TemplateVersion)
	if err != nil {
		return model.DeployForm{}, err
	}
	fields, err := s.completeFields(ctx, actor, request, template.Form())
	return model.DeployForm{Fields: fields, RunsScripts: language.RunsScripts(template.Template)}, err
}

func (s *Service) completeFields(ctx context.Context, actor model.Actor, request model.FormRequest, fields []model.InputField) ([]model.InputField, error) {
	for i := range fields {
		if _, known := lookUps[fields[i].Picker]; !known {
			fields[i].Picker = ""
		}
	}
	if request.StackID == "" {
		return fields, nil
	}
	stack, err := stackFor(ctx, s.db, actor, request.StackID, auth.MayDeploy)
	if err != nil {
		return nil, err
	}
	configurationID, err := s.baseConfiguration(ctx, stack, request.BasePlanID)
	if err != nil {
		return nil, err
	}
	_, bound, err := boundInputs(ctx, s.db, configurationID)
	if err != nil {
		return nil, err
	}
	present, err := s.presentInputs(ctx, configurationID, fields)
	for i := range fields {
		field := &fields[i]
		field.Bound = bound[field.Name]
		if field.Current, field.HasCurrent = present[field.Name]; field.Secret {
			field.Current = ""
		}
	}
	return fields, err
}

// presentInputs returns the values typed for a configuration that fields may take over.
// A secret passes only to a field that is secret too: a new version must not be a way to read it.
func (s *Service) presentInputs(ctx context.Context, configurationID string, fields []model.InputField) (map[string]string, error) {
	if configurationID == "" {
		return nil, nil
	}
	stored, err := loadPayload(ctx, s.db, configurationID)
	if err != nil {
		return nil, err
	}
	shown, err := loadSummary(ctx, s.db, configurationID)
	if err != nil {
		return nil, err
	}
	wasSecret := map[string]bool{}
	for _, input := range shown.Inputs {
		wasSecret[input.Name] = input.Secret
	}
	present := map[string]string{}
	for _, field := range fields {
		if text, ok := stored.Inputs[field.Name]; ok && (field.Secret || !wasSecret[field.Name]) {
			present[field.Name] = text
		}
	}
	return present, nil
}

// baseConfiguration is that of one of a stack's plans or, with none, the stack's own.
func (s *Service) baseConfiguration(ctx context.Context, stack *store.Stack, planID string) (string, error) {
	if planID == "" {
		return stack.ConfigurationID, nil
	}
	plan, err := planOfStack(ctx, s.db, stack, planID)
	if err != nil {
		return "", err
	}
	return plan.ConfigurationID, nil
}
