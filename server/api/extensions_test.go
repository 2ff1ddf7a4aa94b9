package api_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

const (
	ownStack     = "/api/environments/sandbox/stacks/net"
	ownSecret    = "Never-shown-1"
	ownBlueprint = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  cidr: {type: string, default: 10.0.1.0/24}
  gateway: {type: string, default: 10.0.1.1}
  token: {type: password}
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties: {cidr: 10.0.0.0/16}
  subnet:
    type: HuaweiCloud.VPC.Subnet
    properties:
      cidr: {get_input: cidr}
      gateway: {get_input: gateway}
      vpcId: {get_reference: network}
outputs:
  cidr: {value: {get_input: cidr}}
  token: {value: {get_input: token}}
`
)

// caller uses the operations under /api with one key.
type caller struct {
	*world
	t   *testing.T
	key model.NewKey
}

func (c caller) as(key model.NewKey) caller { return caller{c.world, c.t, key} }

func (c caller) request(method, address string, body any) reply {
	if body == nil {
		return c.curlAs(c.key, method, address, "")
	}
	return c.curlAs(c.key, method, address, string(must(json.Marshal(body))))
}

func (c caller) refused(status int, reason, method, address string, body any) reply {
	c.t.Helper()
	got := c.request(method, address, body)
	require.Equal(c.t, []any{status, reason}, []any{got.status, got.get("reason")}, string(got.body))
	return got
}

func (c caller) done(method, address string, body any) reply {
	c.t.Helper()
	got := c.request(method, address, body)
	require.Less(c.t, got.status, http.StatusMultipleChoices, string(got.body))
	return got
}

func answer[Reply any](c caller, method, address string, body any) (decoded Reply) {
	c.t.Helper()
	got := c.done(method, address, body)
	assert.NotContains(c.t, string(got.body), ownSecret)
	require.NoError(c.t, json.Unmarshal(got.body, &decoded))
	return decoded
}

// reviewed proposes a plan and waits until it is made.
func (c caller) reviewed(stack string, proposal wire.Proposal) wire.PlanDetail {
	c.t.Helper()
	plan := wire.PlanDetail{Plan: answer[wire.Plan](c, "POST", stack+"/plans", proposal)}
	for ok := true; ok; ok = plan.Status == "CREATION_IN_PROGRESS" {
		plan = answer[wire.PlanDetail](c, "GET", "/api/plans/"+plan.ID+"?wait=60", nil)
	}
	require.Equal(c.t, "AVAILABLE", plan.Status, plan.Problems)
	return plan
}

func driveExtensions(t *testing.T) {
	w := newWorld(t)
	for _, part := range []struct {
		name  string
		drive func(caller)
	}{
		{"keys", driveOwnKeys}, {"environments", driveOwnEnvironments}, {"library", driveOwnLibrary}, {"a stack's life", driveOwnStack},
		{"rollback and cancel", driveOwnTroubles}, {"lost access", driveOwnLostAccess}, {"approval", driveOwnApproval}, {"audit", driveOwnAudit},
	} {
		t.Run(part.name, func(t *testing.T) { part.drive(caller{w, t, w.key}) })
	}
}

func driveOwnKeys(c caller) {
	t := c.t
	viewer := c.as(c.keyOf(c.AddUser(t, "vera", map[string]model.Role{c.Sandbox.ID: model.Viewer})))
	me := answer[wire.Identity](viewer, "GET", "/api/me", nil)
	assert.Equal(t, wire.Identity{UserID: viewer.key.UserID, UserName: "vera", AccessKey: viewer.key.ID, Roles: map[string]string{"sandbox": "viewer"}}, me)

	made := answer[wire.CreatedKey](viewer, "POST", "/api/keys", wire.NewKey{Description: "持续集成"})
	second := c.as(model.NewKey{AccessKey: model.AccessKey{ID: made.AccessKey}, Secret: made.SecretKey})
	assert.Equal(t, second.key.BearerToken(), made.BearerToken)
	assert.Equal(t, "vera", answer[wire.Identity](second, "GET", "/api/me", nil).UserName)
	viewer.refused(403, "people.key.not_yours", "DELETE", "/api/keys/"+c.key.ID, nil)
	viewer.done("DELETE", "/api/keys/"+made.AccessKey, nil)
	second.refused(401, "people.key.revoked", "GET", "/api/me", nil)

	keys := answer[wire.Keys](viewer, "GET", "/api/keys", nil).Keys
	require.Len(t, keys, 2)
	for _, key := range keys {
		assert.Equal(t, key.Description == "持续集成", !key.RevokedAt.IsZero())
	}
}

func driveOwnEnvironments(c caller) {
	t := c.t
	const address = "/api/environments/%E6%B5%8B%E8%AF%95"
	made := answer[wire.Environment](c, "POST", "/api/environments", wire.NewEnvironment{Name: "测试", Description: "old", Folder: "team", Simulated: true})
	c.refused(409, "environments.name_taken", "POST", "/api/environments", wire.NewEnvironment{Name: "测试"})
	c.refused(400, "api.nothing_to_update", "PATCH", address, nil)
	c.refused(400, "api.unknown", "PATCH", address, map[string]any{"simulated": false})
	answer[wire.Environment](c, "PATCH", address, wire.EnvironmentChange{Description: new(""), RequiresApproval: new(true)})

	got := answer[wire.Environment](c, "GET", address, nil)
	made.Description, made.RequiresApproval, made.CreatedAt, made.UpdatedAt = "", true, got.CreatedAt, got.UpdatedAt
	assert.Equal(t, made, got, "what a change leaves out stays")
	assert.Contains(t, answer[wire.Environments](c, "GET", "/api/environments", nil).Environments, got)

	stranger := c.as(c.keyOf(c.AddUser(t, "sam", nil)))
	stranger.refused(403, "api.environment_forbidden", "GET", address, nil)
	c.done("DELETE", address, nil)
	stranger.refused(403, "api.environment_forbidden", "GET", address, nil)
	c.refused(404, "environments.not_found", "GET", address, nil)
	c.refused(404, "environments.not_found", "POST", address+"/stacks/net/plans", wire.Proposal{TemplateName: "net"})
}

func driveOwnLibrary(c caller) {
	t := c.t
	push := func(name, fileName string, content []byte) wire.Pushed {
		return answer[wire.Pushed](c, "POST", "/api/templates/"+name+"/versions", wire.Push{File: wire.File{Name: fileName, Content: content}})
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(must(archive.Create("main.tf")).Write([]byte("\ufeffoutput \"a\" { value = \"值\" }\r\n")))
	require.NoError(t, archive.Close())

	assert.Equal(t, "created", push("packed", "Packed.ZIP", packed.Bytes()).Outcome)
	assert.Equal(t, "unchanged", push("packed", "Packed.ZIP", packed.Bytes()).Outcome)
	broken := push("packed", "main.tf", []byte("\noutput \"a\" { value = var.none }"))
	assert.Equal(t, []any{"updated", 2, 1}, []any{broken.Outcome, broken.Template.Latest.Number, broken.Template.Latest.Errors})
	require.NotEmpty(t, broken.Problems)
	assert.Equal(t, 2, broken.Problems[0].Line)

	pulled := answer[wire.TemplateContent](c, "GET", "/api/templates/packed/content?version=1", nil)
	assert.Equal(t, wire.File{Name: "Packed.ZIP", Content: packed.Bytes()}, pulled.File)
	assert.Equal(t, "hcl", pulled.Version.Format)
	for _, content := range []string{"not base64!", "abc"} {
		c.refused(400, "api.not_base64", "POST", "/api/templates/packed/versions", map[string]any{"file": map[string]string{"name": "a.tf", "content": content}})
	}
	c.refused(400, "templates.name_invalid", "POST", "/api/templates/%20/versions", wire.Push{File: pulled.File})

	first := answer[wire.Templates](c, "GET", "/api/templates?limit=2", nil)
	second := answer[wire.Templates](c, "GET", "/api/templates?limit=2&marker="+first.NextMarker, nil)
	all := answer[wire.Templates](c, "GET", "/api/templates", nil)
	assert.Equal(t, all.Templates[:4], slices.Concat(first.Templates, second.Templates))
	assert.Empty(t, all.NextMarker)
	c.refused(400, "api.bad_marker", "GET", "/api/templates?marker=x", nil)

	draft := c.reviewed("/api/environments/sandbox/stacks/draft", wire.Proposal{File: &pulled.File})
	assert.Equal(t, "a", draft.Outputs[0].Path)
	c.done("DELETE", "/api/environments/sandbox/stacks/draft", nil)
	c.refused(404, "stacks.plan_not_found", "GET", "/api/plans/"+draft.ID, nil)
}

func driveOwnStack(c caller) {
	t := c.t
	c.Upload(t, "net.yaml", ownBlueprint)
	c.refused(400, "api.one_subject", "POST", ownStack+"/plans", wire.Proposal{})
	c.refused(404, "stacks.not_found", "POST", ownStack+"/plans", wire.Proposal{Destroy: true})
	missing := c.refused(400, "stacks.inputs_refused", "POST", ownStack+"/plans", wire.Proposal{TemplateName: "net"})
	assert.Equal(t, "token", missing.get("problems", 0, "input"))

	plan := c.reviewed(ownStack, wire.Proposal{
		TemplateName: "net", Inputs: map[string]string{"cidr": "10.0.1.0/25"},
		ValuesFile: &wire.File{Name: "values.tfvars", Content: []byte("\ufeffcidr = \"10.0.9.0/24\"\r\ntoken = \"" + ownSecret + "\"\r\n")},
	})
	assert.Equal(t, []any{wire.PlanSummary{Add: 2}, true, false}, []any{plan.Summary, plan.Applicable, plan.Destructive})
	require.NotNil(t, plan.Cost)
	assert.True(t, plan.Cost.Illustrative)
	events, end := c.deploy(plan.Plan)
	assert.Equal(t, []any{"DEPLOYMENT_COMPLETE", 2, 2}, []any{end.Status, end.Deployment.Done, end.Deployment.Total})
	assert.Equal(t, end, answer[wire.StackSummary](c, "GET", ownStack, nil))
	assert.Equal(t, []wire.Stack{end.Stack}, answer[wire.Stacks](c, "GET", "/api/stacks?environment=sandbox", nil).Stacks)
	c.requireSameHistory(events)

	assert.Equal(t, []wire.Value{{Name: "cidr", Value: "10.0.1.0/25"}, {Name: "token", Secret: true}}, answer[wire.Outputs](c, "GET", ownStack+"/outputs", nil).Outputs)
	assert.Equal(t, ownSecret, c.done("POST", ownStack+"/outputs/token/reveal", nil).get("value"))
	c.refused(404, "stacks.output_not_found", "POST", ownStack+"/outputs/none/reveal", nil)

	resources := answer[wire.Resources](c, "GET", ownStack+"/resources", nil).Resources
	subnet := resources[slices.IndexFunc(resources, func(resource wire.Resource) bool { return resource.Node == "subnet" })]
	replacing := c.reviewed(ownStack, wire.Proposal{TemplateName: "net", KeepInputs: true, Inputs: map[string]string{"cidr": "10.0.1.0/26"}})
	assert.Equal(t, []string{"subnet", "replace"}, []string{replacing.Changes[0].Node, replacing.Changes[0].Action})
	assert.Contains(t, replacing.Changes[0].Attributes, wire.AttributeChange{Path: "cidr", Before: new("10.0.1.0/25"), After: new("10.0.1.0/26"), ForcesReplacement: true})
	c.refused(400, "stacks.confirm_destructive", "POST", "/api/plans/"+replacing.ID+"/apply", nil)

	assert.Zero(t, answer[wire.Drift](c, "GET", ownStack+"/drift?wait=60", nil).CheckedAt)
	require.NoError(t, c.Environments.DeleteResource(t.Context(), c.Admin, c.Sandbox.ID, subnet.Type, subnet.PhysicalID))
	c.done("POST", ownStack+"/drift", nil)
	drift := answer[wire.Drift](c, "GET", ownStack+"/drift?wait=60", nil)
	require.Len(t, drift.Changes, 1)
	assert.Equal(t, []any{false, subnet.Address, "missing"}, []any{drift.Checking, drift.Changes[0].Address, drift.Changes[0].Action})

	_, end = c.deploy(c.reviewed(ownStack, wire.Proposal{Destroy: true}).Plan)
	assert.Equal(t, "DELETION_COMPLETE", end.Status)
	c.refused(404, "stacks.not_found", "GET", ownStack, nil)
	c.refused(404, "stacks.not_found", "GET", ownStack+"2?stack_id="+end.ID, nil)
	plans := answer[wire.Plans](c, "GET", ownStack+"/plans?stack_id="+end.ID, nil).Plans
	require.Len(t, plans, 3)
	assert.Equal(t, []any{true, replacing.ID, false}, []any{plans[0].Destroy, plans[1].ID, plans[1].Applicable})
	assert.NotEmpty(t, plans[1].Stale)
}

func driveOwnTroubles(c caller) {
	t := c.t
	defer c.Simulate(t, model.Simulation{})
	const stack = "/api/environments/sandbox/stacks/troubled"
	proposal := wire.Proposal{File: &wire.File{Name: "net.yaml", Content: []byte(ownBlueprint)}, Inputs: map[string]string{"token": ownSecret}, AutoRollback: true}
	c.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "huaweicloud_vpc_subnet", Operation: "create", Message: "No room"}}})
	_, end := c.deploy(c.reviewed(stack, proposal).Plan)
	assert.Equal(t, []string{"ROLLBACK_COMPLETE", "rollback"}, []string{end.Status, end.Deployment.Kind}, "the stream outlasts the failure")
	require.NotNil(t, end.Failure)
	assert.Contains(t, end.Failure.Errors[0].Message, "No room")
	c.refused(403, "stacks.nothing_running", "POST", stack+"/cancel", nil)

	require.NoError(t, c.Stacks.Configure(t.Context(), c.Admin, end.ID, model.StackSettings{}))
	_, end = c.deploy(c.reviewed(stack, proposal).Plan)
	assert.Equal(t, "DEPLOYMENT_FAILED", end.Status)
	undoing := answer[wire.Applied](c, "POST", stack+"/rollback", nil)
	_, end = c.follow(stack+"/events/stream?until_settled=true", "").toEnd()
	assert.Equal(t, []string{"ROLLBACK_COMPLETE", undoing.Deployment.ID}, []string{end.Status, end.Deployment.ID})

	c.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "huaweicloud_vpc", Operation: "create", Hang: true}}})
	following := c.begin(c.reviewed(stack, proposal).Plan)
	following.until(func(f frame) bool {
		return f.kind == wire.StreamEvent && decodedAs[wire.Event](f).Type == "CREATION_IN_PROGRESS"
	})
	c.refused(403, "stacks.cancel_first", "POST", stack+"/cancel", wire.Cancellation{Force: true})
	c.done("POST", stack+"/cancel", nil)
	c.done("POST", stack+"/cancel", wire.Cancellation{Force: true})
	_, end = following.toEnd()
	assert.Equal(t, []string{"DEPLOYMENT_FAILED", "cancelled"}, []string{end.Status, end.Deployment.Status})
}

func driveOwnApproval(c caller) {
	t := c.t
	guarded := answer[wire.Environment](c, "POST", "/api/environments", wire.NewEnvironment{Name: "guarded", Simulated: true, RequiresApproval: true})
	must(c.Hooks.Create(t.Context(), c.Admin, model.NewHook{Name: "grumble", Target: model.TargetAll, First: model.NewHookVersion{
		Version: "1.0.0", Policy: model.File{Content: []byte("package policy\nhook_result := {\"is_passed\": false, \"err_msg\": \"Too plain\"}")},
	}}))
	maker := c.as(c.keyOf(c.AddUser(t, "max", map[string]model.Role{guarded.ID: model.Deployer})))
	plan := maker.reviewed("/api/environments/guarded/stacks/held", wire.Proposal{File: &wire.File{Name: "main.tf", Content: []byte(`output "a" { value = 1 }`)}})
	address := "/api/plans/" + plan.ID
	assert.Equal(t, []bool{true, false}, []bool{plan.Approval.Awaited, plan.Applicable})
	assert.Equal(t, []wire.Verdict{{Hook: "grumble", Version: "1.0.0", Outcome: "failed", Message: "Too plain", Findings: []wire.Finding{}}}, plan.Verdicts)
	maker.refused(403, "approvals.required", "POST", address+"/apply", nil)
	maker.refused(403, "approvals.own_plan", "POST", address+"/approve", nil)
	assert.Empty(t, answer[wire.Plans](maker, "GET", "/api/approvals", nil).Plans)
	assert.Equal(t, []wire.Plan{plan.Plan}, answer[wire.Plans](c, "GET", "/api/approvals", nil).Plans)

	c.done("POST", address+"/approve", nil)
	plan = answer[wire.PlanDetail](maker, "GET", address, nil)
	assert.Equal(t, []any{"admin", true}, []any{plan.Approval.By, plan.Applicable})
	maker.done("DELETE", address, nil)
	maker.refused(404, "stacks.not_found", "GET", "/api/environments/guarded/stacks/held", nil)
}

func driveOwnAudit(c caller) {
	t := c.t
	const search = "/api/audit?operation=approveExecutionPlan&environment=guarded&limit=1"
	first := answer[wire.Traces](c, "GET", search, nil)
	second := answer[wire.Traces](c, "GET", search+"&marker="+first.NextMarker, nil)
	approved, refused := first.Traces[0], second.Traces[0]
	assert.Equal(t, []string{"admin", "normal", "ApiCall", c.key.ID}, []string{approved.UserName, approved.Rating, approved.Channel, approved.AccessKey})
	assert.Equal(t, []any{"max", "warning", 403, ""}, []any{refused.UserName, refused.Rating, refused.Code, second.NextMarker})
	assert.Equal(t, second.Traces, answer[wire.Traces](c, "GET", search+"&until="+approved.Time.Format(time.RFC3339Nano), nil).Traces)
	for _, moment := range []string{"yesterday", "2026-02-30T00:00:00Z"} {
		c.refused(400, "api.not_time", "GET", "/api/audit?from="+moment, nil)
	}
}
