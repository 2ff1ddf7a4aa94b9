package environments_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/provider/huawei"
)

const managementKey, managementSecret = "MANAGEMENTKEY1234", "MARKER-management"

func (f fixture) member(t *testing.T, name, account string) model.Environment {
	return must(f.Create(t.Context(), admin, model.EnvironmentSettings{Name: name, Account: account, Region: "cn-north-4"}))
}

func TestOneManagementCredentialServesEveryAgency(t *testing.T) {
	f, ctx := setup(t), t.Context()
	first, second := f.member(t, "first", "a1"), f.member(t, "second", "a2")
	refused(t, errOf(f.SetAgency(ctx, admin, first.ID, model.Agency{Name: "deploy"})), "agencies.no_management")
	require.NoError(t, f.SetManagement(ctx, admin, managementKey, managementSecret))

	changed := must(f.SetAgency(ctx, admin, first.ID, model.Agency{Name: "deploy", AccountName: "first-account"}))
	require.Greater(t, changed.Revision, first.Revision, "earlier plans acted as someone else")
	must(f.SetAgency(ctx, admin, second.ID, model.Agency{Provider: "HuaweiCloud", Name: "iam::a2:agency:trusted"}))
	must(f.SetAgency(ctx, admin, second.ID, model.Agency{Provider: "example/cloud", Name: "other"}))

	_, secrets, err := f.ForRun(ctx, first.ID)
	require.NoError(t, err)
	require.Equal(t, &huawei.Keys{AccessKey: managementKey, SecretKey: managementSecret,
		Agency: &huawei.Agency{Name: "deploy", AccountID: "a1", AccountName: "first-account"}}, secrets.Huawei)
	_, secrets, err = f.ForRun(ctx, second.ID)
	require.NoError(t, err)
	require.Equal(t, &huawei.Agency{Name: "trusted", AccountID: "a2"}, secrets.Huawei.Agency)
	require.JSONEq(t, `[{"agency_name": "other", "domain_id": "a2"}]`, string(secrets.Providers["registry.opentofu.org/example/cloud"]["assume_role"]))

	shown := must(f.Management(ctx, admin))
	require.Equal(t, []string{"first", "second"}, shown.Users)
	require.NotContains(t, string(must(json.Marshal([]any{shown, must(f.List(ctx, admin))}))), "MARKER")
	refused(t, f.RemoveManagement(ctx, admin), "agencies.management_in_use")

	must(f.RemoveAgency(ctx, admin, first.ID, huawei.Source))
	_, secrets, err = f.ForRun(ctx, first.ID)
	require.NoError(t, err)
	require.Nil(t, secrets.Huawei, "the management keys never act as themselves")
}

func TestAgenciesAreChecked(t *testing.T) {
	f, ctx := setup(t), t.Context()
	require.NoError(t, f.SetManagement(ctx, admin, managementKey, managementSecret))
	member := f.member(t, "member", "a1")
	for code, agency := range map[string]model.Agency{
		"agencies.other_account":        {Name: "iam::a2:agency:deploy"},
		"agencies.provider_takes_none":  {Provider: "hashicorp/random", Name: "deploy"},
		"agencies.name_invalid":         {Name: `de"ploy`},
		"agencies.account_name_invalid": {Name: "deploy", AccountName: "a/b"},
	} {
		refused(t, errOf(f.SetAgency(ctx, admin, member.ID, agency)), code)
	}
	refused(t, errOf(f.SetAgency(ctx, admin, f.local.ID, model.Agency{Name: "deploy"})), "agencies.needs_place")
	deployer := model.Actor{ID: "2", Roles: map[string]model.Role{member.ID: model.Deployer}}
	refused(t, errOf(f.SetAgency(ctx, deployer, member.ID, model.Agency{Name: "deploy"})), "auth.admin_required")
	refused(t, f.SetManagement(ctx, deployer, managementKey, managementSecret), "auth.admin_required")
}

func TestReadinessIsCheckedAsTheAgency(t *testing.T) {
	f, ctx := setup(t), t.Context()
	cloud := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := string(must(io.ReadAll(r.Body)))
		signedBy := func(key string) bool { return strings.Contains(r.Header.Get("Authorization"), "Access="+key+",") }
		switch {
		case r.URL.Path == "/v3/projects" && signedBy("TEMPORARY") && r.Header.Get("X-Security-Token") == "token":
			fmt.Fprint(w, `{"projects": [{"id": "0a1b", "name": "cn-north-4", "domain_id": "a1"}]}`)
		case r.URL.Path == "/v5/agencies/assume" && signedBy(managementKey) && strings.Contains(body, `"iam::a1:agency:deploy"`):
			fmt.Fprint(w, `{"credentials": {"access_key_id": "TEMPORARY", "secret_access_key": "s", "security_token": "token"}}`)
		case r.URL.Path == "/v3.0/OS-CREDENTIAL/securitytokens" && signedBy(managementKey) && strings.Contains(body, `"domain_name":"classic"`):
			w.WriteHeader(http.StatusCreated)
			fmt.Fprint(w, `{"credential": {"access": "TEMPORARY", "secret": "s", "securitytoken": "token"}}`)
		default:
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	defer cloud.Close()
	online := environments.New(f.store, environments.Options{HuaweiEndpoint: cloud.URL})
	require.NoError(t, f.SetManagement(ctx, admin, managementKey, managementSecret))
	member := f.member(t, "member", "a1")
	deployer := model.Actor{ID: "2", Roles: map[string]model.Role{member.ID: model.Deployer}}

	for agency, want := range map[model.Agency]string{
		{Name: "deploy"}:                         "provider.huawei.project-not-given",
		{Name: "deploy", AccountName: "classic"}: "provider.huawei.project-not-given",
		{Name: "missing"}:                        "agencies.refused",
	} {
		must(f.SetAgency(ctx, admin, member.ID, agency))
		check := must(online.Ready(ctx, deployer, member.ID))
		require.Equal(t, want, check.Message.Code, agency)
		require.Equal(t, want != "agencies.refused", check.OK)
	}
	require.Equal(t, "agencies.ready.offline", must(f.Ready(ctx, deployer, member.ID)).Message.Code)
	refused(t, errOf(f.Ready(ctx, deployer, f.local.ID)), "auth.viewer_required")
}
