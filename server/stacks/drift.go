package stacks

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/server/webhooks"
	"stackwright/store"
)

// driftReport is the stored, masked outcome of a drift check. Its JSON is a released format.
type driftReport struct {
	Error   problem.Message `json:"error,omitzero"`
	Changes []model.Change  `json:"changes,omitempty"`
}

// CheckDrift queues a comparison of a stack's resources with its state. It changes neither.
func (s *Service) CheckDrift(ctx context.Context, actor model.Actor, stackID string) (err error) {
	defer s.traceStack(ctx, actor, "detectStackDrift", stackID).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := deployedStack(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if err := s.queueDriftCheck(ctx, tx, stack, actor.Name); err != nil {
			return err
		}
		return tell(ctx, tx, stack, problem.Say("stacks.event.drift_asked", "user", actor.Name))
	})
}

// queueDriftCheck joins the check that is under way, if there is one. user is empty for a scheduled check.
func (s *Service) queueDriftCheck(ctx context.Context, tx *store.Store, stack *store.Stack, user string) error {
	latest, err := tx.LatestRun(ctx, stack.ID, store.DriftRun)
	switch {
	case err != nil:
		return err
	case latest == nil || latest.FinishedAt != nil:
		return s.enqueue(ctx, tx, newRun(user, stack, store.DriftRun))
	case user == "":
		return nil
	}
	latest.StartedBy = user
	return tx.SaveRun(ctx, latest)
}

// checkDueDrift queues the scheduled checks. A stack that is busy has its check once it is free.
func (s *Service) checkDueDrift(ctx context.Context) {
	due, err := s.db.StacksDueForDriftCheck(ctx)
	for _, id := range due {
		err = errors.Join(err, s.db.Transaction(ctx, func(tx *store.Store) error {
			stack, err := tx.Stack(ctx, id)
			if err != nil || stack.NextDriftCheck == nil || stack.NextDriftCheck.After(store.Now()) || stack.ActiveRunID != "" {
				return err
			}
			stack.NextDriftCheck = new(store.Now().Add(stack.DriftEvery))
			if stack.ResourceCount > 0 {
				err = s.queueDriftCheck(ctx, tx, stack, "")
			}
			return errors.Join(err, tx.SaveStack(ctx, stack))
		}))
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("a scheduled drift check was not queued", "error", err)
	}
}

// Drift returns the outcome of a stack's last drift check.
func (s *Service) Drift(ctx context.Context, actor model.Actor, stackID string) (model.Drift, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return model.Drift{}, err
	}
	return driftOf(ctx, s.db, stack)
}

func driftOf(ctx context.Context, db *store.Store, stack *store.Stack) (model.Drift, error) {
	if stack.DriftCheckedAt == nil {
		return model.Drift{}, nil
	}
	content, err := db.LatestReport(ctx, stack.ID, store.DriftRun)
	report, decodeErr := decode[driftReport](content)
	return model.Drift{CheckedAt: *stack.DriftCheckedAt, Error: report.Error, Changes: report.Changes}, errors.Join(err, decodeErr)
}

// AcceptDrift writes what is really there into the state. The template stays as it is, so the next deployment
// still undoes whatever contradicts it.
func (s *Service) AcceptDrift(ctx context.Context, actor model.Actor, stackID string) (_ model.Deployment, err error) {
	defer s.traceStack(ctx, actor, "acceptStackDrift", stackID).End(&err)
	stack, err := deployedStack(ctx, s.db, actor, stackID, auth.MayDeploy)
	if err != nil {
		return model.Deployment{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: refreshRun, configure: s.asDeployed(ctx, stack)})
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployUnreviewed(ctx, stack, wanted, nil)
}

func (j *job) checkDrift(ctx context.Context) error {
	changes, err := j.findDrift(ctx)
	report := driftReport{Changes: changes}
	if err != nil {
		report.Error = j.explain(ctx, err)
	}
	return j.finishDriftCheck(context.WithoutCancel(ctx), report)
}

func (j *job) findDrift(ctx context.Context) ([]model.Change, error) {
	// The stack may have been deployed while the check was queued.
	revision := j.stack.Revision
	j.run.ConfigurationID = j.stack.ConfigurationID
	if err := j.load(ctx); err != nil || j.stack.Revision != revision || mustBeIdle(j.stack) != nil {
		j.stack.Revision = -1
		return nil, err
	}
	target, err := j.ownTarget(ctx)
	if err == nil {
		_, err = j.present(ctx, j.stack, target)
	}
	if err != nil {
		return nil, err
	}
	planned, _, err := j.runPlan(ctx, engine.PlanOptions{RefreshOnly: true})
	if err != nil {
		return nil, err
	}
	return j.withNodes(review.OfPlan(planned.Detail, j.masker, j.summary.Map.KnowsSecrets()).Drift), nil
}

// finishDriftCheck drops what a deployment has overtaken. A scheduled check tells only of what is new.
func (j *job) finishDriftCheck(ctx context.Context, report driftReport) error {
	return j.underLease(ctx, func(tx *store.Store) error {
		stack, stackErr := tx.Stack(ctx, j.run.StackID)
		run, runErr := tx.Run(ctx, j.run.ID)
		before, driftErr := driftOf(ctx, tx, stack)
		if err := errors.Join(stackErr, runErr, driftErr, j.finishRun(ctx, tx, runSucceeded, report.Error)); err != nil {
			return err
		}
		if stack.Revision != j.stack.Revision || mustBeIdle(stack) != nil {
			if run.StartedBy == "" {
				return nil
			}
			return tell(ctx, tx, stack, problem.Say("stacks.event.drift_overtaken"))
		}
		stack.Drifted, stack.DriftCheckedAt = len(report.Changes), new(store.Now())
		err := errors.Join(tx.CreateRunReport(ctx, run.ID, encode(report)), tx.DropOtherRuns(ctx, run), tx.SaveStack(ctx, stack))
		if run.StartedBy == "" && bytes.Equal(encode(report), encode(driftReport{before.Error, before.Changes})) {
			return err
		}
		if stack.Drifted > 0 {
			err = errors.Join(err, webhooks.Publish(ctx, tx, webhooks.Notice{Kind: webhooks.DriftFound, Stack: stack}))
		}
		return errors.Join(err, tx.AppendEvents(ctx, stack.ID, driftEvents(report)...))
	})
}

func driftEvents(report driftReport) (events []store.Event) {
	if !report.Error.IsZero() {
		return []store.Event{
			{Type: string(model.EventWarning), Message: store.Message{Code: "stacks.event.drift_failed"}},
			{Type: string(model.EventWarning), Message: store.Message(report.Error)},
		}
	}
	for _, change := range report.Changes {
		code := "stacks.event.drifted"
		if change.Action == diagram.Missing {
			code = "stacks.event.missing"
		}
		events = append(events, store.Event{
			Type: string(model.EventDrift), Message: store.Message{Code: code}, Address: change.Address,
			ResourceType: change.Type, PhysicalID: change.PhysicalID, NodeID: change.NodeID, NodeName: change.NodeName,
		})
	}
	found := problem.Say("stacks.event.drift_checked", "number", strconv.Itoa(len(events)))
	return append(events, store.Event{Type: string(model.EventLog), Message: store.Message(found)})
}
