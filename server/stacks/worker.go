package stacks

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/engine"
	"stackwright/server/environments"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// job is a run in the hands of the worker that holds its lease.
type job struct {
	*Service
	// db is the service's store or, for a run that starts and ends at once, its one transaction.
	db     *store.Store
	run    *store.Run
	tenure *tenure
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
	current, err := s.take(context.WithoutCancel(ctx), s.db, runID, 0, ctx.Done())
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

// take becomes a run's worker, if its lease number is still the one seen. With leaving, the job outlasts outages.
func (s *Service) take(ctx context.Context, db *store.Store, runID string, seen int64, leaving <-chan struct{}) (*job, error) {
	held := &tenure{db: db, lease: store.Lease{RunID: runID, Number: seen + 1}, lifetime: s.leaseLifetime, leaving: leaving, log: s.log, confirmed: time.Now()}
	taken, holder := &job{Service: s, db: db, tenure: held, masker: review.NewMasker()}, rand.Text()
	return taken, held.persist(ctx, func() error {
		sent := time.Now()
		err := db.Transaction(ctx, func(tx *store.Store) error { return taken.claim(ctx, tx, holder) })
		if err == nil {
			held.confirmed, held.ended = sent, false
		}
		return err
	})
}

// claim takes the lease, or finds that an attempt whose answer was lost has taken it for the same holder.
func (j *job) claim(ctx context.Context, tx *store.Store, holder string) (err error) {
	lease := j.tenure.lease
	_, refused := tx.TakeLease(ctx, lease.RunID, lease.Number-1)
	if unlessGone(refused) != nil {
		return refused
	}
	j.run, err = tx.Run(ctx, lease.RunID)
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && refused != nil && j.run.LeaseHolder != holder:
		return store.ErrLeaseLost
	case err != nil:
		return err
	}
	if j.stack, err = tx.Stack(ctx, j.run.StackID); err != nil {
		return err
	}
	if refused != nil {
		return tx.RenewLease(ctx, lease)
	}
	j.run.Status, j.run.LeaseHolder, j.run.LeaseLifetime = runRunning, holder, j.leaseLifetime
	return tx.SaveRun(ctx, j.run)
}

// underLease is a write that may alter the job's run and plan. An attempt that follows a rollback finds them as they were.
func (j *job) underLease(ctx context.Context, do func(tx *store.Store) error) error {
	run, plan := j.run, j.plan
	return j.tenure.write(ctx, func(tx *store.Store) error {
		if j.run = run; plan != nil {
			j.plan = new(*plan)
		}
		return do(tx)
	})
}

// ownTarget is the job's environment, with a sandbox that the job changes only under its lease.
func (j *job) ownTarget(ctx context.Context) (execution.Target, error) {
	target, err := persisting(ctx, j.tenure, func() (execution.Target, error) { return j.target(ctx, j.stack) })
	if j.tenure.lease.Number > 0 {
		target.Objects = j.environments.ObjectsOfRun(j.stack.EnvironmentID, environments.RunAccess{Read: j.tenure.persist, Write: j.tenure.change})
	}
	return target, err
}

// load reads what the run works on, all as of one moment, and teaches the masker its secrets.
func (j *job) load(ctx context.Context) error {
	if err := j.tenure.persist(ctx, func() error { return j.read(ctx) }); err != nil {
		return err
	}
	return j.learnLoaded()
}

func (j *job) read(ctx context.Context) error {
	return j.db.Consistently(ctx, func(view *store.Store) error {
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
	target, err := j.ownTarget(ctx)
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
	if err := session.Close(); unlessGone(err) != nil && !errors.Is(err, errUnrenewed) {
		j.log.Error("a run was not cleaned up", "run", j.run.ID, "error", j.masker.Text(err.Error()))
	}
}

// explain says why a run failed, leading with the first real error and holding no secret.
func (j *job) explain(ctx context.Context, err error) problem.Message {
	failure, fromEngine := errors.AsType[*engine.Failure](err)
	switch refusal := problem.AsRefusal(err); {
	case ctx.Err() != nil:
		return whyStopped(ctx).why
	case j.lackedRoom(err):
		j.log.Error("a run found the disk full", "run", j.run.ID, "error", j.masker.Text(err.Error()))
		return diskFull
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
