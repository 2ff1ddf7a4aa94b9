package stacksets

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// rollout is one worker's hold on an operation. It keeps nothing that the store does not.
type rollout struct {
	*Service
	// operation is as it was when the lease was taken.
	operation store.SetOperation
	content   content
	set       *store.StackSet
}

// drive takes the operation through its stages, until it ends or waits for review.
func (r *rollout) drive(ctx context.Context) error {
	for {
		o, err := readOperation(ctx, r.db, r.operation.ID, r.db.StackSet)
		if err != nil || o.Lease != r.operation.Lease {
			return err
		}
		if r.set == nil {
			if r.content, err = inOperation(o.SetOperation).open(ctx, r.db); err != nil {
				return err
			}
			r.set, r.operation = o.set, *o.SetOperation
		}
		waiting := filtered(o.targets, func(target store.SetTarget) bool { return is(&target, model.InstanceWaiting) })
		switch stage := model.OperationStage(o.Stage); {
		case stage == model.StageRolling:
			return r.roll(ctx)
		case o.Status == string(model.OperationStopping):
			return r.abandon(ctx, o.targets)
		case stage == model.StageChecking:
			err = r.check(ctx, waiting)
		default:
			err = r.preview(ctx, waiting)
		}
		if err != nil {
			return err
		}
	}
}

// actor is the starter with their present roles, so that taking one away takes effect in mid-rollout.
func (r *rollout) actor(ctx context.Context) (model.Actor, error) {
	actor, err := r.auth.Actor(ctx, r.operation.StartedByID)
	if problem.AsRefusal(err) != nil {
		err = problem.Refuse(problem.Forbidden, "stacksets.starter_gone", "user", r.operation.StartedBy)
	}
	return actor, err
}

// change runs a transaction on the whole operation, unless the lease has been lost.
func (r *rollout) change(ctx context.Context, do func(*store.Store, *operation) error) error {
	return r.db.Transaction(ctx, func(tx *store.Store) error {
		o, err := readOperation(ctx, tx, r.operation.ID, tx.LockStackSet)
		if err != nil {
			return err
		}
		if o.Lease != r.operation.Lease {
			return store.ErrLeaseLost
		}
		return do(tx, o)
	})
}

// check tries every target's credentials before anything is deployed. Those that fail count against the tolerance.
func (r *rollout) check(ctx context.Context, waiting []store.SetTarget) error {
	checks := make([]model.TargetCheck, len(waiting))
	for i, target := range waiting {
		checks[i] = model.TargetCheck{Cell: model.Cell{EnvironmentID: target.EnvironmentID}, Check: model.ConnectionCheck{OK: true}}
	}
	// A starter who is gone is reported by each target.
	if actor, err := r.actor(ctx); err == nil && !r.operation.KeepResources {
		if err := errors.Join(r.tryCredentials(ctx, actor, checks), ctx.Err()); err != nil {
			return err
		}
	}
	return r.change(ctx, func(tx *store.Store, o *operation) (err error) {
		for i := 0; i < len(waiting) && err == nil; i++ {
			// An instance that was never deployed can be deleted without credentials.
			if !checks[i].Check.OK && (!does(o.SetOperation, model.DeleteInstances) || wasDeployed(ctx, tx, waiting[i].InstanceID)) {
				conclude(&waiting[i], model.InstanceFailed, checks[i].Check.Message)
				err = saveTarget(ctx, tx, o.SetOperation, &waiting[i])
			}
		}
		if o.Stage = string(model.StageRolling); o.Preview {
			o.Stage = string(model.StagePreviewing)
		}
		return errors.Join(err, tx.SaveSetOperation(ctx, o.SetOperation))
	})
}

func wasDeployed(ctx context.Context, db *store.Store, instanceID string) bool {
	instance, err := db.SetInstance(ctx, instanceID)
	return err == nil && instance.TemplateName != ""
}

// preview plans every target, and then gives the operation up until someone has reviewed them.
func (r *rollout) preview(ctx context.Context, waiting []store.SetTarget) error {
	group, planning := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, target := range waiting {
		group.Go(func() error { return (&leg{r, target}).preview(planning) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return r.change(ctx, func(tx *store.Store, o *operation) error {
		if o.Status == string(model.OperationStopping) {
			return nil
		}
		o.Stage = string(model.StageReview)
		o.release()
		return tx.SaveSetOperation(ctx, o.SetOperation)
	})
}

// abandon ends an operation that was stopped before it deployed anything. Its plans go, and the stacks made only for them.
func (r *rollout) abandon(ctx context.Context, targets []store.SetTarget) error {
	if actor, err := r.actor(ctx); err == nil && !r.operation.Recorded {
		for _, target := range filtered(targets, func(target store.SetTarget) bool { return target.PlanID != "" }) {
			gone, err := r.stacks.DiscardPlan(ctx, actor, target.PlanID)
			if err == nil && !gone && does(&r.operation, model.CreateInstances) {
				err = r.stacks.Discard(ctx, actor, target.StackID)
			}
			if err != nil && problem.AsRefusal(err) == nil {
				return err
			}
		}
	}
	return r.change(ctx, func(tx *store.Store, o *operation) error {
		for i := 0; i < len(o.targets) && !o.Recorded; i++ {
			o.targets[i].PlanID, o.targets[i].StackID = "", ""
		}
		return errors.Join(o.save(ctx, tx), o.finish(ctx, tx, model.OperationStopped, problem.Message(o.StatusMessage)))
	})
}

// roll works each target that the schedule starts, or that was running when the last worker ended.
func (r *rollout) roll(ctx context.Context) error {
	var legs sync.WaitGroup
	defer legs.Wait()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stopped, unsubscribe := r.db.SubscribeSetOperations()
	defer unsubscribe()
	ended, begun := make(chan struct{}, 1), map[string]bool{}
	for {
		running, err := r.advance(ctx)
		if err != nil || len(running) == 0 {
			return err
		}
		for _, target := range filtered(running, func(target store.SetTarget) bool { return !begun[target.InstanceID] }) {
			begun[target.InstanceID] = true
			legs.Go(func() {
				if err := (&leg{r, target}).run(ctx); err != nil {
					cancel(err)
				}
				select {
				case ended <- struct{}{}:
				default:
				}
			})
		}
		if await(ctx, ended, stopped) != nil {
			return context.Cause(ctx)
		}
	}
}

// advance stores the schedule's decision and returns the running targets. With none left, it ends the operation.
func (r *rollout) advance(ctx context.Context) (running []store.SetTarget, err error) {
	err = r.change(ctx, func(tx *store.Store, o *operation) error {
		preferences, err := decode[model.SetPreferences](o.Preferences)
		if err != nil {
			return err
		}
		var next decision
		stopping := o.Status == string(model.OperationStopping)
		if !stopping {
			next = schedule(preferences, o.targets)
		}
		for _, i := range next.start {
			o.targets[i].Status, o.targets[i].StartedAt = string(model.InstanceRunning), new(store.Now())
		}
		for _, i := range next.cancel {
			conclude(&o.targets[i], model.InstanceCancelled, problem.Say("stacksets.not_started.failures"))
		}
		for _, i := range slices.Concat(next.start, next.cancel) {
			if err := saveTarget(ctx, tx, o.SetOperation, &o.targets[i]); err != nil {
				return err
			}
		}
		running = filtered(o.targets, func(target store.SetTarget) bool { return is(&target, model.InstanceRunning) })
		switch failed := len(filtered(o.targets, func(target store.SetTarget) bool { return is(&target, model.InstanceFailed) })); {
		case len(running) > 0:
			return nil
		case stopping:
			return o.finish(ctx, tx, model.OperationStopped, problem.Message(o.StatusMessage))
		case !next.failure.IsZero():
			return o.finish(ctx, tx, model.OperationFailed, next.failure)
		case failed > 0:
			return o.finish(ctx, tx, model.OperationComplete, problem.Say("stacksets.within_tolerance", "count", strconv.Itoa(failed)))
		}
		return o.finish(ctx, tx, model.OperationComplete, problem.Message{})
	})
	return running, err
}
