package stacksets

import (
	"context"
	"errors"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacks"
	"stackwright/store"
)

// maxRetries is how often a target is planned anew because a restart, or a change to its stack, spoiled the last plan.
const maxRetries = 5

var errStopping = errors.New("the operation is being stopped")

// leg is the work on one target. The target's plan is stored before it is applied, and a plan is applied once,
// so a leg that is run again after a crash follows the deployment that it began and does not begin a second.
type leg struct {
	*rollout
	target store.SetTarget
}

func failure(why problem.Message) error {
	return &problem.Refusal{Kind: problem.WrongState, Message: why}
}

// preview makes the target's plan, and leaves it waiting.
func (l *leg) preview(ctx context.Context) error {
	_, err := l.plan(ctx)
	if err == nil {
		err = l.enter(ctx, model.StepPlanned, problem.Message{})
	}
	if err == nil || errors.Is(err, errStopping) {
		return nil
	}
	return l.end(ctx, err)
}

// run takes the target to its end. It fails only when that cannot be stored.
func (l *leg) run(ctx context.Context) error {
	if l.operation.KeepResources {
		return l.end(ctx, l.retire(ctx))
	}
	return l.end(ctx, l.deploy(ctx))
}

func (l *leg) end(ctx context.Context, outcome error) error {
	switch refusal := problem.AsRefusal(outcome); {
	case ctx.Err() != nil || errors.Is(outcome, store.ErrLeaseLost) || store.Unreachable(outcome):
		return errors.Join(ctx.Err(), outcome)
	case outcome == nil:
		conclude(&l.target, model.InstanceComplete, problem.Message{})
	case errors.Is(outcome, errStopping) && l.target.CutOffPlanID != "":
		conclude(&l.target, model.InstanceFailed, problem.Say("stacks.interrupted"))
	case errors.Is(outcome, errStopping):
		conclude(&l.target, model.InstanceCancelled, problem.Say("stacksets.not_started.stopped"))
	case refusal != nil:
		conclude(&l.target, model.InstanceFailed, firstCause(refusal))
	default:
		l.log.Error("a stack instance failed", "operation", l.operation.ID, "instance", l.target.InstanceID, "error", outcome)
		conclude(&l.target, model.InstanceFailed, problem.Say("internal"))
	}
	_, err := l.save(ctx)
	return err
}

// firstCause prefers a refusal's first error, as a cell of the grid has no room for the list.
func firstCause(refusal *problem.Refusal) problem.Message {
	for _, found := range refusal.Problems {
		if found.Severity == problem.Error {
			return found.Message.At(found.Node)
		}
	}
	return refusal.Message
}

// save stores the target under the lease, and reports whether the operation is being stopped.
func (l *leg) save(ctx context.Context) (stopping bool, err error) {
	err = l.db.Transaction(ctx, func(tx *store.Store) error {
		_, lockErr := tx.LockStackSet(ctx, l.operation.SetID)
		row, rowErr := tx.SetOperation(ctx, l.operation.ID)
		if err := errors.Join(lockErr, rowErr); err != nil {
			return err
		}
		if row.Lease != l.operation.Lease {
			return store.ErrLeaseLost
		}
		stopping = row.Status == string(model.OperationStopping)
		return saveTarget(ctx, tx, row, &l.target)
	})
	return stopping, err
}

// enter stores the step that is about to be taken, which must not be once it returns errStopping.
func (l *leg) enter(ctx context.Context, step model.TargetStep, waitingFor problem.Message) error {
	l.target.Step, l.target.StatusMessage = string(step), store.Message(waitingFor)
	stopping, err := l.save(ctx)
	if err == nil && stopping {
		return errStopping
	}
	return err
}

func (l *leg) deploy(ctx context.Context) error {
	for {
		run, err := l.db.DeploymentOfPlan(ctx, l.target.StackID, l.target.PlanID)
		if errors.Is(err, store.ErrNotFound) {
			if done, err := l.planAndApply(ctx); done || err != nil {
				return err
			}
			continue
		}
		if err == nil {
			run, err = l.follow(ctx, run.ID)
		}
		switch {
		case err != nil || run.Status == "succeeded":
			return err
		case run.Status != "interrupted" || l.target.Retries >= maxRetries:
			return errors.Join(l.rollBack(ctx, run), failure(problem.Message(run.Message)))
		}
		if l.target.CutOffPlanID == "" {
			l.target.CutOffPlanID = l.target.PlanID
		}
		l.target.PlanID, l.target.Retries = "", l.target.Retries+1
	}
}

// planAndApply takes one step towards a deployment: it applies the plan, or waits a while for its approval.
// It is done when there turns out to be nothing to deploy.
func (l *leg) planAndApply(ctx context.Context) (done bool, err error) {
	plan, err := l.plan(ctx)
	switch {
	case err != nil:
		return false, err
	case plan == nil:
		return true, l.retire(ctx)
	case plan.Status != model.PlanAvailable: // someone has applied it from its own page
		_, err := l.db.DeploymentOfPlan(ctx, plan.StackID, plan.ID)
		return false, err
	case plan.Approval.Awaited:
		return false, l.awaitApproval(ctx, plan.Plan)
	}
	if err := l.mustKeepToReview(ctx, plan); err != nil {
		return false, err
	}
	if err := l.enter(ctx, model.StepApplying, problem.Message{}); err != nil {
		return false, err
	}
	actor, err := l.actor(ctx)
	if err == nil {
		_, err = l.stacks.Apply(ctx, actor, plan.ID, stacks.ApplyOptions{ConfirmDestructive: true})
	}
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Message.Code == "stacks.plan_applied" {
		return false, nil
	}
	return false, err
}

// awaitApproval returns once the plan may stand differently.
func (l *leg) awaitApproval(ctx context.Context, plan model.Plan) error {
	stackChanged, stopStack := l.db.SubscribeStack(plan.StackID)
	defer stopStack()
	stopped, stopOperations := l.db.SubscribeSetOperations()
	defer stopOperations()
	if err := l.enter(ctx, model.StepApproval, problem.Say("stacksets.awaits_approval")); err != nil {
		return err
	}
	if row, err := l.db.Plan(ctx, plan.ID); err == nil && row.ApprovedAt != nil {
		return nil
	}
	return await(ctx, stackChanged, stopped)
}

// follow waits until a deployment has ended, and the rollback that it may have led to.
func (l *leg) follow(ctx context.Context, runID string) (*store.Run, error) {
	changed, stop := l.db.SubscribeStack(l.target.StackID)
	defer stop()
	for {
		run, runErr := l.db.Run(ctx, runID)
		stack, stackErr := l.db.Stack(ctx, l.target.StackID)
		if err := errors.Join(runErr, stackErr); err != nil || (run.FinishedAt != nil && stack.Status != string(model.RollbackInProgress)) {
			return run, err
		}
		if err := await(ctx, changed, nil); err != nil {
			return run, err
		}
	}
}

// rollBack undoes a failed update of instances, as RFS does. Under any other action the stack's own setting decides.
func (l *leg) rollBack(ctx context.Context, failed *store.Run) error {
	stack, err := l.db.Stack(ctx, l.target.StackID)
	if err != nil || !does(&l.operation, model.UpdateInstances) || failed.Status != "failed" ||
		stack.Status != string(model.DeploymentFailed) || stack.GoodConfigurationID == "" || stack.HeldPlanID != "" {
		return err
	}
	if err := l.enter(ctx, model.StepRollingBack, problem.Message{}); err != nil && !errors.Is(err, errStopping) {
		return err
	}
	actor, err := l.actor(ctx)
	var rollback model.Deployment
	if err == nil {
		rollback, err = l.stacks.Rollback(ctx, actor, stack.ID)
	}
	if err == nil {
		_, err = l.follow(ctx, rollback.ID)
	}
	if problem.AsRefusal(err) != nil {
		return nil //nolint:nilerr // the deployment's own failure is the one to tell of
	}
	return err
}

// retire deletes the target's stack, if it has one, and touches no resource.
func (l *leg) retire(ctx context.Context) error {
	if err := l.enter(ctx, model.StepApplying, problem.Message{}); err != nil {
		return err
	}
	stack, err := l.stack(ctx)
	if err != nil || stack == nil {
		return err
	}
	actor, err := l.actor(ctx)
	switch {
	case err != nil:
		return err
	case stack.ConfigurationID == "":
		return l.stacks.Discard(ctx, actor, stack.ID)
	case !l.operation.KeepResources: // it was deployed a moment ago
		return problem.Refuse(problem.Conflict, "stacks.changed_meanwhile")
	}
	l.target.StackID = stack.ID
	return l.stacks.DeleteKeepingResources(ctx, actor, stack.ID)
}
