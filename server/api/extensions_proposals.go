package api

import (
	"maps"

	"stackwright/server/api/wire"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
)

func proposePlan(c *call, request wire.Proposal) (wire.Plan, error) {
	stack, err := c.stackAt(request.StackRef)
	mayBeNew := c.environment.ID != "" && request.StackID == "" && !request.Destroy
	if err != nil && (!mayBeNew || !problem.Is(err, problem.NotFound)) {
		return wire.Plan{}, err
	}
	plan, err := c.startProposed(stack, request)
	if err == nil {
		stack, err = c.Stacks.Get(c.ctx, c.actor, plan.StackID)
	}
	return c.wirePlan(plan, stack), err
}

// startProposed takes a zero stack for one that is yet to be made.
func (c *call) startProposed(stack model.Stack, request wire.Proposal) (plan model.Plan, err error) {
	fromLibrary, fromFile := request.TemplateName != "", request.File != nil
	switch {
	case request.Destroy && (fromLibrary || fromFile), !request.Destroy && fromLibrary == fromFile:
		return plan, problem.Refuse(problem.Invalid, "api.one_subject")
	case request.TemplateVersion != 0 && !fromLibrary:
		return plan, problem.Refuse(problem.Invalid, "api.missing", "name", "template_name")
	case request.Destroy && (len(request.Inputs) > 0 || request.ValuesFile != nil || request.PlanName != "" || request.PlanDescription != ""):
		return plan, problem.Refuse(problem.Invalid, "api.destroy_alone")
	case request.Destroy:
		return c.Stacks.ProposeDeletion(c.ctx, c.actor, stack.ID)
	}
	proposal := model.Proposal{
		StackID: stack.ID, Name: request.StackName, EnvironmentID: c.environment.ID, TemplateVersion: request.TemplateVersion,
		Description: request.Description, AutoRollback: request.AutoRollback, DeletionProtection: request.DeletionProtection,
		PlanName: request.PlanName, PlanDescription: request.PlanDescription,
	}
	// The empty stack of the caller's own earlier try still counts as new, and so takes the settings.
	givesSettings := request.Description != "" || request.AutoRollback || request.DeletionProtection
	if givesSettings && stack.Status == model.CreationComplete && stack.CreatedBy == c.actor.Name {
		proposal.StackID = ""
	}
	if fromFile {
		proposal.Source = &model.Source{}
		*proposal.Source, err = templates.SourceOf(model.File(*request.File))
	} else {
		var template model.Template
		template, err = c.Templates.OwnOrPublic(c.ctx, c.actor, request.TemplateName)
		proposal.TemplateID = template.ID
	}
	if err == nil {
		proposal.Inputs, err = proposedInputs(request)
	}
	if err == nil && request.KeepInputs && stack.ID != "" {
		proposal.Keep, err = c.inputsLeftOut(stack.ID, proposal.Inputs)
	}
	if err != nil {
		return plan, err
	}
	return c.Stacks.Propose(c.ctx, c.actor, proposal)
}

// proposedInputs lets a single value outrank the file's, as on any command line.
func proposedInputs(request wire.Proposal) (map[string]string, error) {
	inputs := map[string]string{}
	if file := request.ValuesFile; file != nil {
		values, problems := language.ParseValues(file.Name, file.Content)
		if problems.HasErrors() {
			return nil, problem.Refuse(problem.Invalid, "stacks.bad_values").With(problems)
		}
		maps.Copy(inputs, values)
	}
	maps.Copy(inputs, request.Inputs)
	return inputs, nil
}

func (c *call) inputsLeftOut(stackID string, given map[string]string) (names []string, err error) {
	present, err := c.Stacks.Inputs(c.ctx, c.actor, stackID)
	for _, input := range present {
		if _, isGiven := given[input.Name]; !isGiven {
			names = append(names, input.Name)
		}
	}
	return names, err
}
