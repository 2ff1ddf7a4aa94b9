package stacks

import (
	"context"
	"errors"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// newRun makes a run on a stack's present configuration. user is empty for one that nobody asked for.
func newRun(user string, stack *store.Stack, kind string) *store.Run {
	return &store.Run{
		ID:              uuid.NewString(),
		StackID:         stack.ID,
		Kind:            kind,
		Status:          runQueued,
		ConfigurationID: stack.ConfigurationID,
		TemplateName:    stack.TemplateName,
		TemplateVersion: stack.TemplateVersion,
		StartedBy:       user,
	}
}

// newRunOf makes a run that makes or applies a plan.
func newRunOf(user string, stack *store.Stack, kind string, plan *store.Plan) *store.Run {
	run := newRun(user, stack, kind)
	run.PlanID, run.ConfigurationID, run.CauseID = plan.ID, plan.ConfigurationID, plan.CauseID
	run.TemplateName, run.TemplateVersion = plan.TemplateName, plan.TemplateVersion
	if plan.ApprovedAt != nil {
		run.PlannedBy, run.ApprovedBy = plan.CreatedBy, plan.ApprovedBy
	}
	return run
}

func (s *Service) enqueue(ctx context.Context, tx *store.Store, run *store.Run) error {
	if err := tx.CreateRun(ctx, run); err != nil {
		return err
	}
	return s.handOver(ctx, tx, run)
}

// handOver gives a stored run to the workers.
func (s *Service) handOver(ctx context.Context, tx *store.Store, run *store.Run) error {
	return errors.Join(traceAgencies(ctx, tx, run), s.queue.Enqueue(ctx, tx, run))
}

// occupy gives an idle stack to a run that changes it.
func occupy(ctx context.Context, tx *store.Store, stack *store.Stack, run *store.Run) (err error) {
	if run.PriorState, err = tx.CurrentStateNumber(ctx, stack.ID); err != nil {
		return err
	}
	run.PriorStatus, run.PriorMessage = stack.Status, stack.StatusMessage
	phase := phases[run.Kind]
	outdatePlans(stack, phase.stale)
	stack.ActiveRunID = run.ID
	started := problem.Say(phase.started, "user", run.StartedBy, "template", run.TemplateName, "version", strconv.Itoa(run.TemplateVersion))
	if run.Kind == deployRun && run.TemplateVersion == 0 {
		started = problem.Say("stacks.event.deploy_started_inline", "user", run.StartedBy, "template", run.TemplateName)
	}
	return errors.Join(tx.CreateRun(ctx, run), setStatus(ctx, tx, stack, run.ID, phase.working, started))
}

// startUnreviewed queues a run that makes its plan and then applies it, unless its guard stops it.
func (s *Service) startUnreviewed(ctx context.Context, tx *store.Store, stack *store.Stack, wanted draft) (*store.Run, error) {
	run := newRunOf(wanted.plan.CreatedBy, stack, wanted.plan.Purpose, wanted.plan)
	if err := occupy(ctx, tx, stack, run); err != nil {
		return nil, err
	}
	wanted.plan.StackRevision, wanted.plan.Unlisted = stack.Revision, true
	if err := wanted.store(ctx, tx); err != nil {
		return nil, err
	}
	return run, s.handOver(ctx, tx, run)
}

// deployUnreviewed is startUnreviewed in a transaction of its own, which begins with first if that is set.
func (s *Service) deployUnreviewed(ctx context.Context, seen *store.Stack, wanted draft, first func(tx *store.Store) error) (deployment model.Deployment, err error) {
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		stack, err := reread(ctx, tx, seen)
		if err != nil {
			return err
		}
		if wanted.plan.Purpose != refreshRun {
			if err := mustBeSettled(ctx, tx, stack, wanted.request.Imports); err != nil {
				return err
			}
		}
		run, err := s.startUnreviewed(ctx, tx, stack, wanted)
		if err == nil {
			deployment = deploymentOf(run)
		}
		return err
	})
	return deployment, err
}

// runAtOnce performs a run that needs no engine, within the caller's transaction.
func (s *Service) runAtOnce(ctx context.Context, tx *store.Store, stack *store.Stack, run *store.Run, perform func(*job) (outcome, error)) error {
	if err := occupy(ctx, tx, stack, run); err != nil {
		return err
	}
	return s.settleAtOnce(ctx, tx, run, perform)
}

// settleAtOnce ends a run that no worker has taken.
func (s *Service) settleAtOnce(ctx context.Context, tx *store.Store, run *store.Run, perform func(*job) (outcome, error)) error {
	taken, err := s.take(ctx, tx, run.ID, 0, nil)
	if err != nil {
		return err
	}
	if err := taken.load(ctx); err != nil {
		return err
	}
	result, err := perform(taken)
	if err != nil {
		return err
	}
	return taken.settle(ctx, result)
}
