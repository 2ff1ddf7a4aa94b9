package stacks_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
)

func TestPreviewPlansADraftAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	s, proposal := startShop(t)
	ctx := t.Context()
	stack := s.Deploy(t, proposal).Stack
	waiting := s.Plan(t, update(stack, nil))
	text := strings.NewReplacer("inputs:\n", "inputs:\n  zone: {type: string}\n", "cn-north-4a", "{get_input: zone}").Replace(fixture(t, "shop.yaml"))
	request := model.PreviewRequest{StackID: stack.ID, Text: text}

	viewer := model.Actor{ID: "viewer", Roles: map[string]model.Role{s.Sandbox.ID: model.Viewer}}
	requireRefusal(t, errorOf(s.Stacks.Preview(ctx, viewer, request)), problem.Forbidden, "auth.deployer_required")
	require.Empty(t, must(s.Stacks.PreviewTargets(ctx, viewer, stack.TemplateID)))
	require.Len(t, must(s.Stacks.PreviewTargets(ctx, s.Admin, stack.TemplateID)), 1)
	broken := must(s.Stacks.Preview(ctx, s.Admin, model.PreviewRequest{StackID: stack.ID, Text: "a: ["}))
	require.Equal(t, "teamwork.preview_has_errors", broken.Failure.Code)
	require.Equal(t, []string{"zone"}, must(s.Stacks.Preview(ctx, s.Admin, request)).Missing)

	request.Inputs = map[string]string{"zone": "cn-north-4a", "range": "10.0.1.0/25", "password": "Other-" + password}
	preview := must(s.Stacks.Preview(ctx, s.Admin, request))
	require.Zero(t, preview.Failure)
	require.Equal(t, model.PlanSummary{Replace: 2}, preview.Summary)
	change := preview.Changes[slices.Index(nodeNames(preview.Changes), "subnet")]
	require.Equal(t, diagram.Replace, preview.Marks[change.NodeID].State)
	require.True(t, slices.ContainsFunc(change.Attributes, func(a model.AttributeChange) bool {
		return a.ForcesReplacement && a.Path == "cidr"
	}))
	require.NotContains(t, string(must(json.Marshal(preview))), password)

	require.Equal(t, 2, must(s.Stacks.Plans(ctx, s.Admin, stack.ID, model.Paging{})).Total)
	require.True(t, must(s.Stacks.Plan(ctx, s.Admin, waiting.ID)).Applicable())
	require.Equal(t, 1, must(s.Templates.Get(ctx, s.Admin, stack.TemplateID)).Latest.Number)
}
