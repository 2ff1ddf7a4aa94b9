package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/testkit"
	"stackwright/server/tosca"
)

type rehearsal struct {
	Resources []struct{ Address, Type string }
	Outputs   map[string]any
}

func rehearseCommand(t *testing.T, args ...string) result {
	return run(t, append([]string{"rehearse", "--offline", "--tofu", testkit.Tool(t, "tofu"), "--cache", t.TempDir()}, args...)...)
}

func rehearse(t *testing.T, args ...string) rehearsal {
	got := rehearseCommand(t, append(args, "--json")...)
	require.Equal(t, 0, got.status, got.stderr)
	var decoded rehearsal
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &decoded))
	return decoded
}

func TestRehearsePrintsResourcesAndOutputs(t *testing.T) {
	t.Parallel()
	text := strings.Replace(network, "  name: {}\n", "  name: {}\n  token: {type: password}\n", 1) + "  token:\n    value: {get_input: token}\n"
	got := rehearseCommand(t, write(t, t.TempDir(), "network.yaml", text), "--input", "name=main", "--input", "token=Marker-s3cret", "--json")

	require.Equal(t, 0, got.status, got.stderr)
	assert.JSONEq(t, `{"resources": [{"address": "huaweicloud_vpc.network", "type": "huaweicloud_vpc"}],
		"outputs": {"name": "main", "token": "<sensitive>"}}`, got.stdout)
	assert.Contains(t, got.stderr, "quotas, permissions and stock are unchecked")
}

func TestRehearseFailsAtTheNodeThatTheSandboxRefuses(t *testing.T) {
	t.Parallel()
	file := write(t, t.TempDir(), "twins.yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  first: {type: HuaweiCloud.OBS.Bucket, properties: {name: taken}}
  second: {type: HuaweiCloud.OBS.Bucket, properties: {name: {get_attribute: [first, refName]}}}
`)
	got := rehearseCommand(t, file)
	assert.Equal(t, 1, got.status)
	assert.Regexp(t, `twins.yaml:4:3: node second: .*taken`, got.stderr)
}

// rehearseAll rehearses each file, giving the inputs that have no default a value that suits their name.
func rehearseAll(t *testing.T, pattern string, flags ...string) {
	files, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(file)
			require.NoError(t, err)
			blueprint, problems := tosca.Parse(file, content, catalog.Builtin())
			require.False(t, problems.HasErrors(), "%v", problems)
			args := append([]string{file}, flags...)
			for _, field := range compile.Form(blueprint) {
				switch {
				case !field.Required:
				case field.Secret:
					args = append(args, "--input", field.Name+"=Marker-s3cret")
				case strings.HasSuffix(field.Name, "volumeType"):
					args = append(args, "--input", field.Name+"=SSD")
				default:
					args = append(args, "--input", field.Name+"=example")
				}
			}
			got := rehearse(t, args...)
			assert.NotEmpty(t, got.Resources)
			assert.Len(t, got.Outputs, len(blueprint.Outputs))
			for name, value := range got.Outputs {
				assert.NotNil(t, value, name)
			}
		})
	}
}

func TestEveryPublicTemplateRehearses(t *testing.T) {
	t.Parallel()
	rehearseAll(t, "../templates/public/*.yaml")
}

// The provider's whole schema, where it is at hand, knows every argument's conflicts.
func TestEveryExampleRehearses(t *testing.T) {
	t.Parallel()
	var flags []string
	if whole := filepath.Join(testkit.Root(), "..", "shared", "schemas", "huaweicloud.json.gz"); exists(whole) {
		flags = []string{"--schema", whole}
	}
	rehearseAll(t, "../catalog/testdata/examples/*.yaml", flags...)
}

func TestTheCorpusRehearses(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	rehearseAll(t, filepath.Join(testkit.Shared(t, "corpus/aos"), "*.yaml"))
}

func TestTheCorpusRehearsesOnTheProvidersWholeSchema(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	rehearseAll(t, filepath.Join(testkit.Shared(t, "corpus/aos"), "iaas.yaml"), "--schema", testkit.Shared(t, "schemas/huaweicloud.json.gz"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
