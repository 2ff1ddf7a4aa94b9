package stacks_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/stacks"
	"stackwright/views/i18n"
)

// startChain is startShop for five networks, each made after the one before.
func startChain(t *testing.T, adjust ...func(*server.Config)) (*servertest.Server, model.Proposal) {
	s := servertest.Start(t, adjust...)
	return s, model.Proposal{Name: "chain", TemplateID: s.Upload(t, "chain.tf", fixture(t, "chain.tf")).ID}
}

func shopWithTwoBuckets(t *testing.T) string {
	return strings.Replace(fixture(t, "shop.yaml"), "outputs:", `  spare: {type: HuaweiCloud.OBS.Bucket, properties: {name: shop-spare}}
  last:
    type: HuaweiCloud.OBS.Bucket
    properties: {name: shop-last}
    requirements: [{dependency: {node: firewall}}, {dependency: {node: spare}}]
outputs:`, 1)
}

func TestTheThirdOfFiveFailsAndContinueMakesThree(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	s.Simulate(t, failing("three", ""))
	failed := s.Apply(t, s.Plan(t, proposal))
	id := failed.Stack.ID

	assert.Equal(t, 2, failed.Stack.Resources)
	failure := must(s.Stacks.Failure(t.Context(), s.Admin, id))
	first := failure.Errors[0]
	assert.Equal(t, []any{"huaweicloud_vpc.three", "chain.tf", 18}, []any{first.Node, first.File, first.Range.Start.Line})
	assert.ElementsMatch(t, []string{"one", "two"}, nodeNames(failure.Finished))
	assert.Equal(t, []string{"three"}, nodeNames(failure.Failed))
	assert.ElementsMatch(t, []string{"four", "five"}, nodeNames(failure.NeverStarted))
	requireRefusal(t, s.Stacks.Configure(t.Context(), s.Admin, id, model.StackSettings{AutoRollback: true}), problem.WrongState, "stacks.rollback_while_failed")

	s.Simulate(t, model.Simulation{})
	must(s.Stacks.Continue(t.Context(), s.Admin, id))
	continued := s.Settle(t, id)
	assert.Equal(t, []any{model.DeploymentComplete, 3}, []any{continued.Stack.Status, continued.Deployment.Total})
	assert.Len(t, simulatedNames(t, s), 5)
	assert.Nil(t, must(s.Stacks.Failure(t.Context(), s.Admin, id)))
	requireRefusal(t, errorOf(s.Stacks.Continue(t.Context(), s.Admin, id)), problem.WrongState, "stacks.cannot_continue")
	requireRefusal(t, errorOf(s.Stacks.Rollback(t.Context(), s.Admin, id)), problem.WrongState, "stacks.cannot_roll_back")

	s.Apply(t, s.PlanDeletion(t, id))
	assert.Empty(t, simulatedNames(t, s))
}

func TestAutoRollbackGoesToNothingThenToTheLastGoodVersion(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	proposal.AutoRollback = true
	s.Simulate(t, failing("shop-database", "create"))
	stack := s.Apply(t, s.Plan(t, proposal)).Stack
	assert.Equal(t, model.RollbackComplete, stack.Status)
	assert.Empty(t, simulatedNames(t, s))
	assert.Equal(t, "succeeded", must(s.Stacks.Failure(t.Context(), s.Admin, stack.ID)).Rollback.Status)

	s.Simulate(t, model.Simulation{})
	good := s.Deploy(t, update(stack, nil)).Deployment
	before := physicalIDs(t, s, stack.ID)
	saveVersion(t, s, stack.TemplateID, shopWithTwoBuckets(t))
	s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "shop-last"}, {Match: "shop-spare", Operation: "delete"}}})
	assert.Equal(t, model.RollbackFailed, s.Apply(t, s.Plan(t, update(stack, map[string]string{"note": "second"}))).Stack.Status)

	s.Simulate(t, model.Simulation{})
	must(s.Stacks.Rollback(t.Context(), s.Admin, stack.ID))
	stack = s.Settle(t, stack.ID).Stack
	assert.Equal(t, []any{model.RollbackComplete, 1}, []any{stack.Status, stack.TemplateVersion})
	assert.ElementsMatch(t, []string{"shop-network", "shop-subnet", "shop-first", "shop-database"}, simulatedNames(t, s))
	assert.Equal(t, before, physicalIDs(t, s, stack.ID))

	s.Deploy(t, update(stack, nil))
	earlier := s.Replan(t, model.Replan{StackID: stack.ID, DeploymentID: good.ID})
	assert.Equal(t, []any{1, model.PlanSummary{Remove: 2}}, []any{earlier.TemplateVersion, earlier.Summary})
}

func TestARollbackThatWouldDestroyDataStopsAndAsks(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	stack := s.Deploy(t, proposal).Stack
	saveVersion(t, s, stack.TemplateID, shopWithTwoBuckets(t))
	s.Simulate(t, failing("shop-last", ""))
	// The first failure leaves a bucket, which may hold data by the time of the second.
	for range 2 {
		s.Apply(t, s.Plan(t, update(stack, nil)))
	}

	must(s.Stacks.Rollback(t.Context(), s.Admin, stack.ID))

	held := s.Settle(t, stack.ID)
	assert.Equal(t, []any{model.RollbackFailed, "held"}, []any{held.Stack.Status, held.Deployment.Status})
	assert.Contains(t, i18n.English.Say(held.Stack.StatusMessage), "destroy spare")
	assert.Contains(t, physicalIDs(t, s, stack.ID), "spare")
	requireRefusal(t, errorOf(s.Stacks.Apply(t.Context(), s.Admin, held.HeldPlanID, stacks.ApplyOptions{})), problem.Invalid, "stacks.confirm_destructive")
	asked := must(s.Stacks.Plan(t.Context(), s.Admin, held.HeldPlanID))
	assert.True(t, asked.Rollback && asked.Changes[0].HoldsData)
	// Unlike one that only undoes, it answers to hooks.
	gate := &policies{Server: s, t: t}
	gate.enforce(regoFile(refuseAll))
	assert.Equal(t, problem.Verbatim("no rollback of shop in sandbox"), gate.requireBlocked(asked.ID).Verdicts[0].Message)
	gate.set(model.HookChange{Target: model.TargetNone})
	assert.Equal(t, model.RollbackComplete, s.Apply(t, asked).Stack.Status)
}

func TestContinueStopsAtADestructionThatNobodyConfirmed(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	saveVersion(t, s, proposal.TemplateID, fixture(t, "chain.tf")+`resource "terraform_data" "follower" { triggers_replace = huaweicloud_vpc.one.id }`)
	s.Simulate(t, failing("five", ""))
	id := s.Apply(t, s.Plan(t, proposal)).Stack.ID
	s.Simulate(t, model.Simulation{})
	before := physicalIDs(t, s, id)
	require.NoError(t, s.Environments.DeleteResource(t.Context(), s.Admin, s.Sandbox.ID, "huaweicloud_vpc", before["one"]))

	for range 2 {
		must(s.Stacks.Continue(t.Context(), s.Admin, id))
		held := s.Settle(t, id)
		assert.Equal(t, problem.Say("stacks.held_continue", "names", "terraform_data.follower"), held.Stack.StatusMessage)
		assert.NotEmpty(t, held.HeldPlanID)
	}
	assert.Equal(t, before, physicalIDs(t, s, id))
}

func TestANestedStackThatAsksForItRollsBackTheWholeDeployment(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Upload(t, "child.yaml", bucketBlueprint("logs=doomed"))
	parent := s.Upload(t, "parent.yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  network: {type: HuaweiCloud.VPC.VPC}
  inner: {type: HuaweiCloud.AOS.Stack, properties: {templateId: child@V1, failureStrategy: Rollback}}
`)
	s.Simulate(t, failing("huaweicloud_obs_bucket", "create"))

	after := s.Apply(t, s.Plan(t, model.Proposal{Name: "whole", TemplateID: parent.ID}))

	assert.Equal(t, model.RollbackComplete, after.Stack.Status)
	assert.Empty(t, simulatedNames(t, s))
}
