package stacks

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	// DefaultTimeLimit is how long a deployment may run, unless its stack says otherwise.
	DefaultTimeLimit = 6 * time.Hour
	planTimeLimit    = time.Hour
	// patience is how long an interrupted engine is waited for when no person is there to decide.
	patience = 5 * time.Minute
)

// Cancel interrupts a stack's running deployment, which lets the resources in hand finish and saves the state.
// Asking again does nothing: a second interrupt would make the engine give up.
func (s *Service) Cancel(ctx context.Context, actor model.Actor, stackID string) (err error) {
	defer s.traceStack(ctx, actor, "cancelDeployment", stackID).End(&err)
	return s.cancel(ctx, actor, stackID, store.CancelPolitely, "stacks.event.cancel_asked")
}

// ForceCancel kills the engine of a deployment that has been cancelled. Changes in hand are left in flight.
func (s *Service) ForceCancel(ctx context.Context, actor model.Actor, stackID string) (err error) {
	defer s.traceStack(ctx, actor, "forceCancelDeployment", stackID).End(&err)
	return s.cancel(ctx, actor, stackID, store.CancelByForce, "stacks.event.force_asked")
}

func (s *Service) cancel(ctx context.Context, actor model.Actor, stackID string, level int, news string) error {
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := stackFor(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if stack.ActiveRunID == "" {
			return problem.Refuse(problem.WrongState, "stacks.nothing_running", "name", stack.Name)
		}
		run, err := tx.Run(ctx, stack.ActiveRunID)
		if err != nil || run.Cancel >= level {
			return err
		}
		if run.Cancel < level-1 {
			return problem.Refuse(problem.WrongState, "stacks.cancel_first")
		}
		run.Cancel = level
		if err := errors.Join(tx.SaveRun(ctx, run), tell(ctx, tx, stack, problem.Say(news, "user", actor.Name))); err != nil || run.Lease > 0 {
			return err
		}
		return s.settleAtOnce(ctx, tx, run, func(j *job) (outcome, error) {
			return outcome{status: cancelled.status, why: cancelled.why, state: j.state}, nil
		})
	})
}

// stoppage is why a run's context ended.
type stoppage struct {
	status string
	why    problem.Message
}

func (s *stoppage) Error() string { return s.status }

var (
	cancelled    = &stoppage{runCancelled, problem.Say("stacks.cancelled")}
	shuttingDown = &stoppage{runInterrupted, problem.Say("stacks.stopped")}
	cutOff       = &stoppage{runInterrupted, problem.Say("stacks.cut_off")}
)

func whyStopped(ctx context.Context) *stoppage {
	stopped, _ := errors.AsType[*stoppage](context.Cause(ctx))
	return cmp.Or(stopped, shuttingDown)
}

// supervise keeps the job's lease, and returns a context that ends when the engine is to be interrupted:
// on a cancel, at the time limit, when the tenure ends, or with the server's own context.
func (j *job) supervise(server context.Context) (context.Context, func()) {
	watching, stopWatching := context.WithCancel(context.WithoutCancel(server))
	ctx, interrupt := context.WithCancelCause(watching)
	var kill context.CancelFunc
	j.killed, kill = context.WithCancel(watching)
	limit := planTimeLimit
	if j.run.Changes() {
		limit = cmp.Or(j.stack.TimeLimit, DefaultTimeLimit)
	}
	runID := j.run.ID
	saved, unsubscribe := j.db.SubscribeRun(runID)
	obey := func() {
		if run, err := j.db.Run(watching, runID); err == nil && run.Cancel > 0 {
			interrupt(cancelled)
			if run.Cancel == store.CancelByForce {
				kill()
			}
		}
	}
	obey()
	// Whatever waits for the database has a goroutine of its own, so that the engine is stopped on time.
	var watcher sync.WaitGroup
	renewed, lost := make(chan struct{}, 1), make(chan struct{})
	watcher.Go(func() {
		defer close(lost)
		j.tenure.keep(watching, func() {
			select {
			case renewed <- struct{}{}:
			default:
			}
		})
	})
	watcher.Go(func() {
		for watching.Err() == nil {
			select {
			case <-saved:
			case <-renewed: // a cancel may have come while the database was out of reach
			case <-watching.Done():
			}
			obey()
		}
	})
	watcher.Go(func() {
		for left := j.tenure.left(); left > 0 && watching.Err() == nil; left = j.tenure.left() {
			select {
			case <-time.After(left):
			case <-lost:
			}
		}
		interrupt(cutOff)
		kill()
	})
	watcher.Go(func() {
		var impatient <-chan time.Time
		overdue, leaving := time.After(limit), server.Done()
		for {
			select {
			case <-overdue:
				interrupt(&stoppage{runCancelled, problem.Say("stacks.time_limit", "limit", limit.String())})
				impatient = time.After(min(patience, limit))
			case <-leaving:
				interrupt(shuttingDown)
				leaving, impatient = nil, time.After(patience)
			case <-impatient:
				kill()
			case <-watching.Done():
				return
			}
		}
	})
	return ctx, func() {
		stopWatching()
		watcher.Wait()
		unsubscribe()
		interrupt(nil)
		kill()
	}
}
