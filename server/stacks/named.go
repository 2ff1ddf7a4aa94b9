package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Named finds a live stack by its name.
func (s *Service) Named(ctx context.Context, actor model.Actor, environmentID, name string) (model.Stack, error) {
	if err := auth.MayView(actor, environmentID); err != nil {
		return model.Stack{}, err
	}
	stack, err := s.db.StackNamed(ctx, environmentID, name)
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Refuse(problem.NotFound, "stacks.not_found")
	}
	if err != nil {
		return model.Stack{}, err
	}
	return stackOf(stack), nil
}

// PlanNamed finds one of a stack's plans by its name. Those that runs made and applied by themselves are left out.
func (s *Service) PlanNamed(ctx context.Context, actor model.Actor, stackID, name string) (model.Plan, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return model.Plan{}, err
	}
	plan, err := s.db.PlanNamed(ctx, stackID, name)
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Refuse(problem.NotFound, "stacks.plan_not_found")
	}
	if err != nil {
		return model.Plan{}, err
	}
	return standingOf(ctx, s.db, plan, stack)
}

// InEnvironment returns all of an environment's live stacks, newest first.
func (s *Service) InEnvironment(ctx context.Context, actor model.Actor, environmentID string) ([]model.Stack, error) {
	if err := auth.MayView(actor, environmentID); err != nil {
		return nil, err
	}
	rows, err := s.db.StacksInEnvironment(ctx, environmentID)
	return convertAll(rows, stackOf), err
}

// ListedPlans returns all the plans that PlanNamed finds, newest first, without what stands in their way.
func (s *Service) ListedPlans(ctx context.Context, actor model.Actor, stackID string) ([]model.Plan, error) {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return nil, err
	}
	rows, err := s.db.ListedPlans(ctx, stackID)
	return convertAll(rows, planOf), err
}

// DeletePlan frees the name of a plan that is not being made or applied, and leaves its stack.
// An applied plan is the record of a deployment, so it stays in the history under another name.
func (s *Service) DeletePlan(ctx context.Context, actor model.Actor, planID string) (err error) {
	defer s.tracePlan(ctx, actor, "deleteExecutionPlan", planID).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		plan, stack, err := planFor(ctx, tx, actor, planID, auth.MayDeploy)
		if err != nil {
			return err
		}
		switch model.PlanStatus(plan.Status) {
		case model.PlanCreating, model.PlanApplying:
			return problem.Refuse(problem.WrongState, "stacks.plan_busy", "name", plan.Name)
		case model.PlanApplied:
			plan.Name, plan.Unlisted = plan.Name+"~"+plan.ID[:8], true
			return tx.SavePlan(ctx, plan)
		}
		return dropPlan(ctx, tx, actor, plan, stack)
	})
}
