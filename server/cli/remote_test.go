package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/archive"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
)

const vault = `variable "size" { default = "small" }
variable "note" { default = "none" }
variable "password" { sensitive = true }
resource "terraform_data" "disk" {
  input            = var.note
  triggers_replace = var.size
}
output "note" { value = var.note }
output "password" {
  value     = var.password
  sensitive = true
}
`

// outcome is what a command that plans or applies prints with --json.
type outcome struct {
	Outcome string
	Error   wire.Error
	Plan    wire.PlanDetail
	Stack   wire.StackSummary
	Outputs map[string]string
	Drift   wire.Drift
}

func exits(t *testing.T, status int, args ...string) result {
	t.Helper()
	got := run(t, args...)
	require.Equal(t, status, got.status, "%s\n%s", got.stdout, got.stderr)
	require.NotContains(t, got.stdout+got.stderr, "\x1b")
	t.Logf("%v\n%s%s", args, got.stdout, got.stderr)
	return got
}

func decoded[T any](t *testing.T, status int, args ...string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(exits(t, status, append(args, "--json")...).stdout), &value))
	return value
}

func TestClientsOfAServer(t *testing.T) {
	s := servertest.Start(t)
	key, err := s.Auth.CreateKey(t.Context(), s.Admin, "")
	require.NoError(t, err)
	for name, value := range map[string]string{
		"STACKWRIGHT_SERVER": s.URL, "STACKWRIGHT_ACCESS_KEY": key.ID, "STACKWRIGHT_SECRET_KEY": key.Secret, "TERM": "xterm", "NO_COLOR": "",
	} {
		t.Setenv(name, value)
	}
	putOnPath(t)
	for _, part := range []struct {
		name string
		test func(*testing.T, *servertest.Server)
	}{
		{"templates", pushAndPull}, {"a stack's life", deployToDeletion}, {"failures", failuresExitOne}, {"terminal", askOnATerminal},
		{"signal", interruptAndCancel}, {"approval", approveAndBlock}, {"recipe", runTheRecipe}, {"keys", keysAndUsage},
		{"CSARs", pushAndPullCSAR},
	} {
		t.Run(part.name, func(t *testing.T) { part.test(t, s) })
	}
}

func pushAndPull(t *testing.T, _ *servertest.Server) {
	dir, out := filepath.Join(t.TempDir(), "保险库"), t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o700))
	for _, private := range []string{".git/config", ".env", "terraform.tfstate", "terraform.tfstate.backup", "terraform.tfvars"} {
		write(t, dir, private, `password = "hunter2"`)
	}
	write(t, dir, "main.tf", vault)
	require.NoError(t, os.Symlink("an-editor's-lock", filepath.Join(dir, ".#main.tf")))
	assert.Equal(t, "保险库 V1: created\n", exits(t, 0, "template", "push", dir).stdout)
	assert.Equal(t, "unchanged", decoded[wire.Pushed](t, 0, "template", "push", dir).Outcome)
	main := write(t, dir, "main.tf", vault+`output "bad" { value = var.missing }`)
	assert.Contains(t, exits(t, 1, "template", "push", dir).stderr, main+":13:")
	assert.Regexp(t, `保险库 +V2 +hcl +1`, exits(t, 0, "template", "list").stdout)

	exits(t, 0, "template", "pull", "保险库", out, "--template-version", "V1")
	assert.Contains(t, exits(t, 1, "template", "pull", "保险库", out).stderr, "--overwrite")
	packed, err := os.ReadFile(filepath.Join(out, "保险库.zip"))
	require.NoError(t, err)
	assert.Equal(t, archive.Files{"main.tf": []byte(vault)}.Zip(), packed)

	exits(t, 0, "template", "pull", "保险库", out+"/new/")
	assert.FileExists(t, filepath.Join(out, "new", "保险库.zip"))

	soiled := write(t, out, "soiled.zip", string(archive.Files{"main.tf": []byte(vault), ".git/config": nil, "terraform.tfstate": nil}.Zip()))
	exits(t, 0, "template", "push", soiled)
	assert.Equal(t, string(packed), run(t, "template", "pull", "soiled", "-").stdout)

	saved := "\ufeff" + strings.ReplaceAll(network, "\n", "\r\n")
	exits(t, 0, "template", "push", write(t, out, "NETWORK.YAML", saved), "--template", "net")
	assert.Equal(t, saved, exits(t, 0, "template", "pull", "net", "-").stdout)
	assert.Equal(t, "soiled\n:4\n", run(t, "__complete", "template", "pull", "soi").stdout)

	parent := write(t, out, "parent.yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  inner: {type: HuaweiCloud.AOS.Stack, properties: {templateId: NETWORK.YAML, inputs: {name: nested}}}
`)
	assert.Equal(t, 1, decoded[outcome](t, 0, "plan", "create", "nest", parent, "--plan-name", "first").Plan.Summary.Add)
	assert.Equal(t, "first\n:4\n", run(t, "__complete", "plan", "show", "nest", "").stdout)
	assert.Regexp(t, `first +AVAILABLE`, exits(t, 0, "plan", "list", "nest").stdout)
	assert.Contains(t, exits(t, 1, "stack", "drift", "nest").stderr, "never been deployed, so it has no resources")
	exits(t, 0, "stack", "delete", "nest", "--yes")
	for _, args := range [][]string{{"stack", "show", "nest"}, {"stack", "outputs", "nest"}, {"plan", "list", "nest"}, {"plan", "show", "nest", "first"}} {
		assert.Contains(t, exits(t, 1, args...).stderr, "nest in the environment sandbox")
	}
	assert.Equal(t, ":4\n", run(t, "__complete", "stack", "show", "nest", "").stdout)
	assert.Equal(t, ":0\n", run(t, "__complete", "stack", "deploy", "nest", "").stdout)
}

func deployToDeletion(t *testing.T, s *servertest.Server) {
	dir := t.TempDir()
	write(t, dir, "main.tf", vault)
	write(t, dir, "terraform.tfvars", `password = "hunter2"`)
	assert.Contains(t, startOnPipe(t, "stack", "deploy", "vault", dir).exits(2), "--yes")
	assert.Empty(t, decoded[[]wire.Stack](t, 0, "stack", "list", "--search", "vault"))

	const hostile = "a\x1b[2Jb\u009bc\u202ed"
	first := decoded[outcome](t, 0, "stack", "deploy", "vault", dir, "--yes", "--input", "note="+hostile)
	assert.Equal(t, "succeeded", first.Outcome)
	assert.Equal(t, map[string]string{"note": hostile, "password": "<sensitive>"}, first.Outputs)
	for _, args := range [][]string{{"show"}, {"show", "--json"}, {"outputs"}, {"events"}} {
		assert.NotRegexp(t, "\u009b|\u202e|hunter2", exits(t, 0, slices.Concat([]string{"stack"}, args, []string{"vault"})...).stdout)
	}
	assert.Equal(t, hostile+"\n", run(t, "stack", "outputs", "vault", "note").stdout)
	assert.Empty(t, exits(t, 1, "stack", "outputs", "vault", "password").stdout)
	assert.Equal(t, "hunter2\n", exits(t, 0, "stack", "outputs", "vault", "password", "--reveal").stdout)
	assert.Regexp(t, `vault +sandbox \(simulated\) +DEPLOYMENT_COMPLETE +1`, exits(t, 0, "stack", "list").stdout)
	assert.Equal(t, "vault\n:4\n", run(t, "__complete", "stack", "show", "va").stdout)
	assert.Equal(t, "local\n:4\n", run(t, "__complete", "stack", "show", "--env", "l").stdout)

	planned := exits(t, 0, "plan", "create", "vault", filepath.Join(dir, "main.tf"), "--keep-inputs", "--input", "size=large", "--input", "note=a\nb", "--plan-name", "grow")
	assert.Contains(t, planned.stdout, "~ triggers_replace = small -> large  (forces replacement)\n")
	assert.Contains(t, planned.stdout, "+b\n")
	id := decoded[wire.PlanDetail](t, 0, "plan", "show", "vault", "grow").ID
	exits(t, 1, "plan", "apply", id, "--yes", "--env", "local")
	assert.Equal(t, "queued", decoded[outcome](t, 0, "plan", "apply", id, "--yes", "--no-wait").Outcome)

	followed := exits(t, 0, "stack", "events", "vault", "--follow", "--tail", "0", "--json", "--server", cuttingProxy(t, s))
	assert.Contains(t, followed.stderr, "trying again")
	assert.Equal(t, exits(t, 0, "stack", "events", "vault", "--tail", "0", "--json").stdout, followed.stdout)
	assert.Equal(t, 2, strings.Count(exits(t, 0, "stack", "events", "vault", "--tail", "2", "--json").stdout, "\n"))
	assert.Equal(t, "stale", decoded[outcome](t, 1, "plan", "apply", id, "--yes").Outcome)
	assert.Equal(t, "DELETION_COMPLETE", decoded[outcome](t, 0, "stack", "delete", "vault", "--yes").Stack.Status)
}

// cuttingProxy ends every event stream in the middle of a line.
func cuttingProxy(t *testing.T, s *servertest.Server) string {
	target, err := url.Parse(s.URL)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(response *http.Response) error {
		if strings.HasSuffix(response.Request.URL.Path, "/stream") {
			response.Body = http.MaxBytesReader(nil, response.Body, 1500)
		}
		return nil
	}
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.URL
}

func failuresExitOne(t *testing.T, s *servertest.Server) {
	path := write(t, t.TempDir(), "network.yaml", network)
	refused := decoded[outcome](t, 1, "stack", "deploy", "doomed", path, "--yes")
	assert.Equal(t, "error", refused.Outcome)
	assert.Equal(t, "name", refused.Error.Problems[0].Input)

	unplannable := write(t, t.TempDir(), "main.tf", `resource "terraform_data" "a" { input = tonumber("many") }`)
	assert.Contains(t, exits(t, 1, "plan", "create", "unplannable", unplannable).stderr, unplannable+":1:")

	s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "doomed", Message: "out of stock"}}})
	defer s.Simulate(t, model.Simulation{})
	failed := decoded[outcome](t, 1, "stack", "deploy", "doomed", path, "--yes", "--input", "name=doomed", "--auto-rollback")
	assert.Equal(t, "rolled_back", failed.Outcome)
	assert.Contains(t, exits(t, 0, "stack", "show", "doomed").stdout, "out of stock")
	assert.Contains(t, exits(t, 1, "stack", "events", "doomed", "--follow").stderr, "rolled back")
}

func askOnATerminal(t *testing.T, _ *servertest.Server) {
	deploy := []string{"stack", "deploy", "asked", write(t, t.TempDir(), "network.yaml", network), "--input", "name=asked"}
	declined := startOnTerminal(t, deploy...)
	declined.answer("[y/N]", "\x03")
	assert.Contains(t, declined.exits(1), "nothing was changed")
	exits(t, 1, "stack", "show", "asked")

	accepted := startOnTerminal(t, deploy...)
	accepted.answer("[y/N]", "y\n")
	shown := accepted.exits(0)
	assert.Contains(t, shown, "\x1b[32m  + network: add\x1b[0m")
	assert.Regexp(t, `(?s)\r\x1b\[K.*\[[#-]{20}\]`, shown)
	assert.Contains(t, shown, "Cost: ")

	t.Setenv("NO_COLOR", "1")
	careless := startOnTerminal(t, "stack", "delete", "asked")
	careless.answer("Type asked to confirm", "y\n")
	assert.NotRegexp(t, `\x1b\[\d+m`, careless.exits(1))
	assert.Len(t, decoded[[]wire.Plan](t, 0, "plan", "list", "asked"), 1)
}

func interruptAndCancel(t *testing.T, s *servertest.Server) {
	s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "stuck", Hang: true}}})
	defer s.Simulate(t, model.Simulation{})
	deploying := startOnPipe(t, "stack", "deploy", "stuck", write(t, t.TempDir(), "network.yaml", network), "--input", "name=stuck", "--yes")
	deploying.await("CREATION_IN_PROGRESS")
	require.Eventually(t, func() bool { // until the provider has it in hand, a plain cancel would end the run
		page, err := s.Environments.Resources(t.Context(), s.Admin, s.Sandbox.ID, model.Paging{})
		return err == nil && slices.ContainsFunc(page.Items, func(resource model.SimulatedResource) bool { return resource.Name == "stuck" })
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, deploying.Process.Signal(os.Interrupt))
	told := deploying.exits(1)
	assert.Contains(t, told, "The run goes on")
	assert.Contains(t, told, "stackwright stack cancel stuck --env sandbox")
	assert.NotRegexp(t, "[\x1b\r]", told)
	assert.Equal(t, "cancelling", decoded[outcome](t, 0, "stack", "cancel", "stuck", "--no-wait").Outcome)
	assert.Equal(t, "cancelled", decoded[outcome](t, 0, "stack", "cancel", "stuck", "--force").Stack.Deployment.Status)
	assert.Contains(t, exits(t, 1, "stack", "events", "stuck", "--follow").stderr, "was cancelled")
}

func approveAndBlock(t *testing.T, s *servertest.Server) {
	ctx := t.Context()
	guarded, err := s.Environments.Create(ctx, s.Admin, model.EnvironmentSettings{Name: "guarded", Simulated: true, RequiresApproval: true})
	require.NoError(t, err)
	key, err := s.Auth.CreateKey(ctx, s.AddUser(t, "bo", map[string]model.Role{guarded.ID: "deployer"}), "")
	require.NoError(t, err)
	t.Setenv("STACKWRIGHT_ENV", "guarded")
	deploy := []string{"stack", "deploy", "vault", write(t, t.TempDir(), "main.tf", vault), "--input", "password=hunter2", "--yes"}
	waiting := decoded[outcome](t, 1, deploy...)
	assert.Equal(t, "awaiting_approval", waiting.Outcome)
	exits(t, 1, "plan", "approve", waiting.Plan.ID, "--yes")
	assert.Equal(t, "awaiting_approval", decoded[outcome](t, 1, "plan", "apply", waiting.Plan.ID, "--yes", "--wait-for-approval", "1ns").Outcome)
	impatient := startOnPipe(t, "plan", "apply", waiting.Plan.ID, "--yes", "--wait-for-approval", "1m", "--json")
	impatient.await("Waiting up to")
	require.NoError(t, impatient.Process.Signal(os.Interrupt))
	assert.Contains(t, impatient.exits(1), `"outcome": "interrupted"`)
	applying := startOnPipe(t, "plan", "apply", waiting.Plan.ID, "--yes", "--wait-for-approval", "1m")
	applying.await("Waiting up to")
	exits(t, 0, "plan", "approve", waiting.Plan.ID, "--yes", "--token", key.ID+"."+key.Secret)
	assert.Contains(t, applying.exits(0), "Approved by bo.")

	policy := `package policy
hook_result := {"is_passed": input.environment.name != "guarded", "err_msg": "frozen \u001b[2J", "resources": ["terraform_data.disk"]}`
	_, err = s.Hooks.Create(ctx, s.Admin, model.NewHook{
		Name: "freeze", Target: model.TargetAll, Mode: model.ModeFail, First: model.NewHookVersion{Version: "1.0.0", Policy: model.File{Content: []byte(policy)}},
	})
	require.NoError(t, err)
	blocked := decoded[outcome](t, 1, append(deploy, "--input", "size=large")...)
	assert.Equal(t, "blocked", blocked.Outcome)
	assert.Regexp(t, `freeze 1.0.0 blocks +frozen.*\n +! .*disk`, exits(t, 0, "plan", "show", blocked.Plan.ID).stdout)
	require.NoError(t, s.Hooks.Update(ctx, s.Admin, model.HookRef{Name: "freeze"}, model.HookChange{Target: model.TargetNone}))
}

func runTheRecipe(t *testing.T, s *servertest.Server) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "ci.md"))
	require.NoError(t, err)
	repository := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(repository, "infra"), 0o700))
	write(t, repository, "infra/blueprint.yaml", network)
	write(t, repository, "infra/terraform.tfvars", `name = "shop"`)
	t.Setenv("HEAD_SHA", "4f2a9c1")
	jobs := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.Len(t, jobs, 4)
	for _, job := range jobs {
		shell := exec.CommandContext(t.Context(), "sh", "-ec", job[1])
		shell.Dir = repository
		printed, err := shell.CombinedOutput()
		require.NoError(t, err, string(printed))
	}
	for name, want := range map[string]string{"plan.txt": "Plan: 1 to add.", "outputs.json": `"name": "shop"`, "drift.json": `"outcome": "in_sync"`} {
		content, err := os.ReadFile(filepath.Join(repository, name))
		require.NoError(t, err)
		assert.Contains(t, string(content), want)
	}

	vpc := decoded[struct{ Resources []wire.Resource }](t, 0, "stack", "show", "shop").Resources[0]
	require.NoError(t, s.Environments.EditResource(t.Context(), s.Admin, s.Sandbox.ID, vpc.Type, vpc.PhysicalID, map[string]string{"name": "by-hand"}))
	assert.Contains(t, exits(t, 1, "stack", "drift", "shop").stdout, "~ name = shop -> by-hand\n")
	assert.Equal(t, "drifted", decoded[outcome](t, 1, "stack", "drift", "shop", "--recorded").Outcome)
}

func keysAndUsage(t *testing.T, s *servertest.Server) {
	key := decoded[map[string]string](t, 0, "key", "create", "--env", "local")
	assert.Equal(t, s.Local.ProjectID, key["project_id"])
	exits(t, 0, "stack", "list", "--access-key", key["access_key"], "--secret-key", key["secret_key"])
	assert.Equal(t, "RF.10012001", decoded[outcome](t, 1, "stack", "list", "--secret-key", "wrong").Error.Code)
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer gateway.Close()
	assert.Equal(t, "disconnected", decoded[outcome](t, 1, "stack", "drift", "shop", "--server", gateway.URL).Outcome)
	assert.Empty(t, exits(t, 2, "completion", "bsh").stdout)
	assert.Contains(t, exits(t, 0, "completion", "bash").stdout, "__start_stackwright")
	data := filepath.Join(t.TempDir(), "data")
	exits(t, 0, "key", "create", "--data", data)
	assert.DirExists(t, data)

	for _, args := range [][]string{
		{"stack", "list", "--server", ""}, {"stack", "list", "--server", s.URL + "/path"}, {"stack", "list", "--token", "a", "--access-key", "b"},
		{"stack", "deploy", "web", "--yes"}, {"stack", "deploy", "web", "missing.yaml", "--yes"}, {"stack", "show", ""}, {"stack", "shwo"},
		{"plan", "show", "web"}, {"template", "pull", "net", "--template-version", "x"},
	} {
		assert.Empty(t, exits(t, 2, append(args, "--json")...).stdout)
	}
}
