package draw_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/draw"
	"stackwright/server/tosca"
)

const standardEstate = `tosca_definitions_version: tosca_simple_yaml_1_3
imports: [{file: stackwright.catalog, namespace_prefix: sw}]
node_types:
  Small:
    derived_from: sw:HuaweiCloud.ECS.CloudServer
    properties: {flavor: {default: s6.large.2}, team: {type: string, default: web}}
topology_template:
  inputs: {password: {type: string}}
  node_templates:
    vpc: {type: "sw:HuaweiCloud.VPC.VPC"}
    subnet: {type: "sw:HuaweiCloud.VPC.Subnet", properties: {cidr: 192.168.1.0/24, vpcId: {get_attribute: [vpc, refID]}}}
    guard: {type: "sw:HuaweiCloud.VPC.SecurityGroup"}
    server:
      type: Small
      properties: {imageId: image, adminPwd: {get_input: password}, name: {concat: [{get_property: [SELF, team]}, -1]}}
      requirements: [nics.subnetId: subnet, securityGroups.id: guard]
  outputs: {id: {value: {get_attribute: [server, refID]}}}
`

const aosEstate = fuzzHeader + `inputs: {password: {type: string}}
node_templates:
  vpc: {type: HuaweiCloud.VPC.VPC}
  subnet: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: {get_reference: vpc}}}
  guard: {type: HuaweiCloud.VPC.SecurityGroup}
  server:
    type: HuaweiCloud.ECS.CloudServer
    properties:
      {flavor: s6.large.2, imageId: image, adminPwd: {get_input: password}, name: web-1,
       nics: [subnetId: {get_reference: subnet}], securityGroups: [id: {get_reference: guard}]}
outputs: {id: {value: {get_reference: server}}}
`

// outline lists each node with its container and its marks, and then each edge.
func outline(blueprint *tosca.Blueprint) (lines []string) {
	drawn, names := draw.Blueprint(blueprint), map[string]string{}
	for _, node := range drawn.Nodes {
		names[node.ID] = node.Name
		line := node.Name
		if node.Parent != "" {
			line += " in " + names[node.Parent]
		}
		if node.Undeployable {
			line += " !"
		}
		lines = append(lines, line)
	}
	for _, edge := range drawn.Edges {
		line := names[edge.From] + " -" + string(edge.Kind) + ":" + edge.Property + "-> " + names[edge.To]
		if edge.Matched {
			line += " ?"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestCatalogProfileGivesWhatAOSDoes(t *testing.T) {
	var configs []string
	var outlines [][]string
	for _, text := range []string{standardEstate, aosEstate} {
		blueprint, problems := tosca.Parse("test.yaml", []byte(text), catalog.Builtin())
		require.Empty(t, problems)
		assert.True(t, compile.Form(blueprint)[0].Secret)
		result, problems := compile.Compile(compile.Request{
			Blueprint: blueprint, Catalog: catalog.Builtin(), Inputs: map[string]any{"password": fuzzSecret}, Stack: compile.Stack{ID: "1", Name: "a"},
		})
		require.Empty(t, problems)
		configs, outlines = append(configs, string(result.Config)), append(outlines, outline(blueprint))
	}
	assert.Equal(t, configs[1], configs[0])
	assert.Equal(t, outlines[1], outlines[0])
}

func TestStandardBlueprintIsDrawnWithHostsRequirementsAndGroups(t *testing.T) {
	blueprint, problems := tosca.Parse("test.yaml", []byte(`tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    machine: {type: Compute, attributes: {public_address: 192.0.2.1}}
    web: {type: WebServer, requirements: [host: machine]}
    app: {type: WebApplication}
    front: {type: LoadBalancer, requirements: [application: app, dependency: machine]}
  groups: {all: {type: Root, members: [web]}}
  policies: [near: {type: Placement, targets: [all]}]`), catalog.Builtin())
	require.False(t, problems.HasErrors())
	assert.ElementsMatch(t, []string{
		"machine", "web in machine !", "app !", "front !", "all", "near !",
		"app -property:host-> web ?", "front -property:application-> app", "front -dependency:-> machine", "all -policy:-> web", "near -policy:-> all",
	}, outline(blueprint))
}
