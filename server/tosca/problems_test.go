package tosca_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"stackwright/server/catalog"
	"stackwright/server/tosca"
	"stackwright/views/i18n"
)

func TestEachMistakeGetsOneProblemAtItsPlace(t *testing.T) {
	content, err := os.ReadFile("testdata/problems.yaml")
	require.NoError(t, err)
	var cases []struct{ Text, Node, Whole, File, Error, Warning, At string }
	require.NoError(t, yaml.Unmarshal(content, &cases))
	for _, c := range cases {
		t.Run(c.Error+c.Warning, func(t *testing.T) {
			switch {
			case c.Node != "":
				c.Whole = header + "inputs: {size: {default: 5}}\nnode_templates:\n  vpc: {type: HuaweiCloud.VPC.VPC}\n" +
					"  " + strings.ReplaceAll(c.Node, "\n", "\n  ")
			case c.Text != "" && !strings.Contains(c.Text, "node_templates"):
				c.Whole = header + "node_templates: {vpc: {type: HuaweiCloud.VPC.VPC}}\n" + c.Text
			case c.Text != "":
				c.Whole = header + c.Text
			}
			text, at := marked(c.Whole)
			_, problems := tosca.Parse("test"+c.File, []byte(text), catalog.Builtin())
			require.Equal(t, []string{c.Error + c.Warning}, worded(problems))
			found := problems[0]
			assert.Equal(t, c.Error != "", problems.HasErrors())
			assert.Equal(t, at, found.Range)
			assert.Equal(t, "test"+c.File, found.File)
			assert.Equal(t, c.At, strings.TrimSpace(found.Node+" "+found.Property))
			chinese := i18n.Chinese.Problem(found)
			assert.Regexp(t, `\p{Han}`, chinese)
			assert.NotContains(t, chinese, "no value>")
		})
	}
}

func TestAllProblemsComeAtOnceInReadingOrder(t *testing.T) {
	blueprint, problems := parse(header + `
outputs: {x: {value: {get_input: nope}}}
node_templates:
  a: {type: HuaweiCloud.VPC.Subnett, properties: {vpcId: {get_reference: b}}}
  b: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10, nme: x}}
  c: {type: HuaweiCloud.VPC.Subnet}`)
	var codes []string
	for _, found := range problems {
		codes = append(codes, strings.TrimPrefix(found.Message.Code, "tosca."))
	}
	assert.Equal(t, []string{"unknown_input", "unknown_type", "format.cidr", "unknown_property", "required", "required"}, codes)
	assert.Equal(t, "b", blueprint.Node("a").Links[0].Target, "a node of unknown type is still drawn with its links")
}

func TestEveryCodeIsWordedInBothLanguages(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	more, _ := filepath.Glob("../compile/*.go")
	used := map[string]bool{}
	for _, file := range append(files, more...) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`"((?:tosca|compile|standard)\.[a-z0-9_.]+)"`).FindAllSubmatch(source, -1) {
			used[string(match[1])] = true
		}
	}
	for _, language := range []string{"en", "zh"} {
		worded := map[string]bool{}
		for _, area := range []string{"tosca", "compile", "standard"} {
			content, err := os.ReadFile("../../views/i18n/locales/" + area + "." + language + ".yaml")
			require.NoError(t, err)
			var wordings map[string]string
			require.NoError(t, yaml.Unmarshal(content, &wordings))
			for code := range wordings {
				worded[code] = true
			}
		}
		assert.Equal(t, used, worded, language)
	}
}
