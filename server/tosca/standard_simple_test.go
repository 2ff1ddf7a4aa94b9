package tosca_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/views/i18n"
)

// simplePackage reads the notation of testdata/simple_profile.txt.
func simplePackage(version, written string) files {
	inTopology := strings.Fields("inputs outputs node_templates relationship_templates groups policies workflows substitution_mappings")
	all := files{"a.sh": "true"}
	for file := range strings.SplitSeq("main.yaml "+written, " @@ ") {
		name, sections, _ := strings.Cut(file, " ")
		text, topology := "tosca_definitions_version: tosca_simple_yaml_"+strings.Replace(version, ".", "_", 1)+"\n", ""
		for section := range strings.SplitSeq(sections, " ;; ") {
			if key, _, _ := strings.Cut(section, ":"); slices.Contains(inTopology, strings.Trim(key, "«»")) {
				topology += "  " + section + "\n"
			} else {
				text += section + "\n"
			}
		}
		if all[name] = text; topology != "" {
			all[name] += "topology_template:\n" + topology
		}
	}
	return all
}

func TestEachSectionOfTheSimpleProfileGetsItsVerdicts(t *testing.T) {
	content, err := os.ReadFile("testdata/simple_profile.txt")
	require.NoError(t, err)
	for _, section := range strings.Split(strings.TrimSpace(string(content)), "\n\n== ")[1:] {
		lines := strings.Split(section, "\n")
		t.Run(lines[0], func(t *testing.T) {
			for _, line := range lines[1:] {
				assertSimpleVerdict(t, line)
			}
		})
	}
}

func assertSimpleVerdict(t *testing.T, line string) {
	parts := strings.SplitN(line, " | ", 3)
	all := simplePackage(parts[1], parts[2])
	var at problem.Range
	all["main.yaml"], at = marked(all["main.yaml"])
	_, problems := parsePackage(all, nil)
	code, warning := strings.CutPrefix(parts[0], "~")
	if code == "ok" || warning {
		assert.Empty(t, errorsOf(problems), line)
	} else {
		assert.Len(t, errorsOf(problems), 1, line)
	}
	i := slices.IndexFunc(problems, func(found problem.Problem) bool {
		return (found.Message.Code == "tosca."+code || found.Message.Code == "standard."+code) && (found.Severity == problem.Warning) == warning
	})
	if code == "ok" || !assert.GreaterOrEqual(t, i, 0, "%s\n%q", line, worded(problems)) {
		return
	}
	if strings.Contains(line, "«") {
		assert.Equal(t, at, problems[i].Range, line)
	}
	assert.Regexp(t, `\p{Han}`, i18n.Chinese.Problem(problems[i]))
	assert.NotContains(t, i18n.Chinese.Problem(problems[i])+worded(problems)[i], "no value>")
}

func TestStandardSecretsReachNoMessageDetailOrPalette(t *testing.T) {
	const (
		faulty    = "inputs: {x: {type: integer, default: hunter2}} ;; "
		sensitive = "inputs: {x: {default: hunter2, metadata: {sensitive: true}}} ;; "
	)
	for _, text := range []string{
		faulty + "node_templates: {d: {type: DBMS, properties: {root_password: {get_input: x}}}}",
		faulty + "node_types: {A: {derived_from: DBMS, properties: {root_password: {default: {get_input: x}}}}}",
		faulty + "repositories: {r: {url: u, credential: {token: {get_input: x}}}}",
		faulty + "relationship_templates: {r: {type: ConnectsTo, properties: {credential: {token: {get_input: x}}}}}",
		faulty + "node_templates: {m: {type: Compute, capabilities: {os: {properties: {type: {get_input: x}}}}}, " +
			"d: {type: DBMS, properties: {root_password: {get_property: [HOST, os, type]}}, requirements: [host: m]}}",
		faulty + "node_templates: {m: {type: Compute, attributes: {private_address: {get_input: x}}}, " +
			"d: {type: DBMS, properties: {root_password: {get_attribute: [m, private_address]}}}}",
		sensitive + "node_templates: {m: {type: Compute, attributes: {public_address: {get_input: x}}, capabilities: {host: {properties: {mem_size: {get_input: x}}}}}}",
		sensitive + "node_templates: {m: {type: Compute}} ;; outputs: {a: {get_attribute: [m, get_input: x]}, b: {get_artifact: [get_input: x, f]}}",
		sensitive + "outputs: {a: {get_input: {get_input: x}}}",
		"inputs: {x: {type: Credential, default: hunter2}}",
		"node_templates: {d: {type: DBMS, properties: {admin_credential: hunter2}}}",
		"node_types: {A: {properties: {c: {type: list, entry_schema: Credential, default: [token: hunter2]}}}}",
		"node_types: {A: {derived_from: DBMS, properties: {root_password: {default: hunter2, constraints: [valid_values: [hunter2]]}}}}",
		`imports: ["https://u:hunter2@example.com/t.yaml"] ;; node_types: {A: {artifacts: {f: "https://u:hunter2@example.com/f"}}}`,
	} {
		blueprint, problems := parsePackage(simplePackage("1.3", text), nil)
		shown := worded(problems)
		for _, node := range blueprint.Nodes {
			shown = append(shown, node.Detail)
		}
		all, err := json.Marshal([]any{shown, blueprint.Definitions()})
		require.NoError(t, err)
		assert.False(t, strings.Contains(string(all), "hunter2"), text)
		for _, input := range blueprint.Inputs {
			assert.True(t, input.Secret, text)
		}
	}
}

func TestPaletteHasTypesUnderTheNamesThatOtherToolsWrite(t *testing.T) {
	blueprint, _ := parsePackage(simplePackage("1.3", "imports: [{file: t.yaml, namespace_prefix: p}] ;; "+
		"node_templates: {a: {type: my.App}, b: {type: tosca.nodes.DBMS.MySQL}} @@ t.yaml node_types: {my.App: {}}"), nil)
	aliases := map[string][]string{}
	for _, offered := range blueprint.Palette() {
		aliases[offered.Name] = offered.Aliases
	}
	assert.Equal(t, []string{"my.App"}, aliases["p:my.App"])
	assert.Contains(t, aliases, "tosca.nodes.DBMS.MySQL")
	assert.NotContains(t, aliases, "tosca.nodes.WebServer.Apache")
}

func TestSimpleProfileCannotMultiplyPastTheLimits(t *testing.T) {
	repeated := func(times int, format string) string {
		var all strings.Builder
		for i := range times {
			fmt.Fprintf(&all, format+", ", i, i+1)
		}
		return all.String()
	}
	limits := tosca.DefaultLimits()
	limits.Values, limits.Text, limits.Pairs = 100_000, 1<<20, 2_000
	for code, text := range map[string]string{
		"tosca.limit.values": "data_types: {D0: {}, " + repeated(60, "D%[2]d: {properties: {a: {type: D%[1]d, default: {}}, b: {type: D%[1]d, default: {}}}}") + "}",
		"tosca.limit.text":   "node_types: {B: {properties: {" + repeated(200, "p%[1]d: {type: string}") + "}}, " + repeated(200, "T%[1]d: {derived_from: B}") + "}",
		"standard.limit.matching": "node_templates: {" + repeated(100, "n%[1]d: {type: Compute}") +
			"a: {type: DBMS, requirements: [host: {node_filter: {properties: [" + repeated(200, "p%d: %d") + "]}}]}}",
	} {
		_, problems := tosca.ParseWithin(limits, "test.yaml", []byte(simplePackage("1.3", text)["main.yaml"]), catalog.Builtin())
		require.NotEmpty(t, errorsOf(problems), code)
		assert.Contains(t, errorsOf(problems)[0], code)
	}
}

func TestRepeatedRequirementsMakeOneLinkHoweverManyANodeHas(t *testing.T) {
	for _, targets := range []int{1, 8, 9, 10, 30} {
		var nodes, needs []string
		for i := range targets {
			nodes, needs = append(nodes, fmt.Sprintf("n%d: {type: Compute}", i)), append(needs, fmt.Sprintf("dependency: n%d", i))
		}
		written := fmt.Sprintf("node_templates: {a: {type: Compute, requirements: [%s]}, %s}", strings.Join(slices.Repeat(needs, 2), ", "), strings.Join(nodes, ", "))

		blueprint, problems := parsePackage(simplePackage("1.3", written), nil)

		require.Empty(t, errorsOf(problems))
		assert.Len(t, blueprint.Nodes[0].Links, targets)
	}
}
