package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/model"
)

func driveModules(t *testing.T) {
	w := newWorld(t)
	sdk, zipped := w.sdk, archive.Files{"main.tf": []byte(`output "greeting" { value = "hello" }`)}.Zip()
	files := w.publish(map[string]string{
		"network.zip": string(zipped),
		"values.zip":  string(archive.Files{"main.tf": nil, "terraform.tfvars": []byte("a = 1")}.Zip()),
		"notes.zip":   string(archive.Files{"README.md": []byte("Nothing")}.Zip()),
	})
	create := func(fields string) error { return errorOf(askSDK(sdk.CreatePrivateModule, `{"body": {%s}}`, fields)) }

	id := *must(askSDK(sdk.CreatePrivateModule, `{"body": {"module_name": "network", "module_description": "Ours",
		"module_version": "1.0.0", "version_description": "First", "module_uri": "%s/network.zip"}}`, files)).ModuleId
	require.NoError(t, create(`"module_name": "bare"`))
	requireRefused(t, create(`"module_name": "bare"`), 409, "RF.10013500")
	const versioned = `"module_name": "new", "module_version": "1.0.0"`
	for fields, code := range map[string]string{
		`"module_name": "-"`: "RF.10011010",
		versioned:            "RF.10011001",
		`"module_name": "new", "module_uri": "` + files + `/network.zip"`: "RF.10011001",
		versioned + `, "module_uri": "` + files + `/values.zip"`:          "RF.10011025",
		versioned + `, "module_uri": "` + files + `/notes.zip"`:           "RF.10011157",
		versioned + `, "module_uri": "` + files + `/absent.zip"`:          "RF.10011000",
	} {
		requireRefused(t, create(fields), 400, code)
	}
	oldestFirst := must(askSDK(sdk.ListPrivateModules, `{"sort_key": ["create_time"], "sort_dir": ["asc"]}`)).Modules
	assert.Equal(t, []string{"network", "bare"}, columnOf(oldestFirst, "module_name"))

	const first = `{"module_name": "network", "module_version": "1.0.0"}`
	requireRefused(t, errorOf(askSDK(sdk.UpdatePrivateModuleMetadata, `{"module_name": "network", "body": {}}`)), 400, "RF.10011084")
	must(askSDK(sdk.UpdatePrivateModuleMetadata, `{"module_name": "network", "body": {"module_id": %q, "module_description": "Changed\n"}}`, id))
	assertDecoded(t, must(askSDK(sdk.ShowPrivateModuleMetadata, first)), `{"module_id": %q, "module_name": "network", "module_description": "Changed\n"}`, id)

	const next = `{"module_name": "network", "body": {"module_version": "0.9.0", "module_uri": "%s/network.zip"}}`
	must(askSDK(sdk.CreatePrivateModuleVersion, next, files))
	requireRefused(t, errorOf(askSDK(sdk.CreatePrivateModuleVersion, next, files)), 409, "RF.10013500")
	assert.Equal(t, []string{"0.9.0", "1.0.0"}, columnOf(must(askSDK(sdk.ListPrivateModuleVersions, first)).Versions, "module_version"))
	version := must(askSDK(sdk.ShowPrivateModuleVersionMetadata, first))
	assertDecoded(t, version, `{"module_id": %q, "module_name": "network", "module_version": "1.0.0", "version_description": "First",
		"module_source": "rf://rfs.local.myhuaweicloud.com/private/stackwright/network?version=1.0.0"}`, id)
	called, _ := model.ParseModuleSource(*version.ModuleSource)
	assert.Equal(t, model.ModuleRef{Name: "network", Version: "1.0.0"}, called)
	link := *must(askSDK(sdk.ShowPrivateModuleVersionContent, first)).Location
	assert.Equal(t, zipped, w.fetch(link).body)

	const other = `{"module_name": "network", "module_version": "1.0.0", "module_id": "` + anotherID + `",
		"body": {"module_id": "` + anotherID + `", "module_description": "", "module_version": "3.0.0", "module_uri": "%s/network.zip"}}`
	requireGuarded(t,
		errorOf(askSDK(sdk.ShowPrivateModuleMetadata, other, files)), errorOf(askSDK(sdk.UpdatePrivateModuleMetadata, other, files)),
		errorOf(askSDK(sdk.DeletePrivateModule, other, files)), errorOf(askSDK(sdk.CreatePrivateModuleVersion, other, files)),
		errorOf(askSDK(sdk.ListPrivateModuleVersions, other, files)), errorOf(askSDK(sdk.ShowPrivateModuleVersionMetadata, other, files)),
		errorOf(askSDK(sdk.ShowPrivateModuleVersionContent, other, files)), errorOf(askSDK(sdk.DeletePrivateModuleVersion, other, files)))

	must(askSDK(sdk.DeletePrivateModuleVersion, first))
	w.fetch(link).requireRefused(t, 404, "RF.10013000")
	must(askSDK(sdk.DeletePrivateModule, first))
	requireRefused(t, errorOf(askSDK(sdk.ListPrivateModuleVersions, first)), 404, "RF.10013000")
}
