package tosca_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/tosca"
)

// spelt writes a value with its deferred parts and its secrets in view.
func spelt(v *tosca.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, spelt(item))
	}
	for _, entry := range v.Entries {
		parts = append(parts, entry.Key+"="+spelt(entry.Value))
	}
	switch {
	case v.Secret:
		return "secret:" + v.Text
	case v.Kind == tosca.Null:
		return "null"
	case v.Kind == tosca.Call, v.Kind == tosca.List, v.Kind == tosca.Map:
		return v.Text + "(" + strings.Join(parts, " ") + ")"
	}
	return v.Text
}

func evaluateStandard(t *testing.T, f files, inputs map[string]any) (*tosca.Blueprint, *tosca.Evaluator) {
	t.Helper()
	blueprint, problems := parsePackage(f, nil)
	require.False(t, problems.HasErrors(), worded(problems))
	e := blueprint.Evaluate(inputs, tosca.Pseudo{}, nil)
	e.ReadOutputsWith(func(op *tosca.Operation, output string) *tosca.Value {
		return &tosca.Value{Kind: tosca.Deferred, Text: op.Node.Name + "." + op.Name + "." + output}
	})
	return blueprint, e
}

func TestFunctionsOfTosca20(t *testing.T) {
	for call, want := range map[string]string{
		"$concat: [a, $$b, $get_input: [m, k, 1]]": "a$by", "$concat: [[1], [2, 3]]": "(1 2 3)",
		"$join: [[a, b], '-']": "a-b", "$join: [[a, b]]": "ab", "$token: ['a: b;c', ':; ', 2]": "c",
		"$length: [网络]": "2", "$length: [$get_input: m]": "1",
		"$union: [[1, 2], [2, 3, 1]]": "(1 2 3)", "$intersection: [[1, 2, 2, 3], [3, 2, 2]]": "(3 2)",
		"$sum: [1, 2, 3]": "6", "$sum: [0.1, 0.2]": "0.3", "$difference: [1, 3]": "-2", "$product: [2, 1.5]": "3", "$quotient: [7, 2]": "3.5",
		"$remainder: [7, 4]": "3", "$round: [3.5]": "3", "$round: [3.53]": "4", "$floor: [-1.5]": "-2", "$ceil: [1.2]": "2",
		"$sum: [1 km, 500 m]": "1.5 km", "$product: [2 km, 3]": "6 km", "$greater_than: [1 km, 999 m]": "true",
		"$and: [true, $not: [false]]": "true", "$or: [false, false]": "false", "$xor: [true, false]": "true",
		"$equal: [{a: 1, b: 2}, {b: 2, a: 1.0}]": "true", "$less_or_equal: [a, b]": "true", "$valid_values: [2, [1, 3]]": "false",
		"$matches: [abc, ^a]": "true", "$has_prefix: [[1, 2], [1]]": "true", "$has_suffix: [abc, bc]": "true", "$contains: [[1, 2, 3], [1, 3]]": "false",
		"$has_entry: [{a: 1}, 1]": "true", "$has_key: [{a: 1}, b]": "false", "$has_all_entries: [[1, 2], [2, 1]]": "true",
		"$has_any_entry: [[1], [2, 3]]": "false", "$has_all_keys: [{a: 1}, [a, b]]": "false", "$has_any_key: [{a: 1}, [a, b]]": "true",
		"{$concat: [a, b]}: 1, $$c: 2": "(ab=1 $c=2)", "$get_input: optional": "null", "$get_input: derived": "x!",
	} {
		blueprint, e := evaluateStandard(t, files{"main.yaml": tosca20 + `
data_types: {Length: {derived_from: scalar, units: {m: 1, km: 1000}}}
service_template:
  inputs:
    m: {default: {k: [x, y]}}
    optional: {type: integer, required: false}
    derived: {type: string, default: {$concat: [$get_input: [m, k, 0], '!']}}
  node_templates: {}
  outputs: {o: {value: {` + call + `}}}`}, nil)
		assert.Equal(t, want, spelt(e.Output(blueprint.Outputs[0])), call)
		assert.Empty(t, worded(e.Problems()), call)
	}
}

const lifecycleBlueprint = simple13 + `
node_types:
  Store:
    derived_from: DBMS
    attributes: {socket: {type: string, default: none}, pid: {type: integer}}
    capabilities: {sql: Endpoint.Database}
    interfaces:
      Standard:
        inputs: {socket: {value: {get_attribute: [SELF, socket]}}}
        operations:
          create: {implementation: create.sh, outputs: {SOCKET: [SELF, socket]}}
          start: {implementation: {primary: start.sh, timeout: 30}, outputs: {PID: [SELF, pid]}}
          stop: {implementation: stop.sh, inputs: {pid: {get_attribute: [SELF, pid]}}}
  Site:
    derived_from: SoftwareComponent
    requirements: [store: {capability: Endpoint.Database, relationship: ConnectsTo}]
topology_template:
  inputs:
    address: {type: string, default: 192.0.2.1}
    password: {type: string}
    user: {type: string, default: admin}
  node_templates:
    front: {type: Compute, attributes: {public_address: {get_input: address}}}
    back: {type: Compute, attributes: {private_address: 192.0.2.2}}
    db:
      type: Store
      properties: {admin_credential: {user: {get_input: user}, token: {get_input: password}}}
      capabilities: {sql: {properties: {port: 5432}}}
      requirements: [host: back]
    site:
      type: Site
      artifacts: {page: site.txt}
      requirements:
        - host: front
        - store:
            relationship:
              interfaces:
                Configure:
                  add_source: {implementation: join.sh, inputs: {from: {get_attribute: [SOURCE, tosca_name]}, socket: {get_attribute: [TARGET, socket]}}}
      interfaces:
        Standard:
          create:
            implementation: {primary: create.sh, dependencies: [join.sh], operation_host: ORCHESTRATOR}
            inputs:
              page: {get_artifact: [SELF, page]}
              url: {concat: [{get_attribute: [db, sql, ip_address]}, ":", {get_property: [SELF, store, port]}]}
              token: {get_property: [db, admin_credential, token]}
          start: {implementation: start.sh, inputs: {at: {get_attribute: [HOST, public_address]}}}
  outputs:
    built: {value: {get_operation_output: [site, Standard, create, BUILT]}}
`

func TestOperationsGetTheirInputsHostsAndFiles(t *testing.T) {
	f := files{"main.yaml": lifecycleBlueprint, "create.sh": "c", "start.sh": "s", "stop.sh": "", "join.sh": "j", "site.txt": "hi"}
	blueprint, e := evaluateStandard(t, f, map[string]any{"password": "hunter22"})
	require.Empty(t, worded(blueprint.Problems()))
	var calls []string
	for _, node := range e.Blueprint().Order() {
		operations := node.Operations
		for _, relationship := range node.Relationships {
			operations = append(operations, relationship.Operations...)
		}
		for _, op := range operations {
			calls = append(calls, fmt.Sprintf("%s %s on %s %s %v", node.Name, op.Name, spelt(e.Address(op)), spelt(e.Inputs(op)), op.Outputs))
		}
	}
	assert.Equal(t, []string{
		"db create on 192.0.2.2 (socket=none) [SOCKET]",
		"db start on 192.0.2.2 (socket=db.create.SOCKET) [PID]",
		"db stop on 192.0.2.2 (socket=db.create.SOCKET pid=to_number(db.start.PID)) []",
		"site create on null (page=site.txt url=192.0.2.2:5432 token=secret:hunter22) [BUILT]",
		"site start on 192.0.2.1 (at=192.0.2.1) []",
		"site add_source on 192.0.2.2 (from=site socket=db.create.SOCKET) []",
	}, calls)
	assert.Equal(t, "(create.sh=Yw== join.sh=ag== site.txt=aGk=)", spelt(e.Files(e.Blueprint().Node("site").Operation("create"))))
	assert.Equal(t, "site.create.BUILT", spelt(e.Output(blueprint.Outputs[0])))
	assert.Equal(t, 30, e.Blueprint().Node("db").Operation("start").Timeout)
	assert.Equal(t, []bool{false, true, false}, []bool{blueprint.Inputs[0].Secret, blueprint.Inputs[1].Secret, blueprint.Inputs[2].Secret})
	assert.Empty(t, worded(e.Problems()))

	delete(f, "stop.sh")
	blueprint, problems := parsePackage(f, nil)
	assert.False(t, problems.HasErrors())
	assert.Equal(t, []string{"tosca.package.missing:14"}, errorsOf(blueprint.Undeployable()))
	assert.True(t, blueprint.Node("db").Undeployable && !blueprint.Node("site").Undeployable)
}

const countedBlueprint = tosca20 + `
capability_types: {Slot: {properties: {room: {type: integer, default: 2}, zone: {type: string, default: a}}}}
relationship_types: {Uses: {properties: {number: {type: integer, default: $relationship_index}}}}
node_types:
  Right: {properties: {name: {type: string}}, capabilities: {slot: Slot}}
  Left: {requirements: [uses: {capability: Slot, relationship: Uses}]}
service_template:
  inputs:
    n: {type: integer, default: 2}
    names: {type: list, entry_schema: string, default: [x, y, z]}
  node_templates:
    right: {type: Right, count: {$get_input: n}, properties: {name: {$get_input: [names, $node_index]}}}
    far: {type: Right, properties: {name: far}, capabilities: {slot: {properties: {zone: b, room: 9}}}}
    paired: {type: Left, count: {$get_input: n}, requirements: [uses: [right, $node_index]]}
    mesh: {type: Left, requirements: [uses: {node: right, count: {$get_input: n}}]}
    packed: {type: Left, count: 4, requirements: [uses: {node: Right, allocation: {room: 2}}]}
    picky: {type: Left, requirements: [uses: {node_filter: {$equal: [$get_property: [SELF, CAPABILITY, zone], b]}}]}
    twin: {copy: far, properties: {name: twin}}
  outputs:
    names: {value: {$get_property: [right, ALL, name]}}
    numbers: {value: {$get_property: [mesh, RELATIONSHIP, uses, ALL, number]}}
    second: {value: {$get_property: [paired, 1, RELATIONSHIP, uses, TARGET, name]}}
    users: {value: {$get_property: [far, CAPABILITY, slot, RELATIONSHIP, ALL, TARGET, name]}}
    copied: {value: {$get_property: [twin, CAPABILITY, slot, zone]}}
`

func TestCountsUnfoldAndRequirementsFindTheirTargets(t *testing.T) {
	blueprint, e := evaluateStandard(t, files{"main.yaml": countedBlueprint}, map[string]any{"n": "3"})
	var relationships, outputs []string
	for _, node := range e.Blueprint().Nodes {
		for _, relationship := range node.Relationships {
			relationships = append(relationships, node.Name+">"+relationship.Target.Name)
		}
	}
	assert.Equal(t, []string{
		"paired[0]>right[0]", "paired[1]>right[1]", "paired[2]>right[2]", "mesh>right[0]", "mesh>right[1]", "mesh>right[2]",
		"packed[0]>right[0]", "packed[1]>right[1]", "packed[2]>right[2]", "packed[3]>far", "picky>far",
	}, relationships)
	for _, output := range blueprint.Outputs {
		outputs = append(outputs, spelt(e.Output(output)))
	}
	assert.Equal(t, []string{"(x y z)", "(0 1 2)", "y", "(far far)", "b"}, outputs)
	assert.Equal(t, blueprint.Node("right").ID, e.Blueprint().Node("right[0]").ID, "giving a node a count keeps the one there is")
	assert.Equal(t, "× 2", blueprint.Node("right").Detail)
	assert.True(t, blueprint.Node("picky").Links[0].Matched && !blueprint.Node("mesh").Links[0].Matched)

	_, e = evaluateStandard(t, files{"main.yaml": countedBlueprint}, map[string]any{"n": 4})
	assert.Equal(t, []string{"tosca.function.index:13"}, errorsOf(e.Problems()))
	assert.Equal(t, "names", e.Problems()[0].Input)
}

func TestTypedInputsAreCheckedAsTheirStandardTypes(t *testing.T) {
	text := simple13 + `topology_template:
  inputs:
    memory: {type: scalar-unit.size, constraints: [greater_or_equal: 1 GB]}
    port: {type: PortDef, default: 80}
    login: {type: Credential, required: false}`
	_, e := evaluateStandard(t, files{"main.yaml": text}, map[string]any{"memory": "2 gib", "port": "8080", "login": "{token: abcdef}"})
	assert.Empty(t, worded(e.Problems()))
	assert.Equal(t, tosca.Integer, e.Input("port").Kind)
	assert.Equal(t, "(token_type=password token=secret:abcdef)", spelt(e.Input("login")))
	_, e = evaluateStandard(t, files{"main.yaml": text}, map[string]any{"memory": "900 MB", "port": "0"})
	assert.Equal(t, []string{`inputs.memory must be at least 1 GB, not "900 MB".`, "inputs.port must be from 1 to 65535, not 0."}, worded(e.Problems()))
}

func TestCatalogServerHostsScriptsAtItsAddress(t *testing.T) {
	blueprint, problems := parsePackage(files{"run.sh": "", "main.yaml": simple13 + `imports: [stackwright.catalog]
topology_template:
  node_templates:
    app: {type: SoftwareComponent, requirements: [host: server], interfaces: {Standard: {create: run.sh}}}
    server: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [subnetId: s]}}`}, nil)
	require.Empty(t, worded(problems))
	e := blueprint.Evaluate(nil, tosca.Pseudo{}, func(node *tosca.Node, name string) *tosca.Value {
		if name == "publicIps" {
			return nil
		}
		return &tosca.Value{Kind: tosca.List, Items: []*tosca.Value{{Kind: tosca.Deferred, Text: node.Name + "." + name}}}
	})
	assert.Equal(t, "server.privateIps", spelt(e.Address(e.Blueprint().Node("app").Operation("create"))))
	assert.True(t, blueprint.Node("server").Hosts)
	assert.Empty(t, worded(e.Problems()))
}

func TestOutputsThatFillSecretsAreSecret(t *testing.T) {
	blueprint, e := evaluateStandard(t, files{"a.sh": "true", "main.yaml": simple13 + `
data_types:
  Account: {properties: {team: {type: Team, required: false}, login: {type: Credential}}}
  Team: {properties: {lead: {type: Account}}}
node_types:
  Vault:
    attributes:
      pin: {type: string, metadata: {sensitive: true}}
      old: {type: string, metadata: {sensitive: true}, default: {get_operation_output: [SELF, Standard, create, OLD]}}
      team: {type: Team}
      login: {type: Credential}
      url: {type: string}
    interfaces:
      Standard:
        create:
          implementation: a.sh
          outputs: {PIN: [SELF, pin], TEAM: [SELF, team], TOKEN: [SELF, login, token], USER: [SELF, login, user], URL: [SELF, url]}
topology_template:
  node_templates: {vault: {type: Vault}}
  outputs: {login: {value: {get_attribute: [vault, login]}}}`}, nil)
	assert.Equal(t, []string{"OLD", "PIN", "TEAM", "TOKEN"}, e.Blueprint().Nodes[0].Operation("create").SecretOutputs)
	assert.Equal(t, "(token=secret:vault.create.TOKEN user=vault.create.USER)", spelt(e.Output(blueprint.Outputs[0])))
}

func TestAPasswordThatReadsAsAFunctionIsNotShown(t *testing.T) {
	_, problems := parsePackage(files{"main.yaml": tosca20 + `
node_types: {Store: {properties: {password: {type: string, metadata: {sensitive: true}}}}}
service_template: {node_templates: {db: {type: Store, properties: {password: $hunter2}}}}`}, nil)
	assert.Contains(t, worded(problems), "db.password calls the custom function $***, which cannot be run here. For text that starts with $, write $$.")
	assert.NotContains(t, strings.Join(worded(problems), " "), "hunter2")
}
