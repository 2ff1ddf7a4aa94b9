package stacks_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/server/servertest"
	"stackwright/server/stacks"
	"stackwright/views/i18n"
)

const (
	refuseAll = `hook_result := {"is_passed": false, "err_msg": sprintf("no %s of %s in %s", [input.operation, input.stack.name, input.environment.name])}`
	allowAll  = `hook_result := {"is_passed": true}`
)

// policies switches one hook from policy to policy.
type policies struct {
	*servertest.Server
	t        *testing.T
	versions int
}

var gateHook = model.HookRef{Name: "gate"}

func regoFile(rules string) model.File {
	return model.File{Content: []byte("package policy\n" + rules)}
}

func (p *policies) enforce(file model.File) {
	p.versions++
	version := model.NewHookVersion{Version: fmt.Sprintf("%d.0.0", p.versions), Policy: file}
	if p.versions == 1 {
		must(p.Hooks.Create(p.t.Context(), p.Admin, model.NewHook{Name: gateHook.Name, First: version}))
	} else {
		require.NoError(p.t, p.Hooks.AddVersion(p.t.Context(), p.Admin, gateHook, version))
	}
	p.set(model.HookChange{DefaultVersion: version.Version, Target: model.TargetAll, Mode: model.ModeFail})
}

func (p *policies) set(change model.HookChange) {
	require.NoError(p.t, p.Hooks.Update(p.t.Context(), p.Admin, gateHook, change))
}

func (p *policies) requireBlocked(planID string) model.PlanDetail {
	p.t.Helper()
	for range 2 { // asking again must get no further
		_, err := p.Stacks.Apply(p.t.Context(), p.Admin, planID, stacks.ApplyOptions{ConfirmDestructive: true})
		requireRefusal(p.t, err, problem.WrongState, "hooks.blocked")
	}
	plan := must(p.Stacks.Plan(p.t.Context(), p.Admin, planID))
	require.False(p.t, plan.Applicable())
	return plan
}

func (p *policies) history(stackID string) (lines []string) {
	for _, event := range must(p.Stacks.Events(p.t.Context(), p.Admin, stackID, model.EventQuery{})) {
		lines = append(lines, i18n.English.Say(event.Message))
	}
	return lines
}

func example(name string) model.File {
	for _, example := range hooks.Examples() {
		if example.Name == name {
			return model.File{Content: []byte(example.Text)}
		}
	}
	panic(name)
}

func TestAHookBindsPlansMadeBeforeAndAfterIt(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	gate := &policies{Server: s, t: t}
	template := s.Upload(t, "topics.yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  network: {type: HuaweiCloud.VPC.VPC, properties: {name: network, cidr: 10.0.0.0/16}}
  owned: {type: HuaweiCloud.SMN.Topic, properties: {name: owned, tags: {owner: shop}}}
  stray: {type: HuaweiCloud.SMN.Topic, properties: {name: stray}}
`)
	earlier := s.Plan(t, model.Proposal{Name: "topics", TemplateID: template.ID, PlanName: "earlier"})
	gate.enforce(regoFile(allowAll))
	assert.True(t, must(s.Stacks.Plan(t.Context(), s.Admin, earlier.ID)).Applicable())

	gate.enforce(example("require-owner-tag"))
	findings := gate.requireBlocked(earlier.ID).Verdicts[0].Findings
	require.Len(t, findings, 1)
	assert.Equal(t, "stray", findings[0].NodeName)
	assert.Contains(t, earlier.Marks, findings[0].NodeID)
	gate.requireBlocked(s.Replan(t, model.Replan{StackID: earlier.StackID, PlanID: earlier.ID}).ID)
	assert.False(t, must(s.Stacks.Plans(t.Context(), s.Admin, earlier.StackID, model.Paging{})).Items[0].Applicable())

	gate.enforce(regoFile(`hook_result := {"is_passed": to_number(input.stack.name) > 0}`))
	assert.Equal(t, "hooks.error", gate.requireBlocked(earlier.ID).Verdicts[0].Message.Code)
	assert.Empty(t, simulatedNames(t, s))

	gate.set(model.HookChange{DefaultVersion: "2.0.0", Mode: model.ModeWarn})
	assert.Equal(t, model.DeploymentComplete, s.Apply(t, earlier).Stack.Status)
	assert.Subset(t, gate.history(earlier.StackID), []string{
		"The hook gate 1.0.0 passed the plan", "The hook gate 2.0.0 blocks the plan", "The hook gate 2.0.0 warns about the plan", "Add an owner tag.",
	})
	gate.set(model.HookChange{Mode: model.ModeFail})
	assert.Equal(t, model.ModeWarn, must(s.Stacks.Plan(t.Context(), s.Admin, earlier.ID)).Verdicts[0].Mode, "the record stays")
}

func TestAHookThatTimesOutBlocksApplying(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	gate, plan := &policies{Server: s, t: t}, s.Plan(t, proposal)
	gate.enforce(regoFile(`hook_result := {"is_passed": true} if { all := numbers.range(1, 2000); every a in all { every b in all { every c in all { a + b + c > 0 } } } }`))
	s.Config.HookTimeLimit = time.Millisecond
	s.Restart(t)
	assert.Equal(t, "hooks.timed_out", gate.requireBlocked(plan.ID).Verdicts[0].Message.Code)
}

func TestNoRouteGetsRoundAFailHook(t *testing.T) {
	t.Parallel()
	s, proposal := startChain(t)
	gate := &policies{Server: s, t: t}
	s.Simulate(t, failing("three", ""))
	id := s.Apply(t, s.Plan(t, proposal)).Stack.ID
	s.Simulate(t, model.Simulation{})
	gate.enforce(regoFile(refuseAll))

	must(s.Stacks.Continue(t.Context(), s.Admin, id))
	continued := s.Settle(t, id)
	assert.Equal(t, []any{model.DeploymentFailed, "hooks.blocked"}, []any{continued.Stack.Status, continued.Stack.StatusMessage.Code})

	must(s.Stacks.AcceptDrift(t.Context(), s.Admin, id))
	assert.Equal(t, "hooks.blocked", s.Settle(t, id).Deployment.Message.Code)
	gate.requireBlocked(s.PlanDeletion(t, id).ID)
	requireRefusal(t, s.Stacks.DeleteKeepingResources(t.Context(), s.Admin, id), problem.WrongState, "hooks.blocked")
	requireRefusal(t, s.Stacks.Discard(t.Context(), s.Admin, id), problem.WrongState, "stacks.was_deployed")
	assert.ElementsMatch(t, []string{"one", "two"}, simulatedNames(t, s))
	assert.Subset(t, gate.history(id), []string{"no deploy of chain in sandbox", "no refresh of chain in sandbox", "no delete of chain in sandbox"})

	gate.enforce(regoFile(`hook_result := {"is_passed": false, "resources": [r.address | some r in input.resource_changes; r.change.actions == ["forget"]]}`))
	requireRefusal(t, s.Stacks.DeleteKeepingResources(t.Context(), s.Admin, id), problem.WrongState, "hooks.blocked")
	assert.Equal(t, "huaweicloud_vpc.two", must(s.Stacks.Events(t.Context(), s.Admin, id, model.EventQuery{Limit: 1}))[0].NodeName)

	// A rollback is not checked, and goes away from what was blocked.
	must(s.Stacks.Rollback(t.Context(), s.Admin, id))
	assert.Equal(t, model.RollbackComplete, s.Settle(t, id).Stack.Status)
	assert.Empty(t, simulatedNames(t, s))

	gate.set(model.HookChange{Target: model.TargetNone})
	require.NoError(t, s.Stacks.DeleteKeepingResources(t.Context(), s.Admin, id))
}

func TestARollbackReturnsToWhatWasDeployedAndNotToWhatWasBlocked(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	gate := &policies{Server: s, t: t}
	proposal.AutoRollback = true
	gate.enforce(example("forbid-replacements"))
	stack := s.Deploy(t, proposal).Stack
	before := physicalIDs(t, s, stack.ID)

	blocked := gate.requireBlocked(s.Plan(t, update(stack, map[string]string{"range": "10.0.1.0/25"})).ID)
	assert.True(t, slices.ContainsFunc(blocked.Verdicts[0].Findings, func(finding model.HookFinding) bool { return finding.NodeName == "subnet" }))
	saveVersion(t, s, stack.TemplateID, shopWithTwoBuckets(t))
	s.Simulate(t, failing("shop-last", "create"))
	assert.Equal(t, model.RollbackComplete, s.Apply(t, s.Plan(t, update(stack, nil))).Stack.Status)
	assert.Equal(t, before, physicalIDs(t, s, stack.ID))

	trials := must(s.Stacks.TryHook(t.Context(), s.Admin, must(s.Hooks.Policy(t.Context(), s.Admin, gateHook, ""))))
	require.Len(t, trials, 4)
	for _, trial := range trials {
		assert.Equal(t, trial.Plan.ID == blocked.ID, trial.Verdict.Outcome == model.HookFailed)
	}
	outsider := model.Actor{ID: "outsider", Name: "outsider", Roles: map[string]model.Role{"elsewhere": model.Deployer}}
	assert.Empty(t, must(s.Stacks.TryHook(t.Context(), outsider, must(s.Hooks.Policy(t.Context(), outsider, gateHook, "")))))
	assert.Error(t, errorOf(s.Stacks.MaskedPlan(t.Context(), outsider, blocked.ID)))

	// The first plan has the password as an input, and the later ones in their state too.
	for _, trial := range trials {
		masked := string(must(s.Stacks.MaskedPlan(t.Context(), s.Admin, trial.Plan.ID)))
		assert.NotContains(t, masked, password)
		assert.Contains(t, masked, `"password":"`+review.Hidden+`"`)
	}
	gate.enforce(regoFile(`hook_result := {"is_passed": false, "err_msg": json.marshal([r.change.before.db | some r in input.resource_changes])}`))
	requireRefusal(t, s.Stacks.DeleteKeepingResources(t.Context(), s.Admin, stack.ID), problem.WrongState, "hooks.blocked")
	assert.Contains(t, gate.history(stack.ID)[0], review.Hidden)
	assert.NotContains(t, gate.history(stack.ID)[0], password)
}

func TestAnInlineTemplatesSecretsAreMaskedAndHideNoAction(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	plan := s.Plan(t, model.Proposal{Name: "inline", Source: &model.Source{FileName: "main.tf", Content: []byte(`
variable "pin" {
  default   = 86753091
  sensitive = true
}
variable "word" {
  default   = "create"
  sensitive = true
}
resource "terraform_data" "it" { input = { pin = var.pin, word = var.word, open = "visible" } }
output "pin" {
  value     = var.pin
  sensitive = true
}`)}})
	masked := must(s.Stacks.MaskedPlan(t.Context(), s.Admin, plan.ID))
	assert.NotContains(t, string(masked), "86753091")
	var document struct {
		Changes []struct {
			Change struct {
				Actions []string
				After   struct{ Input map[string]any }
			}
		} `json:"resource_changes"`
	}
	require.NoError(t, json.Unmarshal(masked, &document))
	change := document.Changes[0].Change
	assert.Equal(t, []string{"create"}, change.Actions)
	assert.Equal(t, map[string]any{"pin": review.Hidden, "word": review.Hidden, "open": "visible"}, change.After.Input)

	s.Apply(t, plan)
	assert.Contains(t, (&policies{Server: s, t: t}).history(plan.StackID), s.Admin.Name+" started deploying main.tf")
}
