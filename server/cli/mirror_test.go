package cli_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/testkit"
)

func TestAMirrorCarriesWhatTemplatesNeed(t *testing.T) {
	dir, cache, tofu := t.TempDir(), t.TempDir(), testkit.Tool(t, "tofu")
	carried := filepath.Join(dir, "carried")
	mirror := func(args ...string) result {
		return run(t, append([]string{"mirror", "--offline", "--tofu", tofu, "--cache", cache, "--provider-mirror", testkit.ProviderMirror(t), carried}, args...)...)
	}
	const onlyRandom = `^registry.opentofu.org/hashicorp/random 3[.\d]+\n$`
	pet := write(t, dir, "pet.tf", "variable \"unset\" {}\nresource \"random_pet\" \"p\" {}\nresource \"terraform_data\" \"d\" {}\n")

	got := mirror(pet, pet, "--provider", "random@~> 3.0")
	require.Equal(t, 0, got.status, got.stderr)
	require.Regexp(t, onlyRandom, got.stdout)
	source, version, _ := strings.Cut(strings.TrimSpace(got.stdout), " ")
	programs, _ := filepath.Glob(filepath.Join(carried, source, version, runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-random*"))
	require.Len(t, programs, 1)
	info, err := os.Lstat(programs[0])
	require.NoError(t, err)
	assert.True(t, info.Mode().IsRegular() && info.Mode()&0o100 != 0, "a link would not survive the journey")
	assert.Equal(t, got, run(t, "mirror", t.TempDir(), pet, "--offline", "--tofu", tofu, "--cache", t.TempDir(), "--provider-mirror", carried),
		"the engine installs from it")

	pinned := catalog.Builtin().ProviderOf("huaweicloud_vpc").Version
	got = mirror()
	assert.Equal(t, 1, got.status)
	assert.Regexp(t, onlyRandom, got.stdout, "what can be had is still added")
	for _, absent := range []string{"hashicorp/null", "hashicorp/time", "hashicorp/tls", "huaweicloud/huaweicloud", pinned} {
		assert.Contains(t, got.stderr, absent)
	}

	write(t, dir, "network.yaml", network)
	outer := write(t, dir, "outer.yaml", "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n"+
		"  many: {type: HuaweiCloud.AOS.Batch, properties: {limit: 1, items: [{element: HuaweiCloud.AOS.Stack,\n"+
		"    properties: '{templateId: network.yaml, inputs: {name: n}}'}]}}\n")
	got = mirror(outer)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, pinned, "the provider of a blueprint that a batch nests counts")
	assert.Contains(t, mirror("--provider", "random@< 1").stderr, "< 1")
}

func TestWrongUsageOfTheListenerAndTheLog(t *testing.T) {
	for flag, value := range map[string]string{"--trusted-proxies": "10.0.0.1, proxy.example", "--tls-cert": "cert.pem", "--log-format": "xml", "--log-level": "loud"} {
		got := run(t, "serve", "--offline", "--addr", "127.0.0.1:0", "--data", t.TempDir(), flag, value)
		assert.Equal(t, 2, got.status, flag)
		assert.Contains(t, got.stderr, flag)
	}
}
