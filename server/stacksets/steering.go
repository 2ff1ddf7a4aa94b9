package stacksets

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Review is what someone made of a preview.
type Review struct {
	// Seen is the operation's PlansDigest, as it was when they read the plans.
	Seen string
	// ConfirmDestructive must be set if a plan removes or replaces a resource.
	ConfirmDestructive bool
	// Preferences, unless nil, replace those of the request.
	Preferences *model.SetPreferences
}

// Proceed applies exactly the plans that a preview made.
// It is refused while a plan is stale, or while those that failed would already end the rollout.
func (s *Service) Proceed(ctx context.Context, actor model.Actor, operationID string, review Review) error {
	groups, groupsErr := s.Plans(ctx, actor, operationID)
	return s.steer(ctx, actor, "proceedStackSetOperation", operationID, func(tx *store.Store, o *operation) error {
		if err := errors.Join(groupsErr, mustAwaitReview(o)); err != nil {
			return err
		}
		if review.Seen != plansDigest(o.targets) {
			return problem.Refuse(problem.Conflict, "stacksets.preview_changed")
		}
		if err := mustStandAsReviewed(groups, o.targets); err != nil {
			return err
		}
		if review.Preferences != nil {
			o.Preferences = encode(review.Preferences)
		}
		chosen, err := decode[model.SetPreferences](o.Preferences)
		if err == nil {
			err = arrange(o.targets, chosen)
		}
		if err == nil && o.Revision > o.set.Revision {
			err = mustManage(ctx, tx, actor, o.set)
		}
		if err != nil {
			return err
		}
		if !schedule(chosen, o.targets).failure.IsZero() {
			return problem.Refuse(problem.WrongState, "stacksets.preview_failed")
		}
		if !review.ConfirmDestructive && destroysAnything(groups) {
			return invalid("stacksets.confirm_destructive").At("confirm")
		}
		for i := range o.targets {
			o.targets[i].Reviewed, o.targets[i].ReviewedPlanID = true, new(o.targets[i].PlanID)
		}
		o.Stage, o.StartedBy, o.StartedByID = string(model.StageRolling), actor.Name, actor.ID
		return errors.Join(o.record(ctx, tx), o.save(ctx, tx))
	})
}

func destroysAnything(groups []model.PlanGroup) bool {
	return slices.ContainsFunc(groups, func(group model.PlanGroup) bool {
		return slices.ContainsFunc(group.Targets, func(target model.OperationTarget) bool {
			return target.Status == model.InstanceWaiting && target.Summary.Destructive()
		})
	})
}

func plansDigest(targets []store.SetTarget) string {
	plans := distinct(targets, func(target store.SetTarget) string { return target.InstanceID + target.PlanID })
	return fmt.Sprintf("%x", sha256.Sum256([]byte(encode(plans))))
}

func mustAwaitReview(o *operation) error {
	if !awaitsReview(o.SetOperation) {
		return problem.Refuse(problem.WrongState, "stacksets.not_in_review")
	}
	return nil
}

func mustStandAsReviewed(groups []model.PlanGroup, targets []store.SetTarget) error {
	sound := map[string]bool{}
	for _, group := range groups {
		for _, target := range group.Targets {
			sound[target.InstanceID+target.PlanID] = group.Failure.IsZero()
		}
	}
	stale := filtered(targets, func(target store.SetTarget) bool {
		return is(&target, model.InstanceWaiting) && !sound[target.InstanceID+target.PlanID]
	})
	if len(stale) > 0 {
		names := distinct(stale, func(target store.SetTarget) string { return target.EnvironmentName })
		return problem.Refuse(problem.WrongState, "stacksets.preview_stale", "names", model.SomeNames(names))
	}
	return nil
}

// Replan has a preview plan again the targets that failed or have gone stale. The other plans stay.
func (s *Service) Replan(ctx context.Context, actor model.Actor, operationID string) error {
	return s.steer(ctx, actor, "replanStackSetOperation", operationID, func(tx *store.Store, o *operation) error {
		if err := mustAwaitReview(o); err != nil {
			return err
		}
		o.Stage, o.StartedBy, o.StartedByID = string(model.StageChecking), actor.Name, actor.ID
		return o.retry(ctx, tx)
	})
}

// StopOperation lets the deployments that are under way finish, and starts no more. It also discards a preview.
func (s *Service) StopOperation(ctx context.Context, actor model.Actor, operationID string) error {
	return s.steer(ctx, actor, "stopStackSetOperation", operationID, func(tx *store.Store, o *operation) error {
		if err := mustBeStoppable(o.SetOperation); err != nil {
			return err
		}
		why := problem.Say("stacksets.stopped_by", "user", actor.Name)
		if o.Status == string(model.OperationQueued) {
			return o.finish(ctx, tx, model.OperationStopped, why)
		}
		o.Status, o.StatusMessage = string(model.OperationStopping), store.Message(why)
		return tx.SaveSetOperation(ctx, o.SetOperation)
	})
}

func mustBeStoppable(row *store.SetOperation) error {
	if row.FinishedAt != nil || row.Status == string(model.OperationStopping) {
		return problem.Refuse(problem.WrongState, "stacksets.cannot_stop")
	}
	return nil
}

// Resume queues an ended operation again, for its failed and cancelled targets only. Each has its instance's present
// overrides. With preview, their plans wait for review first. Without, none may destroy more than an earlier review accepted.
func (s *Service) Resume(ctx context.Context, actor model.Actor, operationID string, preview bool) error {
	return s.steer(ctx, actor, "resumeStackSetOperation", operationID, func(tx *store.Store, o *operation) error {
		if err := mustBeResumable(o.set, o.SetOperation, o.targets); err != nil {
			return err
		}
		if err := mustHaveRoom(ctx, tx, o.set); err != nil {
			return err
		}
		o.Status, o.StatusMessage, o.QueuedAt = string(model.OperationQueued), store.Message{}, store.Now()
		o.Preview, o.StartedBy, o.StartedByID = preview && !o.KeepResources, actor.Name, actor.ID
		if err := o.retry(ctx, tx); err != nil {
			return err
		}
		return admit(ctx, tx, o.SetID)
	})
}

func mustBeResumable(set *store.StackSet, row *store.SetOperation, targets []store.SetTarget) error {
	unfinished := slices.ContainsFunc(targets, func(target store.SetTarget) bool { return !is(&target, model.InstanceComplete) })
	if row.FinishedAt == nil || !row.Recorded || !unfinished {
		return problem.Refuse(problem.WrongState, "stacksets.cannot_resume")
	}
	return mustBeCurrent(set, row)
}

// retry has every target that is not complete wait again. One that never started keeps its plan, unless the
// instance has been changed since.
func (o *operation) retry(ctx context.Context, tx *store.Store) error {
	ended := orZero(o.FinishedAt)
	o.FinishedAt = nil
	keeps, exists := map[string]bool{}, map[string]bool{}
	err := o.eachInstance(ctx, tx, func(target *store.SetTarget, instance *store.SetInstance) error {
		exists[instance.ID] = true
		keeps[instance.ID] = is(target, model.InstanceWaiting) || (is(target, model.InstanceCancelled) && !instance.UpdatedAt.After(ended))
		return nil
	})
	for i := range o.targets {
		target := &o.targets[i]
		if is(target, model.InstanceComplete) {
			continue
		}
		if !keeps[target.InstanceID] {
			target.PlanID, target.Summary = "", ""
		}
		reopen(target)
		if !exists[target.InstanceID] {
			conclude(target, model.InstanceComplete, problem.Say("stacksets.instance_gone"))
		}
	}
	return errors.Join(err, o.save(ctx, tx))
}

func reopen(target *store.SetTarget) {
	target.Status, target.StatusMessage, target.Step = string(model.InstanceWaiting), store.Message{}, ""
	target.Reviewed, target.CutOffPlanID, target.Retries, target.StartedAt, target.FinishedAt = false, "", 0, nil, nil
}

// steers reports whether the actor may stop, resume or proceed with an operation.
func steers(actor model.Actor, targets []store.SetTarget) bool {
	return actor.DeploysSomewhere() && !slices.ContainsFunc(targets, func(target store.SetTarget) bool { return !actor.Deploys(target.EnvironmentID) })
}

func (s *Service) steer(ctx context.Context, actor model.Actor, name, operationID string, change func(*store.Store, *operation) error) (err error) {
	trace := s.trace(ctx, actor, name, "").With("stack_set_operation_id", operationID)
	defer trace.End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		o, err := readOperation(ctx, tx, operationID, tx.LockStackSet)
		if err != nil {
			return err
		}
		if trace.About(o.set.ID, o.set.Name); !steers(actor, o.targets) {
			return notDeployer()
		}
		return change(tx, o)
	})
}
