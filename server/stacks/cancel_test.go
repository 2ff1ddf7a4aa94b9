package stacks_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/stacks"
	"stackwright/views/i18n"
)

func hanging(match string) model.Simulation {
	return model.Simulation{Failures: []model.FailureRule{{Match: match, Operation: "create", Hang: true}}}
}

// beginHanging starts a deployment of the chain, and waits until its second resource exists and hangs.
func beginHanging(t *testing.T, s *servertest.Server, proposal model.Proposal) (stackID string) {
	s.Simulate(t, hanging("two"))
	plan := s.Plan(t, proposal)
	s.Begin(t, plan)
	require.Eventually(t, func() bool { return slices.Contains(simulatedNames(t, s), "two") }, time.Minute, 10*time.Millisecond)
	return plan.StackID
}

func TestCancelWaitsAndForceLeavesAChangeInFlight(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t, func(config *server.Config) { config.Workers = 1 })
	proposal.AutoRollback = true
	id := beginHanging(t, s, proposal)
	ctx := t.Context()

	other := s.Plan(t, model.Proposal{Name: "other", TemplateID: s.Upload(t, "bucket.yaml", bucketBlueprint("logs=1")).ID})
	s.Begin(t, other)
	assert.Contains(t, i18n.English.Say(must(s.Stacks.Snapshot(ctx, s.Admin, other.StackID)).Deployment.Waiting), "chain")
	require.NoError(t, s.Stacks.Cancel(ctx, s.Admin, other.StackID))
	assert.Equal(t, "cancelled", must(s.Stacks.Snapshot(ctx, s.Admin, other.StackID)).Deployment.Status, "a queued run ends at once")
	must(s.Stacks.Continue(ctx, s.Admin, other.StackID))

	requireRefusal(t, s.Stacks.ForceCancel(ctx, s.Admin, id), problem.WrongState, "stacks.cancel_first")
	require.NoError(t, s.Stacks.Cancel(ctx, s.Admin, id))
	require.NoError(t, s.Stacks.Cancel(ctx, s.Admin, id))
	waiting := must(s.Stacks.Snapshot(ctx, s.Admin, id))
	assert.True(t, waiting.Deployment.Cancelling && waiting.Can.Force && !waiting.Can.Cancel)
	require.NoError(t, s.Stacks.ForceCancel(ctx, s.Admin, id))

	forced := s.Settle(t, id)
	assert.Equal(t, []any{model.DeploymentFailed, "cancelled", 1}, []any{forced.Stack.Status, forced.Deployment.Status, forced.Stack.Resources})
	assert.Equal(t, model.DeploymentComplete, s.Settle(t, other.StackID).Stack.Status, "the next run starts")
	assert.Equal(t, diagram.InFlight, liveStates(t, s, forced)["two"])
	require.Len(t, forced.InFlight, 1)
	change := forced.InFlight[0]
	assert.Equal(t, []string{"create", "two"}, []string{change.Action, change.Name})

	s.Simulate(t, model.Simulation{})
	requireRefusal(t, errorOf(s.Stacks.Continue(ctx, s.Admin, id)), problem.WrongState, "stacks.unsettled")
	requireRefusal(t, errorOf(s.Stacks.Apply(ctx, s.Admin, s.PlanDeletion(t, id).ID, stacks.ApplyOptions{ConfirmDestructive: true})), problem.WrongState, "stacks.unsettled")
	plan := s.Replan(t, model.Replan{StackID: id, Imports: map[string]string{change.Address: change.ImportID}})
	assert.Equal(t, model.PlanSummary{Add: 3, Import: 1}, plan.Summary)
	assert.Empty(t, s.Apply(t, plan).InFlight)
	assert.Len(t, simulatedNames(t, s), 6)
}

func TestCancelKeepsWhatHadFinished(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	stack := s.Deploy(t, proposal).Stack
	s.Simulate(t, model.Simulation{Pace: longPace})
	s.Begin(t, s.PlanDeletion(t, stack.ID))
	s.Until(t, stack.ID, anyNodeIs(diagram.Deleting))

	require.NoError(t, s.Stacks.Cancel(t.Context(), s.Admin, stack.ID))

	ended := s.Settle(t, stack.ID)
	assert.Equal(t, []any{model.DeletionFailed, "cancelled"}, []any{ended.Stack.Status, ended.Deployment.Status})
	assert.Len(t, simulatedNames(t, s), ended.Stack.Resources)
	assert.Empty(t, ended.InFlight)
	for _, event := range must(s.Stacks.Events(t.Context(), s.Admin, stack.ID, model.EventQuery{})) {
		assert.NotContains(t, i18n.English.Say(event.Message), "execution halted")
	}
	requireRefusal(t, s.Stacks.Cancel(t.Context(), s.Admin, stack.ID), problem.WrongState, "stacks.nothing_running")
}

func TestARunEndsAtItsTimeLimitEvenIfItHangs(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	s.Simulate(t, hanging("one"))
	plan := s.Plan(t, proposal)
	require.NoError(t, s.Stacks.Configure(t.Context(), s.Admin, plan.StackID, model.StackSettings{TimeLimit: time.Second}))

	assert.Equal(t, "stacks.time_limit", s.Apply(t, plan).Stack.StatusMessage.Code)
}

func TestShutdownDrainsRunningWork(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	s.Simulate(t, model.Simulation{Pace: 50 * time.Millisecond})
	plan := s.Plan(t, proposal)
	s.Begin(t, plan)
	s.Until(t, plan.StackID, func(snapshot model.Snapshot) bool { return snapshot.Deployment.Status != "queued" })

	require.NoError(t, s.Shutdown(t.Context()))

	s.Restart(t)
	assert.Equal(t, model.DeploymentComplete, must(s.Stacks.Get(t.Context(), s.Admin, plan.StackID)).Status)
}
