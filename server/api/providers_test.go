package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func driveProviders(t *testing.T) {
	const urn, source = "urn:fss:cn-north-4:0123abcd:function:default:acme:latest", "huawei.com/private-provider/acme"
	sdk := newWorld(t).sdk
	create := func(fields string) error { return errorOf(askSDK(sdk.CreatePrivateProvider, `{"body": {%s}}`, fields)) }

	assert.Empty(t, *must(askSDK(sdk.ListPrivateProviders, `{}`)).Providers)
	created := must(askSDK(sdk.CreatePrivateProvider, `{"body": {"provider_name": "acme", "provider_description": "Ours", "provider_agency_name": "runner",
		"provider_version": "1.0.0", "version_description": "First", "function_graph_urn": %q}}`, urn))
	id := *created.ProviderId
	assert.Equal(t, source, *created.ProviderSource)
	require.NoError(t, create(`"provider_name": "bare"`))
	requireRefused(t, create(`"provider_name": "bare"`), 409, "RF.10013500")
	for fields, code := range map[string]string{
		`"provider_name": "Acme"`:                                                            "RF.10011166",
		`"provider_name": "new", "provider_version": "1.0.0"`:                                "RF.10011001",
		`"provider_name": "new", "function_graph_urn": "` + urn + `"`:                        "RF.10011001",
		`"provider_name": "new", "provider_version": "1.0.0", "function_graph_urn": "urn:x"`: "RF.10011167",
		`"provider_name": "new", "provider_agency_name": "a", "provider_agency_urn": "b"`:    "RF.10011000",
	} {
		requireRefused(t, create(fields), 400, code)
	}
	assert.Equal(t, []string{"bare", "acme"}, columnOf(must(askSDK(sdk.ListPrivateProviders, `{"limit": 1000}`)).Providers, "provider_name"))

	const first = `{"provider_name": "acme", "provider_version": "1.0.0"}`
	requireRefused(t, errorOf(askSDK(sdk.UpdatePrivateProviderMetadata, `{"provider_name": "acme", "body": {"provider_id": %q}}`, id)), 400, "RF.10011084")
	must(askSDK(sdk.UpdatePrivateProviderMetadata, `{"provider_name": "acme", "body": {"provider_id": %q, "provider_description": "Changed\n"}}`, id))
	assertDecoded(t, must(askSDK(sdk.ShowPrivateProviderMetadata, first)),
		`{"provider_id": %q, "provider_name": "acme", "provider_description": "Changed\n", "provider_source": %q, "provider_agency_name": "runner"}`, id, source)

	const next = `{"provider_name": "acme", "body": {"provider_version": "0.9.0", "function_graph_urn": "` + urn + `"}}`
	must(askSDK(sdk.CreatePrivateProviderVersion, next))
	requireRefused(t, errorOf(askSDK(sdk.CreatePrivateProviderVersion, next)), 409, "RF.10013500")
	versions := must(askSDK(sdk.ListPrivateProviderVersions, first)).Versions
	assert.Equal(t, []string{"0.9.0", "1.0.0"}, columnOf(versions, "provider_version"))
	assertDecoded(t, (*versions)[0], `{"provider_id": %q, "provider_name": "acme", "provider_version": "0.9.0", "function_graph_urn": %q}`, id, urn)
	assertDecoded(t, must(askSDK(sdk.ShowPrivateProviderVersionMetadata, first)), `{"provider_id": %q, "provider_name": "acme", "provider_version": "1.0.0",
		"version_description": "First", "function_graph_urn": %q, "provider_source": %q}`, id, urn, source)

	const other = `{"provider_name": "acme", "provider_version": "1.0.0", "provider_id": "` + anotherID + `",
		"body": {"provider_id": "` + anotherID + `", "provider_description": "", "provider_version": "3.0.0", "function_graph_urn": "` + urn + `"}}`
	requireGuarded(t,
		errorOf(askSDK(sdk.ShowPrivateProviderMetadata, other)), errorOf(askSDK(sdk.UpdatePrivateProviderMetadata, other)), errorOf(askSDK(sdk.DeletePrivateProvider, other)),
		errorOf(askSDK(sdk.CreatePrivateProviderVersion, other)), errorOf(askSDK(sdk.ListPrivateProviderVersions, other)),
		errorOf(askSDK(sdk.ShowPrivateProviderVersionMetadata, other)), errorOf(askSDK(sdk.DeletePrivateProviderVersion, other)))

	must(askSDK(sdk.DeletePrivateProviderVersion, first))
	requireRefused(t, errorOf(askSDK(sdk.ShowPrivateProviderVersionMetadata, first)), 404, "RF.10013000")
	must(askSDK(sdk.DeletePrivateProvider, first))
	requireRefused(t, errorOf(askSDK(sdk.ListPrivateProviderVersions, first)), 404, "RF.10013000")
}
