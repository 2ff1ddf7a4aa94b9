package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	rfs "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
)

const disksTemplate = `
variable "zone" { default = "cn-north-4a" }
resource "huaweicloud_evs_volume" "disk" {
  count             = 1
  name              = "disk"
  availability_zone = var.zone
  volume_type       = "SATA"
  size              = 30
}
`

func (s testStack) createPlan(name, template string, variables *string) (*rfs.CreateExecutionPlanResponse, error) {
	return s.sdk.CreateExecutionPlan(&rfs.CreateExecutionPlanRequest{StackName: s.name, Body: &rfs.CreateExecutionPlanRequestBody{
		ExecutionPlanName: name, Description: new("for " + name), TemplateBody: &template, VarsBody: variables,
	}})
}

// madePlan creates a plan and waits for it.
func (s testStack) madePlan(name, template string, variables *string) *rfs.GetExecutionPlanMetadataResponse {
	must(s.Stacks.AwaitPlan(s.t.Context(), s.Admin, *must(s.createPlan(name, template, variables)).ExecutionPlanId))
	return s.planMetadata(name)
}

func (s testStack) planMetadata(name string) *rfs.GetExecutionPlanMetadataResponse {
	return must(s.sdk.GetExecutionPlanMetadata(&rfs.GetExecutionPlanMetadataRequest{StackName: s.name, ExecutionPlanName: name}))
}

func (s testStack) planItems(name string) *[]rfs.ExecutionPlanItem {
	return must(s.sdk.GetExecutionPlan(&rfs.GetExecutionPlanRequest{StackName: s.name, ExecutionPlanName: name})).ExecutionPlanItems
}

func (s testStack) applyPlan(name string) error {
	return errorOf(s.sdk.ApplyExecutionPlan(&rfs.ApplyExecutionPlanRequest{StackName: s.name, ExecutionPlanName: name}))
}

func (s testStack) deletePlan(name string) error {
	return errorOf(s.sdk.DeleteExecutionPlan(&rfs.DeleteExecutionPlanRequest{StackName: s.name, ExecutionPlanName: name}))
}

func (s testStack) planStatuses() (statuses []string) {
	for _, plan := range *must(s.sdk.ListExecutionPlans(&rfs.ListExecutionPlansRequest{StackName: s.name})).ExecutionPlans {
		statuses = append(statuses, plan.ExecutionPlanName+" "+plan.Status.Value())
	}
	return statuses
}

func itemLines(items []rfs.ExecutionPlanItem) (lines []string) {
	for _, item := range items {
		lines = append(lines, fmt.Sprintf("%s %s[%s] drifted=%t", item.Action.Value(), *item.ResourceName, *item.Index, *item.Drifted))
	}
	return lines
}

func drivePlans(t *testing.T) {
	w := newWorld(t)
	stack, template := w.createStack(rfs.CreateStackRequestBody{StackName: "shop"}), networksTemplate+disksTemplate

	failed := stack.madePlan("broken", unplannable, nil)
	assert.Equal(t, "CREATION_FAILED", failed.Status.Value())
	assert.NotEmpty(t, failed.StatusMessage)
	assert.Nil(t, failed.Summary)
	assert.Nil(t, stack.planItems("broken"))
	requireRefused(t, stack.applyPlan("broken"), 403, "RF.10012543")
	requireRefused(t, errorOf(w.sdk.EstimateExecutionPlanPrice(&rfs.EstimateExecutionPlanPriceRequest{StackName: "shop", ExecutionPlanName: "broken"})), 403, "RF.10012500")
	requireRefused(t, errorOf(stack.createPlan("broken", unplannable, nil)), 409, "RF.10013501")
	for _, route := range []string{"GET /metadata", "GET ", "POST ", "DELETE ", "GET /prices"} {
		method, path, _ := strings.Cut(route, " ")
		w.curl(method, "$P/stacks/shop/execution-plans/broken"+path, `{"execution_plan_id": "`+otherStackID+`"}`).requireRefused(t, 400, "RF.10011018")
		w.curl(method, "$P/stacks/shop/execution-plans/broken"+path, `{"stack_id": "`+otherStackID+`"}`).requireRefused(t, 400, "RF.10011015")
	}
	assert.Equal(t, 204, w.curl("DELETE", "$P/stacks/shop/execution-plans/broken", `{"execution_plan_id": "`+*failed.ExecutionPlanId+`"}`).status)
	requireRefused(t, stack.deletePlan("broken"), 404, "RF.10013002")

	// A plan cannot be held up, so this asks until it has caught one that is still being made.
	var err error
	var caught *string
	for err == nil {
		caught = must(stack.createPlan("spare", template, namesVariable())).ExecutionPlanId
		err = stack.deletePlan("spare")
	}
	requireRefused(t, err, 403, "RF.10012549")
	must(w.Stacks.AwaitPlan(t.Context(), w.Admin, *caught))
	assert.False(t, must(w.Stacks.DiscardPlan(t.Context(), w.Admin, *caught)), "an empty stack outlasts its last plan")

	first := stack.madePlan("first", template, new(*namesVariable("a", "b")+"\npassword = \""+stackPassword+`"`))
	assert.Equal(t, []string{"AVAILABLE", "for first", stack.id, *namesVariable("a", "b") + "\npassword = \"<sensitive>\""},
		[]string{first.Status.Value(), *first.Description, *first.StackId, *first.VarsBody})
	assert.JSONEq(t, `{"resource_add": 3, "resource_update": 0, "resource_delete": 0, "resource_import": 0}`, asJSON(first.Summary))
	items := *stack.planItems("first")
	require.Equal(t, []string{"ADD disk[0] drifted=false", "ADD net[a] drifted=false", "ADD net[b] drifted=false"}, itemLines(items))
	assert.Equal(t, []string{"huaweicloud_vpc", "RESOURCE", "huawei.com/provider/huaweicloud"}, []string{*items[1].ResourceType, items[1].Mode.Value(), *items[1].ProviderName})
	assert.Subset(t, *items[1].Attributes, []rfs.ExecutionPlanDiffAttribute{
		{Name: new("id"), TargetValue: new("(will be generated after apply)")}, {Name: new("name"), TargetValue: new("a")},
		{Name: new("description"), TargetValue: new("<sensitive>")},
	})
	prices := must(w.sdk.EstimateExecutionPlanPrice(&rfs.EstimateExecutionPlanPriceRequest{StackName: "shop", ExecutionPlanName: "first"}))
	assert.NotEmpty(t, prices.Currency)
	require.Len(t, *prices.Items, 3)
	// 30 GB at 0.0004 is 0.012 an hour.
	assert.JSONEq(t, `{"resource_type": "huaweicloud_evs_volume", "resource_name": "disk", "index": "0", "supported": true, "resource_price": [
		{"charge_mode": "POST_PAID", "original_price": 0.02, "discount": 0, "sale_price": 0.02, "period_type": "HOUR", "period_count": 1}]}`, asJSON((*prices.Items)[0]))
	assert.JSONEq(t, `[{"charge_mode": "FREE", "original_price": 0, "discount": 0, "sale_price": 0}]`, asJSON((*prices.Items)[1].ResourcePrice))

	stack.madePlan("rival", template, namesVariable("z"))
	require.NoError(t, stack.applyPlan("first"))
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	assert.Equal(t, []string{"rival AVAILABLE", "first APPLIED"}, stack.planStatuses())
	assert.NotEmpty(t, stack.planMetadata("first").ApplyTime)
	requireRefused(t, stack.applyPlan("first"), 403, "RF.10012543")
	requireRefused(t, stack.applyPlan("rival"), 403, "RF.10012545")
	require.NoError(t, stack.deletePlan("first"))

	edited := *stack.resources()[1].PhysicalResourceId
	require.NoError(t, w.Environments.EditResource(t.Context(), w.Admin, w.Sandbox.ID, "huaweicloud_vpc", edited, map[string]string{"name": "by-hand"}))
	checkRarerItems(t, w)
	w.Simulate(t, model.Simulation{Pace: time.Minute})
	drifted := stack.madePlan("first", template, new(*namesVariable("a")+"\nzone = \"cn-north-4b\""))
	assert.JSONEq(t, `{"resource_add": 1, "resource_update": 1, "resource_delete": 2, "resource_import": 0}`, asJSON(drifted.Summary))
	items = *stack.planItems("first")
	require.Equal(t, []string{
		"UPDATE net[a] drifted=true", "UPDATE net[a] drifted=false", "DELETE_THEN_ADD disk[0] drifted=false", "DELETE net[b] drifted=false",
	}, itemLines(items))
	assert.Contains(t, *items[0].Attributes, rfs.ExecutionPlanDiffAttribute{Name: new("name"), PreviousValue: new("a"), TargetValue: new("by-hand")})
	assert.Contains(t, *items[1].Attributes, rfs.ExecutionPlanDiffAttribute{Name: new("name"), PreviousValue: new("by-hand"), TargetValue: new("a")})
	assert.Equal(t, []string{edited, "replace_because_cannot_update"}, []string{*items[1].ResourceId, *items[2].ActionReason})
	assert.NotContains(t, asJSON(items), stackPassword)

	require.NoError(t, stack.applyPlan("first"))
	assert.Equal(t, "APPLY_IN_PROGRESS", stack.planMetadata("first").Status.Value())
	requireRefused(t, stack.deletePlan("first"), 403, "RF.10012549")
	requireRefused(t, stack.applyPlan("rival"), 403, "RF.10012542")
	requireRefused(t, errorOf(stack.createPlan("meanwhile", template, namesVariable())), 403, "RF.10012500")
	require.NoError(t, w.Stacks.Cancel(t.Context(), w.Admin, stack.id))
	stack.settlesAs("DEPLOYMENT_FAILED")
	assert.Equal(t, []string{"first APPLIED", "rival AVAILABLE"}, stack.planStatuses())
}

// checkRarerItems plans, for another stack, what the main story has none of.
func checkRarerItems(t *testing.T, w *world) {
	const cautious = stackProvider + `
variable "names" { type = set(string) }
resource "huaweicloud_vpc" "net" {
  for_each = var.names
  name     = each.key
  cidr     = "10.0.0.0/16"
}
resource "terraform_data" "marker" {
  count            = 1
  triggers_replace = var.names
  lifecycle { create_before_destroy = true }
}
`
	stack := w.createStack(rfs.CreateStackRequestBody{StackName: "rarer", TemplateBody: new(cautious), VarsBody: namesVariable("gone", "kept")})
	stack.settlesAs("DEPLOYMENT_COMPLETE")
	resources := stack.resources()
	require.NoError(t, w.Environments.DeleteResource(t.Context(), w.Admin, w.Sandbox.ID, "huaweicloud_vpc", *resources[0].PhysicalResourceId))
	stack.madePlan("next", cautious, namesVariable("gone", "kept", "new"))
	assert.Equal(t, []string{
		"DELETE net[gone] drifted=true", "ADD net[gone] drifted=false", "ADD net[new] drifted=false", "ADD_THEN_DELETE marker[0] drifted=false",
	}, itemLines(*stack.planItems("next")))

	require.NoError(t, stack.deleteEnhanced(true))
	stack = w.createStack(rfs.CreateStackRequestBody{StackName: "rarer"})
	importing := cautious + fmt.Sprintf("import {\n to = huaweicloud_vpc.net[\"kept\"]\n id = %q\n}", *resources[1].PhysicalResourceId)
	assert.EqualValues(t, 1, *stack.madePlan("next", importing, namesVariable("kept")).Summary.ResourceImport)
	imported := (*stack.planItems("next"))[0]
	assert.Equal(t, []any{"NO_OPERATION", true}, []any{imported.Action.Value(), *imported.Imported})
}
