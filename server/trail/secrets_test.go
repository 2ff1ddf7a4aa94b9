package trail_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/templates"
	"stackwright/server/trail"
)

func TestNoSecretReachesTheTrail(t *testing.T) {
	const secret = "Pass-marker-0123456789"
	s, ctx := servertest.Start(t), t.Context()
	viewer := s.AddUser(t, "vi", map[string]model.Role{s.Sandbox.ID: model.Viewer})
	refused := func(_ any, err error) { t.Helper(); require.Error(t, err) }

	template := s.Upload(t, "shop.yaml", string(must(os.ReadFile("../stacks/testdata/shop.yaml"))))
	proposal := model.Proposal{Name: "shop", EnvironmentID: s.Sandbox.ID, TemplateID: template.ID, Inputs: map[string]string{"password": secret}}
	refused(s.Stacks.Propose(ctx, viewer, proposal))
	s.Deploy(t, proposal)
	proposal.Name, proposal.Inputs = "other", map[string]string{secret: secret}
	refused(s.Stacks.Propose(ctx, s.Admin, proposal))

	must(s.Auth.CreateUser(ctx, s.Admin, "bo", secret, model.Access{}))
	refused(s.Auth.CreateUser(ctx, s.Admin, "bo", secret, model.Access{}))
	refused(s.Environments.SetKubernetes(ctx, s.Admin, s.Local.ID, []byte("users: "+secret), ""))
	refused(s.Templates.Upload(ctx, s.Admin, templates.Upload{FileName: "broken.zip", Content: strings.NewReader(secret)}))
	// Nothing is sent to it: no event follows.
	settings := model.WebhookSettings{Name: "chat", URL: s.URL + "/" + secret, Kinds: model.NoticeKinds}
	_, signing, err := s.Webhooks.Create(ctx, s.Admin, settings)
	require.NoError(t, err)
	settings.Name = settings.URL
	_, _, err = s.Webhooks.Create(ctx, s.Admin, settings)
	require.Error(t, err)
	export(t, s.Trail, s.Admin, model.TraceFilter{Text: secret}, trail.CSV)

	var outcomes []string
	for _, trace := range must(s.Trail.Search(ctx, s.Admin, model.TraceFilter{}, 0, 1000)).Items {
		outcomes = append(outcomes, strings.Join([]string{trace.UserName, trace.Operation, trace.EnvironmentName, string(trace.Rating)}, "/"))
	}
	assert.Subset(t, outcomes, []string{
		"vi/createExecutionPlan/sandbox/warning", "admin/createExecutionPlan/sandbox/normal", "admin/applyExecutionPlan/sandbox/normal",
		"admin/updateConnection/local/warning", "admin/createWebhook//normal", "admin/createWebhook//warning",
	})
	for _, format := range []trail.Format{trail.JSON, trail.CSV} {
		exported := string(export(t, s.Trail, s.Admin, model.TraceFilter{}, format))
		for _, unwanted := range []string{"marker", servertest.AdminPassword, signing, "<no value>"} {
			assert.NotContains(t, exported, unwanted)
		}
	}
}
