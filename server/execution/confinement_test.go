package execution_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/confine"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/testkit"
	"stackwright/server/testkit/runtest"
	"stackwright/server/testkit/tofutest"
)

func TestAnUntrustedRunReachesOnlyItsOwnFiles(t *testing.T) {
	testkit.Landlock(t)
	t.Parallel()
	runner := runtest.NewRunner(t)
	require.True(t, runner.Confinement().Enforced)
	private := []string{
		put(t, filepath.Join(runner.DataDir, "stackwright.db"), marker),
		put(t, filepath.Join(runner.DataDir, "stackwright.key"), marker),
		put(t, filepath.Join(runner.Folder("other"), "config", "terraform.tfstate"), marker),
		put(t, filepath.Join(runner.DataDir, execution.WorkspacesFolder, "stack.web", "work", "site.conf"), marker),
		"../../other/config/terraform.tfstate",
		put(t, filepath.Join(t.TempDir(), "elsewhere"), marker),
		fmt.Sprintf("/proc/%d/environ", os.Getpid()), // this test is the server
	}
	newStack := func(t *testing.T, trusted bool) *runtest.Stack {
		stack := runtest.New(t, runner)
		stack.Target.Environment.Trusted, stack.Target.AllowedProviders = trusted, []string{"local"}
		return stack
	}

	for reader, block := range map[string]string{
		"the engine": `output "o%d" { value = length(filebase64(%q)) }`,
		"a provider": `data "local_sensitive_file" "o%d" { filename = %q }`,
	} {
		t.Run(reader, func(t *testing.T) {
			var config string
			for i, path := range private {
				config += fmt.Sprintf(block, i, path) + "\n"
			}
			newStack(t, true).Write(config).Plan(engine.PlanOptions{})
			err := newStack(t, false).Write(config).TryApply(t.Context())
			require.Equal(t, len(private), strings.Count(strings.Join(strings.Fields(fmt.Sprint(err)), " "), "permission denied"), "%v", err)
		})
	}

	t.Run("writing", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "written")
		config := fmt.Sprintf("resource \"local_file\" \"f\" {\n filename = %q\n content = \"hello\"\n}", path)
		require.ErrorContains(t, newStack(t, false).Write(config).TryApply(t.Context()), "permission denied")
		require.NoFileExists(t, path)
		newStack(t, true).Write(config).Apply()
		require.Equal(t, "hello", read(t, path))
	})

	t.Run("a provisioner", func(t *testing.T) {
		config := "resource \"terraform_data\" \"d\" {\n provisioner \"local-exec\" { command = \"true\" }\n}"
		require.ErrorContains(t, newStack(t, false).Write(config).TryApply(t.Context()), "permission denied")
	})

	t.Run("the network", func(t *testing.T) {
		if abi, _ := confine.ABI(); abi < 4 {
			t.Skip("this kernel's Landlock does not cover TCP")
		}
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"version": 4, "lineage": "l", "serial": 1, "outputs": {}}`)
		}))
		defer backend.Close()
		config := fmt.Sprintf("data \"terraform_remote_state\" \"s\" {\n backend = \"http\"\n config = { address = %q, retry_max = 0 }\n}", backend.URL)
		newStack(t, true).Write(config).Plan(engine.PlanOptions{})
		require.ErrorContains(t, newStack(t, false).Write(config).TryApply(t.Context()), "connect: permission denied")
	})

	t.Run("its own files, modules and variables", func(t *testing.T) {
		stack := newStack(t, false).Write(`
variable "name" {}
module "greeting" { source = "./greeting" }
resource "local_file" "f" {
  filename = "out/f.txt"
  content  = "${module.greeting.text} ${var.name}"
}
data "local_file" "f" { filename = local_file.f.filename }
output "text" { value = data.local_file.f.content }`)
		stack.Bundle.Files["greeting/main.tf"] = []byte(`output "text" { value = file("${path.module}/text") }`)
		stack.Bundle.Files["greeting/text"] = []byte("hello")
		stack.Bundle.Variables = map[string]json.RawMessage{"name": []byte(`"world"`)}
		require.JSONEq(t, `"hello world"`, string(stack.Apply().Outputs["text"].Value))
	})
}

func TestTheDataFolderStaysClosedInsideAnOpenOne(t *testing.T) {
	testkit.Landlock(t)
	runner := runtest.NewRunner(t)
	open := filepath.Dir(runner.DataDir)
	t.Setenv("SSL_CERT_DIR", open)
	stack := runtest.New(t, runner).Write(fmt.Sprintf(`output "readable" { value = [for path in [%q, %q] : can(file(path))] }`,
		put(t, filepath.Join(open, "ca.pem"), "certificate"), put(t, filepath.Join(runner.DataDir, "stackwright.key"), marker)))
	require.JSONEq(t, `[true, false]`, string(stack.Apply().Outputs["readable"].Value))
}

func TestVariablesLieInNoFileOfARunFolder(t *testing.T) {
	t.Parallel()
	runner, waiting := runtest.NewRunner(t), gate{t.TempDir()}
	config := waiting.config()
	for name, kind := range map[string]string{"kept": "sensitive", "passing": "ephemeral"} {
		config += fmt.Sprintf("variable %q {\n %s = true\n validation {\n condition = md5(var.%[1]s) != md5(\"\")\n error_message = \"Empty.\"\n }\n}\n", name, kind)
	}
	stack := runtest.New(t, runner).Write(config)
	stack.Target.Environment.Trusted = true
	secret, _ := json.Marshal(marker)
	stack.Bundle.Variables = map[string]json.RawMessage{"kept": secret, "passing": secret}
	session, err := stack.Open()
	require.NoError(t, err)
	plan, err := session.Plan(t.Context(), engine.PlanOptions{})
	require.NoError(t, tofutest.Worded(err))
	require.Contains(t, string(plan.JSON), marker)
	savedPlans := func() []string { return filesHolding(t, runner.Dir, string(plan.Saved)) } // they are compressed
	require.Empty(t, append(filesHolding(t, runner.Dir, marker), savedPlans()...))

	applied := make(chan error)
	go func() { applied <- session.Apply(t.Context(), plan.Saved) }()
	waiting.await(t)
	require.Positive(t, session.EnginePID())
	require.Empty(t, filesHolding(t, runner.Dir, marker))
	waiting.open(t)
	require.NoError(t, tofutest.Worded(<-applied))
	require.Empty(t, append(filesHolding(t, runner.Dir, marker), savedPlans()...))
	require.Zero(t, execution.EnginePID(runner.Folder(stack.ID)))
}
