package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/webhooks"
	"stackwright/store"
)

// Approve lets a plan be applied in an environment that wants a second person. That is any deployer but its maker,
// whom being an admin does not excuse. The approval is of this one plan, and lapses when it goes stale.
func (s *Service) Approve(ctx context.Context, actor model.Actor, planID string) (err error) {
	defer s.tracePlan(ctx, actor, "approveExecutionPlan", planID).End(&err)
	if err := s.recheck(ctx, actor, planID, auth.MayDeploy); err != nil {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		plan, stack, err := planFor(ctx, tx, actor, planID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if err := mustBeApplicable(ctx, tx, actor, plan, stack); err != nil {
			return err
		}
		switch awaited, err := awaitsApproval(ctx, tx, plan, stack); {
		case err != nil:
			return err
		case !awaited:
			return problem.Refuse(problem.WrongState, "approvals.not_awaited")
		case plan.CreatedByID == actor.ID || (plan.CreatedByID == "" && plan.CreatedBy == actor.Name):
			return problem.Refuse(problem.Forbidden, "approvals.own_plan")
		}
		plan.ApprovedBy, plan.ApprovedAt = actor.Name, new(store.Now())
		return errors.Join(tx.SavePlan(ctx, plan), tell(ctx, tx, stack, problem.Say("approvals.event.approved", "user", actor.Name, "name", plan.Name)))
	})
}

// AwaitingApproval lists the newest plans that the actor could approve.
func (s *Service) AwaitingApproval(ctx context.Context, actor model.Actor) ([]model.WaitingPlan, error) {
	const most = 50
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.UnapprovedPlans(ctx, environmentsWhere(actor, actor.Deploys), actor.ID, most)
	var waiting []model.WaitingPlan
	for i := 0; i < len(rows) && err == nil; i++ {
		var stack *store.Stack
		var plan model.Plan
		if stack, err = s.db.Stack(ctx, rows[i].StackID); err == nil {
			plan, err = standingOf(ctx, s.db, &rows[i], stack)
		}
		if plan.Approval.Awaited {
			waiting = append(waiting, model.WaitingPlan{Plan: plan, Stack: stackOf(stack)})
		}
	}
	return waiting, err
}

// awaitsApproval goes by the environment's present setting, so switching it on holds the plans made before.
func awaitsApproval(ctx context.Context, db *store.Store, plan *store.Plan, stack *store.Stack) (bool, error) {
	if plan.ApprovedAt != nil || plan.Status != string(model.PlanAvailable) {
		return false, nil
	}
	environment, err := db.Environment(ctx, stack.EnvironmentID)
	return environment.RequiresApproval, err
}

func mustBeApproved(ctx context.Context, db *store.Store, plan *store.Plan, stack *store.Stack) error {
	awaited, err := awaitsApproval(ctx, db, plan, stack)
	if awaited {
		return problem.Refuse(problem.WrongState, "approvals.required", "name", stack.EnvironmentName)
	}
	return err
}

// maySkipApproval keeps for admins what has no plan that a second person could approve.
func maySkipApproval(ctx context.Context, db *store.Store, actor model.Actor, stack *store.Stack) error {
	environment, err := db.Environment(ctx, stack.EnvironmentID)
	if environment.RequiresApproval && !actor.Admin {
		return problem.Refuse(problem.Forbidden, "approvals.admin_only", "name", environment.Name)
	}
	return err
}

// askForApproval tells the webhooks of a plan that has just become available, if it needs approving.
func (j *job) askForApproval(ctx context.Context, tx *store.Store) error {
	plan, err := standingOf(ctx, tx, j.plan, j.stack)
	if err != nil || !plan.Approval.Awaited {
		return err
	}
	return webhooks.Publish(ctx, tx, webhooks.Notice{Kind: webhooks.ApprovalWaiting, Stack: j.stack, Plan: j.plan})
}
