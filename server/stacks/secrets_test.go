package stacks_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/store/storetest"
)

// everythingShown is all that the service tells of a stack, as JSON.
func everythingShown(t *testing.T, s *servertest.Server, stack model.Stack) string {
	var shown []any
	add := func(value any, err error) {
		require.NoError(t, err)
		shown = append(shown, value)
	}
	ctx := t.Context()
	add(s.Stacks.Snapshot(ctx, s.Admin, stack.ID))
	add(s.Stacks.Diagram(ctx, s.Admin, stack.ID))
	add(s.Stacks.Events(ctx, s.Admin, stack.ID, model.EventQuery{}))
	add(s.Stacks.Resources(ctx, s.Admin, stack.ID, model.Paging{}))
	add(s.Stacks.Outputs(ctx, s.Admin, stack.ID))
	add(s.Stacks.Inputs(ctx, s.Admin, stack.ID))
	add(s.Stacks.Deployments(ctx, s.Admin, stack.ID, model.Paging{}))
	add(s.Stacks.Form(ctx, s.Admin, model.FormRequest{TemplateID: stack.TemplateID, StackID: stack.ID}))
	add(s.Stacks.Failure(ctx, s.Admin, stack.ID))
	add(s.Stacks.Drift(ctx, s.Admin, stack.ID))
	add(s.Stacks.States(ctx, s.Admin, stack.ID, model.Paging{}))
	plans, err := s.Stacks.Plans(ctx, s.Admin, stack.ID, model.Paging{})
	require.NoError(t, err)
	for _, plan := range plans.Items {
		add(s.Stacks.Plan(ctx, s.Admin, plan.ID))
	}
	text, err := json.Marshal(shown)
	require.NoError(t, err)
	return string(text)
}

func assertInNoFile(t *testing.T, dir, marker string) {
	assert.False(t, strings.Contains(storetest.Elsewhere(t, dir), marker), "the database holds the secret")
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		assert.False(t, strings.Contains(string(content), marker), "%s holds the secret", path)
		return err
	}))
}

func TestPasswordsShowNowhere(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	stack := s.Deploy(t, proposal).Stack

	plan := s.Plan(t, update(stack, map[string]string{"password": password + "-2"}))
	require.Len(t, plan.Changes, 1)
	assert.Contains(t, plan.Changes[0].Attributes, model.AttributeChange{Path: "db.0.password", Before: new(""), After: new(""), Secret: true})
	s.Apply(t, plan)
	assert.Zero(t, s.Plan(t, update(stack, nil)).Summary, "a kept password is the new one")

	shown := everythingShown(t, s, stack)
	assert.Contains(t, shown, "shop-database")
	assert.NotContains(t, shown, password)
	assert.Equal(t, "root:"+password+"-2", must(s.Stacks.RevealOutput(t.Context(), s.Admin, stack.ID, "login")))
	assert.Equal(t, "stacks.event.revealed", must(s.Stacks.Events(t.Context(), s.Admin, stack.ID, model.EventQuery{Limit: 1}))[0].Message.Code)
	s.Stop(t)
	assert.NotContains(t, s.Log(), password)
	assertInNoFile(t, s.Config.DataDir, password)
}

func TestAPasswordInAProvidersErrorIsMasked(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, withProviders(t))
	must(s.Environments.Update(t.Context(), s.Admin, s.Local.ID, model.EnvironmentSettings{Name: "local", Trusted: true}))
	template := s.Upload(t, "main.tf", `
variable "secret" { sensitive = true }
resource "local_file" "impossible" {
  filename = "/dev/null/${var.secret}"
  content  = "text"
}`)
	proposal := model.Proposal{Name: "leak", EnvironmentID: s.Local.ID, TemplateID: template.ID, Inputs: map[string]string{"secret": password}}

	shown := everythingShown(t, s, s.Apply(t, s.Plan(t, proposal)).Stack)

	assert.Contains(t, shown, "open ********: not a directory")
	s.Restart(t)
	assert.NotContains(t, shown+s.Log(), password)
	assertInNoFile(t, s.Config.DataDir, password)
}

func TestANewVersionCannotUnmaskAPassword(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	stack := s.Deploy(t, proposal).Stack
	saveVersion(t, s, stack.TemplateID, strings.Replace(bucketBlueprint("logs=1"), "node_templates:",
		"inputs: {password: {default: none}}\noutputs: {leak: {value: {get_input: password}}}\nnode_templates:", 1))

	plan := s.Plan(t, update(stack, nil))

	assert.Equal(t, []model.Value{{Name: "password", Text: "none"}}, plan.Inputs)
	assert.NotContains(t, everythingShown(t, s, stack), password)
}

func TestASecretInAKeptResourceStaysWithheld(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	template := s.Upload(t, "main.tf", huaweiProvider+`
variable "secret" { sensitive = true }
resource "huaweicloud_vpc" "kept" {
  name        = "kept"
  cidr        = "10.0.0.0/16"
  description = "pw ${var.secret}"
}`)
	stack := s.Deploy(t, model.Proposal{Name: "kept", TemplateID: template.ID, Inputs: map[string]string{"secret": password}}).Stack
	id := physicalIDs(t, s, stack.ID)["kept"]

	require.NoError(t, s.Stacks.DeleteKeepingResources(t.Context(), s.Admin, stack.ID))

	shown := string(must(json.Marshal(must(s.Environments.Resource(t.Context(), s.Admin, s.Sandbox.ID, "huaweicloud_vpc", id)))))
	assert.Contains(t, shown, "10.0.0.0/16")
	assert.NotContains(t, shown, password)
}
