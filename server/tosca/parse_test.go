package tosca_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/problem"
	"stackwright/server/testkit"
	"stackwright/server/tosca"
)

func links(node *tosca.Node) []tosca.Link {
	var bare []tosca.Link
	for _, link := range node.Links {
		link.Range = problem.Range{}
		bare = append(bare, link)
	}
	return bare
}

func TestTheDesignersOwnSample(t *testing.T) {
	content, err := os.ReadFile(testkit.Shared(t, "corpus/aos/iaas-designer-layout.yaml"))
	require.NoError(t, err)
	blueprint := parseClean(t, string(content))
	server, vpc := blueprint.Node("mycloudserver"), blueprint.Node("myvpc")
	assert.Equal(t, []tosca.Link{
		{Target: "mysubnet", Property: "nics.subnetId", Contained: true}, {Target: "myvpc", Property: "vpcId", Contained: true},
	}, links(server))
	assert.Equal(t, tosca.Placement{X: 210, Y: 150, Width: 60, Height: 60, Parent: vpc.ID}, blueprint.Layout[server.ID])
	assert.Len(t, blueprint.Layout, 3, "the stale entry is left out")
	assert.Equal(t, []*tosca.Node{vpc, blueprint.Node("mysubnet"), server}, blueprint.Order())
	assert.Equal(t, "192.168.0.0/16", vpc.Detail)
	assert.Equal(t, problem.Text{En: "Availability Zone", Zh: "可用区"}, blueprint.Inputs[0].Description)
}

func TestWhatHuaweisSamplesDoIsAccepted(t *testing.T) {
	blueprint, problems := parse(`
inputs:
  An_Input_With_Capitals_And_Well_Over_Forty_Characters: {label: ''}
  dhcp: {}
  size: {default: '40'}
  vpc: {default: ''}
  unused:
conditions:
  is_set: {cond_not: {cond_eq: [{get_input: [vpc]}, {get_input: HuaweiCloud.NoValue}]}}
node_templates:
  net:
    type: HuaweiCloud.VPC.Subnet
    condition: is_set
    properties: {name: '', cidr: 10.0.0.0/24, vpcId: {get_input: vpc}, dhcpEnable: {get_input: dhcp}}
    requirements: []
  other: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 10.0.0.0/24, vpcId: vpc-id-123, dhcpEnable: yes}}
  disk: {type: HuaweiCloud.EVS.NonSharedVolume, properties: {availabilityZone: a, volumeType: sata, size: {get_input: size}}}
  bucket: {type: HuaweiCloud.OBS.Bucket, properties: {}}
  config: {type: HuaweiCloud.CCE.ConfigMap, properties: {data: {select: all}}}
  app:
    type: HuaweiCloud.CCE.Deployment
    properties:
      namespace: one
      k8sManifest:
        apiVersion: extensions/v1beta1
        metadata: {namespace: two, uid: u, selfLink: /x, creationTimestamp: null}
        spec: {template: {spec: {containers: [{image: '*.*.*.*:20202/app', ports: [{protocal: TCP}]}]}}}
` + header)
	require.False(t, problems.HasErrors())
	require.Len(t, problems, 2)
	assert.Equal(t, "apps/v1", problems[0].Message.Args["all"], "a retired API version's successor is named")
	assert.Equal(t, "protocol", problems[1].Hint.Args["name"])
	var types []tosca.Type
	for _, input := range blueprint.Inputs {
		types = append(types, input.Type)
	}
	assert.Equal(t, []tosca.Type{"string", "boolean", "integer", "string", "string"}, types)
	assert.Equal(t, "SATA · 40", blueprint.Node("disk").Detail)
}

func TestDefaultsAreNotHeldAgainstANodeThatTheyLeaveOut(t *testing.T) {
	parseClean(t, header+`
inputs: {range: {default: none}}
conditions: {wanted: {cond_not: {cond_eq: [{get_input: range}, none]}}}
node_templates:
  vpc: {type: HuaweiCloud.VPC.VPC, condition: wanted, properties: {cidr: {get_input: range}}}`)
}

func TestLinksAreMergedAndPutContainmentFirst(t *testing.T) {
	blueprint := parseClean(t, header+`
node_templates:
  vpc: {type: HuaweiCloud.VPC.VPC}
  net: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: {get_reference: vpc}}}
  key: {type: HuaweiCloud.ECS.KeyPair}
  web:
    type: HuaweiCloud.ECS.CloudServer
    properties:
      sshKeyName: {get_reference: key}
      vpcId: {get_reference: [vpc]}
      nics: [{subnetId: {get_reference: net}}, {subnetId: {get_attribute: [net, refID]}}]
      flavor: {concat: [{get_reference: key}, x]}
      imageId: i
    requirements:
      - dependency: {node: key}
      - dependency: key
      - vpcId: {node: vpc, relationship: HuaweiCloud.Relationships.ContainedIn}`)
	assert.Equal(t, []tosca.Link{
		{Target: "net", Property: "nics.subnetId", Contained: true}, {Target: "vpc", Property: "vpcId", Contained: true},
		{Target: "key", Property: "sshKeyName"}, {Target: "key", Property: "flavor"}, {Target: "key"},
	}, links(blueprint.Node("web")))
}

func TestIdentities(t *testing.T) {
	assert.Equal(t, "0dd2964a-6550-55d4-8f62-19b72c5eef9f", tosca.NodeID("web"), "stacks store this value")
	blueprint, problems := parse(header + `
node_templates:
  renamed: {type: HuaweiCloud.VPC.VPC, metadata: {Designer: {id: ` + tosca.NodeID("web") + `}}}
  web: {type: HuaweiCloud.VPC.VPC}`)
	assert.Equal(t, []string{`renamed has the same id in its metadata as "web", so a stack could not tell them apart. ` +
		`"web" takes its id from its name: rename it, or give it an id of its own.`}, worded(problems))
	assert.NotEqual(t, blueprint.Nodes[0].ID, blueprint.Nodes[1].ID)
}

func TestDetailIsNeverASecret(t *testing.T) {
	blueprint := parseClean(t, header+`
inputs: {hidden: {invisible: true, default: 10.0.0.0/8}}
node_templates: {vpc: {type: HuaweiCloud.VPC.VPC, properties: {cidr: {get_input: hidden}}}}`)
	assert.Empty(t, blueprint.Nodes[0].Detail)
}

func TestALaterInputOverridesAnEarlierOne(t *testing.T) {
	blueprint, _ := parse(header + "inputs: {a: {default: 1}, a: {default: 2}}\nnode_templates: {}")
	require.Len(t, blueprint.Inputs, 1)
	assert.Equal(t, "2", blueprint.Inputs[0].Default.Text)
}
