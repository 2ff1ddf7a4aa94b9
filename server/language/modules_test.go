package language_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/catalog"
	"stackwright/server/engine"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// shelf has version 1.0.0 of each module, given as the text of its main.tf.
func shelf(texts map[string]string) language.Library {
	return language.Library{Types: catalog.Builtin()}.WithModules(nil, func(ref model.ModuleRef) ([]byte, *problem.Refusal) {
		if text, found := texts[ref.Name]; found && ref.Version == "1.0.0" {
			return archive.Files{"main.tf": []byte(text)}.Zip(), nil
		}
		return nil, problem.Refuse(problem.NotFound, "modules.not_found", "name", ref.Name)
	})
}

func call(name string) string {
	return fmt.Sprintf("module \"m\" { source = %q }\n", model.ModuleRef{Name: name, Version: "1.0.0"}.Source())
}

func node(name, rest string) string {
	return "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n  m: {type: Module." + name + "@1.0.0" + rest + "}\n"
}

func prepare(t *testing.T, library language.Library, file, text string, policy language.Policy) (*language.Prepared, problem.List) {
	t.Helper()
	template, problems := language.Read(model.Source{FileName: file, Content: []byte(text)}, library)
	require.NotNil(t, template, "%v", problems)
	if problems.HasErrors() {
		return nil, problems
	}
	return template.Prepare(language.Request{Policy: policy})
}

func TestAnUntrustedEnvironmentLooksInsidePrivateModules(t *testing.T) {
	for code, text := range map[string]string{
		"hcl.trust.provisioner": "resource \"terraform_data\" \"d\" {\n  provisioner \"local-exec\" { command = \"true\" }\n}",
		"hcl.trust.provider":    "\nresource \"local_file\" \"f\" {}",
		"hcl.trust.module":      "\nmodule \"r\" { source = \"example/network/cloud\" }",
		"hcl.trust.file":        "\noutput \"o\" { value = file(\"${path.module}/../../../../beside\") }",
	} {
		library := shelf(map[string]string{"outer": call("inner"), "inner": text})
		for file, template := range map[string]string{"main.tf": "\n\n" + call("outer"), "site.yaml": node("outer", "")} {
			prepared, problems := prepare(t, library, file, template, language.Policy{Confined: true})
			assert.Nil(t, prepared)
			require.Len(t, problems, 1, code)
			assert.Equal(t, []any{code, file, 3}, []any{problems[0].Message.Code, problems[0].File, problems[0].Range.Start.Line})
			assert.Equal(t, problem.Say("modules.hint.inside", "name", "inner", "version", "1.0.0", "file", "main.tf", "line", "2"), problems[0].Hint)

			prepared, problems = prepare(t, library, file, template, language.Policy{Trusted: true})
			assert.NotNil(t, prepared, "%v", problems)
		}
	}
}

func TestAFaultyCallIsAnErrorAtItsLine(t *testing.T) {
	library := shelf(map[string]string{
		"empty": "", "broken": "resource {{", "loop": call("loop"), "orphan": call("gone"), "needy": `variable "a" {}`,
		"climber": `module "up" { source = "../../.." }`,
	})
	for _, test := range []struct{ file, text, code string }{
		{"main.tf", call("gone"), "modules.not_found"},
		{"main.tf", call("orphan"), "modules.not_found"},
		{"main.tf", call("broken"), "hcl.syntax"},
		{"main.tf", call("loop"), "hcl.module_cycle"},
		{"main.tf", call("climber"), "hcl.module_outside"},
		{"main.tf", call("needy"), "hcl.missing_argument"},
		{"main.tf", strings.Replace(call("empty"), "1.0.0", "~>1.0", 1), "modules.bad_source"},
		{"site.yaml", node("gone", ""), "modules.not_found"},
		{"site.yaml", node("broken", ""), "modules.has_errors"},
	} {
		if test.file == "main.tf" {
			test.text = "\n\n" + test.text
		}
		_, problems := prepare(t, library, test.file, test.text, language.Policy{})
		require.Len(t, problems, 1, test.text)
		assert.Equal(t, []any{test.code, test.file, 3}, []any{problems[0].Message.Code, problems[0].File, problems[0].Range.Start.Line})
	}
}

func TestATemplateCannotAddFilesToAPrivateModule(t *testing.T) {
	files := map[string][]byte{"main.tf": []byte(call("empty")), "private-modules/empty/1.0.0/override.tf": nil}
	_, problems := language.ReadHCLWith(files, shelf(map[string]string{"empty": ""}))
	require.Len(t, problems, 1)
	assert.Equal(t, "modules.folder_taken", problems[0].Message.Code)
}

func TestADiagnosticInsideAModuleIsShownAtItsCall(t *testing.T) {
	library := shelf(map[string]string{"one": `resource "terraform_data" "d" {}`})
	for file, text := range map[string]string{"main.tf": "\n\n" + call("one"), "site.yaml": node("one", "")} {
		prepared, _ := prepare(t, library, file, text, language.Policy{})
		at := &engine.Range{File: "private-modules/one/1.0.0/main.tf"}
		at.Start.Line = 1
		found := prepared.Map.Problem(engine.Diagnostic{Range: at}, problem.Say("internal"))
		assert.Equal(t, []any{file, 3}, []any{found.File, found.Range.Start.Line})
		assert.Equal(t, problem.Say("modules.hint.inside", "name", "one", "version", "1.0.0", "file", "main.tf", "line", "1"), found.Hint)
	}
}

func TestAnySpellingOfASourceIsRedirectedOnItsOwnLine(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 15))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 200 {
		ref := model.ModuleRef{Name: pick("a", "网络", "A_b-1", strings.Repeat("长", 128)), Version: "1.0.0"}
		source := strings.Replace(ref.SourceIn(pick("cn-north-4", "x"), pick("0a1b", "me")), "=", pick("=", "=="), 1)
		text := pick("", "\uFEFF") + pick("", "# 注释\n") + "module \"m\" {\n" + pick("source=", "  source  = /* é */ ") +
			fmt.Sprintf(pick("%q", "(%q)", "(\n%q\n)"), source) + pick("", " # why") + "\n}\n"
		text = strings.ReplaceAll(text, "\n", pick("\n", "\r\n"))
		prepared, problems := prepare(t, shelf(map[string]string{ref.Name: ""}), "main.tf", text, language.Policy{})
		require.NotNil(t, prepared, "%v", problems)
		bundled := string(prepared.Bundle.Files["main.tf"])
		require.Contains(t, bundled, `source = "./`+ref.Folder()+`"`)
		require.Equal(t, strings.Count(text, "\n"), strings.Count(bundled, "\n"))
		require.Contains(t, prepared.Bundle.Files, ref.Folder()+"/main.tf")

		_, problems = language.ReadHCL(prepared.Bundle.Files)
		require.Empty(t, problems, "the bundle stands without a library")
	}
}

func TestAModuleNodeWaitsOnlyForWhatItStates(t *testing.T) {
	library := shelf(map[string]string{"app": `variable "vpc" {}
variable "size" { type = object({ cpu = number, zone = optional(string) }) }`})
	text := node("app", ", requirements: [{dependency: {node: wall}}], properties: {vpc: {get_attribute: [net, refID]}, size: {cpu: 2}}") +
		"  net: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.0.0.0/16}}\n  wall: {type: HuaweiCloud.VPC.SecurityGroup}\n"
	prepared, problems := prepare(t, library, "site.yaml", text, language.Policy{})
	require.NotNil(t, prepared, "%v", problems)
	var compiled struct{ Module json.RawMessage }
	require.NoError(t, json.Unmarshal(prepared.Bundle.Files[language.CompiledFile], &compiled))
	assert.JSONEq(t, `{"m": {"source": "./private-modules/app/1.0.0", "vpc": "${huaweicloud_vpc.net.id}", "size": {"cpu": 2},
		"depends_on": ["huaweicloud_networking_secgroup.wall"]}}`, string(compiled.Module))
}
