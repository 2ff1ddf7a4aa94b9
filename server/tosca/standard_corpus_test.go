package tosca_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/problem"
	"stackwright/server/testkit"
	"stackwright/server/tosca"
)

// corpusReasons gives the errors of each invalid file, as code:line.
var corpusReasons = map[string][]string{
	"oasis-attributes-default-type-mismatch-inv.yaml":              {"tosca.type.integer:19"},
	"oasis-dsl_definitions-unknown-definition-inv.yaml":            {"tosca.syntax.yaml:31"},
	"oasis-property-assignment-required-no-default-inv.yaml":       {"tosca.required:20"},
	"oasis-requirements_as_map-inv.yaml":                           {"standard.not_sequence:26"},
	"oasis-schema-definition-list-mixed-inv.yaml":                  {"tosca.type.integer:18"},
	"oasis-tosca_definitions_version-missing-inv.yaml":             {"tosca.no_version:1"},
	"openstack-test_concat_invalid.yaml":                           {"tosca.function.arguments:9"},
	"openstack-test_get_attribute_unknown_node_template_name.yaml": {"tosca.unknown_node:28", "tosca.unknown_node:30"},
	"openstack-test_invalid_input_defaults.yaml":                   {"tosca.type.integer:9"},
	"openstack-test_unknown_input_in_property.yaml":                {"tosca.unknown_input:11"},
	"openstack-test_invalid_section_names.yaml": {
		"tosca.no_version:1", "tosca.unknown_section:1", "tosca.unknown_section:3", "tosca.unknown_section:6", "tosca.unknown_section:9",
	},
}

func errorsOf(problems problem.List) (found []string) {
	for _, each := range problems {
		if each.Severity == problem.Error {
			found = append(found, fmt.Sprint(each.Message.Code, ":", each.Range.Start.Line))
		}
	}
	return found
}

func TestStandardCorpusGetsItsVerdicts(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(testkit.Shared(t, "corpus/tosca"), "*", "*.yaml"))
	require.NoError(t, err)
	require.Len(t, names, 46)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			content, err := os.ReadFile(name)
			require.NoError(t, err)
			_, problems := tosca.Parse(filepath.Base(name), content, catalog.Builtin())
			assert.Equal(t, corpusReasons[filepath.Base(name)], errorsOf(problems), worded(problems))
			assert.Equal(t, filepath.Base(filepath.Dir(name)) == "invalid", problems.HasErrors())
		})
	}
}
