package stacksets_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
)

const (
	complete  = model.InstanceComplete
	failed    = model.InstanceFailed
	cancelled = model.InstanceCancelled
)

func TestAPreviewedRolloutFailsIsResumedAndRetired(t *testing.T) {
	f := startFleet(t, 4, "cn-north-4")
	ctx := t.Context()
	id := f.run(model.SetRequest{Action: model.CreateInstances, Targets: f.at(), Preview: true}).ID
	require.NoError(t, f.StackSets.Override(ctx, f.Admin, f.set.ID, f.at(2).EnvironmentIDs, *owner("finance")))
	previewed := f.settle(id)
	groups := must(f.StackSets.Plans(ctx, f.Admin, id))
	require.Len(t, groups, 2)
	assert.Equal(t, []any{true, 1, "team-03"}, []any{groups[0].Odd, len(groups[0].Targets), groups[0].Targets[0].Account})
	assert.Equal(t, []any{false, 3, 1}, []any{groups[1].Odd, len(groups[1].Targets), groups[1].Plan.Summary.Add})
	assert.Empty(t, f.held(0))

	f.simulate(0, model.FailureRule{Match: "base", Message: "no quota left"})
	require.NoError(t, f.proceed(id, &model.SetPreferences{CanaryID: f.grid[3].ID, ConcurrentCount: new(1)}))
	stopped := f.settle(id)
	assert.Equal(t, model.OperationFailed, stopped.Status)
	require.Equal(t, []model.InstanceStatus{failed, cancelled, cancelled, complete}, statuses(stopped))
	assert.Contains(t, fmt.Sprint(f.instance(0).StatusMessage), "no quota left")

	f.simulate(0)
	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, id, false))
	f.requireComplete(f.settle(id))
	for i := 1; i < 4; i++ {
		require.Len(t, f.deployments(i), 1)
		assert.Equal(t, previewed.Items[i].PlanID, f.deployments(i)[0].PlanID, "the plan that was reviewed is the one applied")
	}
	assert.Equal(t, "finance", f.deployed(2, "owner"))

	require.NoError(t, f.Environments.DeleteResource(ctx, f.Admin, f.grid[1].ID, "huaweicloud_vpc", f.held(1)[0].ID))
	assert.Equal(t, 4, must(f.StackSets.CheckDrift(ctx, f.Admin, f.set.ID)))
	f.watch(func() bool {
		return !f.instance(0).CheckingDrift && !f.instance(1).CheckingDrift && !f.instance(2).CheckingDrift && !f.instance(3).CheckingDrift
	})
	drift := must(f.StackSets.Drift(ctx, f.Admin, f.set.ID))
	assert.Equal(t, []any{"team-02", 1, 0}, []any{drift[0].Account, len(drift[0].Drift.Changes), len(drift[1].Drift.Changes)})

	f.complete(model.SetRequest{Action: model.DeleteInstances, Targets: f.at(0), KeepResources: true})
	assert.Len(t, f.held(0), 1)
	require.NoError(t, f.Stacks.DeleteKeepingResources(ctx, f.Admin, f.instance(3).StackID))
	assert.Equal(t, model.InstanceInoperable, f.instance(3).Status)
	f.complete(model.SetRequest{Action: model.DeleteInstances, Targets: f.at(3)})
	assert.Equal(t, model.InstanceCounts{Total: 2, Complete: 2, Drifted: 1}, must(f.StackSets.Get(ctx, f.Admin, f.set.ID)).Instances)
}

func TestChangingOnlyAnInputRollsOutInOrder(t *testing.T) {
	f := startFleet(t, 1, "ap-southeast-1", "cn-east-3", "cn-north-4")
	f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at(), Preferences: allAtOnce()})
	require.NoError(t, f.StackSets.Override(t.Context(), f.Admin, f.set.ID, f.at(1).EnvironmentIDs, *owner("finance")))

	order := []string{"cn-north-4", "ap-southeast-1", "cn-east-3"}
	deployed := f.complete(model.SetRequest{Action: model.DeploySet, Targets: everywhere, Variables: withOwner("platform"), Preferences: model.SetPreferences{RegionOrder: order}})

	assert.Equal(t, order, deployed.Regions)
	assert.Equal(t, []string{"platform", "finance", "platform"}, []string{f.deployed(0, "owner"), f.deployed(1, "owner"), f.deployed(2, "owner")})
	assert.Equal(t, model.PlanSummary{Change: 1}, deployed.Items[0].Summary)
	assert.True(t, f.deployments(2)[0].FinishedAt.Before(f.deployments(0)[0].CreatedAt))
	assert.True(t, f.deployments(0)[0].FinishedAt.Before(f.deployments(1)[0].CreatedAt))
}

func TestNoRolloutGetsRoundAFailingHook(t *testing.T) {
	f := startFleet(t, 2, "cn-north-4")
	ctx := t.Context()
	f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at(0)})
	previewed := f.run(model.SetRequest{Action: model.CreateInstances, Targets: f.at(1), Preview: true})
	must(f.Hooks.Create(ctx, f.Admin, model.NewHook{Name: "never", Target: model.TargetAll, Mode: model.ModeFail, First: model.NewHookVersion{
		Version: "1.0.0", Policy: model.File{Content: []byte("package policy\nhook_result := {\"is_passed\": false}")},
	}}))
	requireBlocked := func(operation model.OperationDetail) {
		t.Helper()
		require.Equal(t, model.OperationFailed, operation.Status)
		require.Equal(t, "hooks.blocked", operation.Items[0].StatusMessage.Code)
	}

	assert.Equal(t, "hooks.blocked", must(f.StackSets.Plans(ctx, f.Admin, previewed.ID))[0].Failure.Code)
	requireRefusal(t, f.proceed(previewed.ID, nil), problem.WrongState, "stacksets.preview_stale")
	require.NoError(t, f.StackSets.Replan(ctx, f.Admin, previewed.ID))
	f.settle(previewed.ID)
	requireRefusal(t, f.proceed(previewed.ID, nil), problem.WrongState, "stacksets.preview_failed")
	require.NoError(t, f.StackSets.StopOperation(ctx, f.Admin, previewed.ID))
	assert.Equal(t, model.OperationStopped, f.settle(previewed.ID).Status)
	assert.Len(t, must(f.StackSets.Instances(ctx, f.Admin, f.set.ID)), 1, "a discarded preview leaves no instance")
	assert.Equal(t, 1, must(f.Stacks.List(ctx, f.Admin, model.StackQuery{})).Total, "and no stack")

	deployed := f.run(model.SetRequest{Action: model.DeploySet, Targets: everywhere, Variables: withOwner("anyone")})
	requireBlocked(deployed)
	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, deployed.ID, false))
	requireBlocked(f.settle(deployed.ID))
	requireBlocked(f.run(model.SetRequest{Action: model.DeleteInstances, Targets: everywhere}))
	requireBlocked(f.run(model.SetRequest{Action: model.DeleteInstances, Targets: everywhere, KeepResources: true}))
	assert.Len(t, f.deployments(0), 1)
	assert.Len(t, f.held(0), 1)
	assert.Empty(t, f.held(1))
}

func TestOperationsWaitForApprovalQueueAndStop(t *testing.T) {
	f := startFleet(t, 3, "cn-north-4")
	ctx, second := t.Context(), f.deployer("second")
	f.configure(0, func(settings *model.EnvironmentSettings) { settings.RequiresApproval = true })
	asksApproval := func(operation model.OperationDetail) bool { return operation.Items[0].Step == model.StepApproval }
	held := f.until(must(f.try(f.Admin, model.SetRequest{Action: model.CreateInstances, Targets: f.at(0, 1)})).ID, asksApproval)
	assert.Equal(t, "stacksets.awaits_approval", f.instance(0).StatusMessage.Code)
	third := model.SetRequest{Action: model.CreateInstances, Targets: f.at(2)}
	requireRefusal(t, errorOf(f.try(f.Admin, third)), problem.WrongState, "stacksets.busy")
	requireRefusal(t, f.StackSets.Configure(ctx, f.Admin, f.set.ID, model.SetSettings{}), problem.WrongState, "stacksets.busy")

	require.NoError(t, f.StackSets.StopOperation(ctx, second, held.ID))
	stopped := f.settle(held.ID)
	assert.Equal(t, model.OperationStopped, stopped.Status)
	assert.Equal(t, []model.InstanceStatus{cancelled, cancelled}, statuses(stopped))

	require.NoError(t, f.StackSets.Configure(ctx, f.Admin, f.set.ID, model.SetSettings{ParallelOperations: true}))
	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, held.ID, false))
	held = f.until(held.ID, asksApproval)
	behind := must(f.try(f.Admin, model.SetRequest{Action: model.UpdateInstances, Targets: f.at(1), Overrides: owner("finance")}))
	f.complete(third)
	assert.Equal(t, model.OperationQueued, must(f.StackSets.Operation(ctx, f.Admin, behind.ID)).Status)
	assert.Empty(t, f.held(0))

	f.Restart(t)
	require.NoError(t, f.Stacks.Approve(ctx, second, held.Items[0].PlanID))
	f.requireComplete(f.settle(held.ID))
	f.requireComplete(f.settle(behind.ID))
	assert.Equal(t, "second", f.deployments(0)[0].ApprovedBy)
	assert.Equal(t, "finance", f.deployed(1, "owner"))
}

func TestAPreviewChangesNothingAndAStalePlanIsNotApplied(t *testing.T) {
	f := startFleet(t, 1, "cn-north-4")
	ctx := t.Context()
	f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at()})
	previewed := f.run(model.SetRequest{Action: model.DeploySet, Targets: everywhere, Variables: withOwner("platform"), Preview: true})
	assert.Equal(t, "ops", must(f.StackSets.Variables(ctx, f.Admin, f.set.ID)).Values[0].Text)

	f.Apply(t, f.Replan(t, model.Replan{StackID: f.instance(0).StackID}))
	requireRefusal(t, f.proceed(previewed.ID, nil), problem.WrongState, "stacksets.preview_stale")
	require.NoError(t, f.StackSets.Replan(ctx, f.Admin, previewed.ID))
	f.settle(previewed.ID)
	require.NoError(t, f.proceed(previewed.ID, nil))
	f.requireComplete(f.settle(previewed.ID))
	assert.Equal(t, "platform", must(f.StackSets.Variables(ctx, f.Admin, f.set.ID)).Values[0].Text)
	assert.Equal(t, "platform", f.deployed(0, "owner"))
}
