package server_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/upkeep"
)

func TestRetentionSparesWhatAStackStillNeeds(t *testing.T) {
	t.Parallel()
	const year = 365 * 24 * time.Hour
	s := servertest.Start(t, func(config *server.Config) {
		config.Retention = upkeep.Retention{Events: year, Plans: year, States: year, Deliveries: year, Jobs: year}
	})
	ctx, template := t.Context(), s.Upload(t, "shop.yaml", releasedInput(t, "shop.yaml"))
	id := s.Deploy(t, model.Proposal{Name: "shop", TemplateID: template.ID, Inputs: map[string]string{"password": shopPassword}}).Stack.ID
	update := func(inputs map[string]string) model.PlanDetail {
		return s.Plan(t, model.Proposal{StackID: id, TemplateID: template.ID, Inputs: inputs, Keep: []string{"password"}})
	}
	events := func() []model.Event { return must(s.Stacks.Events(ctx, s.Admin, id, model.EventQuery{})) }
	states := func() model.Page[model.StateVersion] { return must(s.Stacks.States(ctx, s.Admin, id, model.Paging{})) }
	plans := func() int { return must(s.Stacks.Plans(ctx, s.Admin, id, model.Paging{})).Total }
	pruneAfter := func(wait time.Duration) { require.NoError(t, s.Pruner.Prune(ctx, time.Now().UTC().Add(wait))) }

	s.Apply(t, update(map[string]string{"note": "second"}))
	s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "shop-subnet", Operation: "update"}}})
	failed := s.Apply(t, update(map[string]string{"note": "third", "dns": "10.0.0.3"}))
	require.Equal(t, model.DeploymentFailed, failed.Stack.Status)
	pruneAfter(year / 2)
	assert.Len(t, events(), int(failed.LastEvent))

	pruneAfter(2 * year)
	assert.Equal(t, []int{3, 3}, []int{states().Total, plans()}, "a failed stack keeps its states and plans")
	left := events()
	require.NotEmpty(t, left)
	for i, event := range left {
		assert.Equal(t, []any{failed.LastEvent - int64(i), failed.Deployment.ID}, []any{event.Number, event.DeploymentID})
	}
	s.Simulate(t, model.Simulation{})
	must(s.Stacks.Rollback(ctx, s.Admin, id))
	require.Equal(t, model.RollbackComplete, s.Settle(t, id).Stack.Status)

	available := update(map[string]string{"note": "fourth"})
	pruneAfter(2 * year)
	history := states()
	require.Equal(t, 1, history.Total)
	assert.Equal(t, []any{int64(4), true}, []any{history.Items[0].Number, history.Items[0].Current})
	deployments := must(s.Stacks.Deployments(ctx, s.Admin, id, model.Paging{})).Items
	require.Len(t, deployments, 4)
	assert.Empty(t, deployments[3].PlanID, "the first plan is gone")
	for _, deployment := range deployments {
		if deployment.PlanID != "" {
			must(s.Stacks.Plan(ctx, s.Admin, deployment.PlanID))
		}
	}
	assert.NotNil(t, must(s.Stacks.Failure(ctx, s.Admin, id)).Rollback)
	assert.Contains(t, s.Log(), "kind=jobs")

	final := s.Apply(t, available)
	assert.Equal(t, model.DeploymentComplete, final.Stack.Status)
	left = events()
	assert.EqualValues(t, len(left), final.LastEvent-left[len(left)-1].Number+1, "the numbers go on without a gap")
	assert.EqualValues(t, 5, states().Items[0].Number)
	browse(t, s, "/stacks/"+id, "/stacks/"+id+"?tab=history", "/stacks/"+id+"?tab=plans", "/stacks/"+id+"?tab=state", "/stacks/"+id+"/timeline/download")
}
