package stacks

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// planRequest is what a plan asks for beyond its configuration. It holds secrets, and its JSON is a released format.
type planRequest struct {
	// Imports maps addresses to the ids of existing resources.
	Imports map[string]string `json:"imports,omitempty"`
	// Moves maps addresses to those that a rollback gives back to them.
	Moves map[string]string `json:"moves,omitempty"`
	// State is a state file to adopt.
	State []byte `json:"state,omitempty"`
}

// draft is a plan that has passed every check that needs no engine, and is yet to be stored.
type draft struct {
	plan          *store.Plan
	configuration configuration
	request       planRequest
}

// wish says what a draft is to be of.
type wish struct {
	user    model.Actor
	purpose string
	// cause is the failed run that the plan is to continue or roll back.
	cause   string
	destroy bool
	request planRequest
	// configure gives the configuration, once the environment is open.
	configure func(execution.Target) (configuration, error)
}

// draftPlan refuses at once what a run would only find out later.
func (s *Service) draftPlan(ctx context.Context, stack *store.Stack, wanted wish) (draft, error) {
	target, err := s.target(ctx, stack)
	if err != nil {
		return draft{}, err
	}
	chosen, err := wanted.configure(target)
	if err != nil {
		return draft{}, err
	}
	if status := s.runner.EngineStatus(); status.Phase == model.EngineMissing && s.workers > 0 {
		return draft{}, &problem.Refusal{Kind: problem.Unavailable, Message: status.Message}
	}
	if err := s.runner.Check(chosen.bundle, wanted.request.State, target); err != nil {
		return draft{}, err
	}
	id, stem := uuid.NewString(), wanted.purpose
	if stem == deployRun {
		stem = "plan"
	}
	return draft{configuration: chosen, request: wanted.request, plan: &store.Plan{
		ID:                  id,
		StackID:             stack.ID,
		ConfigurationID:     chosen.row.ID,
		Name:                stem + "-" + store.Now().Format("20060102-150405") + "-" + id[:4],
		Purpose:             wanted.purpose,
		Destroy:             wanted.destroy,
		Bound:               len(chosen.summary.Bound) > 0,
		CauseID:             wanted.cause,
		Status:              string(model.PlanCreating),
		TemplateID:          chosen.row.TemplateID,
		TemplateName:        chosen.row.TemplateName,
		TemplateVersion:     chosen.row.TemplateVersion,
		StackRevision:       stack.Revision,
		EnvironmentRevision: target.Environment.Revision,
		CreatedBy:           wanted.user.Name,
		CreatedByID:         wanted.user.ID,
	}}, nil
}

// asDeployed is a wish's configure for the stack's own configuration.
func (s *Service) asDeployed(ctx context.Context, stack *store.Stack) func(execution.Target) (configuration, error) {
	return func(target execution.Target) (configuration, error) { return s.present(ctx, stack, target) }
}

// asBefore is a wish's configure for the template and the inputs of one of the stack's configurations.
func (s *Service) asBefore(ctx context.Context, stack *store.Stack, configurationID string, exactly bool) func(execution.Target) (configuration, error) {
	return func(target execution.Target) (configuration, error) {
		return s.prepareAgain(ctx, stack, target, configurationID, exactly)
	}
}

func (d draft) store(ctx context.Context, tx *store.Store) error {
	if d.configuration.fresh {
		if err := tx.CreateConfiguration(ctx, d.configuration.row); err != nil {
			return err
		}
	}
	if err := tx.CreatePlan(ctx, d.plan); errors.Is(err, store.ErrDuplicate) {
		return problem.Refuse(problem.Conflict, "stacks.plan_name_taken", "name", d.plan.Name).At("plan")
	} else if err != nil {
		return err
	}
	return errors.Join(
		tx.SupersedePlans(ctx, d.plan),
		tx.SetPlanPart(ctx, d.plan.ID, store.PlanRequest, encode(d.request)),
		tx.SetPlanPart(ctx, d.plan.ID, store.PlanReview, encode(planReview{Problems: d.configuration.warnings})),
	)
}

// queuePlan stores a draft, and queues the run that makes it for review.
func (s *Service) queuePlan(ctx context.Context, seen *store.Stack, wanted draft, first func(tx *store.Store) error) (model.Plan, error) {
	err := s.db.Transaction(ctx, func(tx *store.Store) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		stack, err := reread(ctx, tx, seen)
		if err != nil {
			return err
		}
		if err := mayTakeIn(ctx, tx, stack, wanted.configuration.imports, wanted.request); err != nil {
			return err
		}
		if refusal := problem.AsRefusal(mustBeSettled(ctx, tx, stack, wanted.request.Imports)); refusal != nil {
			wanted.configuration.warnings = append(wanted.configuration.warnings, problem.Problem{Severity: problem.Warning, Message: refusal.Message})
		}
		if err := wanted.store(ctx, tx); err != nil {
			return err
		}
		return s.enqueue(ctx, tx, newRunOf(wanted.plan.CreatedBy, stack, store.PlanRun, wanted.plan))
	})
	return planOf(wanted.plan), err
}
