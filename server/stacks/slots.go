package stacks

import (
	"context"
	"errors"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// offerSlots tells the other processes how many deployments this one takes.
func (s *Service) offerSlots(ctx context.Context) error {
	if !s.db.Shared() || s.workers == 0 {
		return nil
	}
	return s.db.ListWorker(ctx, s.id, s.workers, max(s.leaseLifetime, 2*s.tick))
}

func (s *Service) withdrawSlots(ctx context.Context) {
	if s.db.Shared() {
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = s.db.UnlistWorker(brief, s.id) // or else the offer expires
	}
}

// slots is how many deployments the whole installation runs at once.
func (s *Service) slots(ctx context.Context, db *store.Store) (int, error) {
	if !db.Shared() {
		return s.workers, nil
	}
	return db.WorkerSlots(ctx)
}

// waitingFor names what keeps a queued run from starting.
func (s *Service) waitingFor(ctx context.Context, db *store.Store, actor model.Actor, run *store.Run) (problem.Message, error) {
	if run.Status != runQueued {
		return problem.Message{}, nil
	}
	busy, busyErr := db.StacksBeingChanged(ctx)
	slots, slotsErr := s.slots(ctx, db)
	if err := errors.Join(busyErr, slotsErr); err != nil || len(busy) < slots {
		return problem.Message{}, err
	}
	if slots == 0 {
		return problem.Say("stacks.no_worker"), nil
	}
	if names := auth.VisibleNames(actor, busy); len(names) > 0 {
		return problem.Say("stacks.waiting_for_worker", "names", listed(names)), nil
	}
	return problem.Say("stacks.waiting_for_others"), nil
}

// planWaitingFor tells only of a lack of workers, as plans are soon made.
func (s *Service) planWaitingFor(ctx context.Context, db *store.Store, plan model.Plan) (problem.Message, error) {
	if plan.Status != model.PlanCreating {
		return problem.Message{}, nil
	}
	if slots, err := s.slots(ctx, db); err != nil || slots > 0 {
		return problem.Message{}, err
	}
	return problem.Say("stacks.no_worker"), nil
}
