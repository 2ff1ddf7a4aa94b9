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

// PlanNamed finds one of a stack's plans by its name.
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
