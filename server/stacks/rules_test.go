package stacks_test

import (
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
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

func TestAPlanIsAppliedOnceAndGoesStale(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	withdrawn := s.Plan(t, proposal)
	proposal.PlanName = "first"
	first := s.Plan(t, proposal)
	_, err := s.Stacks.Apply(t.Context(), s.Admin, withdrawn.ID, stacks.ApplyOptions{})
	requireRefusal(t, err, problem.WrongState, "stacks.stale_superseded")
	proposal.PlanName, proposal.Description = "rival", "corrected"
	rival := s.Plan(t, proposal)
	assert.Equal(t, "corrected", rival.Stack.Description)
	require.Equal(t, first.StackID, rival.StackID, "going back to the form keeps the empty stack")

	var started atomic.Int32
	var appliers sync.WaitGroup
	for range 5 {
		appliers.Go(func() {
			if _, err := s.Stacks.Apply(t.Context(), s.Admin, first.ID, stacks.ApplyOptions{}); err == nil {
				started.Add(1)
			} else {
				assert.True(t, problem.Is(err, problem.WrongState), "%v", err)
			}
		})
	}
	appliers.Wait()
	assert.EqualValues(t, 1, started.Load())
	stack := s.Settle(t, first.StackID).Stack

	_, err = s.Stacks.Apply(t.Context(), s.Admin, rival.ID, stacks.ApplyOptions{})
	requireRefusal(t, err, problem.WrongState, "stacks.stale_stack")
	_, err = s.Stacks.Propose(t.Context(), s.Admin, proposal)
	requireRefusal(t, err, problem.Conflict, "stacks.name_taken")

	deletion := s.PlanDeletion(t, stack.ID)
	_, err = s.Stacks.Apply(t.Context(), s.Admin, deletion.ID, stacks.ApplyOptions{})
	requireRefusal(t, err, problem.Invalid, "stacks.confirm_destructive")
	_, err = s.Environments.Update(t.Context(), s.Admin, s.Sandbox.ID, model.EnvironmentSettings{Name: "sandbox", Account: "another"})
	require.NoError(t, err)
	_, err = s.Stacks.Apply(t.Context(), s.Admin, deletion.ID, stacks.ApplyOptions{ConfirmDestructive: true})
	requireRefusal(t, err, problem.WrongState, "stacks.stale_environment")
}

func TestRefusedProposalsLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	s, good := startShop(t)
	refuse := func(kind problem.Kind, code string, change func(*model.Proposal)) problem.Refusal {
		proposal := good
		change(&proposal)
		_, err := s.Stacks.Propose(t.Context(), s.Admin, proposal)
		requireRefusal(t, err, kind, code)
		return *problem.AsRefusal(err)
	}
	assert.Equal(t, "name", refuse(problem.Invalid, "stacks.bad_name", func(p *model.Proposal) { p.Name = "1 shop" }).Field)
	refuse(problem.Invalid, "stacks.choose_environment", func(p *model.Proposal) { p.EnvironmentID = "" })
	refuse(problem.Invalid, "execution.needs_huawei", func(p *model.Proposal) { p.EnvironmentID = s.Local.ID })
	missing := refuse(problem.Invalid, "stacks.inputs_refused", func(p *model.Proposal) { p.Inputs = nil })
	assert.Equal(t, "password", missing.Problems[0].Input)
	broken := s.Upload(t, "broken.yaml", strings.Replace(fixture(t, "shop.yaml"), "VPC.VPC", "VPC.VCP", 1))
	assert.NotEmpty(t, refuse(problem.Invalid, "stacks.template_has_errors", func(p *model.Proposal) { p.TemplateID = broken.ID }).Problems)

	gone, err := s.Stacks.DiscardPlan(t.Context(), s.Admin, s.Plan(t, good).ID)
	require.NoError(t, err)
	assert.True(t, gone)
	page, err := s.Stacks.List(t.Context(), s.Admin, model.StackQuery{})
	require.NoError(t, err)
	assert.Zero(t, page.Total)
}

func TestOnlyDeployersChangeStacks(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	plan := s.Plan(t, proposal)
	viewer := s.AddUser(t, "viewer", map[string]model.Role{s.Sandbox.ID: model.Viewer})
	for kind, actor := range map[problem.Kind]model.Actor{problem.Unauthenticated: {}, problem.Forbidden: viewer} {
		_, proposeErr := s.Stacks.Propose(t.Context(), actor, proposal)
		_, deleteErr := s.Stacks.ProposeDeletion(t.Context(), actor, plan.StackID)
		_, applyErr := s.Stacks.Apply(t.Context(), actor, plan.ID, stacks.ApplyOptions{})
		_, discardErr := s.Stacks.DiscardPlan(t.Context(), actor, plan.ID)
		ctx, id := t.Context(), plan.StackID
		for _, err := range []error{
			proposeErr, deleteErr, applyErr, discardErr, s.Stacks.Discard(ctx, actor, id),
			s.Stacks.Configure(ctx, actor, id, model.StackSettings{}), s.Stacks.KeepOnDelete(ctx, actor, id, "", true),
			s.Stacks.Cancel(ctx, actor, id), s.Stacks.ForceCancel(ctx, actor, id), s.Stacks.DeleteKeepingResources(ctx, actor, id),
			s.Stacks.Dismiss(ctx, actor, id, ""), s.Stacks.CheckDrift(ctx, actor, id), s.Stacks.RestoreState(ctx, actor, id, 1),
			errorOf(s.Stacks.Replan(ctx, actor, model.Replan{StackID: id})), errorOf(s.Stacks.Continue(ctx, actor, id)),
			errorOf(s.Stacks.Rollback(ctx, actor, id)), errorOf(s.Stacks.AcceptDrift(ctx, actor, id)),
			errorOf(s.Stacks.RevealOutput(ctx, actor, id, "login")), errorOf(s.Stacks.DownloadKey(ctx, actor, id, "")),
			errorOf(s.Stacks.DownloadState(ctx, actor, id, 1)), errorOf(s.Stacks.Export(ctx, actor, id)),
		} {
			assert.True(t, problem.Is(err, kind), "%v", err)
		}
	}
	_, err := s.Stacks.Plan(t.Context(), model.Actor{}, plan.ID)
	assert.True(t, problem.Is(err, problem.Unauthenticated))
}

func TestWithoutAnEngineDeployingSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	absent := filepath.Join(t.TempDir(), "tofu")
	s := servertest.Start(t, func(config *server.Config) { config.Engine.Tofu = absent })
	template := s.Upload(t, "buckets.yaml", bucketBlueprint("logs=1"))
	_, err := s.Engine.Wait(t.Context())
	require.Error(t, err)

	_, err = s.Stacks.Propose(t.Context(), s.Admin, model.Proposal{Name: "a", EnvironmentID: s.Sandbox.ID, TemplateID: template.ID})

	assert.True(t, problem.Is(err, problem.Unavailable))
	assert.Contains(t, i18n.English.Error(err), absent)
}
