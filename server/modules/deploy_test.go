package modules_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/archive"
	"stackwright/server/diagram"
	"stackwright/server/engine/process"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
	"stackwright/server/tosca"
)

const (
	naming = `variable "stem" {}
variable "key" { sensitive = true }
resource "terraform_data" "name" { input = "${var.stem}-vpc" }
resource "terraform_data" "key" { triggers_replace = { key = var.key } }
output "name" { value = terraform_data.name.output }
`
	network = `variable "name" { type = string }
variable "key" { sensitive = true }
variable "cidr" { default = "10.0.0.0/16" }
module "naming" {
  source = "rf://rfs.cn-north-4.myhuaweicloud.com/private/0a1b/命名?version==1.0.0"
  stem   = var.name
  key    = var.key
}
resource "huaweicloud_vpc" "main" {
  name = module.naming.name
  cidr = var.cidr
}
output "id" { value = huaweicloud_vpc.main.id }
output "name" { value = huaweicloud_vpc.main.name }
output "token" { value = "token-${var.key}" }
`
	secret = "Marker-secret-1"
)

func publish(t *testing.T, s *servertest.Server, name string, version modules.Upload) {
	require.NoError(t, errOf(s.Modules.Create(t.Context(), s.Admin, name, "", &version)))
}

func outputs(t *testing.T, s *servertest.Server, stackID string) map[string]model.Value {
	values, err := s.Stacks.Outputs(t.Context(), s.Admin, stackID)
	require.NoError(t, err)
	byName := map[string]model.Value{}
	for _, value := range values {
		byName[value.Name] = value
	}
	return byName
}

func TestABlueprintDeploysAModuleAndOutlivesIt(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	publish(t, s, "命名", upload("1.0.0", "main.tf", naming))
	publish(t, s, "network", upload("1.2.0", "main.tf", network))
	template := s.Upload(t, "site.yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  key: {type: password}
node_templates:
  net:
    type: Module.network@1.2.0
    properties: {name: "${shop}", key: {get_input: key}}
  subnet:
    type: HuaweiCloud.VPC.Subnet
    properties: {vpcId: {get_attribute: [net, id]}, cidr: 10.0.1.0/24, gateway: 10.0.1.1}
outputs:
  name: {value: {get_attribute: [net, name]}}
  token: {value: {get_attribute: [net, token]}}
`)
	proposal := model.Proposal{Name: "site", EnvironmentID: s.Sandbox.ID, TemplateID: template.ID, Inputs: map[string]string{"key": secret}}
	plan := s.Plan(t, proposal)
	require.Len(t, plan.Changes, 4, "%+v", plan)
	assert.Equal(t, diagram.Add, plan.Marks[tosca.NodeID("net")].State)
	for _, change := range plan.Changes {
		assert.Equal(t, change.Type == "huaweicloud_vpc_subnet", change.NodeName != "net", change.Address)
	}
	shown, err := json.Marshal(plan)
	require.NoError(t, err)
	assert.NotContains(t, string(shown), secret)

	stack := s.Apply(t, plan).Stack
	values := outputs(t, s, stack.ID)
	assert.Equal(t, "${shop}-vpc", values["name"].Text)
	assert.Equal(t, model.Value{Name: "token", Secret: true}, values["token"])

	for _, name := range []string{"network", "命名"} {
		require.NoError(t, s.Modules.Delete(t.Context(), s.Admin, name))
	}
	proposal.Name = "another"
	missing := refused(t, errOf(s.Stacks.Propose(t.Context(), s.Admin, proposal)), problem.Invalid, "stacks.template_has_errors").Problems[0]
	assert.Equal(t, "modules.not_found", missing.Message.Code)
	assert.Equal(t, problem.Position{Line: 6, Column: 11}, missing.Range.Start)

	proposal.StackID, proposal.Inputs["key"] = stack.ID, secret+"-rotated"
	update := s.Plan(t, proposal)
	require.Len(t, update.Changes, 1, "%+v", update)
	assert.Equal(t, "module.net.module.naming.terraform_data.key", update.Changes[0].Address)
	deletion := s.PlanDeletion(t, stack.ID)
	require.Len(t, deletion.Changes, 4)
	assert.Equal(t, model.DeletionComplete, s.Apply(t, deletion).Stack.Status)
}

func TestHCLDeploysAModuleAndKeepsItsOwnCopy(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, func(config *server.Config) { config.Engine.ProviderMirror = testkit.ProviderMirror(t) })
	publish(t, s, "命名", upload("1.0.0", "main.tf", naming))
	publish(t, s, "pet", upload("0.1.0-rc.1+7", "main.tf", `resource "random_pet" "p" { prefix = module.naming.name }
output "name" { value = random_pet.p.id }`, "calls.tf.json", `{"module": {"naming": {"stem": "a", "key": "unused", "source":
"rf://rfs.x.myhuaweicloud.com/private/y/%E5%91%BD%E5%90%8D?version=1.0.0"}}}`))
	template := s.Upload(t, "main.tf", `module "pet" { source = "rf://rfs.eu-west-0.myhuaweicloud.com/private/d/pet?version=0.1.0-rc.1+7" }
output "name" { value = module.pet.name }`)
	plan := s.Plan(t, model.Proposal{Name: "pet", TemplateID: template.ID, EnvironmentID: s.Local.ID})
	stack := s.Apply(t, plan).Stack
	assert.Regexp(t, `^a-vpc-[a-z]+-[a-z]+$`, outputs(t, s, stack.ID)["name"].Text)

	require.NoError(t, s.Modules.Delete(t.Context(), s.Admin, "pet"))
	require.NoError(t, s.Modules.Delete(t.Context(), s.Admin, "命名"))
	publish(t, s, "命名", upload("1.0.0", "main.tf", "# something else under the same name"))
	again := s.Replan(t, model.Replan{StackID: stack.ID, PlanID: plan.ID})
	require.Equal(t, model.PlanAvailable, again.Status, "%+v", again)
	assert.Empty(t, again.Changes)

	exported, err := s.Stacks.Export(t.Context(), s.Admin, stack.ID)
	require.NoError(t, err)
	files, err := archive.Unpack(exported.Name, exported.Content)
	require.NoError(t, err)
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	for _, args := range [][]string{{"init", "-plugin-dir=" + testkit.ProviderMirror(t)}, {"plan", "-detailed-exitcode"}} {
		command := exec.CommandContext(t.Context(), testkit.Tool(t, "tofu"), args...)
		command.Dir, command.Env = dir, process.BaseEnv(dir, os.TempDir())
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
}
