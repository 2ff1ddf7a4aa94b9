package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/model"
)

func driveHooks(t *testing.T) {
	const policy = "package policy\n\nhook_result := {\"is_passed\": true}\n"
	w := newWorld(t)
	sdk, zipped := w.sdk, archive.Files{"main.rego": []byte(policy)}.Zip()
	files := w.publish(map[string]string{"Policy.ZIP": string(zipped)})
	create := func(name, more string) error {
		return errorOf(askSDK(sdk.CreatePrivateHook, `{"body": {"hook_name": %q, "hook_version": "1.0.0" %s}}`, name, more))
	}

	id := *must(askSDK(sdk.CreatePrivateHook, `{"body": {"hook_name": "守卫", "hook_version": "1.0.0", "hook_description": "Guards", "hook_version_description": "First", "policy_body": %q}}`, policy)).HookId
	assertDecoded(t, must(askSDK(sdk.ShowPrivateHookMetadata, `{"hook_name": "守卫", "hook_id": %q}`, id)), `{"hook_id": %q, "hook_name": "守卫", "hook_description": "Guards",
		"default_version": "1.0.0", "configuration": {"target_stacks": "NONE", "failure_mode": "WARN"}}`, id)
	require.NoError(t, create("second", `, "configuration": {"failure_mode": "FAIL"}, "policy_uri": "`+files+`/Policy.ZIP"`))
	requireRefused(t, create("second", `, "policy_body": "package policy"`), 409, "RF.10013500")
	requireRefused(t, create("1st", `, "policy_body": "package policy"`), 400, "RF.10011010")
	assert.Contains(t, requireRefused(t, create("third", ""), 400, "RF.10011000"), "exactly one")
	assert.Contains(t, requireRefused(t, create("third", `, "policy_body": "package policy", "policy_uri": "`+files+`/Policy.ZIP"`), 400, "RF.10011000"), "exactly one")
	assert.Contains(t, requireRefused(t, create("third", `, "policy_body": "package policy\n\nx := }"`), 400, "RF.10011000"), "policy.rego:3:")

	newest := must(askSDK(sdk.ListPrivateHooks, `{"limit": 1}`))
	assert.Equal(t, []string{"second"}, columnOf(newest.Hooks, "hook_name"))
	assert.Equal(t, "FAIL", (*newest.Hooks)[0].Configuration.FailureMode.Value())
	rest := must(askSDK(sdk.ListPrivateHooks, `{"limit": 1, "marker": %q}`, *newest.PageInfo.NextMarker))
	assert.Equal(t, []string{"守卫"}, columnOf(rest.Hooks, "hook_name"))
	assert.Nil(t, rest.PageInfo.NextMarker)
	requireRefused(t, errorOf(askSDK(sdk.ListPrivateHooks, `{"sort_key": ["create_time"]}`)), 400, "RF.10011000")

	must(askSDK(sdk.CreatePrivateHookVersion, `{"hook_name": "守卫", "body": {"hook_id": %q, "hook_version": "1.1.0+b1", "policy_uri": "%s/Policy.ZIP"}}`, id, files))
	withNulls := `{"hook_id": null, "hook_version": "2.0.0", "hook_version_description": null, "policy_uri": null, "policy_body": "package policy"}`
	assert.Equal(t, 201, w.curl("POST", "/v1/private-hooks/守卫/versions", withNulls).status)
	w.curl("POST", "/v1/private-hooks/守卫/versions", withNulls).requireRefused(t, 409, "RF.10013500")
	versions := must(askSDK(sdk.ListPrivateHookVersions, `{"hook_name": "守卫", "sort_key": ["create_time"], "sort_dir": ["asc"]}`)).Versions
	assert.Equal(t, []string{"1.0.0", "1.1.0+b1", "2.0.0"}, columnOf(versions, "hook_version"))
	const first, second = `{"hook_name": "守卫", "hook_version": "1.0.0"}`, `{"hook_name": "守卫", "hook_version": "1.1.0+b1"}`
	assertDecoded(t, must(askSDK(sdk.ShowPrivateHookVersionMetadata, first)), `{"hook_id": %q, "hook_name": "守卫", "hook_version": "1.0.0", "hook_version_description": "First"}`, id)
	assert.Equal(t, policy, string(w.fetch(*must(askSDK(sdk.ShowPrivateHookVersionPolicy, first)).Location).body))
	assert.Equal(t, zipped, w.fetch(*must(askSDK(sdk.ShowPrivateHookVersionPolicy, second)).Location).body)

	update := func(body string) error {
		return errorOf(askSDK(sdk.UpdatePrivateHookMetadata, `{"hook_name": "守卫", "body": %s}`, body))
	}
	requireRefused(t, update(`{"hook_id": "`+id+`"}`), 400, "RF.10011084")
	requireRefused(t, update(`{"default_version": "9.0.0"}`), 404, "RF.10013000")
	require.NoError(t, update(`{"hook_description": "", "default_version": "1.1.0+b1", "configuration": {"failure_mode": "FAIL"}}`))
	assert.Equal(t, 204, w.curl("PATCH", "/v1/private-hooks/守卫/metadata", `{"default_version": null, "configuration": {"target_stacks": "ALL", "failure_mode": null}}`).status)
	assertDecoded(t, must(askSDK(sdk.ShowPrivateHookMetadata, `{"hook_name": "守卫"}`)),
		`{"hook_id": %q, "hook_name": "守卫", "default_version": "1.1.0+b1", "configuration": {"target_stacks": "ALL", "failure_mode": "FAIL"}}`, id)

	const other = `{"hook_name": "守卫", "hook_version": "1.0.0", "hook_id": "` + anotherID + `",
		"body": {"hook_id": "` + anotherID + `", "hook_description": "", "hook_version": "3.0.0", "policy_body": "package policy"}}`
	requireGuarded(t,
		errorOf(askSDK(sdk.ShowPrivateHookMetadata, other)), errorOf(askSDK(sdk.UpdatePrivateHookMetadata, other)), errorOf(askSDK(sdk.DeletePrivateHook, other)),
		errorOf(askSDK(sdk.CreatePrivateHookVersion, other)), errorOf(askSDK(sdk.ListPrivateHookVersions, other)), errorOf(askSDK(sdk.ShowPrivateHookVersionMetadata, other)),
		errorOf(askSDK(sdk.ShowPrivateHookVersionPolicy, other)), errorOf(askSDK(sdk.DeletePrivateHookVersion, other)))
	deployer := w.client(w.keyOf(w.AddUser(t, "deployer", map[string]model.Role{w.Sandbox.ID: model.Deployer})), w.Sandbox)
	requireRefused(t, errorOf(askSDK(deployer.DeletePrivateHook, first)), 403, "RF.10012507")

	requireRefused(t, errorOf(askSDK(sdk.DeletePrivateHookVersion, second)), 403, "RF.10012500")
	must(askSDK(sdk.DeletePrivateHookVersion, first))
	requireRefused(t, errorOf(askSDK(sdk.ShowPrivateHookVersionMetadata, first)), 404, "RF.10013000")
	must(askSDK(sdk.DeletePrivateHook, first))
	requireRefused(t, errorOf(askSDK(sdk.ShowPrivateHookVersionMetadata, second)), 404, "RF.10013000")
}
