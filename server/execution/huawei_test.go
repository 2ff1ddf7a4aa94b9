package execution_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/catalog"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/server/provider/protocol"
	"stackwright/server/provider/sandbox"
	"stackwright/server/schema"
	"stackwright/server/testkit/runtest"
	"stackwright/server/testkit/tofutest"
	"stackwright/views/i18n"
)

// Under this name the test program is a provider: the sandbox, with some of the real one's settings. It reaches no
// network, and writes down how it was configured.
const huaweiProgram = "terraform-provider-huaweicloud"

var standInSettings = &schema.Block{Attributes: map[string]*schema.Attribute{
	"access_key": {Type: cty.String, Optional: true}, "secret_key": {Type: cty.String, Optional: true},
	"region": {Type: cty.String, Optional: true}, "cloud": {Type: cty.String, Optional: true},
	"endpoints": {Type: cty.Map(cty.String), Optional: true}, "insecure": {Type: cty.Bool, Optional: true},
	"max_retries": {Type: cty.Number, Optional: true},
}, Blocks: map[string]*schema.NestedBlock{"assume_role": {Nesting: "list", Block: &schema.Block{Attributes: map[string]*schema.Attribute{
	"agency_name": {Type: cty.String, Required: true}, "domain_name": {Type: cty.String, Optional: true}, "domain_id": {Type: cty.String, Optional: true},
}}}}}

type huaweiStandIn struct{ tfprotov6.ProviderServer }

func serveHuaweiStandIn() {
	_ = tf6server.Serve(huawei.Source, func() tfprotov6.ProviderServer {
		return huaweiStandIn{sandbox.New(sandbox.Options{
			Schema: catalog.Builtin().Schema(), Settings: &schema.Resource{Block: standInSettings}, Objects: sandbox.NewMemory(), Say: i18n.English.Say,
		})}
	})
}

func (s huaweiStandIn) ConfigureProvider(ctx context.Context, request *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	config, err := protocol.Decode(request.Config, standInSettings.ImpliedType())
	if err != nil {
		return nil, err
	}
	encoded, _ := json.Marshal(protocol.Tree(config, config.Type()))
	if err := os.WriteFile("configured.json", encoded, 0o600); err != nil {
		return nil, err
	}
	return s.ProviderServer.ConfigureProvider(ctx, request)
}

func huaweiStack(t *testing.T) (*execution.Runner, *runtest.Stack) {
	t.Parallel()
	self, err := os.Executable()
	require.NoError(t, err)
	runner := runtest.NewRunner(t)
	for _, version := range []string{"1.97.1", "1.99.0"} {
		offer(t, filepath.Join(runner.Installer.CacheDir, "providers"), huawei.Source, version, self)
	}
	stack := runtest.New(t, runner)
	stack.Target.Huawei = &huawei.Keys{AccessKey: "the-access-key", SecretKey: marker}
	return runner, stack
}

const vpc = "resource \"huaweicloud_vpc\" \"v\" {\n name = \"v\"\n cidr = \"10.0.0.0/16\"\n}\n"

func TestTheEnvironmentDecidesWhereItsCredentialsGo(t *testing.T) {
	runner, stack := huaweiStack(t)
	var ignored []string
	stack.OnWarning = func(message problem.Message) { ignored = append(ignored, message.Args["setting"]) }
	session, err := stack.Write(vpc + `
provider "huaweicloud" {
  region      = "eu-west-0"
  cloud       = "example.test"
  endpoints   = { vpc = "https://vpc.example.test" }
  insecure    = true
  max_retries = 2
}`).Open()
	require.NoError(t, err)
	plan, err := session.Plan(t.Context(), engine.PlanOptions{})
	require.NoError(t, tofutest.Worded(err))
	require.NoError(t, tofutest.Worded(session.Apply(t.Context(), plan.Saved)))
	holders := filesHolding(t, runner.Dir, marker)
	require.Len(t, holders, 1, "only the provider saw the key")
	require.JSONEq(t, `{"access_key": "the-access-key", "secret_key": "`+marker+`", "region": "cn-north-4", "max_retries": 2,
		"cloud": null, "endpoints": null, "insecure": null, "assume_role": []}`, read(t, holders[0]))
	require.NotContains(t, string(plan.JSON), marker)
	require.Equal(t, []string{"cloud", "endpoints", "insecure", "region"}, ignored)

	err = stack.Write(`
resource "huaweicloud_vpc" "v" {
  name   = "v"
  cidr   = "10.0.0.0/16"
  region = "example.test/"
}
resource "huaweicloud_obs_bucket" "b" { bucket = "example.test/" }`).TryApply(t.Context())
	require.ErrorContains(t, err, "the region of a huaweicloud_vpc becomes part of a host name")
	require.ErrorContains(t, err, "the bucket of a huaweicloud_obs_bucket becomes part of a host name")
}

func TestATemplateCannotChooseAnotherAgency(t *testing.T) {
	runner, stack := huaweiStack(t)
	stack.Target.Huawei.Agency = &huawei.Agency{Name: "deploy", AccountID: "a1"}
	session, err := stack.Write(vpc + `
provider "huaweicloud" {
  assume_role {
    agency_name = "owner"
    domain_name = "another-account"
  }
}`).Open()
	require.NoError(t, err)
	_, err = session.Plan(t.Context(), engine.PlanOptions{})
	require.NoError(t, tofutest.Worded(err))
	var configured map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(read(t, filesHolding(t, runner.Dir, marker)[0])), &configured))
	require.JSONEq(t, `[{"agency_name": "deploy", "domain_id": "a1", "domain_name": null}]`, string(configured["assume_role"]))
}

func TestEverySpellingOfHuaweiCloudIsOneProvider(t *testing.T) {
	_, stack := huaweiStack(t)
	stack.Target.Environment.Simulated, stack.Target.Objects, stack.Bundle.Types = true, sandbox.NewMemory(), []string{"huaweicloud_vpc"}
	id := stack.Write(requiring("huaweicloud", "huawei.com/provider/huaweicloud", ">= 1.56") + vpc).Apply().Instances[0].ID()
	state := stack.Write(requiring("huaweicloud", "huaweicloud/huaweicloud", ">= 1.56") + vpc).Apply()
	require.Equal(t, id, state.Instances[0].ID())
	require.Empty(t, stack.Write("").Apply().Instances, "the state alone names the provider")

	stack.Target.Environment.Simulated = false
	stack.Write(requiring("huaweicloud", "huawei.com/provider/huaweicloud", ">= 1.56") + vpc).Apply()
	require.Equal(t, map[string]string{huawei.Source: "1.99.0"}, stack.Pins)
}

func TestABlueprintStartsOnTheVersionThatTheCatalogWasCheckedAgainst(t *testing.T) {
	_, stack := huaweiStack(t)
	stack.Bundle = runtest.Compile(t, "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n"+
		"  vpc: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.0.0.0/16}}", nil)
	stack.Apply()
	require.Equal(t, map[string]string{huawei.Source: "1.97.1"}, stack.Pins)

	stack.State, stack.Pins = nil, map[string]string{huawei.Source: "1.99.0"}
	stack.Apply()
	require.Equal(t, "1.99.0", stack.Pins[huawei.Source], "a stack's own pin comes first")
}
