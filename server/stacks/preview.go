package stacks

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/server/templates"
	"stackwright/store"
)

// previewChoices is how many of a template's stacks, and how many others, are offered for a preview.
const previewChoices = 100

// PreviewTargets lists stacks that the actor may preview against, those of the given template first.
func (s *Service) PreviewTargets(ctx context.Context, actor model.Actor, templateID string) ([]model.Stack, error) {
	paging := model.Paging{Size: previewChoices}
	own, err := s.List(ctx, actor, model.StackQuery{TemplateID: templateID, Paging: paging})
	if err != nil {
		return nil, err
	}
	all, err := s.List(ctx, actor, model.StackQuery{Paging: paging})
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(own.Items, all.Items), func(stack model.Stack) bool {
		repeated := seen[stack.ID]
		seen[stack.ID] = true
		return repeated || auth.MayDeploy(actor, stack.EnvironmentID) != nil
	}), err
}

// Preview plans an unsaved blueprint against a stack, with the stack's present inputs, and waits for the result.
// It stores nothing: there is no plan to apply, and the stack's own plans are as they were. Ending ctx stops the engine.
func (s *Service) Preview(ctx context.Context, actor model.Actor, request model.PreviewRequest) (model.Preview, error) {
	stack, err := idleStack(ctx, s.db, actor, request.StackID, auth.MayDeploy)
	if err != nil {
		return model.Preview{}, err
	}
	if err := s.inRequests.Acquire(ctx, 1); err != nil {
		return model.Preview{}, err
	}
	defer s.inRequests.Release(1)
	var preview model.Preview
	err = s.fillPreview(ctx, actor, stack, request, &preview)
	if refusal := problem.AsRefusal(err); refusal != nil {
		preview.Failure, preview.Problems = refusal.Message, refusal.Problems
		return preview, nil
	}
	return preview, err
}

func (s *Service) fillPreview(ctx context.Context, actor model.Actor, stack *store.Stack, request model.PreviewRequest, preview *model.Preview) error {
	source, err := s.templates.DraftSource(ctx, actor, templates.Draft{Text: request.Text, Package: request.Package, TemplateID: request.TemplateID, BaseVersion: request.BaseVersion})
	if err != nil {
		return err
	}
	template, err := s.read(ctx, store.Configuration{StackID: stack.ID, Format: string(source.Format), FileName: source.FileName, Source: source.Content})
	if refusal := problem.AsRefusal(err); refusal != nil {
		return problem.Refuse(problem.Invalid, "teamwork.preview_has_errors").With(refusal.Problems)
	}
	preview.Fields = template.Form()
	typed, err := s.presentInputs(ctx, stack.ConfigurationID, preview.Fields)
	if err != nil {
		return err
	}
	typed, preview.Missing = previewInputs(preview.Fields, typed, request.Inputs)
	if len(preview.Missing) > 0 {
		return nil
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: deployRun, configure: func(target execution.Target) (configuration, error) {
		return s.prepare(ctx, stack, target, template, given{typed: typed})
	}})
	if err != nil {
		return err
	}
	unstored, err := s.unstoredJob(ctx, stack, wanted)
	if err != nil {
		return err
	}
	made, err := unstored.planAndReview(ctx)
	preview.Problems = slices.Concat(made.Problems, wanted.configuration.warnings)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		preview.Failure = unstored.explain(ctx, err)
	default:
		preview.Summary, preview.Changes, preview.Marks = made.summary, made.Changes, made.Marks
		preview.Leaving = unstored.pictures.onlyLeaving()
	}
	return nil
}

// previewInputs lays the given values over the present ones, and notes in fields which of them have a present one.
func previewInputs(fields []model.InputField, present, entered map[string]string) (typed map[string]string, missing []string) {
	typed = map[string]string{}
	for i := range fields {
		field := &fields[i]
		text, has := present[field.Name]
		if field.HasCurrent = has; !field.Secret {
			field.Current = text
		}
		switch {
		case entered[field.Name] != "":
			typed[field.Name] = entered[field.Name]
		case has:
			typed[field.Name] = text
		case field.Required:
			missing = append(missing, field.Name)
		}
	}
	return typed, missing
}

// unstoredJob is a loaded job for a plan that has no rows. It holds no lease, so it can write nothing.
func (s *Service) unstoredJob(ctx context.Context, stack *store.Stack, wanted draft) (*job, error) {
	j := &job{
		Service: s, db: s.db, masker: review.NewMasker(), killed: ctx, tenure: &tenure{db: s.db},
		run: newRunOf(wanted.plan.CreatedBy, stack, store.PlanRun, wanted.plan), plan: wanted.plan, summary: wanted.configuration.summary,
	}
	err := s.db.Consistently(ctx, func(view *store.Store) error {
		var failures [5]error
		var resources []store.Resource
		j.pictures = new(pictures)
		j.payload, failures[0] = decode[payload](wanted.configuration.row.Payload)
		*j.pictures, failures[1] = decode[pictures](wanted.configuration.row.Diagram)
		j.stack, failures[2] = view.Stack(ctx, stack.ID)
		j.stored, failures[3] = view.CurrentState(ctx, stack.ID)
		resources, failures[4] = view.Resources(ctx, stack.ID)
		j.origins = originsOf(j.summary, resources)
		return errors.Join(failures[:]...)
	})
	if err != nil {
		return nil, err
	}
	return j, j.learnLoaded()
}

func (p pictures) onlyLeaving() (leaving diagram.Diagram) {
	leaves := make(map[string]bool, len(p.Leaving))
	for _, id := range p.Leaving {
		leaves[id] = true
	}
	for _, node := range p.WithLeaving.Nodes {
		if leaves[node.ID] {
			leaving.Nodes = append(leaving.Nodes, node)
		}
	}
	for _, edge := range p.WithLeaving.Edges {
		if leaves[edge.From] || leaves[edge.To] {
			leaving.Edges = append(leaving.Edges, edge)
		}
	}
	return leaving
}
