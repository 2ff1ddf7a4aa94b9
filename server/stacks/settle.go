package stacks

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/recovery"
	"stackwright/server/webhooks"
	"stackwright/store"
)

// outcome is how a run that changes a stack ended.
type outcome struct {
	status string
	why    problem.Message
	// told says that why is already among the events.
	told bool
	// crashed says that the engine left no state of its own.
	crashed bool
	errors  problem.List
	state   []byte
	// inFlight lists the changes that reached a provider and got no answer.
	inFlight []recovery.Change
	// asked holds their values, by address.
	asked map[string]map[string]any
	// guessed lists the addresses that recovery could not tell apart from others like them.
	guessed []string
	// letGo holds the addresses that leave the state without being deleted.
	letGo map[string]bool
	// held is the plan that a guard objected to.
	held *madePlan
}

// settlement is all that an outcome leaves to be stored.
type settlement struct {
	outcome
	parsed    *engine.State
	resources []store.Resource
	events    []store.Event
	unsettled []store.InFlightChange
	report    failureReport
	// rollback starts in the same transaction, so that a crash cannot fall between a failure and its rollback.
	rollback *draft
}

// settle ends a run in one transaction: the state, the resources, the plan, the run and the stack's status.
func (j *job) settle(ctx context.Context, result outcome) error {
	j.closeKept() // its folder holds secrets
	final, err := persisting(ctx, j.tenure, func() (settlement, error) { return j.conclude(ctx, result) })
	if err != nil {
		return err
	}
	return j.underLease(ctx, func(tx *store.Store) error {
		if err := errors.Join(j.storeChanges(ctx, tx, final), j.settlePlan(ctx, tx, final)); err != nil {
			return err
		}
		if final.status != runSucceeded {
			if err := tx.CreateRunReport(ctx, j.run.ID, encode(final.report)); err != nil {
				return err
			}
		}
		if err := errors.Join(
			tx.AppendEvents(ctx, j.run.StackID, final.events...),
			tx.DropJournal(ctx, j.run.ID),
			j.finishRun(ctx, tx, final.status, final.why),
		); err != nil {
			return err
		}
		return j.release(ctx, tx, final)
	})
}

func (j *job) conclude(ctx context.Context, result outcome) (final settlement, err error) {
	final.outcome = result
	if j.plan != nil && !j.applying() {
		// It got no further than planning, and has changed nothing.
		final.report = failureReport{Errors: errorsOf(result)}
		return final, nil
	}
	if final.letGo == nil {
		final.letGo = map[string]bool{}
	}
	for _, address := range j.artifact.Kept {
		final.letGo[address] = true
	}
	if result.status != runSucceeded && len(j.artifact.Kept) > 0 {
		// They are let go of only with the rest, so that the stack can still be repaired.
		if final.state, err = engine.WithInstances(result.state, j.stored, j.artifact.Kept); err != nil {
			return final, err
		}
	}
	if final.parsed, err = engine.ParseState(final.state); err != nil {
		return final, err
	}
	j.masker.LearnState(final.parsed)
	known, err := j.db.Resources(ctx, j.run.StackID)
	if err != nil {
		return final, err
	}
	final.inFlight = slices.DeleteFunc(slices.Clone(final.inFlight), j.isHarmless)
	final.resources, final.events = j.reconcile(known, final.parsed, final.outcome)
	if final.unsettled, err = j.unsettledAfter(ctx, final); err != nil || result.status == runSucceeded {
		return final, err
	}
	if final.report, err = j.reportFailure(ctx, known, final); err != nil {
		return final, err
	}
	err = j.prepareAutoRollback(ctx, &final)
	return final, err
}

func (j *job) storeChanges(ctx context.Context, tx *store.Store, final settlement) error {
	if final.parsed == nil {
		return nil
	}
	if len(final.state) > 0 && (final.status == runSucceeded || !bytes.Equal(final.state, j.stored)) {
		if err := tx.AppendState(ctx, j.tenure.lease, store.State{
			StackID: j.run.StackID, ConfigurationID: j.run.ConfigurationID, ResourceCount: countInState(final.resources),
			Outputs: encode(j.outputsOf(final.parsed)), Content: final.state,
		}); err != nil {
			return err
		}
	}
	return errors.Join(
		tx.ReplaceResources(ctx, j.run.StackID, final.resources),
		tx.ReplaceInFlightChanges(ctx, j.run.StackID, final.unsettled),
	)
}

func (j *job) settlePlan(ctx context.Context, tx *store.Store, final settlement) error {
	var err error
	switch {
	case final.held != nil:
		err = j.storePlan(ctx, tx, *final.held)
		j.plan.Unlisted = false // it is now for someone to review
		err = errors.Join(err, tx.SavePlan(ctx, j.plan), j.askForApproval(ctx, tx))
	case j.applying():
		j.plan.Status = string(model.PlanApplied)
		err = errors.Join(tx.SavePlan(ctx, j.plan), tx.SetPlanPart(ctx, j.plan.ID, store.PlanArtifact, nil))
	case j.plan != nil:
		err = j.storePlanFailure(ctx, tx, final.why, final.errors)
	}
	return errors.Join(err, tx.DropStaleArtifacts(ctx, j.run.StackID, j.stack.Revision))
}

func countInState(resources []store.Resource) (count int) {
	for _, resource := range resources {
		if resource.InState {
			count++
		}
	}
	return count
}

// release gives the stack its final status, and frees it for the next run.
func (j *job) release(ctx context.Context, tx *store.Store, final settlement) error {
	stack, err := tx.Stack(ctx, j.run.StackID)
	if err != nil {
		return err
	}
	stack.ActiveRunID = ""
	if final.parsed != nil {
		var providers []string
		for _, instance := range final.parsed.Instances {
			providers = append(providers, reachedThrough(instance.Provider, instance.Attributes)...)
		}
		for _, change := range final.unsettled {
			providers = append(providers, change.Provider)
		}
		stack.Place, stack.ResourceCount = narrowed(stack.Place, providers), countInState(final.resources)
		stack.Drifted, stack.DriftCheckedAt = 0, nil
	}
	phase := phases[j.run.Kind]
	status, news := phase.complete, phase.completed
	if final.status != runSucceeded {
		status, news, stack.StatusMessage = phase.failed, phase.gaveUp, store.Message(final.why)
		if !final.told {
			err = tx.AppendEvents(ctx, stack.ID, store.Event{RunID: j.run.ID, Type: string(model.EventError), Message: stack.StatusMessage})
		}
	}
	switch {
	case status == "":
		status, stack.StatusMessage = model.StackStatus(j.run.PriorStatus), j.run.PriorMessage
	case final.held != nil:
		stack.HeldPlanID, news = j.plan.ID, "stacks.event.held"
	case status == model.DeletionComplete:
		err = j.remove(ctx, tx, stack, final)
	case final.status == runSucceeded:
		stack.TookIn, stack.Moved, err = false, nil, recordFeeds(ctx, tx, stack, true)
		if !j.plan.Destroy {
			stack.GoodConfigurationID = j.run.ConfigurationID
		}
	}
	run, runErr := tx.Run(ctx, j.run.ID)
	if err := errors.Join(err, runErr, setStatus(ctx, tx, stack, j.run.ID, status, problem.Say(news)), tellConsumers(ctx, tx, stack)); err != nil {
		return err
	}
	if err := webhooks.Publish(ctx, tx, webhooks.Notice{Kind: webhooks.RunFinished, Stack: stack, Run: run}); err != nil || final.rollback == nil {
		return err
	}
	_, err = j.startUnreviewed(ctx, tx, stack, *final.rollback)
	return err
}
