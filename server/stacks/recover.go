package stacks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"stackwright/server/engine"
	"stackwright/server/problem"
	"stackwright/server/recovery"
	"stackwright/store"
)

// recoverAtStart settles the runs that were under way when the last process ended.
// In a shared store they may be other processes', so there it leaves them to the watchdog.
func (s *Service) recoverAtStart(ctx context.Context) error {
	// No stack is freed while an engine may still be working on it.
	if err := s.runner.Reap(); err != nil {
		return err
	}
	if s.db.Shared() {
		return s.runner.Sweep()
	}
	runs, err := s.db.UnfinishedRuns(ctx)
	if err != nil {
		return err
	}
	for i := range runs {
		run := &runs[i]
		if run.Lease == 0 {
			if err := s.requeue(ctx, run); err != nil {
				return err
			}
		} else if err := s.recoverRun(ctx, run); err != nil {
			// One stack's trouble must not keep the console down. Its journal stays, and the watchdog tries again.
			s.log.Error("an interrupted run was not recovered", "run", run.ID, "error", err)
		}
	}
	return s.runner.Sweep()
}

// recoverAbandoned settles runs whose worker has gone silent, or gave up without storing an outcome.
func (s *Service) recoverAbandoned(ctx context.Context, vigil *store.Vigil) {
	var runs []store.Run
	err := vigil.Look(ctx)
	if err == nil {
		runs, err = s.db.UnfinishedRuns(ctx)
	}
	for i := range runs {
		run := &runs[i]
		switch _, ours := s.working.Load(run.ID); {
		case ours:
		case run.Lease == 0:
			err = errors.Join(err, s.requeue(ctx, run))
		case vigil.Lapsed(orZero(run.LeaseRenewedAt).Add(run.LeaseLifetime)):
			s.log.Warn("recovering a run whose lease has lapsed", "run", run.ID, "stack", run.StackID)
			err = errors.Join(err, s.recoverRun(ctx, run), os.RemoveAll(s.runner.Folder(run.ID)))
		}
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("an abandoned run was not recovered", "error", err)
	}
}

// requeue queues a waiting run again, in case its job was handed out and got no further.
// That adds nothing while the job still waits, and a second job is harmless: only one gets the lease.
func (s *Service) requeue(ctx context.Context, run *store.Run) error {
	return s.db.Transaction(ctx, func(tx *store.Store) error { return s.queue.EnsureQueued(ctx, tx, run) })
}

// recoverRun takes the lease first, so that the journal can grow no more while it is read.
func (s *Service) recoverRun(ctx context.Context, run *store.Run) error {
	taken, err := s.take(ctx, s.db, run.ID, run.Lease, nil)
	if err != nil {
		return unlessGone(err)
	}
	result := outcome{status: runInterrupted, why: problem.Say("stacks.interrupted")}
	switch run.Kind {
	case store.PlanRun:
		return taken.failPlan(ctx, result.status, problem.Say("stacks.plan_interrupted"), nil)
	case store.DriftRun:
		return taken.finishDriftCheck(ctx, driftReport{Error: problem.Say("stacks.drift_interrupted")})
	}
	if err := taken.load(ctx); err != nil {
		return err
	}
	result.state = taken.state
	if taken.applying() {
		if err := taken.rebuildState(ctx, &result); err != nil {
			return fmt.Errorf("rebuild the state: %w", err)
		}
	}
	return taken.settle(ctx, result)
}

// rebuildState replays the journal over the prior state, and names the changes that got no answer.
func (j *job) rebuildState(ctx context.Context, result *outcome) error {
	records, err := persisting(ctx, j.tenure, func() ([][]byte, error) { return j.db.Journal(ctx, j.run.ID) })
	if err != nil {
		return err
	}
	reports, err := j.reports(ctx)
	if err != nil {
		return err
	}
	rebuilt, err := recovery.Rebuild(recovery.Input{Prior: j.state, Plan: j.artifact.JSON, Records: records, Reports: reports})
	if err != nil {
		return err
	}
	result.state, result.inFlight, result.asked = rebuilt.State, rebuilt.InFlight, rebuilt.Asked
	for _, change := range rebuilt.Ambiguous {
		result.guessed = append(result.guessed, change.Address)
	}
	return nil
}

// reports gathers what the engine said of each resource: from the stored events, and from the run's folder,
// which after a crash may hold a few more, if it is on this machine.
func (j *job) reports(ctx context.Context) ([]recovery.Report, error) {
	stored, err := persisting(ctx, j.tenure, func() ([]store.Event, error) { return j.db.EventsBefore(ctx, j.run.StackID, j.run.ID, 0, -1) })
	if err != nil {
		return nil, err
	}
	steps := map[string]step{}
	for step, report := range stepReports {
		steps[string(report.status)] = step
	}
	var heard []engine.Event
	for _, event := range slices.Backward(stored) {
		if step, ok := steps[event.Type]; ok {
			heard = append(heard, engine.Event{
				Type:     step.stage,
				Resource: &engine.ResourceEvent{Address: event.Address, Type: event.ResourceType, Action: step.action, ID: event.PhysicalID},
			})
		}
	}
	unstored, err := engine.AppliedEvents(j.runner.Folder(j.run.ID))
	return recovery.Reports(append(heard, unstored...)...), err
}
