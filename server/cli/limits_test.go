package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A raised limit is the whole process's, so each case has its own.
func TestARaisedLimitLetsThroughWhatItRefused(t *testing.T) {
	putOnPath(t)
	dir, many := t.TempDir(), t.TempDir()
	for i := range 2001 {
		write(t, many, fmt.Sprint(i, ".tf"), "")
	}
	write(t, many, "main.tf", `resource "terraform_data" "a" {}`)
	var resources strings.Builder
	for i := range 20001 {
		fmt.Fprintf(&resources, "resource \"terraform_data\" \"a%d\" {}\n", i)
	}
	padding := strings.Repeat("#"+strings.Repeat("x", 1<<20)+"\n", 16)
	deep := strings.Repeat("[", 120) + strings.Repeat("]", 120)
	counted := "tosca_definitions_version: tosca_2_0\nnode_types: {A: {}}\nservice_template: {node_templates: {a: {type: A, count: 20001}}}\n"

	for _, c := range []struct{ limit, path, refusal string }{
		{"file-mb=17", write(t, dir, "large.yaml", network+padding), "16 MB"},
		{"file-mb=17", write(t, dir, "large.tf", `resource "terraform_data" "a" {}`+"\n"+padding), "16 MB"},
		{"depth=150", write(t, dir, "deep.tf", `resource "terraform_data" "a" { input = `+deep+` }`), "100"},
		{"resources=20001", write(t, dir, "wide.tf", resources.String()), "20,?000"},
		{"resources=20001", write(t, dir, "counted.yaml", counted), "20,?000"},
		{"archive-files=2002", many, "2,?000"},
	} {
		assert.Regexp(t, c.refusal, startOnPipe(t, "validate", c.path).exits(1))
		startOnPipe(t, "validate", c.path, "--limit", c.limit).exits(0)
	}

	t.Setenv("STACKWRIGHT_LIMIT", "pairs=2000000, archive-files=3000")
	startOnPipe(t, "validate", many).exits(0)
}

func TestALimitIsNeitherLoweredNorMisspelt(t *testing.T) {
	for given, said := range map[string]string{
		"resources=10":      "resources must be from 20000 to 320000",
		"resources=320001":  "resources must be from 20000 to 320000",
		"resource=30000":    `"resource" is none of file-mb, depth,`,
		"resources=20k":     `takes NAME=NUMBER, not "resources=20k"`,
		"sign-in-failures":  "takes NAME=NUMBER",
		"nested-stacks=129": "from 8 to 128",
	} {
		got := run(t, "version", "--limit", given)
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, said)
	}
}
