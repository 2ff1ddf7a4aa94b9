package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// triedPlans is how many plans a policy is tried on.
const triedPlans = 10

// TryHook says what a policy would make of the newest plans that the actor may view, and stores nothing.
// It stops at the first evaluation that runs out of time or memory.
func (s *Service) TryHook(ctx context.Context, actor model.Actor, policy model.HookPolicy) ([]model.HookTrial, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	plans, err := s.db.RecentPlans(ctx, environmentsWhere(actor, actor.Views), triedPlans)
	if err != nil {
		return nil, err
	}
	trials := []model.HookTrial{}
	for i := range plans {
		stack, err := stackFor(ctx, s.db, actor, plans[i].StackID, auth.MayView)
		var tried subject
		if err == nil {
			tried, err = s.storedSubject(ctx, stack, &plans[i])
		}
		if problem.Is(err, problem.NotFound) || errors.Is(err, store.ErrNotFound) {
			continue // it was discarded while the plans before it were tried
		} else if err != nil {
			return nil, err
		}
		verdict, err := s.hooks.Try(ctx, policy, tried.input)
		if err != nil {
			return nil, err
		}
		tried.place(verdict.Findings)
		trials = append(trials, model.HookTrial{Plan: planOf(&plans[i]), Stack: stackOf(stack), Verdict: verdict})
		if hooks.HitLimit(verdict) {
			break
		}
	}
	return trials, nil
}
