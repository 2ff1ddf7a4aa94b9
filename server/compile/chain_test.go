package compile_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// anyScript is a package that has every file of some endings.
type anyScript struct{}

func (anyScript) Read(name string) ([]byte, error) {
	if strings.HasSuffix(name, ".sh") || strings.HasSuffix(name, ".yml") {
		return []byte("echo " + name), nil
	}
	return nil, fs.ErrNotExist
}

const partTypes = `tosca_definitions_version: tosca_simple_yaml_1_3
relationship_types:
  Uses:
    derived_from: tosca.relationships.DependsOn
    interfaces: {Configure: {operations: {pre_configure_target: grant.sh, add_target: add.sh}}}
node_types:
  Part:
    derived_from: tosca.nodes.Root
    attributes: {url: {type: string}, mode: {type: string, default: plain}}
    capabilities: {host: tosca.capabilities.Compute}
    requirements: [{host: {capability: tosca.capabilities.Compute, relationship: tosca.relationships.HostedOn, occurrences: [0, 1]}}]
    interfaces: {Standard: {operations: {create: create.sh}}}
topology_template:
  node_templates:
`

func standardRequest(t *testing.T, text string) compile.Request {
	t.Helper()
	if !strings.HasPrefix(text, "tosca_") {
		text = partTypes + text
	}
	source := tosca.Source{File: "test.yaml", Path: "test.yaml", Content: []byte(text), Package: anyScript{}}
	blueprint, problems := tosca.ParseSource(tosca.DefaultLimits(), source, catalog.Builtin(), nil)
	require.False(t, problems.HasErrors(), worded(problems))
	return compile.Request{Blueprint: blueprint, Catalog: catalog.Builtin(), Stack: compile.Stack{ID: "stack-1", Name: "demo", Region: "cn-north-4"}}
}

// step is at for a part of a step, without the resource's type.
func (c compiled) step(path string) string {
	return strings.ReplaceAll(c.at("resource.script_operation."+path), "script_operation.", "")
}

func TestOrderAndRecreationPassThroughNodesWithNoSteps(t *testing.T) {
	c := run(t, standardRequest(t, `
    network: {type: Part}
    machine: {type: tosca.nodes.Compute, attributes: {private_address: 10.0.0.5, public_address: 192.0.2.5}, requirements: [dependency: network]}
    server: {type: Part, requirements: [host: machine], interfaces: {Standard: {operations: {start: start.sh}}}}
    site: {type: Part, requirements: [host: server], interfaces: {Standard: {operations: {stop: stop.sh}}}}
`))
	assert.Equal(t, map[string]bool{tosca.NodeID("machine"): true}, c.Given)
	assert.Equal(t, `["network__create"]`, c.step("server__create.depends_on"))
	assert.Equal(t, `["server__start"]`, c.step("site__create.depends_on"))
	assert.Equal(t, `["${server__create.id}"]`, c.step("site__create.triggers"), "a host's restart leaves what it hosts alone")
	assert.Equal(t, "null", c.step("network__create.host"))
	assert.Equal(t, "192.0.2.5", c.step("site__start.host.address"))
	assert.Equal(t, "null", c.step("site__start.run"))
}

func TestARenameOrAnotherOrderOfRequirementsChangesNoResource(t *testing.T) {
	compiledAs := func(first, requirements string, bindings compile.Bindings) compiled {
		request := standardRequest(t, `
    `+first+`: {type: Part}
    cache: {type: Part}
    app: {type: Part, requirements: [`+requirements+`], interfaces: {Standard: {operations: {start: start.sh}}}}
`)
		request.Bindings = bindings
		return run(t, request)
	}
	uses := func(name string) string { return "{dependency: {node: " + name + ", relationship: Uses}}," }
	before := compiledAs("db", uses("db")+uses("cache"), nil)
	assert.Equal(t, `["app__dependency__db__add_target"]`, before.step("app__dependency__cache__add_target.depends_on"))
	assert.Equal(t, before.step("db__create.workspace"), before.step("app__dependency__db__pre_configure_target.workspace"))
	before.Bindings[tosca.NodeID("store")] = before.Bindings[tosca.NodeID("db")]
	after := compiledAs("store", uses("cache")+uses("store"), before.Bindings)

	for _, c := range []compiled{before, after} {
		for _, step := range c.tree["resource"].(map[string]any)["script_operation"].(map[string]any) {
			delete(step.(map[string]any), "depends_on")
		}
	}
	assert.Equal(t, before.tree, after.tree)
}

func TestAnAttributeHasTheLatestValueOfAnEarlierStep(t *testing.T) {
	c := run(t, standardRequest(t, `
    db:
      type: Part
      interfaces:
        Standard:
          inputs: {mode: {get_attribute: [SELF, mode]}, url: {get_attribute: [SELF, url]}, state: {get_attribute: [SELF, state]}}
          operations:
            configure: {implementation: configure.sh, outputs: {first: [SELF, mode]}}
            start: {implementation: start.sh, outputs: {second: [SELF, mode], url: [SELF, url]}}
            stop: {implementation: stop.sh, inputs: {port: {token: [{get_attribute: [SELF, url]}, ":", 2]}}}
    app:
      type: Part
      requirements:
        - dependency: {node: db, relationship: {type: Uses, interfaces: {Configure: {operations: {pre_configure_target: {outputs: {third: [TARGET, mode]}}}}}}}
  outputs:
    mode: {value: {get_attribute: [db, mode]}}
`))
	assert.JSONEq(t, `{"mode": "plain", "state": "creating"}`, c.step("db__create.run.inputs"))
	assert.Equal(t, `${db__configure.outputs["first"]}`, c.step("db__start.run.inputs.mode"))
	assert.Equal(t, `${regexall("[^:]+", db__start.outputs["url"])[2]}`, c.step("db__stop.undo.inputs.port"), "from_outputs could not hold this")
	assert.Equal(t, `${script_operation.app__dependency__db__pre_configure_target.outputs["third"]}`, c.at("output.mode.value"))
}

func TestWhatAScriptMakesOfASecretIsSecret(t *testing.T) {
	request := standardRequest(t, `tosca_definitions_version: tosca_simple_yaml_1_1
topology_template:
  inputs: {password: {type: string, metadata: {sensitive: "true"}}}
  node_templates:
    db:
      type: tosca.nodes.Root
      interfaces: {Standard: {create: {implementation: create.sh, inputs: {users: [{get_input: password}], plain: [1, "${a}"]}}}}
  outputs:
    token: {value: {get_operation_output: [db, Standard, create, token]}}
`)
	request.Inputs = map[string]any{"password": "Marker-s3cret"}
	c := run(t, request)
	assert.NotContains(t, string(c.Config), "Marker-s3cret")
	assert.JSONEq(t, `{"users": "${jsonencode([var.db__create_1])}", "plain": "[1,\"$${a}\"]"}`, c.step("db__create.run.inputs"))
	assert.Equal(t, `["token"]`, c.step("db__create.run.outputs"))
	assert.True(t, c.Outputs[0].Secret)
}

func TestANumberReachesAScriptAsAShellWouldReadIt(t *testing.T) {
	c := run(t, standardRequest(t, `
    db: {type: Part, interfaces: {Standard: {inputs: {mode: 0755, version: 5.10, mask: 0x10}}}}
`))
	assert.JSONEq(t, `{"mode": "0755", "version": "5.10", "mask": "16"}`, c.step("db__create.run.inputs"))
}

func TestAStopScriptThatIsAnArtifactIsNoPartOfWhatRuns(t *testing.T) {
	c := run(t, standardRequest(t, `
    db: {type: Part, artifacts: {stopper: stop.sh, library: lib.sh}, interfaces: {Standard: {operations: {stop: stopper}}}}
`))
	assert.NotContains(t, c.step("db__create.run.files"), "stop.sh")
	assert.Contains(t, c.step("db__create.run.files"), "lib.sh")
}

func TestScriptsAndCatalogNodesWaitForEachOther(t *testing.T) {
	c := run(t, standardRequest(t, strings.Replace(partTypes, "relationship_types:", "imports: [stackwright.catalog]\nrelationship_types:", 1)+`
    vm: `+server+`, availabilityZone: a}}
    app: {type: Part, requirements: [host: vm], interfaces: {Standard: {operations: {start: {implementation: start.sh, outputs: {url: [SELF, url]}}}}}}
    bucket: {type: HuaweiCloud.OBS.Bucket, properties: {name: {get_attribute: [app, url]}}}
`))
	assert.Equal(t, `["compute_instance.vm"]`, c.step("app__create.depends_on"))
	assert.Equal(t, `["${compute_instance.vm[0].id}"]`, c.step("app__create.triggers"))
	assert.Contains(t, c.step("app__create.host.address"), "compute_instance.vm[0]")
	assert.Equal(t, `["script_operation.app__start"]`, c.at("resource.obs_bucket.bucket.depends_on"))
}

func TestWhatCannotBeDeployedIsRefusedByName(t *testing.T) {
	const standard = "interfaces: {Standard: {operations: "
	for name, text := range map[string]string{
		"ghost":        "    ghost: {type: tosca.nodes.Root}",
		"nowhere":      "    nowhere: {type: tosca.nodes.Compute}",
		"substitute":   "    a: {type: Part, directives: [substitute]}",
		"rollout":      "    a: {type: Part}\n  workflows: {rollout: {steps: {one: {target: a, activities: [call_operation: Standard.create]}}}}",
		"substitution": "    a: {type: Part}\n  substitution_mappings: {node_type: Part}",
		"spread":       "    a: {type: Part}\n  policies: [spread: {type: tosca.policies.Placement, targets: [a]}]",
		"team":         "    a: {type: Part}\n  groups: {team: {type: tosca.groups.Root, members: [a], " + standard + "{create: c.sh}}}}}",
		"play.yml":     "    a: {type: Part, " + standard + "{start: play.yml}}}}",
		"missing.py":   "    a: {type: Part, " + standard + "{start: missing.py}}}}",
		"dependency":   "    a: {type: Part, requirements: [dependency: {node: tosca.nodes.Database}]}",
		"url":          "    a: {type: Part, " + standard + "{start: {implementation: s.sh, inputs: {u: {get_attribute: [SELF, url]}}}}}}}",
		"early":        "    a: {type: Part, " + standard + "{create: {inputs: {early: {get_attribute: [SELF, url]}}}, start: {implementation: s.sh, outputs: {u: [SELF, url]}}}}}}",
		"a → b → a":    "    a: {type: Part, requirements: [dependency: b]}\n    b: {type: Part, requirements: [dependency: a]}",
	} {
		t.Run(name, func(t *testing.T) {
			result, problems := compile.Compile(standardRequest(t, text+"\n"))
			require.Nil(t, result)
			require.Len(t, problems, 1, worded(problems))
			assert.Contains(t, worded(problems)[0], name)
			assert.Equal(t, problem.Error, problems[0].Severity)
			assert.Greater(t, problems[0].Range.Start.Line, strings.Count(partTypes, "\n"))
		})
	}
}

func TestStepsCountTowardsAStacksLimits(t *testing.T) {
	var nodes, requirements strings.Builder
	for i := range 10 {
		fmt.Fprintf(&nodes, "    n%d: {type: Part}\n", i)
		fmt.Fprintf(&requirements, "{dependency: {node: n%d, relationship: Uses}},", i)
	}
	text := nodes.String() + "    app: {type: Part, requirements: [" + requirements.String() + "]}\n"
	assert.Len(t, run(t, standardRequest(t, text)).Resources, 31)
	for code, lower := range map[string]func(*tosca.Limits){
		"tosca.limit.resources": func(limits *tosca.Limits) { limits.Resources = 30 },
		"tosca.limit.pairs":     func(limits *tosca.Limits) { limits.Pairs = 21*10 + 21*20/2 - 1 },
	} {
		request := standardRequest(t, text)
		lower(&request.Blueprint.Limits)
		_, problems := compile.Compile(request)
		require.Len(t, problems, 1)
		assert.Equal(t, code, problems[0].Message.Code)
	}
}
