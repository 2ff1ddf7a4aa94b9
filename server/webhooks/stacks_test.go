package webhooks_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/webhooks"
	"stackwright/store"
	"stackwright/store/storetest"
)

func TestAStackTellsOfItsApprovalRunAndDrift(t *testing.T) {
	t.Parallel()
	s, ctx := servertest.Start(t), t.Context()
	guarded := must(s.Environments.Create(ctx, s.Admin, model.EnvironmentSettings{Name: "guarded", Simulated: true, RequiresApproval: true}))
	must(s.Environments.SetSimulation(ctx, s.Admin, guarded.ID, model.Simulation{}))
	r := newReceiver(t, accept)
	add := func(name string, kinds []string, environmentIDs ...string) (string, string) {
		webhook, secret, err := s.Webhooks.Create(ctx, s.Admin, model.WebhookSettings{Name: name, URL: r.url, Kinds: kinds, EnvironmentIDs: environmentIDs})
		require.NoError(t, err)
		return webhook.ID, secret
	}
	_, secret := add("all", model.NoticeKinds, guarded.ID)
	elsewhere, _ := add("elsewhere", model.NoticeKinds, s.Sandbox.ID)
	runsOnly, _ := add("runs", []string{webhooks.RunFinished})
	next := func(kind string) notice {
		request := r.next(t)
		for !request.signedWith(secret) {
			request = r.next(t)
		}
		assert.NotContains(t, string(request.body), "marker")
		require.Equal(t, kind, request.notice(t).Type)
		return request.notice(t)
	}

	template := s.Upload(t, "shop.yaml", string(must(os.ReadFile("../stacks/testdata/shop.yaml"))))
	plan := s.Plan(t, model.Proposal{Name: "shop", EnvironmentID: guarded.ID, TemplateID: template.ID, Inputs: map[string]string{"password": "Pass-marker-1"}})
	waiting := next(webhooks.ApprovalWaiting)
	assert.Equal(t, s.URL+"/plans/"+plan.ID, waiting.URL)
	assert.EqualValues(t, plan.Summary.Add, waiting.Data["plan"]["add"])

	require.NoError(t, s.Stacks.Approve(ctx, s.AddUser(t, "bo", map[string]model.Role{guarded.ID: model.Deployer}), plan.ID))
	s.Apply(t, plan)
	finished := next(webhooks.RunFinished)
	assert.Equal(t, "[Simulated] Stack shop in guarded: run succeeded (DEPLOYMENT_COMPLETE).", finished.Text)
	assert.Equal(t, "bo", finished.Data["run"]["approved_by"])

	for _, resource := range must(s.Stacks.Resources(ctx, s.Admin, plan.StackID, model.Paging{})).Items {
		if resource.Type == "huaweicloud_vpc" {
			require.NoError(t, s.Environments.EditResource(ctx, s.Admin, guarded.ID, resource.Type, resource.PhysicalID, map[string]string{"name": "marker"}))
		}
	}
	require.NoError(t, s.Stacks.CheckDrift(ctx, s.Admin, plan.StackID))
	assert.Equal(t, "[Simulated] Stack shop in guarded: 1 resource has drifted.", next(webhooks.DriftFound).Text)

	assert.Zero(t, must(s.Webhooks.Deliveries(ctx, s.Admin, elsewhere, model.Paging{})).Total)
	assert.Equal(t, 1, must(s.Webhooks.Deliveries(ctx, s.Admin, runsOnly, model.Paging{})).Total)
	s.Stop(t)
	kept := s.Log() + storetest.Elsewhere(t, s.Config.DataDir)
	for _, file := range must(filepath.Glob(filepath.Join(s.Config.DataDir, store.DatabaseFile+"*"))) {
		kept += string(must(os.ReadFile(file)))
	}
	assert.False(t, strings.Contains(kept, "marker-token") || strings.Contains(kept, strings.TrimPrefix(secret, "whsec_")), "the URL's token or the secret is in the log or the database")
}
