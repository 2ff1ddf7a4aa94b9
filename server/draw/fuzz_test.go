package draw_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/diagram"
	"stackwright/server/draw"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

const fuzzHeader = "tosca_definitions_version: " + tosca.AOSVersion + "\n"

var fuzzSeeds = []string{
	fuzzHeader + `inputs:
  key: {type: password}
  size: {type: integer, default: 2, constraints: {in_range: [1, 3]}}
conditions:
  big: {cond_eq: [{get_input: size}, 2]}
mappings:
  zones: {cn-north-4: {net: 10.0.0.0/16}}
node_templates:
  vpc: &net
    type: HuaweiCloud.VPC.VPC
    properties: {cidr: {get_in_map: [zones, {get_input: HuaweiCloud.Region}, net]}}
  twin: *net
  subnet:
    type: HuaweiCloud.VPC.Subnet
    condition: big
    properties: {name: {concat: [a, {get_input: key}]}, cidr: 10.0.1.0/24, vpcId: {get_reference: vpc}}
outputs:
  joined: {value: {join: ["-", [{get_attribute: [vpc, refID]}, "${x} 网络"]]}}
  part: {value: {select: [1, {split: [",", "a,b"]}]}}
  hidden: {value: {base64_encode: {get_input: key}}}
`,
	fuzzHeader + `node_templates:
  a: {type: HuaweiCloud.VPC.VPC, metadata: {Designer: {id: 6f1b8a52-0c1d-4e57-9a44-2f6f0d1c7b10}}}
  b: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: {get_reference: a}}, requirements: [{dependency: {node: c}}]}
  c: {type: Unheard.Of, requirements: [{dependency: {node: b}}]}
`,
	`{"tosca_definitions_version": "` + tosca.AOSVersion + `", "node_templates": {"n": {"type": "HuaweiCloud.VPC.VPC", "properties": {"name": "\u7f51"}}}}`,
	standardEstate,
	`tosca_definitions_version: tosca_2_0
capability_types: {Slot: {properties: {room: {type: integer, default: 2}}}}
relationship_types: {HostedOn: {}}
data_types: {Size: {derived_from: scalar, units: {B: 1}, prefixes: {"": 1, k: 1000}, validation: {$less_than: [$value, 9 kB]}}}
node_types:
  Box: {properties: {size: {type: Size}}, capabilities: {slot: Slot}}
  Thing: {requirements: [host: {capability: Slot, relationship: HostedOn}]}
service_template:
  inputs: {n: {type: integer, default: 2}, key: {type: string, metadata: {sensitive: true}}}
  node_templates:
    box: {type: Box, count: {$get_input: n}, properties: {size: {$sum: [1 kB, 5 B]}}}
    thing: {type: Thing, count: 2, requirements: [host: {node: [box, $node_index], allocation: {room: 1}}]}
  outputs: {sizes: {value: {$join: [$get_property: [box, ALL, size], $get_input: key]}}}
`,
	"\xff\xfea\x00:\x00 \x00b\x00",
}

// fuzzSecret is given to every secret input.
const fuzzSecret = "Qz7-never-shown-4Kp"

// FuzzBlueprint takes any text through all that the designer and a plan do with it.
func FuzzBlueprint(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add([]byte(seed))
	}
	public, err := filepath.Glob("../templates/public/*.yaml")
	require.NoError(f, err)
	for _, name := range public {
		content, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		blueprint, problems := tosca.Parse("fuzz.yaml", content, catalog.Builtin())
		requirePlaced(t, content, problems)
		if utf8.Valid(content) && !bytes.ContainsAny(content, "\r\ufeff\x00") {
			_, onWindows := tosca.Parse("fuzz.yaml", []byte("\ufeff"+strings.ReplaceAll(string(content), "\n", "\r\n")), catalog.Builtin())
			require.Equal(t, codesAndLines(problems), codesAndLines(onWindows), "a BOM and CRLF change nothing")
		}
		if blueprint == nil {
			require.True(t, problems.HasErrors(), "a refusal has a reason")
			return
		}
		requireWhole(t, draw.Blueprint(blueprint))
		requireCompiledOrRefused(t, content, blueprint)
	})
}

func codesAndLines(problems problem.List) (found []string) {
	for _, each := range problems {
		found = append(found, fmt.Sprint(each.Message.Code, ":", each.Range.Start.Line))
	}
	return found
}

func requirePlaced(t *testing.T, content []byte, problems problem.List) {
	text, _ := tosca.Decode(content)
	for _, found := range problems {
		require.NotEmpty(t, found.Message.Code)
		start, end := found.Range.Start, found.Range.End
		require.True(t, end == problem.Position{} || end.Line > start.Line || end.Line == start.Line && end.Column >= start.Column, "%+v runs backwards", found)
		if text != "" {
			require.LessOrEqual(t, start.Line, strings.Count(text, "\n")+strings.Count(text, "\r")+1, "%+v is past the end", found)
		}
	}
}

func requireWhole(t *testing.T, drawn diagram.Diagram) {
	seen := map[string]bool{}
	for _, node := range drawn.Nodes {
		require.False(t, seen[node.ID], "%s is drawn twice", node.Name)
		require.True(t, node.Parent == "" || seen[node.Parent], "%s comes before its container", node.Name)
		require.True(t, node.Box.Width > 0 && node.Box.Height > 0, "%s has no size", node.Name)
		seen[node.ID] = true
	}
	for _, edge := range drawn.Edges {
		require.True(t, seen[edge.From] && seen[edge.To], "%+v hangs loose", edge)
	}
	_, err := json.Marshal(drawn)
	require.NoError(t, err)
}

func requireCompiledOrRefused(t *testing.T, content []byte, blueprint *tosca.Blueprint) {
	request := compile.Request{
		Blueprint: blueprint, Catalog: catalog.Builtin(), Inputs: map[string]any{},
		Stack: compile.Stack{ID: "stack-1", Name: "fuzz", Region: "cn-north-4", ProjectID: "project-1"},
	}
	for _, field := range compile.Form(blueprint) {
		if field.Secret {
			request.Inputs[field.Name] = fuzzSecret
		}
	}
	result, problems := compile.Compile(request)
	requirePlaced(t, content, problems)
	require.Equal(t, problems.HasErrors(), result == nil)
	shown := fmt.Sprint(problems)
	if result != nil {
		require.True(t, json.Valid(result.Config))
		requireWhole(t, draw.Blueprint(result.Flat))
		shown += fmt.Sprint(string(result.Config), result.Inputs, result.Details)

		request.Bindings = result.Bindings
		again, _ := compile.Compile(request)
		require.NotNil(t, again)
		require.Equal(t, string(result.Config), string(again.Config), "deploying it again changes nothing")
	}
	if !bytes.Contains(content, []byte(fuzzSecret)) {
		require.NotContains(t, shown, fuzzSecret)
	}
}
