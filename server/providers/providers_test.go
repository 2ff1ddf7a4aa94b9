package providers_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/engine"
	"stackwright/server/environments"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/providers"
	"stackwright/server/schema"
	"stackwright/server/stacks"
	"stackwright/server/templates"
	"stackwright/store"
	"stackwright/store/storetest"
	"stackwright/views/i18n"
)

const acme = "example.test/acme/acme"

var admin, member = model.Actor{ID: "1", Name: "admin", Admin: true}, model.Actor{ID: "2", Name: "member"}

type fixture struct {
	*providers.Service
	db           *store.Store
	environments *environments.Service
	runner       *execution.Runner
	schema       string
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	content, err := os.ReadFile("testdata/acme.json")
	require.NoError(t, err)
	f := fixture{db: storetest.Open(t), schema: string(content)}
	f.environments = environments.New(f.db, environments.Options{})
	f.runner = &execution.Runner{Dir: t.TempDir(), Installer: engine.Installer{CacheDir: t.TempDir(), Offline: true}}
	f.Service = f.anotherServer(nil)
	return f
}

func (f fixture) anotherServer(fromFlag map[string]*schema.Complete) *providers.Service {
	return providers.New(f.db, providers.Options{Environments: f.environments, Runner: f.runner, FromFlag: fromFlag, PrivateUsers: stacks.PrivateProviderUsers})
}

func (f fixture) upload(t *testing.T, request model.ProviderRequest, text string) error {
	_, err := f.Upload(t.Context(), admin, request, strings.NewReader(text))
	return err
}

func has(t *testing.T, service *providers.Service, typeName string) bool {
	types, err := service.Catalog(t.Context())
	require.NoError(t, err)
	return types.NodeType(typeName) != nil
}

func requireRefusal(t *testing.T, err error, code, field string) {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "%s: %v", code, err)
	require.Equal(t, code+" at "+field, refusal.Message.Code+" at "+refusal.Field)
	require.NotContains(t, i18n.English.Say(refusal.Message), "Marker")
}

func TestEveryServerFollowsAnAdditionAnUpdateAndARemoval(t *testing.T) {
	f := newFixture(t)
	other := f.anotherServer(nil)
	require.False(t, has(t, other, "Provider.shop.machine"))
	require.NoError(t, f.upload(t, model.ProviderRequest{Name: "shop", Version: "v1.2.0"}, f.schema))
	require.True(t, has(t, other, "Provider.shop.machine"))

	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(strings.Replace(f.schema, `"machine"`, `"engine"`, 1)))
	require.NoError(t, writer.Close())
	require.NoError(t, f.upload(t, model.ProviderRequest{Version: "2.0.0", Allow: true}, packed.String()))
	require.False(t, has(t, other, "Provider.shop.machine"))
	list, err := other.List(t.Context(), member)
	require.NoError(t, err)
	require.Equal(t, []model.Provider{{
		Name: "shop", Source: acme, Version: "2.0.0", Origin: model.ProviderUploaded, Resources: 2, DataSources: 1,
		Allowed: true, UpdatedBy: "admin", UpdatedAt: list[0].UpdatedAt,
	}}, list)

	library := templates.New(f.db, other)
	template, err := library.Upload(t.Context(), admin, templates.Upload{FileName: "user.yaml", Content: strings.NewReader(
		"tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates: {a: {type: Data.shop.acme_network, properties: {name: a}}}")})
	require.NoError(t, err)
	requireRefusal(t, f.Remove(t.Context(), admin, "shop"), "providers.used_by_templates", "")
	require.NoError(t, library.Delete(t.Context(), admin, template.ID))
	require.True(t, problem.Is(f.Remove(t.Context(), member, "shop"), problem.Forbidden))
	require.NoError(t, f.Remove(t.Context(), admin, "shop"))
	require.False(t, has(t, other, "Provider.shop.engine"))

	described, err := schema.Read(strings.NewReader(f.schema))
	require.NoError(t, err)
	require.True(t, has(t, f.anotherServer(described), "Provider.acme.machine"), "a --schema file's types are there too")
}

func TestABadUploadIsRefusedAndChangesNothing(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.upload(t, model.ProviderRequest{}, f.schema))
	const thing = `{"resource_schemas": {"thing": {"block": {}}}}`
	two := `{"provider_schemas": {"a/aardvark": ` + thing + `, "b/acme": ` + thing + `}}`
	for _, c := range []struct {
		request           model.ProviderRequest
		text, code, field string
	}{
		{text: "terraform {}", code: "provider.schema.unreadable", field: "file"},
		{text: f.schema[:900], code: "provider.schema.unreadable", field: "file"},
		{text: "{}", code: "provider.schema.empty", field: "file"},
		{text: strings.Repeat(" ", providers.MaxUploadSize+1), code: "providers.too_large", field: "file"},
		{text: `{"provider_schemas": {"not a source": ` + thing + `}}`, code: "engine.provider.bad_source", field: "file"},
		{text: `{"provider_schemas": {"a/b": {}}}`, code: "providers.no_types"},
		{text: two, code: "providers.name_taken", field: "name"},
		{model.ProviderRequest{Version: "1.0.0"}, two, "providers.several", "file"},
		{model.ProviderRequest{Version: "latest"}, f.schema, "providers.version_invalid", "version"},
		{model.ProviderRequest{Name: "other"}, f.schema, "providers.named_already", "name"},
		{model.ProviderRequest{Name: "a.b"}, `{"provider_schemas": {"a/b": ` + thing + `}}`, "providers.name_invalid", "name"},
	} {
		requireRefusal(t, f.upload(t, c.request, c.text), c.code, c.field)
	}
	_, err := f.Upload(t.Context(), member, model.ProviderRequest{}, strings.NewReader(f.schema))
	require.True(t, problem.Is(err, problem.Forbidden))
	_, err = f.Install(t.Context(), member, model.ProviderRequest{Source: "random"})
	require.True(t, problem.Is(err, problem.Forbidden))
	list, err := f.List(t.Context(), admin)
	require.NoError(t, err)
	require.Len(t, list, 1)
	require.False(t, list[0].Allowed)
}

func TestSettingsAreCheckedKeptAndNeverShown(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.upload(t, model.ProviderRequest{}, f.schema))
	environment, err := f.environments.Create(t.Context(), admin, model.EnvironmentSettings{Name: "real"})
	require.NoError(t, err)
	type typed = map[string]string
	set := func(values typed, unset ...string) error {
		return f.SetSettings(t.Context(), admin, environment.ID, "acme", values, unset)
	}
	requireRefusal(t, set(typed{"token": "Marker"}), "providers.setting_required", "setting.endpoint")
	require.NoError(t, set(typed{"endpoint": " https://Marker.test ", "token": "Marker", "retries": "3", "insecure": "true"}))
	requireRefusal(t, set(typed{"retries": "Marker"}), "providers.setting_invalid", "setting.retries")
	requireRefusal(t, set(typed{"proxy": `[{"Marker": 1}]`}), "providers.setting_invalid", "setting.proxy")
	requireRefusal(t, set(typed{"proxy": `[] Marker`}), "providers.setting_invalid", "setting.proxy")
	requireRefusal(t, set(typed{"colour": "Marker"}), "providers.setting_unknown", "setting.colour")
	requireRefusal(t, set(typed{"client_cert": "Marker"}), "providers.setting_conflicts", "setting.token")
	require.NoError(t, set(typed{"endpoint": "", "client_cert": "a\r\nb", "proxy": `[{"url": "u"}]`}, "token"))

	changed, secrets, err := f.environments.ForRun(t.Context(), environment.ID)
	require.NoError(t, err)
	require.Equal(t, environment.Revision+2, changed.Revision, "earlier plans are stale")
	stored, _ := json.Marshal(secrets.Providers[acme])
	require.JSONEq(t, `{"endpoint": "https://Marker.test", "client_cert": "a\nb", "retries": 3, "insecure": true, "proxy": [{"url": "u"}]}`, string(stored))
	form, err := f.Settings(t.Context(), admin, environment.ID, "acme")
	require.NoError(t, err)
	require.Equal(t, model.ProviderSetting{Name: "endpoint", Help: "The address of the API.", Kind: model.AttributeText, Required: true, Stored: true}, form.Fields[0])
	_, err = f.SettingsIn(t.Context(), member, environment.ID)
	require.True(t, problem.Is(err, problem.Forbidden))

	require.NoError(t, f.Remove(t.Context(), admin, "acme"))
	left, err := f.SettingsIn(t.Context(), admin, environment.ID)
	require.NoError(t, err)
	require.Equal(t, []model.ProviderSettings{{Source: acme, Stored: form.Stored}}, left)
	require.NoError(t, f.environments.RemoveProviderSettings(t.Context(), admin, environment.ID, acme))
	_, secrets, err = f.environments.ForRun(t.Context(), environment.ID)
	require.NoError(t, err)
	require.Empty(t, secrets.Providers)
}
