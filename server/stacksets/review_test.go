package stacksets_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacksets"
)

func TestAResumedRolloutDestroysNoMoreThanWasReviewed(t *testing.T) {
	f := startFleet(t, 1, "cn-north-4")
	ctx := t.Context()
	deploy := func(count string, preview bool) model.SetRequest {
		return model.SetRequest{Action: model.DeploySet, Targets: everywhere, Template: inline("networks.tf"), Preview: preview,
			Variables: model.Variables{Values: map[string]string{"networks": count}}}
	}
	f.complete(deploy("1", false))
	f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at()})
	previewed := f.run(deploy("2", true))
	id := previewed.ID
	f.simulate(0, model.FailureRule{Match: "vpc", Message: "no quota left"})
	require.NoError(t, f.StackSets.Proceed(ctx, f.Admin, id, stacksets.Review{Seen: previewed.PlansDigest}))
	require.Equal(t, model.OperationFailed, f.settle(id).Status)

	f.simulate(0)
	none := model.Overrides{Variables: model.Variables{Values: map[string]string{"networks": "0"}}}
	require.NoError(t, f.StackSets.Override(ctx, f.Admin, f.set.ID, f.at().EnvironmentIDs, none))
	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, id, false))
	assert.Equal(t, "stacksets.beyond_review", f.settle(id).Items[0].StatusMessage.Code)
	assert.Len(t, f.held(0), 1)

	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, id, true))
	unconfirmed := stacksets.Review{Seen: f.settle(id).PlansDigest}
	requireRefusal(t, f.StackSets.Proceed(ctx, f.Admin, id, unconfirmed), problem.Invalid, "stacksets.confirm_destructive")
	require.NoError(t, f.proceed(id, nil))
	f.requireComplete(f.settle(id))
	assert.Empty(t, f.held(0))
}

func TestAPreviewHidesNoWarningAndNoLaterOverride(t *testing.T) {
	f := startFleet(t, 2, "cn-north-4")
	ctx, second := t.Context(), f.deployer("second")
	f.configure(0, func(settings *model.EnvironmentSettings) { settings.RequiresApproval = true })
	must(f.Hooks.Create(ctx, f.Admin, model.NewHook{Name: "picky", Target: model.TargetAll, First: model.NewHookVersion{
		Version: "1.0.0", Policy: model.File{Content: []byte("package policy\nhook_result := {\"is_passed\": input.environment.account == \"team-01\"}")},
	}}))
	previewed := f.run(model.SetRequest{Action: model.CreateInstances, Targets: f.at(), Preview: true})
	id := previewed.ID
	groups := must(f.StackSets.Plans(ctx, f.Admin, id))
	require.Len(t, groups, 2)
	assert.Equal(t, model.HookFailed, groups[1].Plan.Verdicts[0].Outcome)

	require.NoError(t, f.StackSets.Override(ctx, second, f.set.ID, f.at(0).EnvironmentIDs, *owner("me")))
	requireRefusal(t, f.Stacks.Approve(ctx, second, f.settle(id).Items[0].PlanID), problem.Forbidden, "approvals.own_plan")
	requireRefusal(t, f.StackSets.Proceed(ctx, f.Admin, id, stacksets.Review{Seen: previewed.PlansDigest}), problem.Conflict, "stacksets.preview_changed")
}

func TestAnInstanceIsNoWayToTakeOverASet(t *testing.T) {
	f := startFleet(t, 2, "cn-north-4")
	creator, other := f.deployer("creator", 0), f.deployer("other", 1)
	f.set = must(f.StackSets.Create(t.Context(), creator, model.NewStackSet{Name: "open", Template: inline("networks.tf")}))
	add := func(actor model.Actor, i int) error {
		return errorOf(f.try(actor, model.SetRequest{Action: model.CreateInstances, Targets: f.at(i), Preview: true}))
	}
	require.NoError(t, f.StackSets.Configure(t.Context(), creator, f.set.ID, model.SetSettings{ParallelOperations: true}))
	requireRefusal(t, add(other, 1), problem.Forbidden, "stacksets.manager_required")
	require.NoError(t, add(creator, 0))
	requireRefusal(t, add(other, 1), problem.Forbidden, "stacksets.manager_required")
	assert.True(t, must(f.StackSets.Get(t.Context(), creator, f.set.ID)).Manageable)
}

func TestRefusedCredentialsStopARolloutBeforeItStarts(t *testing.T) {
	f := startFleet(t, 1, "cn-north-4")
	cluster := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer cluster.Close()
	last := must(f.Environments.Create(t.Context(), f.Admin, model.EnvironmentSettings{Name: "last", Account: "team-99", Region: "cn-north-4"}))
	f.grid = append(f.grid, must(f.Environments.SetKubernetes(t.Context(), f.Admin, last.ID, fmt.Appendf(nil, `{apiVersion: v1, kind: Config, current-context: c,
  clusters: [{name: c, cluster: {server: %q}}], users: [{name: u, user: {token: old}}], contexts: [{name: c, context: {cluster: c, user: u}}]}`, cluster.URL), "")))

	created := f.run(model.SetRequest{Action: model.CreateInstances, Targets: f.at()})
	assert.Equal(t, []model.InstanceStatus{cancelled, failed}, statuses(created))
	assert.Equal(t, "provider.k8s.credentials-refused", created.Items[1].StatusMessage.Code)
	assert.Empty(t, f.held(0))
}
