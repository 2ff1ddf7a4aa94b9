package tosca_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"stackwright/server/catalog"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/views/i18n"
)

const (
	simple13 = "tosca_definitions_version: " + tosca.Simple13Version + "\n"
	tosca20  = "tosca_definitions_version: " + tosca.Tosca20Version + "\n"
)

type standardCase struct {
	V, Text, Types, Nodes, More, Property, Value, Error, Warning string
	// Undeployable lets a case also have warnings of what cannot be deployed.
	Undeployable bool
}

func (c standardCase) whole() string {
	text, topology := "tosca_definitions_version: tosca_simple_yaml_"+strings.Replace(c.V, ".", "_", 1)+"\n", "topology_template"
	if c.V == "2.0" {
		text, topology = tosca20, "service_template"
	}
	if c.Property != "" {
		c.Types, c.Nodes = "T: {properties: {p: "+c.Property+"}}", "n: {type: T, properties: {p: "+c.Value+"}}"
	}
	if text += c.Text + "\n"; c.Types != "" {
		text += "node_types: {" + c.Types + "}\n"
	}
	if c.Nodes+c.More != "" {
		text += topology + ": {node_templates: {" + c.Nodes + "}, " + c.More + "}\n"
	}
	return text
}

func standardCases(t *testing.T) (cases []standardCase) {
	content, err := os.ReadFile("testdata/standard_problems.yaml")
	require.NoError(t, err)
	require.NoError(t, yaml.Load(content, &cases, yaml.WithKnownFields()))
	return cases
}

func TestEachStandardMistakeGetsOneProblemAtItsPlace(t *testing.T) {
	for _, c := range standardCases(t) {
		t.Run(cmp.Or(c.Error, c.Warning, "valid"), func(t *testing.T) {
			text, at := marked(c.whole())
			_, problems := parse(text)
			problems = slices.DeleteFunc(problems, func(found problem.Problem) bool {
				kind, undeployable := strings.CutPrefix(strings.TrimPrefix(found.Message.Code, "standard."), "undeployable.")
				return undeployable && (c.Undeployable || kind == "abstract" || kind == "machine")
			})
			if c.Error+c.Warning == "" {
				require.Empty(t, worded(problems), text)
				return
			}
			require.Len(t, worded(problems), 1, text)
			assert.Equal(t, c.Error+c.Warning, strings.TrimPrefix(problems[0].Message.Code, "standard."), text)
			assert.Equal(t, c.Error != "", problems.HasErrors(), text)
			assert.Equal(t, at, problems[0].Range, text)
			assert.Regexp(t, `\p{Han}`, i18n.Chinese.Problem(problems[0]))
			assert.NotContains(t, i18n.Chinese.Problem(problems[0])+worded(problems)[0], "no value>")
		})
	}
}

func TestMutatedStandardBlueprintsAreAnsweredWithPlaces(t *testing.T) {
	texts := []string{lifecycleBlueprint, countedBlueprint}
	for _, c := range standardCases(t) {
		text, _ := marked(c.whole())
		texts = append(texts, text)
	}
	token := regexp.MustCompile(`\[[^][{}]*\]|\{[^][{}]*\}|[$\w.-]+`)
	spare := []string{"null", "[]", "{}", "[[]]", "0", "-1", "''", "SELF", "ALL", "{a: b}", "[a, b]", "{[a]: b}", "$node_index", "{get_input: x}"}
	rounds := 1500
	if os.Getenv("LONG_TESTS") != "" {
		rounds *= 10
	}
	random := rand.New(rand.NewPCG(9, 9))
	for range rounds {
		text := texts[max(random.IntN(len(texts)+60)-60, random.IntN(2))]
		for range 1 + random.IntN(3) {
			spans := token.FindAllStringIndex(text, -1)[2:]
			if len(spans) == 0 {
				break
			}
			at, other := spans[random.IntN(len(spans))], spans[random.IntN(len(spans))]
			with := text[other[0]:other[1]]
			if random.IntN(2) == 0 {
				with = spare[random.IntN(len(spare))]
			}
			text = text[:at[0]] + with + text[at[1]:]
		}
		require.NotPanics(t, func() { requireAnswered(t, text) }, text)
	}
}

func requireAnswered(t *testing.T, text string) {
	blueprint, problems := parsePackage(files{"main.yaml": text, "create.sh": "", "start.sh": "", "stop.sh": "", "join.sh": "", "site.txt": ""}, nil)
	if blueprint != nil {
		blueprint.Palette()
	}
	if !problems.HasErrors() {
		e := blueprint.Evaluate(nil, tosca.Pseudo{}, func(*tosca.Node, string) *tosca.Value { return nil })
		problems = append(problems, e.Problems()...)
	}
	for _, found := range problems {
		require.Positive(t, found.Range.Start.Line, "%s\n%+v", text, found)
		require.NotContains(t, i18n.English.Problem(found), "no value>", text)
	}
}

// files is a package whose entry is main.yaml.
type files map[string]string

func (f files) Read(path string) ([]byte, error) {
	if content, found := f[path]; found {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) source(name string) tosca.Source {
	return tosca.Source{File: name + "main.yaml", Content: []byte(f["main.yaml"]), Package: f, Path: "main.yaml"}
}

func parsePackage(f files, profiles tosca.Profiles) (*tosca.Blueprint, problem.List) {
	return tosca.ParseWithProfiles(tosca.DefaultLimits(), f.source(""), catalog.Builtin(), nil, profiles)
}

func TestImportsKeepTheirNamespacesThroughCyclesAndDiamonds(t *testing.T) {
	profile := files{
		"main.yaml": tosca20 + `profile: acme:1
interface_types: {Standard: {operations: {create: {}}}}
node_types: {Pod: {interfaces: {Standard: {type: Standard, operations: {create: run.sh}}}}}`,
		"run.sh": "echo",
	}
	blueprint, problems := parsePackage(files{
		"main.yaml": tosca20 + `imports: [{url: types/a.yaml, namespace: my}, types/b.yaml]
service_template: {node_templates: {x: {type: 'my:Super'}, y: {type: 'my:k8s:Pod'}}}`,
		"types/a.yaml": tosca20 + "imports: [{profile: 'acme:1', namespace: k8s}, b.yaml]\nnode_types: {Super: {derived_from: 'k8s:Pod', capabilities: {c: Shared}}}",
		"types/b.yaml": tosca20 + "imports: [/main.yaml, {url: ../types/a.yaml, namespace: again}]\ncapability_types: {Shared: {}}",
	}, func(name string) (tosca.Source, *problem.Refusal) { return profile.source(name + "/"), nil })
	require.Empty(t, worded(problems))
	super := blueprint.Node("x").Type
	assert.Equal(t, []string{"my:Super", "types/a.yaml", "my:k8s:Pod", "Shared"}, []string{super.Name, super.Source, super.Ancestors[0], super.Capabilities[0].Types[0]})
	assert.Len(t, blueprint.Palette(), 2)
	script := blueprint.Evaluate(nil, tosca.Pseudo{}, nil).Blueprint().Node("y").Operation("create").Script
	assert.Regexp(t, `^profiles/acme_1-\w+/run.sh$`, script.Path)
}

func TestProblemOfAnImportedFileMovesToItsImport(t *testing.T) {
	blueprint, problems := parsePackage(files{
		"main.yaml": tosca20 + "imports:\n  - a.yaml\nnode_types: {Twice: {}}",
		"a.yaml":    tosca20 + "imports: [b.yaml]\nnode_types: {Twice: {}}",
		"b.yaml":    tosca20 + "\n\nnode_types: {B: {derived_from: Nope}}",
	}, nil)
	require.Equal(t, []string{"tosca.unknown_type:4", "standard.import.same_name:4"}, errorsOf(problems))
	assert.Equal(t, "b.yaml", problems[0].File)
	moved := blueprint.InOwnText(problems[0])
	assert.Equal(t, "main.yaml:3", fmt.Sprint(moved.File, ":", moved.Range.Start.Line))
	assert.Contains(t, i18n.English.Problem(moved), "It is on line 4 of b.yaml.")
}

func TestStandardBlueprintIsNotNested(t *testing.T) {
	_, problems := parsePackage(files{
		"main.yaml":  header + "node_templates: {inner: {type: HuaweiCloud.AOS.Stack, properties: {templateId: inner.yaml}}}",
		"inner.yaml": simple13,
	}, nil)
	assert.Equal(t, []string{"standard.nest.not_aos:2"}, errorsOf(problems))
}

func TestPaletteDescribesNormativeAndOwnTypes(t *testing.T) {
	blueprint := parseClean(t, simple13+`node_types:
  my.Site:
    derived_from: WebApplication
    properties: {size: {type: scalar-unit.size, default: 1 GB}, mode: {type: string, constraints: [valid_values: [a, b]]}, login: {type: Credential}}`)
	byName := map[string]*tosca.NodeType{}
	for _, each := range blueprint.Palette() {
		byName[each.Name] = each
		if each.Source == tosca.NormativeSource {
			assert.Regexp(t, `\p{Han}`, each.Help.Zh, each.Name)
			assert.NotRegexp(t, `\p{Han}`, each.Help.En+each.Title.En, each.Name)
		}
	}
	site, compute := byName["my.Site"], byName["tosca.nodes.Compute"]
	assert.Equal(t, []string{"tosca.nodes.WebApplication", "tosca.nodes.Root"}, site.Ancestors)
	assert.Equal(t, tosca.LinkType{
		Property: "host", Targets: []string{"tosca.nodes.WebServer"}, Contained: true, Least: 1, Most: 1,
		Capability: "tosca.capabilities.Container", Relationship: "tosca.relationships.HostedOn",
	}, *site.Links[0])
	assert.Contains(t, site.Property("size").Units, "GiB")
	assert.Equal(t, []string{"a", "b"}, site.Property("mode").Choices)
	assert.True(t, site.Property("mode").Required && site.Property("login.token").Secret && !site.Property("size").Required)
	assert.True(t, compute.Container && !site.Container && byName["tosca.policies.Scaling"].IsPolicy())
	assert.Subset(t, compute.Aliases, []string{"Compute", "tosca:Compute"})
}

func TestStandardBlueprintsCannotMultiplyPastTheLimits(t *testing.T) {
	repeated := func(times int, format string) (text string) {
		var all strings.Builder
		for i := range times {
			fmt.Fprintf(&all, format, i, i+1)
		}
		return all.String()
	}
	limits := tosca.DefaultLimits()
	limits.Values, limits.Pairs = 100_000, 10_000
	for code, text := range map[string]string{
		"standard.limit.derivation": "node_types:\n" + repeated(200, "  T%d: {derived_from: T%d}\n") + "  T200: {}",
		"standard.limit.references": "data_types: {D: {properties: {d: {type: D, default: {}}}}}",
		"tosca.limit.values": "node_types: {T: {properties: {p: {type: list, entry_schema: string}}}}\nservice_template:\n  node_templates:\n" +
			repeated(40, "    n%[1]d: {type: T, properties: {p: {$concat: [$get_property: [n%[2]d, p], $get_property: [n%[2]d, p]]}}}\n") + "    n40: {type: T, properties: {p: [a]}}",
		"standard.limit.matching": `capability_types: {C: {}}
relationship_types: {R: {}}
node_types: {T: {capabilities: {c: C}}, S: {requirements: [r: {capability: C, relationship: R}]}}
service_template:
  node_templates:
    t: {type: T, count: 200}
    s: {type: S, count: 200, requirements: [r: {node_filter: {$equal: [$node_index, -1]}}]}`,
	} {
		_, problems := tosca.ParseWithin(limits, "test.yaml", []byte(tosca20+text), catalog.Builtin())
		require.NotEmpty(t, errorsOf(problems), code)
		assert.Contains(t, errorsOf(problems)[0], code)
	}
}
