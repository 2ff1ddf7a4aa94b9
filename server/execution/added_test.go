package execution_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/problem"
	"stackwright/server/testkit/runtest"
	"stackwright/server/testkit/tofutest"
)

func TestAnEnvironmentsSettingsAreAProvidersOnlyOnes(t *testing.T) {
	t.Parallel()
	const source = "example.test/acme/huaweicloud" // the stand-in, as a provider that we know nothing about
	self, err := os.Executable()
	require.NoError(t, err)
	runner := runtest.NewRunner(t)
	offer(t, filepath.Join(runner.Installer.CacheDir, "providers"), source, "1.0.0", self)
	stack := runtest.New(t, runner)
	stack.Target.AllowedProviders = []string{source}
	stack.Target.ProviderSettings = map[string]execution.ProviderSettings{
		source: {"secret_key": json.RawMessage(`"` + marker + `"`), "max_retries": json.RawMessage("5")},
	}
	var ignored []string
	stack.OnWarning = func(message problem.Message) { ignored = append(ignored, message.Args["setting"]) }
	required := requiring("huaweicloud", source, "1.0.0")
	session, err := stack.Write(required + vpc + `
provider "huaweicloud" {
  endpoints = { vpc = "https://vpc.example.test" }
  insecure  = true
}`).Open()
	require.NoError(t, err)
	plan, err := session.Plan(t.Context(), engine.PlanOptions{})
	require.NoError(t, tofutest.Worded(err))
	holders := filesHolding(t, runner.Dir, marker)
	require.Len(t, holders, 1, "only the provider saw the key")
	require.JSONEq(t, `{"secret_key": "`+marker+`", "max_retries": 5,
		"access_key": null, "region": null, "cloud": null, "endpoints": null, "insecure": null, "assume_role": []}`, read(t, holders[0]))
	require.NotContains(t, string(plan.JSON), marker)
	require.Equal(t, []string{"endpoints", "insecure"}, ignored)

	err = stack.Write(required + `
resource "huaweicloud_vpc" "elsewhere" {
  name   = "v"
  cidr   = "10.0.0.0/16"
  region = "example.test/"
}`).TryApply(t.Context())
	require.ErrorContains(t, err, "the region of a huaweicloud_vpc becomes part of a host name")

	err = stack.Write(required + "resource \"huaweicloud_vpc\" \"quoted\" {\n name = \"v\"\n cidr = \"" + marker + "\"\n}").TryApply(t.Context())
	require.ErrorContains(t, err, "(hidden)")
}
