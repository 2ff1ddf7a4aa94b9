package stacks

import (
	"context"
	"errors"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// A worker renews its lease several times within its lifetime, so that one slow write does not cost it the run.
const (
	leaseLifetime = time.Minute
	leaseRenewal  = leaseLifetime / 6
)

// job is a run in the hands of the worker that holds its lease.
type job struct {
	*Service
	// db is the service's store or, for a run that starts and ends at once, its one transaction.
	db    *store.Store
	run   *store.Run
	lease store.Lease
	// killed ends when the engine is to be stopped by force.
	killed     context.Context
	phrasebook execution.Phrasebook
	sessionKeeper

	// The rest is filled by load.
	stack   *store.Stack
	payload payload
	summary summary
	origins origins
	masker  *review.Masker
	// stored is the stack's state. state is the one that the engine starts from, which a plan may have altered.
	stored, state []byte
	// plan is nil for a run that has none. Once it is made, artifact is filled and planned has its changes by address.
	plan     *store.Plan
	request  planRequest
	artifact artifact
	planned  map[string]*tfjson.ResourceChange
	// pictures is set only for a configuration that is not stored.
	pictures *pictures
}

// work performs a queued run. Ending ctx interrupts the engine; the outcome is stored all the same.
func (s *Service) work(ctx context.Context, runID string) error {
	if _, taken := s.working.LoadOrStore(runID, true); taken {
		return nil
	}
	defer s.working.Delete(runID)
	current, err := s.take(context.WithoutCancel(ctx), s.db, runID, 0)
	if err != nil {
		return unlessGone(err)
	}
	ctx, stop := current.supervise(ctx)
	defer stop()
	switch current.run.Kind {
	case store.PlanRun:
		return unlessGone(current.makePlan(ctx))
	case store.DriftRun:
		return unlessGone(current.checkDrift(ctx))
	}
	return unlessGone(current.deploy(ctx))
}

// unlessGone drops the error of a run that was discarded or taken over: there is nothing left to do for it.
func unlessGone(err error) error {
	if errors.Is(err, store.ErrLeaseLost) {
		return nil
	}
	return err
}

// take becomes a run's worker, if its lease number is still the one seen.
func (s *Service) take(ctx context.Context, db *store.Store, runID string, seen int64) (*job, error) {
	taken := &job{Service: s, db: db, masker: review.NewMasker()}
	return taken, db.Transaction(ctx, func(tx *store.Store) (err error) {
		if taken.lease, err = tx.TakeLease(ctx, runID, seen); err != nil {
			return err
		}
		if taken.run, err = tx.Run(ctx, runID); err != nil {
			return err
		}
		if taken.stack, err = tx.Stack(ctx, taken.run.StackID); err != nil {
			return err
		}
		taken.run.Status = runRunning
		return tx.SaveRun(ctx, taken.run)
	})
}

// load reads what the run works on, all as of one moment, and teaches the masker its secrets.
func (j *job) load(ctx context.Context) error {
	err := j.db.Consistently(ctx, func(view *store.Store) error {
		var failures [8]error
		var resources []store.Resource
		j.stack, failures[0] = view.Stack(ctx, j.run.StackID)
		j.payload, failures[1] = loadPayload(ctx, view, j.run.ConfigurationID)
		j.summary, failures[2] = loadSummary(ctx, view, j.run.ConfigurationID)
		j.stored, failures[3] = view.CurrentState(ctx, j.run.StackID)
		resources, failures[4] = view.Resources(ctx, j.run.StackID)
		if j.run.PlanID != "" {
			j.plan, failures[5] = view.Plan(ctx, j.run.PlanID)
			j.request, failures[6] = loadPlanPart[planRequest](ctx, view, j.run.PlanID, store.PlanRequest)
			j.artifact, failures[7] = loadPlanPart[artifact](ctx, view, j.run.PlanID, store.PlanArtifact)
		}
		j.origins = originsOf(j.summary, resources)
		return errors.Join(failures[:]...)
	})
	if err != nil {
		return err
	}
	return j.learnLoaded()
}

// learnLoaded chooses the state to start from, and teaches the masker the secrets in what was loaded.
func (j *job) learnLoaded() error {
	j.masker.Add(j.payload.Secrets...)
	j.state = j.stored
	for _, altered := range [][]byte{j.request.State, j.artifact.State} {
		if altered != nil {
			j.state = altered
		}
	}
	state, err := engine.ParseState(j.state)
	if err != nil {
		return err
	}
	j.masker.LearnState(state)
	if j.artifact.JSON == nil {
		return nil
	}
	detail, err := engine.ParsePlan(j.artifact.JSON)
	if err == nil {
		j.learn(detail)
	}
	return err
}

func (j *job) learn(plan *tfjson.Plan) {
	j.masker.LearnPlan(plan)
	j.planned = make(map[string]*tfjson.ResourceChange, len(plan.ResourceChanges))
	for _, change := range plan.ResourceChanges {
		j.planned[change.Address] = change
	}
}

// applying reports whether the run has got as far as applying a plan.
func (j *job) applying() bool { return j.plan != nil && j.plan.Status == string(model.PlanApplying) }

// kindOf is what to call a planned resource.
func (j *job) kindOf(address, resourceType string) string {
	if planned := j.planned[address]; planned != nil {
		return review.Kind(resourceType, planned.Change.After, planned.Change.Before)
	}
	return resourceType
}

// open starts a session, in an environment that is still the one that the plan was asked for.
func (j *job) open(ctx context.Context, listeners execution.Job) (*execution.Session, error) {
	target, err := j.target(ctx, j.stack)
	if err != nil {
		return nil, err
	}
	if j.plan != nil && target.Environment.Revision != j.plan.EnvironmentRevision {
		return nil, problem.Refuse(problem.WrongState, "stacks.stale_environment", "name", target.Environment.Name)
	}
	if session := j.keptSession; session != nil {
		j.keptSession = nil
		session.Resume(listeners)
		return session, nil
	}
	listeners.ID, listeners.State, listeners.Target, listeners.Phrasebook = j.run.ID, j.state, target, &j.phrasebook
	listeners.Bundle, listeners.Pins = withMoves(withImports(j.payload.Bundle, j.request.Imports), j.request.Moves), j.stack.Pins
	if j.artifact.Pins != nil {
		listeners.Pins = j.artifact.Pins
	}
	session, err := j.runner.Open(ctx, listeners)
	if err == nil {
		context.AfterFunc(j.killed, session.Kill)
	}
	return session, err
}

// problemOf places and masks one of the engine's diagnostics.
func (j *job) problemOf(diagnostic engine.Diagnostic) problem.Problem {
	found := j.summary.Map.Problem(diagnostic, j.masker.Message(j.phrasebook.Message(diagnostic)))
	if found.Node == "" && diagnostic.Address != "" {
		found.Node = j.origins.of(diagnostic.Address).NodeName
	}
	if found.File == importsFile || found.File == movesFile {
		found.File, found.Range = "", problem.Range{}
	}
	return found
}

func (j *job) close(session *execution.Session) {
	if err := session.Close(); unlessGone(err) != nil {
		j.log.Error("a run was not cleaned up", "run", j.run.ID, "error", j.masker.Text(err.Error()))
	}
}

// explain says why a run failed, leading with the first real error and holding no secret.
func (j *job) explain(ctx context.Context, err error) problem.Message {
	failure, fromEngine := errors.AsType[*engine.Failure](err)
	switch refusal := problem.AsRefusal(err); {
	case ctx.Err() != nil:
		return whyStopped(ctx).why
	case refusal != nil:
		return j.masker.Message(refusal.Message)
	case fromEngine && len(failure.Diagnostics) > 0:
		first := j.problemOf(failure.Diagnostics[0])
		return first.Message.At(first.Node)
	case fromEngine && failure.Crashed:
		return problem.Say("stacks.engine_crashed")
	case fromEngine:
		return problem.Say("stacks.engine_failed", "text", j.masker.Text(failure.Stderr))
	}
	j.log.Error("a run failed", "run", j.run.ID, "error", j.masker.Text(err.Error()))
	return problem.Say("internal")
}

// finishRun ends the run, and with it the lease: it must be the last of a transaction's lease checks.
func (j *job) finishRun(ctx context.Context, tx *store.Store, status string, message problem.Message) error {
	run, err := tx.Run(ctx, j.run.ID)
	if err != nil {
		return err
	}
	run.Status, run.Message, run.FinishedAt = status, store.Message(message), new(store.Now())
	if status == runSucceeded {
		run.Done = run.Total
	}
	if j.runEnded != nil {
		tx.AfterCommit(func() { j.runEnded(*run) })
	}
	return tx.SaveRun(ctx, run)
}

// every calls do at intervals until the returned function is called, which waits for a call under way.
func every(ctx context.Context, interval time.Duration, do func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				do(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}
