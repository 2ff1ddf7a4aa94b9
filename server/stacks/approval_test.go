package stacks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacks"
)

func TestAPlanWaitsForASecondPerson(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	ctx := t.Context()
	reviewer := s.AddUser(t, "reviewer", map[string]model.Role{s.Sandbox.ID: model.Deployer})
	viewer := s.AddUser(t, "viewer", map[string]model.Role{s.Sandbox.ID: model.Viewer})
	outsider := s.AddUser(t, "outsider", map[string]model.Role{s.Local.ID: model.Deployer})
	apply := func(plan model.PlanDetail) error {
		return errorOf(s.Stacks.Apply(ctx, s.Admin, plan.ID, stacks.ApplyOptions{ConfirmDestructive: true}))
	}

	plan := s.Plan(t, proposal)
	requireRefusal(t, s.Stacks.Approve(ctx, reviewer, plan.ID), problem.WrongState, "approvals.not_awaited")
	settings := s.Sandbox.Settings()
	settings.RequiresApproval = true
	must(s.Environments.Update(ctx, s.Admin, s.Sandbox.ID, settings))

	requireRefusal(t, apply(plan), problem.WrongState, "approvals.required")
	requireRefusal(t, s.Stacks.Approve(ctx, s.Admin, plan.ID), problem.Forbidden, "approvals.own_plan")
	requireRefusal(t, s.Stacks.Approve(ctx, viewer, plan.ID), problem.Forbidden, "auth.deployer_required")
	requireRefusal(t, s.Stacks.Approve(ctx, outsider, plan.ID), problem.Forbidden, "auth.viewer_required")
	for _, cannot := range []model.Actor{s.Admin, viewer, outsider} {
		require.Empty(t, must(s.Stacks.AwaitingApproval(ctx, cannot)), cannot.Name)
	}
	require.Equal(t, plan.ID, must(s.Stacks.AwaitingApproval(ctx, reviewer))[0].ID)

	require.NoError(t, s.Stacks.Approve(ctx, reviewer, plan.ID))
	require.Empty(t, must(s.Stacks.AwaitingApproval(ctx, reviewer)))
	stack := s.Apply(t, plan).Stack
	require.Equal(t, model.DeploymentComplete, stack.Status)
	require.Equal(t, "reviewer", must(s.Stacks.Plan(ctx, viewer, plan.ID)).Approval.By)

	// An approval is of one plan: neither the next update nor a deletion inherits it.
	requireRefusal(t, apply(s.Plan(t, update(stack, nil))), problem.WrongState, "approvals.required")
	requireRefusal(t, apply(s.PlanDeletion(t, stack.ID)), problem.WrongState, "approvals.required")
	requireRefusal(t, s.Stacks.DeleteKeepingResources(ctx, reviewer, stack.ID), problem.Forbidden, "approvals.admin_only")
}
