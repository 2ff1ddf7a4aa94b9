package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	rfs "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
)

const (
	stackPassword = "Marker-s3cret"
	otherStackID  = "00000000-0000-0000-0000-000000000000"
	stackProvider = `terraform {
  required_providers {
    huaweicloud = { source = "huawei.com/provider/huaweicloud" }
  }
}
`
	networksTemplate = stackProvider + `
variable "names" { type = set(string) }
variable "cidr" { default = "10.0.0.0/16" }
variable "note" { default = "" }
variable "password" {
  default   = "unset-password"
  sensitive = true
}
variable "pin" {
  default   = 1000
  sensitive = true
}
resource "huaweicloud_vpc" "net" {
  for_each    = var.names
  name        = each.key
  cidr        = var.cidr
  description = var.password
}
output "note" {
  value       = var.note
  description = "A note"
}
output "names" { value = sort(var.names) }
output "password" {
  value     = var.password
  sensitive = true
}
`
	// unplannable passes every check but the engine's.
	unplannable = stackProvider + `resource "huaweicloud_vpc" "net" { colour = "red" }`
)

// testStack is one stack of a world's sandbox, driven through the SDK.
type testStack struct {
	*world
	name, id string
}

func namesVariable(names ...string) *string {
	return new("names = " + string(must(json.Marshal(append([]string{}, names...)))))
}

func (w *world) createStack(body rfs.CreateStackRequestBody) testStack {
	return testStack{w, body.StackName, *must(w.sdk.CreateStack(&rfs.CreateStackRequest{Body: &body})).StackId}
}

func (s testStack) metadata() *rfs.GetStackMetadataResponse {
	return must(s.sdk.GetStackMetadata(&rfs.GetStackMetadataRequest{StackName: s.name, StackId: &s.id}))
}

// settlesAs waits for the stack's run, and returns the status message.
func (s testStack) settlesAs(status string) (message string) {
	s.t.Helper()
	s.Settle(s.t, s.id)
	metadata := s.metadata()
	if metadata.StatusMessage != nil {
		message = *metadata.StatusMessage
	}
	require.Equal(s.t, status, metadata.Status.Value(), message)
	return message
}

func (s testStack) deploy(template string, variables *string) error {
	return errorOf(s.sdk.DeployStack(&rfs.DeployStackRequest{StackName: s.name, Body: &rfs.DeployStackRequestBody{TemplateBody: &template, VarsBody: variables}}))
}

func (s testStack) update(body rfs.UpdateStackRequestBody) error {
	return errorOf(s.sdk.UpdateStack(&rfs.UpdateStackRequest{StackName: s.name, Body: &body}))
}

func (s testStack) continueDeploy() error {
	return errorOf(s.sdk.ContinueDeployStack(&rfs.ContinueDeployStackRequest{StackName: s.name}))
}

func (s testStack) continueRollback() error {
	return errorOf(s.sdk.ContinueRollbackStack(&rfs.ContinueRollbackStackRequest{StackName: s.name}))
}

func (s testStack) delete() error {
	return errorOf(s.sdk.DeleteStack(&rfs.DeleteStackRequest{StackName: s.name}))
}

func (s testStack) deleteEnhanced(retain bool) error {
	return errorOf(s.sdk.DeleteStackEnhanced(&rfs.DeleteStackEnhancedRequest{StackName: s.name, Body: &rfs.DeleteStackEnhancedRequestBody{RetainAllResources: &retain}}))
}

func (s testStack) template() string {
	return string(s.fetch(*must(s.sdk.GetStackTemplate(&rfs.GetStackTemplateRequest{StackName: s.name})).Location).body)
}

func (s testStack) resources() []rfs.StackResource {
	return *must(s.sdk.ListStackResources(&rfs.ListStackResourcesRequest{StackName: s.name})).StackResources
}

func (s testStack) outputs() []rfs.StackOutput {
	return *must(s.sdk.ListStackOutputs(&rfs.ListStackOutputsRequest{StackName: s.name})).Outputs
}

func (s testStack) events(request rfs.ListStackEventsRequest) (*rfs.ListStackEventsResponse, error) {
	request.StackName = s.name
	return s.sdk.ListStackEvents(&request)
}

func (s testStack) requireGone() {
	s.t.Helper()
	requireRefused(s.t, errorOf(s.sdk.GetStackMetadata(&rfs.GetStackMetadataRequest{StackName: s.name})), 404, "RF.10013001")
	require.NotContains(s.t, s.stackNames(), s.name)
}

func (w *world) stackNames() (names []string) {
	for _, stack := range *must(w.sdk.ListStacks(&rfs.ListStacksRequest{})).Stacks {
		names = append(names, stack.StackName)
	}
	return names
}

// inSandbox names what the sandbox really holds.
func (w *world) inSandbox() (names []string) {
	for _, resource := range must(w.Environments.Resources(w.t.Context(), w.Admin, w.Sandbox.ID, model.Paging{})).Items {
		names = append(names, resource.Name)
	}
	slices.Sort(names)
	return names
}

// asJSON is what the SDK decoded, in a form that is short to compare.
func asJSON(decoded any) string { return string(must(json.Marshal(decoded))) }

func driveStacks(t *testing.T) {
	w := newWorld(t)
	for _, part := range []struct {
		name  string
		drive func(*testing.T, *world)
	}{
		{"empty", driveEmptyStacks}, {"agencies", driveStackAgencies}, {"bad requests", driveBadStackRequests}, {"deployed", driveDeployedStack},
		{"failing", driveFailingStack}, {"gates", driveStackGates},
	} {
		within := *w
		t.Run(part.name, func(t *testing.T) {
			within.t = t
			part.drive(t, &within)
		})
	}
}

func driveEmptyStacks(t *testing.T, w *world) {
	agencies := []rfs.Agency{{ProviderName: "huaweicloud", AgencyName: new("deployer")}}
	stack := w.createStack(rfs.CreateStackRequestBody{StackName: "商店", Description: new(" as typed\n"), Agencies: &agencies, EnableDeletionProtection: new(true)})
	metadata := stack.metadata()
	assert.Equal(t, []any{"CREATION_COMPLETE", " as typed\n", agencies, true, false},
		[]any{metadata.Status.Value(), *metadata.Description, *metadata.Agencies, *metadata.EnableDeletionProtection, *metadata.EnableAutoRollback})
	assert.Regexp(t, `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$`, *metadata.CreateTime)
	assert.Empty(t, stack.resources())
	assert.Empty(t, stack.outputs())
	requireRefused(t, errorOf(w.sdk.GetStackTemplate(&rfs.GetStackTemplateRequest{StackName: stack.name})), 404, "RF.10013023")
	requireRefused(t, errorOf(w.sdk.CreateStack(&rfs.CreateStackRequest{Body: &rfs.CreateStackRequestBody{StackName: stack.name}})), 409, "RF.10013502")
	requireRefused(t, stack.continueDeploy(), 403, "RF.10012547")
	requireRefused(t, stack.continueRollback(), 403, "RF.10012500")
	for _, route := range []string{
		"GET /metadata", "PATCH ", "POST /deployments", "POST /continuations", "POST /rollbacks", "DELETE ", "POST /deletion",
		"GET /templates", "GET /events", "GET /resources", "GET /outputs", "GET /execution-plans",
	} {
		method, path, _ := strings.Cut(route, " ")
		w.curl(method, "$P/stacks/"+stack.name+path, `{"stack_id": "`+otherStackID+`"}`).requireRefused(t, 400, "RF.10011015")
	}
	viewer := w.keyOf(w.AddUser(t, "viewer", map[string]model.Role{w.Sandbox.ID: model.Viewer}))
	for route, body := range map[string]string{
		"POST ": `{"stack_name": "theirs"}`, "PATCH /商店": `{"description": ""}`, "POST /商店/deployments": `{"template_body": "locals {}"}`, "DELETE /商店": "",
	} {
		method, path, _ := strings.Cut(route, " ")
		w.curlAs(viewer, method, "$P/stacks"+path, body).requireRefused(t, 403, "RF.10012507")
	}

	requireRefused(t, stack.delete(), 403, "RF.10012500")
	requireRefused(t, stack.update(rfs.UpdateStackRequestBody{StackId: &stack.id}), 400, "RF.10011084")
	requireRefused(t, stack.update(rfs.UpdateStackRequestBody{Agencies: new(slices.Repeat(agencies, 2))}), 400, "RF.10011065")
	require.NoError(t, stack.update(rfs.UpdateStackRequestBody{Agencies: &[]rfs.Agency{}, EnableDeletionProtection: new(false)}))
	assert.Nil(t, stack.metadata().Agencies)
	assert.Equal(t, " as typed\n", *stack.metadata().Description)
	require.NoError(t, stack.delete())
	stack.requireGone()

	var many []testStack
	for i := range 25 {
		many = append(many, w.createStack(rfs.CreateStackRequestBody{StackName: fmt.Sprint("many", i)}))
	}
	all := w.stackNames()
	require.Len(t, all, 25)
	first := must(w.sdk.ListStacks(&rfs.ListStacksRequest{Limit: new(int32(24))}))
	last := must(w.sdk.ListStacks(&rfs.ListStacksRequest{Limit: new(int32(24)), Marker: first.PageInfo.NextMarker}))
	assert.Equal(t, all[24], (*last.Stacks)[0].StackName)
	assert.Nil(t, last.PageInfo.NextMarker)
	for _, stack := range many {
		require.NoError(t, stack.deleteEnhanced(true))
	}
}

func driveStackAgencies(t *testing.T, w *world) {
	member := must(w.Environments.Create(t.Context(), w.Admin, model.EnvironmentSettings{Name: "member", Account: "a1", Region: "cn-north-4"}))
	require.NoError(t, w.Environments.SetManagement(t.Context(), w.Admin, "MANAGEMENTKEY1234", "management-secret"))
	must(w.Environments.SetAgency(t.Context(), w.Admin, member.ID, model.Agency{Name: "deploy"}))
	create := func(name string, agency rfs.Agency) error {
		return errorOf(w.client(w.key, member).CreateStack(&rfs.CreateStackRequest{Body: &rfs.CreateStackRequestBody{StackName: name, Agencies: &[]rfs.Agency{agency}}}))
	}
	require.NoError(t, create("by-name", rfs.Agency{ProviderName: "huaweicloud", AgencyName: new("deploy")}))
	require.NoError(t, create("by-urn", rfs.Agency{ProviderName: "huaweicloud", AgencyUrn: new("iam::a1:agency:deploy")}))
	for _, other := range []rfs.Agency{
		{ProviderName: "huaweicloud", AgencyName: new("admin")}, {ProviderName: "huaweicloud", AgencyUrn: new("iam::a2:agency:deploy")},
		{ProviderName: "cloud", AgencyName: new("deploy")},
	} {
		assert.Contains(t, requireRefused(t, create("other", other), 400, "RF.10011000"), "member does not act as")
	}
}

func driveBadStackRequests(t *testing.T, w *world) {
	good, pair := new(networksTemplate), rfs.VarsStructure{VarKey: "names", VarValue: "[]"}
	encrypted := rfs.VarsStructure{VarKey: "password", VarValue: "ab", Encryption: &rfs.EncryptionStructure{Kms: &rfs.KmsStructure{Id: otherStackID, CipherText: "cd"}}}
	for _, bad := range []struct {
		body       rfs.CreateStackRequestBody
		code, says string
	}{
		{rfs.CreateStackRequestBody{TemplateBody: new(`resource "a" {`)}, "RF.10011074", "1:14"},
		{rfs.CreateStackRequestBody{TemplateBody: good}, "RF.10011000", "names"},
		{rfs.CreateStackRequestBody{VarsBody: namesVariable()}, "RF.10011056", "template_body"},
		{rfs.CreateStackRequestBody{TemplateBody: good, VarsBody: new("\npassword = \"" + stackPassword)}, "RF.10011051", "vars_body:2"},
		{rfs.CreateStackRequestBody{TemplateBody: good, VarsBody: namesVariable(), VarsStructure: &[]rfs.VarsStructure{pair}}, "RF.10011000", "in vars_structure and in vars_body"},
		{rfs.CreateStackRequestBody{TemplateBody: good, VarsStructure: &[]rfs.VarsStructure{pair, encrypted}}, "RF.10011000", "declare the variable sensitive"},
		{rfs.CreateStackRequestBody{TemplateBody: good, VarsBody: new(`password = "<sensitive>"`)}, "RF.10011000", "mask"},
		{rfs.CreateStackRequestBody{Agencies: &[]rfs.Agency{{ProviderName: "huaweicloud"}}}, "RF.10011000", "agency_urn"},
		{rfs.CreateStackRequestBody{
			TemplateBody: new(networksTemplate + "import {\n to = huaweicloud_vpc.net[\"a\"]\n id = \"x\"\n}"), VarsBody: namesVariable("a"), EnableAutoRollback: new(true),
		}, "RF.10011000", "rollback"},
	} {
		bad.body.StackName = "bad"
		message := requireRefused(t, errorOf(w.sdk.CreateStack(&rfs.CreateStackRequest{Body: &bad.body})), 400, bad.code)
		assert.Contains(t, message, bad.says)
		assert.NotContains(t, message, stackPassword)
	}
	w.curl("POST", "$P/stacks", `{"stack_name": "1st"}`).requireRefused(t, 400, "RF.10011010")
	assert.Empty(t, w.stackNames())
}

func driveDeployedStack(t *testing.T, w *world) {
	files := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		_, _ = out.Write([]byte("\ufeffpin = 4711\r\nnote = \"a <b> 注\"\r\n"))
	}))
	defer files.Close()
	require.NoError(t, w.Fetch.SetAllowedHosts(t.Context(), w.Admin, files.Listener.Addr().String()))
	created := must(w.sdk.CreateStack(&rfs.CreateStackRequest{Body: &rfs.CreateStackRequestBody{
		StackName: "shop", TemplateBody: new(networksTemplate), VarsUri: new(files.URL + "/shop.tfvars"),
		VarsBody:      new("names  = [ \"a\", \"b\" ] # not " + stackPassword),
		VarsStructure: &[]rfs.VarsStructure{{VarKey: "password", VarValue: stackPassword}, {VarKey: "cidr", VarValue: "10.1.0.0/16"}},
	}}))
	stack := testStack{w, "shop", *created.StackId}
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	metadata := stack.metadata()
	assert.Equal(t, []rfs.VarsStructure{{VarKey: "password", VarValue: "<sensitive>"}, {VarKey: "cidr", VarValue: "10.1.0.0/16"}}, *metadata.VarsStructure)
	assert.Equal(t, `names  = [ "a", "b" ] # not ********`, *metadata.VarsBody)
	assert.Equal(t, "pin = \"<sensitive>\"\r\nnote = \"a <b> 注\"\r\n", *metadata.VarsUriContent)
	assert.Equal(t, networksTemplate, stack.template())
	assert.JSONEq(t, `[
		{"name": "note", "description": "A note", "type": "string", "value": "\"a <b> 注\"", "sensitive": false},
		{"name": "names", "type": "list(string)", "value": "[\"a\",\"b\"]", "sensitive": false},
		{"name": "password", "type": "<sensitive>", "value": "<sensitive>", "sensitive": true}]`, asJSON(stack.outputs()))
	resource := stack.resources()[1]
	assert.Equal(t, []string{"net", "huaweicloud_vpc", "b", "b", "CREATION_COMPLETE"},
		[]string{*resource.LogicalResourceName, *resource.LogicalResourceType, *resource.IndexKey, *resource.PhysicalResourceName, resource.ResourceStatus.Value()})
	assert.Subset(t, *resource.ResourceAttributes, []rfs.ResourceAttribute{{Key: new("cidr"), Value: new("10.1.0.0/16")}, {Key: new("description"), Value: new("<sensitive>")}})
	assert.Empty(t, *must(w.sdk.ListExecutionPlans(&rfs.ListExecutionPlansRequest{StackName: "shop"})).ExecutionPlans)
	checkStackEvents(t, stack, created.DeploymentId, *resource.PhysicalResourceId)

	// The Terraform provider sends nulls. What left the template is destroyed, with no confirmation.
	again := w.curl("POST", "$P/stacks/shop/deployments", asJSON(map[string]any{
		"template_body": networksTemplate, "vars_body": namesVariable("b"), "template_uri": nil, "vars_uri": nil, "vars_structure": nil, "stack_id": stack.id,
	}))
	require.Equal(t, 202, again.status, string(again.body))
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	assert.Equal(t, []string{"b"}, w.inSandbox())
	assert.Nil(t, stack.metadata().VarsStructure)
	ofFirst := w.curl("GET", "$P/stacks/shop/events", asJSON(map[string]any{"stack_id": stack.id, "deployment_id": created.DeploymentId}))
	assert.Contains(t, string(ofFirst.body), "CREATION_COMPLETE")
	assert.NotContains(t, string(ofFirst.body), "DELETION_COMPLETE")
	for _, part := range []string{"metadata", "events", "resources", "outputs"} {
		assert.NotContains(t, string(w.curl("GET", "$P/stacks/shop/"+part, "").body), stackPassword)
	}

	require.NoError(t, stack.update(rfs.UpdateStackRequestBody{EnableDeletionProtection: new(true)}))
	assert.Contains(t, requireRefused(t, stack.delete(), 403, "RF.10012500"), "protection")
	requireRefused(t, stack.deleteEnhanced(true), 403, "RF.10012500")
	require.NoError(t, stack.update(rfs.UpdateStackRequestBody{EnableDeletionProtection: new(false)}))

	w.Simulate(t, model.Simulation{Pace: time.Minute})
	require.NoError(t, stack.deploy(networksTemplate+"# next", namesVariable("b", "c")))
	assert.Equal(t, "DEPLOYMENT_IN_PROGRESS", stack.metadata().Status.Value())
	w.Until(t, stack.id, func(model.Snapshot) bool { return len(stack.resources()) == 2 })
	assert.Equal(t, networksTemplate, stack.template())
	assert.Empty(t, stack.outputs())
	assert.Nil(t, stack.resources()[0].ResourceAttributes)
	requireRefused(t, stack.deploy(networksTemplate, namesVariable()), 403, "RF.10012500")
	requireRefused(t, stack.update(rfs.UpdateStackRequestBody{Description: new("")}), 403, "RF.10012519")
	requireRefused(t, stack.continueDeploy(), 403, "RF.10012547")
	requireRefused(t, stack.continueRollback(), 403, "RF.10012500")
	requireRefused(t, stack.delete(), 403, "RF.10012544")
	requireRefused(t, stack.deleteEnhanced(true), 403, "RF.10012544")
	require.NoError(t, w.Stacks.Cancel(t.Context(), w.Admin, stack.id))
	stack.settlesAs("DEPLOYMENT_FAILED")
	assert.Equal(t, networksTemplate+"# next", stack.template())
	w.Simulate(t, model.Simulation{})

	require.NoError(t, stack.delete())
	w.Settle(t, stack.id)
	stack.requireGone()
	assert.Empty(t, w.inSandbox())
}

func checkStackEvents(t *testing.T, stack testStack, deploymentID *string, physicalID string) {
	all := *must(stack.events(rfs.ListStackEventsRequest{DeploymentId: deploymentID})).StackEvents
	assert.Contains(t, *all[len(all)-1].EventMessage, "admin started deploying")
	assert.Equal(t, "LOG", all[0].EventType.Value())

	var paged []rfs.StackEvent
	var earlier *rfs.ListStackEventsResponse
	for request := (rfs.ListStackEventsRequest{Limit: new(int32(3))}); earlier == nil || request.Marker != nil; {
		page := must(stack.events(request))
		if earlier != nil {
			request.Marker = page.PageInfo.PreviousMarker
			assert.Equal(t, earlier.StackEvents, must(stack.events(request)).StackEvents)
		}
		paged, earlier, request.Marker = append(paged, *page.StackEvents...), page, page.PageInfo.NextMarker
	}
	assert.Equal(t, all, paged)

	some := *must(stack.events(rfs.ListStackEventsRequest{
		Filter: new("event_type==CREATION_COMPLETE|event_type==ERROR,resource_name==net"), Field: new("resource_key,resource_id_key,resource_id_value"),
	})).StackEvents
	require.Len(t, some, 2)
	slices.SortFunc(some, func(a, b rfs.StackEvent) int { return strings.Compare(*a.ResourceKey, *b.ResourceKey) })
	assert.JSONEq(t, `{"event_type": "CREATION_COMPLETE", "resource_key": "b", "resource_id_key": "id", "resource_id_value": "`+physicalID+`"}`, asJSON(some[1]))
	requireRefused(t, errorOf(stack.events(rfs.ListStackEventsRequest{DeploymentId: new(otherStackID)})), 404, "RF.10013000")
	requireRefused(t, errorOf(stack.events(rfs.ListStackEventsRequest{Field: new("time")})), 400, "RF.10011087")
	requireRefused(t, errorOf(stack.events(rfs.ListStackEventsRequest{Field: new("timestamp,timestamp")})), 400, "RF.10011093")
}

func driveFailingStack(t *testing.T, w *world) {
	stack := w.createStack(rfs.CreateStackRequestBody{StackName: "unplannable", TemplateBody: new(unplannable)})
	assert.NotEmpty(t, stack.settlesAs("DEPLOYMENT_FAILED"))
	assert.NotEmpty(t, *must(stack.events(rfs.ListStackEventsRequest{Filter: new("event_type==ERROR")})).StackEvents)
	assert.Equal(t, unplannable, stack.template())
	assert.ErrorContains(t, errorOf(w.Stacks.Rollback(t.Context(), w.Admin, stack.id)), "stacks.nothing_to_roll_back")
	requireRefused(t, stack.update(rfs.UpdateStackRequestBody{EnableAutoRollback: new(true)}), 403, "RF.10012546")
	requireRefused(t, stack.continueRollback(), 403, "RF.10012500")
	require.NoError(t, stack.delete())
	stack.requireGone()

	createFails, deleteFails := model.FailureRule{Match: "second", Operation: "create"}, model.FailureRule{Match: "first", Operation: "delete"}
	w.Simulate(t, model.Simulation{Failures: []model.FailureRule{createFails, deleteFails}})
	stack = w.createStack(rfs.CreateStackRequestBody{
		StackName: "failing", TemplateBody: new(networksTemplate), VarsBody: namesVariable("first", "second"), EnableAutoRollback: new(true),
	})
	stack.settlesAs("ROLLBACK_FAILED")
	requireRefused(t, stack.continueDeploy(), 403, "RF.10012547")
	w.Simulate(t, model.Simulation{Failures: []model.FailureRule{createFails}})
	require.NoError(t, stack.continueRollback())
	stack.settlesAs("ROLLBACK_COMPLETE")
	assert.Empty(t, w.inSandbox())

	require.NoError(t, stack.update(rfs.UpdateStackRequestBody{EnableAutoRollback: new(false)}))
	require.NoError(t, stack.deploy(networksTemplate, namesVariable("first", "second")))
	stack.settlesAs("DEPLOYMENT_FAILED")
	w.Simulate(t, model.Simulation{})
	require.NoError(t, stack.continueDeploy())
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	assert.Equal(t, []string{"first", "second"}, w.inSandbox())
	require.NoError(t, stack.deleteEnhanced(false))
	w.Settle(t, stack.id)
	assert.Empty(t, w.inSandbox())
}

func driveStackGates(t *testing.T, w *world) {
	ctx, hook := t.Context(), model.HookRef{Name: "gate"}
	policy := model.File{Content: []byte("package policy\nhook_result := {\"is_passed\": false}")}
	must(w.Hooks.Create(ctx, w.Admin, model.NewHook{Name: hook.Name, First: model.NewHookVersion{Version: "1.0.0", Policy: policy}}))
	gate := func(mode model.FailureMode) {
		require.NoError(t, w.Hooks.Update(ctx, w.Admin, hook, model.HookChange{Target: model.TargetAll, Mode: mode}))
	}
	wantApproval := func(wanted bool) {
		settings := w.Sandbox.Settings()
		settings.RequiresApproval = wanted
		must(w.Environments.Update(ctx, w.Admin, w.Sandbox.ID, settings))
	}

	gate(model.ModeFail)
	stack := w.createStack(rfs.CreateStackRequestBody{StackName: "gated", TemplateBody: new(networksTemplate), VarsBody: namesVariable("one")})
	assert.Contains(t, stack.settlesAs("DEPLOYMENT_FAILED"), "gate")
	require.NoError(t, stack.continueDeploy())
	assert.Contains(t, stack.settlesAs("DEPLOYMENT_FAILED"), "gate")
	assert.Empty(t, w.inSandbox())
	gate(model.ModeWarn)
	wantApproval(true)
	assert.Contains(t, requireRefused(t, stack.continueDeploy(), 403, "RF.10012500"), "execution plan")
	wantApproval(false)
	require.NoError(t, stack.continueDeploy())
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	assert.Equal(t, namesVariable("one"), stack.metadata().VarsBody)

	gate(model.ModeFail)
	require.NoError(t, stack.deploy(networksTemplate, namesVariable("two")))
	stack.settlesAs("DEPLOYMENT_FAILED")
	must(w.Stacks.Rollback(ctx, w.Admin, stack.id))
	stack.settlesAs("ROLLBACK_COMPLETE")
	assert.Equal(t, namesVariable("one"), stack.metadata().VarsBody)
	assert.Contains(t, requireRefused(t, stack.deleteEnhanced(true), 403, "RF.10012500"), "gate")
	require.NoError(t, stack.delete())
	assert.Contains(t, stack.settlesAs("DELETION_FAILED"), "gate")
	require.NoError(t, stack.deploy(networksTemplate, namesVariable("three")))
	stack.settlesAs("DEPLOYMENT_FAILED")
	assert.Equal(t, []string{"one"}, w.inSandbox())

	gate(model.ModeWarn)
	wantApproval(true)
	for _, err := range []error{
		stack.deploy(networksTemplate, namesVariable()), stack.delete(),
		errorOf(w.sdk.CreateStack(&rfs.CreateStackRequest{Body: &rfs.CreateStackRequestBody{StackName: "unapproved", TemplateBody: new(unplannable)}})),
	} {
		assert.Contains(t, requireRefused(t, err, 403, "RF.10012500"), "execution plan")
	}
	assert.Equal(t, []string{"gated"}, w.stackNames())
	wantApproval(false)

	// Continuing takes up the template that was blocked, and not the one that the stack has.
	require.NoError(t, stack.continueDeploy())
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	require.NoError(t, stack.deleteEnhanced(true))
	stack.requireGone()
	assert.Equal(t, []string{"three"}, w.inSandbox())
}
