package stacks

import (
	"context"
	"errors"
	"strconv"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// deploy applies the run's plan, making it first if need be, and stores the outcome. If it returns an error instead,
// the run is left unfinished with its journal, and is recovered once its lease has lapsed.
func (j *job) deploy(ctx context.Context) error {
	storing := context.WithoutCancel(ctx)
	if err := j.load(storing); err != nil {
		return err
	}
	if !j.applying() {
		j.keepsSession = true
		defer j.closeKept()
		if err := j.planFirst(ctx); err != nil || !j.applying() {
			return err
		}
	}
	record, err := startRecorder(storing, j)
	if err != nil {
		return err
	}
	session, err := j.open(ctx, execution.Job{
		Journal:    j.tenure,
		OnEvent:    record.hear,
		OnWarning:  record.telling(model.EventWarning),
		OnProgress: record.telling(model.EventLog),
		OnScript:   record.followScript,
	})
	if err != nil {
		return errors.Join(record.stop(storing), j.settle(storing, j.failure(ctx, err, nil)))
	}
	applyErr := session.Apply(ctx, j.artifact.Saved)
	journalErr := session.Drain()
	result := outcome{status: runSucceeded}
	err = record.stop(storing)
	if failed := errors.Join(applyErr, journalErr); failed != nil {
		result = j.failure(ctx, failed, record.errors)
		result.told = result.status == runFailed && len(record.errors) > 0 && result.why.Code != diskFull.Code
	}
	if err == nil {
		err = j.collectState(storing, &result, session)
	}
	// The folder holds secrets, and is gone before anyone hears that the run has ended.
	j.close(session)
	if err != nil {
		return err
	}
	return j.settle(storing, result)
}

// failure is the outcome of an error, as long as nothing has changed the state.
func (j *job) failure(ctx context.Context, err error, problems problem.List) outcome {
	result := outcome{status: runFailed, state: j.state, errors: problems}
	switch {
	case ctx.Err() != nil:
		stopped := whyStopped(ctx)
		result.status, result.why = stopped.status, stopped.why
	case j.tenure.left() == 0:
		result.status, result.why = cutOff.status, cutOff.why
	case problems.HasErrors() && problems[0].Severity == problem.Error && !j.lackedRoom(err):
		result.why = problems[0].Message.At(problems[0].Node)
	default:
		result.why = j.explain(ctx, err)
	}
	return result
}

// planFirst makes the plan of a run that was started without one. It either begins applying it or settles the run.
func (j *job) planFirst(ctx context.Context) error {
	storing := context.WithoutCancel(ctx)
	made, err := j.planAndReview(ctx)
	var objection problem.Message
	if err == nil {
		objection, err = persisting(storing, j.tenure, func() (problem.Message, error) { return j.guard(storing, made.Changes) })
	}
	// A rollback only goes back to what was last deployed in full, and is not checked. One that is held does more.
	if err == nil && (j.run.Kind != rollbackRun || !objection.IsZero()) {
		var verdicts []model.Verdict
		verdicts, err = j.checkHooks(ctx, made)
		if why := blockedBy(verdicts); err == nil && objection.IsZero() && !why.IsZero() {
			return j.settle(storing, outcome{status: runFailed, why: why, state: j.state})
		}
	}
	if err != nil {
		return j.settle(storing, j.failure(ctx, err, made.Problems))
	}
	if !objection.IsZero() {
		return j.settle(storing, outcome{status: runHeld, why: objection, held: &made})
	}
	return j.underLease(storing, func(tx *store.Store) error {
		stack, stackErr := tx.Stack(storing, j.run.StackID)
		run, runErr := tx.Run(storing, j.run.ID)
		if err := errors.Join(stackErr, runErr, j.storePlan(storing, tx, made)); err != nil {
			return err
		}
		counts := made.summary
		run.Total = counts.Steps()
		j.run = run
		if err := errors.Join(beginApplying(storing, tx, stack, j.plan), tx.SaveRun(storing, run)); err != nil {
			return err
		}
		return tell(storing, tx, stack, problem.Say("stacks.event.planned", "add", strconv.Itoa(counts.Add),
			"change", strconv.Itoa(counts.Change), "replace", strconv.Itoa(counts.Replace), "remove", strconv.Itoa(counts.Remove)))
	})
}

// collectState takes the engine's state or, when it left none to be trusted, rebuilds it from the journal.
func (j *job) collectState(ctx context.Context, result *outcome, session *execution.Session) error {
	saved, err := session.State()
	switch {
	case err == nil && result.status == runSucceeded:
		result.state = saved
		return nil
	case err == nil:
		// When a provider crashes the engine's state is sound, but only the journal knows what got no answer.
		if err := j.rebuildState(ctx, result); err != nil {
			j.log.Error("a failed run's journal could not be read", "run", j.run.ID, "error", j.masker.Text(err.Error()))
		}
		result.state, result.guessed = saved, nil
		return nil
	case !errors.Is(err, engine.ErrNoState):
		return err
	}
	if result.status == runSucceeded && j.run.Total > 0 {
		result.status, result.why = runFailed, problem.Say("stacks.engine_crashed")
	}
	result.crashed = true
	return j.rebuildState(ctx, result)
}
