package environments_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/store"
	"stackwright/store/storetest"
)

var admin = model.Actor{ID: "1", Name: "admin", Admin: true}

type fixture struct {
	*environments.Service
	store          *store.Store
	dir            string
	sandbox, local model.Environment
}

func setup(t *testing.T) fixture {
	t.Parallel()
	f := fixture{dir: t.TempDir()}
	f.store = storetest.OpenIn(t, f.dir)
	f.Service = environments.New(f.store, environments.Options{Offline: true})
	require.NoError(t, f.Seed(t.Context()))
	seeded := must(f.List(t.Context(), admin))
	require.Len(t, seeded, 2)
	f.sandbox, f.local = seeded[0], seeded[1]
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, code string) problem.Refusal {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "got %v", err)
	require.Equal(t, code, refusal.Message.Code)
	return *refusal
}

func kubeconfig(server string, contexts ...string) []byte {
	text := fmt.Sprintf("apiVersion: v1\nkind: Config\ncurrent-context: %s\nclusters: [{name: c, cluster: {server: %q}}]\n", contexts[0], server) +
		"users: [{name: u, user: {token: MARKER-token}}]\ncontexts:\n"
	for _, name := range contexts {
		text += fmt.Sprintf("- {name: %s, context: {cluster: c, user: u}}\n", name)
	}
	return []byte(text)
}

func TestANewInstallationIsSeededOnce(t *testing.T) {
	f, ctx := setup(t), t.Context()
	require.Equal(t, model.EnvironmentSettings{Name: "sandbox", Simulated: true, Region: "cn-north-4", Account: f.sandbox.Account}, f.sandbox.Settings())
	require.Equal(t, time.Second, f.sandbox.Simulation.Pace)
	require.Regexp(t, `^[0-9a-f]{32}$`, f.sandbox.ProjectID)
	require.Equal(t, model.EnvironmentSettings{Name: "local"}, f.local.Settings())

	require.NoError(t, f.Delete(ctx, admin, f.sandbox.ID))
	require.NoError(t, f.Delete(ctx, admin, f.local.ID))
	require.NoError(t, f.Seed(ctx))
	require.Empty(t, must(f.List(ctx, admin)))
	refused(t, f.Delete(ctx, admin, f.local.ID), "environments.not_found")
}

func TestSettingsAreChecked(t *testing.T) {
	f, ctx := setup(t), t.Context()
	for code, settings := range map[string]model.EnvironmentSettings{
		"environments.name_invalid":          {Name: "9 lives"},
		"environments.name_taken":            {Name: " sandbox "},
		"environments.region_invalid":        {Name: "a", Region: "example.com/"},
		"environments.account_invalid":       {Name: "a", Account: "a b"},
		"environments.text_invalid":          {Name: "a", Folder: "a\x00"},
		"environments.text_too_long":         {Name: "a", Description: strings.Repeat("长", 1025)},
		"environments.simulated_not_trusted": {Name: "a", Simulated: true, Trusted: true},
	} {
		require.NotEmpty(t, refused(t, errOf(f.Create(ctx, admin, settings)), code).Field)
	}
	made := must(f.Create(ctx, admin, model.EnvironmentSettings{Name: "生产-1", Region: "AP-Southeast-1"}))
	require.Equal(t, "ap-southeast-1", made.Region)
	refused(t, errOf(f.Update(ctx, admin, made.ID, model.EnvironmentSettings{Name: "local"})), "environments.name_taken")
	require.False(t, must(f.Update(ctx, admin, made.ID, model.EnvironmentSettings{Name: "a", Simulated: true})).Simulated)
}

func TestOnlyAdminsChangeEnvironments(t *testing.T) {
	f, ctx := setup(t), t.Context()
	user, id, settings := model.Actor{ID: "2"}, f.local.ID, model.EnvironmentSettings{Name: "a"}
	for _, err := range []error{
		errOf(f.Create(ctx, user, settings)), errOf(f.Update(ctx, user, id, settings)), f.Delete(ctx, user, id),
		errOf(f.SetKubernetes(ctx, user, id, nil, "")), errOf(f.RemoveKubernetes(ctx, user, id)), errOf(f.CheckKubernetes(ctx, user, id)),
		errOf(f.SetHuawei(ctx, user, id, "", "")), errOf(f.RemoveHuawei(ctx, user, id)), errOf(f.CheckHuawei(ctx, user, id)),
		errOf(f.SetSimulation(ctx, user, id, model.Simulation{})),
	} {
		refused(t, err, "auth.admin_required")
	}
	for _, err := range []error{
		errOf(f.List(ctx, model.Actor{})), errOf(f.Get(ctx, model.Actor{}, id)), errOf(f.Resources(ctx, model.Actor{}, id, model.Paging{})),
	} {
		refused(t, err, "auth.sign_in_required")
	}
}

func TestRevisionRisesOnlyWhenAPlanCouldChange(t *testing.T) {
	f, ctx := setup(t), t.Context()
	simulation := model.Simulation{Failures: []model.FailureRule{{Match: "db", Operation: "create"}, {}}}
	changed := must(f.SetSimulation(ctx, admin, f.sandbox.ID, simulation))
	require.Equal(t, model.Simulation{Failures: simulation.Failures[:1]}, changed.Simulation)
	changed = must(f.Update(ctx, admin, f.sandbox.ID, model.EnvironmentSettings{Name: "play", Description: "mine", Folder: "dev"}))
	require.Equal(t, f.sandbox.Revision, changed.Revision)
	changed = must(f.Update(ctx, admin, f.sandbox.ID, model.EnvironmentSettings{Name: "play", Region: "cn-east-3"}))
	require.Equal(t, f.sandbox.Revision+1, changed.Revision)

	refused(t, errOf(f.SetSimulation(ctx, admin, f.sandbox.ID, model.Simulation{Pace: -1})), "environments.pace_invalid")
	refused(t, errOf(f.SetSimulation(ctx, admin, f.local.ID, simulation)), "environments.not_simulated")
}

func TestConnectionsAreSealedKeptAndRemovable(t *testing.T) {
	f, ctx := setup(t), t.Context()
	id, file := f.local.ID, kubeconfig("https://127.0.0.1:1", "dev", "prod")
	keys := huawei.Keys{AccessKey: "MARKERACCESS1234", SecretKey: "MARKER-secret"}
	refused(t, errOf(f.SetKubernetes(ctx, admin, f.sandbox.ID, file, "")), "environments.simulated_no_connections")
	refused(t, errOf(f.SetHuawei(ctx, admin, f.sandbox.ID, keys.AccessKey, keys.SecretKey)), "environments.simulated_no_connections")
	refused(t, errOf(f.SetKubernetes(ctx, admin, id, nil, "")), "environments.kubeconfig_required")
	refused(t, errOf(f.SetHuawei(ctx, admin, id, keys.AccessKey, keys.SecretKey)), "environments.region_required")

	must(f.Update(ctx, admin, id, model.EnvironmentSettings{Name: "local", Region: "cn-north-4"}))
	must(f.SetHuawei(ctx, admin, id, keys.AccessKey+"\n", keys.SecretKey))
	require.Equal(t, "dev", must(f.SetKubernetes(ctx, admin, id, file, "")).Kubernetes.Context)
	connected := must(f.SetKubernetes(ctx, admin, id, []byte(" \n"), "prod"))
	require.Equal(t, "1234", connected.Huawei.AccessKeyHint)
	require.NotContains(t, string(must(json.Marshal(connected))), "MARKER")
	require.False(t, strings.Contains(storetest.Elsewhere(t, f.dir), "MARKER"))
	for _, path := range must(filepath.Glob(filepath.Join(f.dir, "*"))) {
		require.False(t, strings.Contains(string(must(os.ReadFile(path))), "MARKER"), path)
	}

	refused(t, errOf(f.SetHuawei(ctx, admin, id, "ANOTHERACCESSKEY", "")), "environments.secret_key_invalid")
	require.True(t, problem.Is(errOf(f.SetKubernetes(ctx, admin, id, nil, "missing")), problem.Invalid))
	require.True(t, problem.Is(errOf(f.SetKubernetes(ctx, admin, id, []byte("{{"), "prod")), problem.Invalid))
	must(f.SetHuawei(ctx, admin, id, "", ""))
	must(f.SetKubernetes(ctx, admin, id, nil, ""))
	environment, secrets, err := f.ForRun(ctx, id)
	require.NoError(t, err)
	require.Equal(t, environments.Credentials{Kubeconfig: file, KubeContext: "prod", Huawei: &keys}, secrets)
	require.Equal(t, connected.Revision, environment.Revision)

	replaced := must(f.SetKubernetes(ctx, admin, id, kubeconfig("https://127.0.0.1:2", "other"), "prod"))
	require.Equal(t, "other", replaced.Kubernetes.Context)
	must(f.RemoveKubernetes(ctx, admin, id))
	removed := must(f.RemoveHuawei(ctx, admin, id))
	require.Nil(t, removed.Kubernetes)
	require.Nil(t, removed.Huawei)
	require.Equal(t, connected.Revision+3, removed.Revision)
	require.Nil(t, must(f.store.EnvironmentCredentials(ctx, id)))
}

func TestChecksUseTheStoredConnections(t *testing.T) {
	f, ctx := setup(t), t.Context()
	var calls atomic.Int32
	var authorization atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		authorization.Store(r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	id := must(f.Create(ctx, admin, model.EnvironmentSettings{Name: "real", Region: "cn-north-4"})).ID
	offline := environments.New(f.store, environments.Options{Offline: true, HuaweiEndpoint: server.URL})
	refused(t, errOf(offline.CheckHuawei(ctx, admin, id)), "environments.no_huawei_keys")
	refused(t, errOf(offline.CheckKubernetes(ctx, admin, id)), "environments.no_kubeconfig")

	must(f.SetHuawei(ctx, admin, id, "ACCESSKEY1234", "secret-key"))
	refused(t, errOf(offline.CheckHuawei(ctx, admin, id)), "environments.offline")
	require.Zero(t, calls.Load())
	online := environments.New(f.store, environments.Options{HuaweiEndpoint: server.URL})
	require.False(t, must(online.CheckHuawei(ctx, admin, id)).OK)
	require.Contains(t, authorization.Load(), "ACCESSKEY1234")

	calls.Store(0)
	must(f.SetKubernetes(ctx, admin, id, kubeconfig(server.URL, "dev"), ""))
	require.False(t, must(offline.CheckKubernetes(ctx, admin, id)).OK)
	require.NotZero(t, calls.Load())
}

func TestLiveStacksAreCountedAndStopDeletion(t *testing.T) {
	f, ctx := setup(t), t.Context()
	id, now := f.sandbox.ID, store.Now()
	require.NoError(t, f.store.CreateStack(ctx, &store.Stack{ID: "1", EnvironmentID: id, Name: "gone", RemovedAt: &now}))
	shop := &store.Stack{ID: "2", EnvironmentID: id, Name: "shop"}
	require.NoError(t, f.store.CreateStack(ctx, shop))
	require.NoError(t, f.store.PutSimulatedObject(ctx, store.SimulatedObject{
		EnvironmentID: id, Type: "huaweicloud_vpc", ID: "v", Name: "net", StackID: shop.ID, Attributes: []byte("{}"),
	}, nil))

	require.Equal(t, 1, must(f.List(ctx, admin))[0].Stacks)
	held := must(f.Resources(ctx, admin, id, model.Paging{}))
	require.Equal(t, 1, held.Total)
	require.Equal(t, "shop", held.Items[0].StackName)
	require.Equal(t, "shop", refused(t, f.Delete(ctx, admin, id), "environments.in_use").Message.Args["stacks"])

	shop.RemovedAt = &now
	require.NoError(t, f.store.SaveStack(ctx, shop))
	require.NoError(t, f.Delete(ctx, admin, id))
}
