package tosca_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/tosca"
)

func TestAStandardBlueprintKeepsIdentityAndLayoutInFlatMetadata(t *testing.T) {
	text := `tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    renamed:
      type: tosca.nodes.Compute
      metadata: { stackwright.id: one, x: "7", y: "7" }
    twin: { type: tosca.nodes.Compute, copy: renamed }
    winery:
      type: tosca.nodes.Compute
      metadata: { x: "410", y: "96.5" }
    damaged: { type: tosca.nodes.Compute }
  policies:
    - spread: { type: tosca.policies.Placement }
metadata:
  stackwright.box.one: -8 16 400 280
  stackwright.box.` + tosca.NodeID("damaged") + `: 1 NaN 3 4
  stackwright.box.gone: 1 2 3 4
  stackwright.note.n: "便签"
  stackwright.box.n: 0 400 200 96
  stackwright.note.boxless: lost
`
	blueprint, problems := parse(text)
	require.False(t, problems.HasErrors(), worded(problems))
	var ids []string
	for _, node := range blueprint.Nodes {
		ids = append(ids, node.ID)
	}
	require.Equal(t, []string{"one", tosca.NodeID("twin"), tosca.NodeID("winery"), tosca.NodeID("damaged"), tosca.NodeID("policies/spread")}, ids)
	require.Equal(t, map[string]tosca.Placement{
		"one":                  {X: -8, Y: 16, Width: 400, Height: 280},
		tosca.NodeID("winery"): {X: 410, Y: 96.5},
	}, blueprint.Layout)
	require.Equal(t, []tosca.Note{{ID: "n", Text: "便签", Placement: tosca.Placement{Y: 400, Width: 200, Height: 96}}}, blueprint.Notes)

	_, problems = parse(strings.Replace(text, `x: "410"`, `stackwright.id: one, x: "410"`, 1))
	require.Contains(t, strings.Join(worded(problems), "\n"), "renamed")
	require.True(t, problems.HasErrors())
}
