package cli_test

import (
	"compress/gzip"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/testkit"
)

var modular = archive.Files{
	"Main.TF": []byte("\ufeff" + `variable "ranges" { type = map(string) }
variable "token" { sensitive = true }
module "net" {
  source   = "./net"
  for_each = var.ranges
  cidr     = each.value
}
output "cidrs" { value = [for net in module.net : net.cidr] }
output "token" {
  value     = var.token
  sensitive = true
}
`),
	"net/main.tf.json": []byte(`{
  "terraform": {"required_providers": [{"huaweicloud": {"source": "huawei.com/provider/huaweicloud", "version": ">= 1.40"}}]},
  "variable": {"cidr": {"type": "string"}},
  "resource": {"huaweicloud_vpc": {"main": {"name": "net", "cidr": "${var.cidr}"}}},
  "output": {"cidr": {"value": "${huaweicloud_vpc.main.cidr}"}}
}`),
}

func folderOf(t *testing.T, files archive.Files) string {
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
		write(t, dir, name, string(content))
	}
	return dir
}

func TestAFolderRehearsesWithItsModulesAndItsOwnValues(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, modular)
	write(t, dir, "terraform.tfvars", "token = \"Marker-s3cret\"\r\nranges = {}\r\n")
	write(t, dir, "later.auto.tfvars", `ranges = { a = "10.1.0.0/16" }`)
	write(t, dir, "terraform.tfstate", "{}")
	got := rehearseCommand(t, dir, "--json")

	require.Equal(t, 0, got.status, got.stderr)
	assert.JSONEq(t, `{"resources": [{"address": "module.net[\"a\"].huaweicloud_vpc.main", "type": "huaweicloud_vpc"}],
		"outputs": {"cidrs": ["10.1.0.0/16"], "token": "<sensitive>"}}`, got.stdout)
}

func TestHCLFailsAtItsFileAndLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	packed := write(t, dir, "net.zip", string(modular.Zip()))
	assert.Equal(t, result{}, run(t, "validate", packed))
	assert.Contains(t, run(t, "compile", packed).stderr, "Only a blueprint is compiled")

	typo := write(t, dir, "typo.tf", "variable \"name\" {}\noutput \"o\" { value = var.nmae }\n")
	assert.Equal(t, result{1, typo + ":2:22: var.nmae is not declared in this module. Did you mean var.name?\n", ""}, run(t, "validate", typo))

	withValues := archive.Files{"main.tf": nil, "prod.TFVARS": nil}
	assert.Contains(t, run(t, "validate", write(t, dir, "values.zip", string(withValues.Zip()))).stdout, "prod.TFVARS holds variable values")

	for says, text := range map[string]string{
		`Main.TF:2:3: .*local-exec provisioner`:               "resource \"terraform_data\" \"a\" {\n  provisioner \"local-exec\" { command = \"true\" }\n}\n",
		`Main.TF:2:3: node terraform_data.a: Unsupported arg`: "resource \"terraform_data\" \"a\" {\n  inptu = 1\n}\n",
	} {
		got := rehearseCommand(t, write(t, dir, "Main.TF", text))
		assert.Equal(t, 1, got.status)
		assert.Regexp(t, says, got.stderr)
	}
}

func TestEveryPublicHCLTemplateRehearses(t *testing.T) {
	t.Parallel()
	for name, resources := range map[string]int{"subnets-by-zone.tf": 3, "servers-from-a-map.tf": 6} {
		got := rehearse(t, "../templates/public/"+name, "--input", "password=Marker-s3cret")
		assert.Len(t, got.Resources, resources)
		for output, value := range got.Outputs {
			assert.NotEmpty(t, value, output)
		}
	}
}

// corpusValues has what the templates ask for beyond their own terraform.tfvars. Each takes those that it declares.
const corpusValues = `
region_name         = "cn-north-4"
access_key          = "Example-access"
secret_key          = "Example-secret"
ecs_password        = "Example-Passw0rd"
node_pool_password  = "Example-Passw0rd"
RabbitMQ_password   = "Example-Passw0rd"
mysql_password      = "Example-Passw0rd"
database_password   = "Example-Passw0rd"
bucket_name         = "example-bucket"
access_domain_name  = "files.example.com"
accelerate_domain   = "cdn.example.com"
publicZone_domain   = "example.com"
`

// schemaFor cuts the provider's whole schema down to the types that the folders name, so that it is decoded only once.
func schemaFor(t *testing.T, folders []string) string {
	named := map[string]bool{}
	for _, folder := range folders {
		files, err := archive.ReadFolder(os.DirFS(folder))
		require.NoError(t, err)
		for _, content := range files {
			for _, word := range regexp.MustCompile(`huaweicloud_\w+`).FindAll(content, -1) {
				named[string(word)] = true
			}
		}
	}
	packed, err := os.Open(testkit.Shared(t, "schemas/huaweicloud.json.gz"))
	require.NoError(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	require.NoError(t, err)
	var document struct {
		Providers map[string]map[string]map[string]json.RawMessage `json:"provider_schemas"`
	}
	require.NoError(t, json.NewDecoder(unpacked).Decode(&document))
	for _, provider := range document.Providers {
		for _, group := range []string{"resource_schemas", "data_source_schemas"} {
			maps.DeleteFunc(provider[group], func(name string, _ json.RawMessage) bool { return !named[name] })
		}
	}
	encoded, err := json.Marshal(document)
	require.NoError(t, err)
	return write(t, t.TempDir(), "schema.json", string(encoded))
}

func TestTheHCLCorpusRehearses(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	folders, err := filepath.Glob(filepath.Join(testkit.Shared(t, "corpus/hcl"), "*"))
	require.NoError(t, err)
	require.Len(t, folders, 18)
	flags := []string{
		"--schema", schemaFor(t, folders), "--provider-mirror", testkit.ProviderMirror(t),
		"--inputs", write(t, t.TempDir(), "values.tfvars", corpusValues),
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, result{}, run(t, "validate", folder))
			assert.NotEmpty(t, rehearse(t, append([]string{folder}, flags...)...).Resources)
		})
	}
}
