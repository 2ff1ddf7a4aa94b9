package server_test

import (
	"database/sql"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

// A released folder holds a database as SQL, its key, and the access key of its admin. None of them guards anything real.
const (
	releasedFolders = "testdata/released"
	releasedSQL     = "stackwright.sql"
	releasedToken   = "token.txt"
	shopPassword    = "Marker-s3cret"
)

func releasedInput(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join(releasedFolders, "input", name))
	require.NoError(t, err)
	return string(content)
}

func onSQLite(t *testing.T, dataDir string) func(*server.Config) {
	if pgtest.Wanted() {
		t.Skip("this test is of SQLite's files")
	}
	return func(config *server.Config) { config.DataDir = dataDir }
}

// browse requires that the admin is shown each page, and no secret.
func browse(t *testing.T, s *servertest.Server, paths ...string) {
	session := must(s.Auth.SignIn(t.Context(), model.Origin{}, servertest.AdminName, servertest.AdminPassword))
	for _, path := range paths {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil))
		request.AddCookie(&http.Cookie{Name: "stackwright_session", Value: session.Cookie})
		response, err := http.DefaultTransport.RoundTrip(request)
		require.NoError(t, err)
		assert.NotContains(t, string(must(io.ReadAll(response.Body))), shopPassword, path)
		assert.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusOK, response.StatusCode, path)
	}
}

func TestEveryReleasedDataFolderOpensAndTakesAnUpdate(t *testing.T) {
	t.Parallel()
	dumps := must(filepath.Glob(filepath.Join(releasedFolders, "*", releasedSQL)))
	require.NotEmpty(t, dumps)
	for _, dump := range dumps {
		t.Run(filepath.Base(filepath.Dir(dump)), func(t *testing.T) { deployOver(t, openReleased(t, filepath.Dir(dump))) })
	}
}

func openReleased(t *testing.T, folder string) *servertest.Server {
	data, read := t.TempDir(), func(name string) []byte { return must(os.ReadFile(filepath.Join(folder, name))) }
	require.NoError(t, os.WriteFile(filepath.Join(data, store.KeyFile), read(store.KeyFile), 0o600))
	db := must(sql.Open("sqlite3", filepath.Join(data, store.DatabaseFile)))
	must(db.Exec(string(read(releasedSQL))))
	require.NoError(t, db.Close())
	s := servertest.StartFresh(t, onSQLite(t, data))
	require.Empty(t, s.SetupURL)
	s.Admin = must(s.Auth.AuthenticateBearer(t.Context(), model.Origin{}, strings.TrimSpace(string(read(releasedToken)))))
	require.NoError(t, server.Backup(t.Context(), s.Config, filepath.Join(t.TempDir(), "backup")), "a backup opens every sealed value")
	return s
}

func deployOver(t *testing.T, s *servertest.Server) {
	ctx := t.Context()
	browse(t, s, "/stacks", "/templates", "/environments", "/hooks", "/modules", "/modules/network", "/stack-sets", "/audit")
	stacks, before := map[string]model.Stack{}, map[string][]string{}
	physicalIDs := func(stackID string) (ids []string) {
		for _, resource := range must(s.Stacks.Resources(ctx, s.Admin, stackID, model.Paging{})).Items {
			ids = append(ids, resource.PhysicalID)
		}
		return ids
	}
	for _, stack := range must(s.Stacks.List(ctx, s.Admin, model.StackQuery{})).Items {
		stacks[stack.Name], before[stack.ID] = stack, physicalIDs(stack.ID)
		require.NotEmpty(t, before[stack.ID])
		assert.NotEmpty(t, must(s.Stacks.Events(ctx, s.Admin, stack.ID, model.EventQuery{})))
		assert.NotEmpty(t, must(s.Stacks.DownloadState(ctx, s.Admin, stack.ID, 1)).Content)
		assert.NotEmpty(t, must(s.Stacks.Export(ctx, s.Admin, stack.ID)).Content)
		for _, tab := range []string{"events", "resources", "outputs", "template", "history", "plans", "state"} {
			browse(t, s, "/stacks/"+stack.ID+"?tab="+tab)
		}
		for _, plan := range must(s.Stacks.Plans(ctx, s.Admin, stack.ID, model.Paging{})).Items {
			browse(t, s, "/plans/"+plan.ID)
		}
	}
	require.Len(t, stacks, 3)
	shop, office := stacks["shop"], stacks["office"]

	waiting := must(s.Stacks.Plan(ctx, s.Admin, must(s.Stacks.Plans(ctx, s.Admin, office.ID, model.Paging{})).Items[0].ID))
	require.True(t, waiting.Current())
	require.Equal(t, model.PlanSummary{Change: 1}, waiting.Summary)
	// Only the OpenTofu that saved a plan can apply it.
	if strings.Contains(string(must(s.Stacks.MaskedPlan(ctx, s.Admin, waiting.ID))), `"terraform_version":"`+engineVersion(t, s)+`"`) {
		require.Equal(t, model.DeploymentComplete, s.Apply(t, waiting).Stack.Status)
	} else {
		t.Log("another OpenTofu made the available plan, so it is not applied")
	}
	for _, update := range []model.Proposal{
		{StackID: shop.ID, TemplateID: shop.TemplateID, Inputs: map[string]string{"note": "later"}, Keep: []string{"password"}},
		{StackID: office.ID, TemplateID: office.TemplateID, Inputs: map[string]string{"note": "later"}},
	} {
		plan := s.Plan(t, update)
		require.Equal(t, model.PlanSummary{Change: 1}, plan.Summary, "%+v %v", plan.Changes, plan.StatusMessage)
		require.Len(t, plan.Verdicts, 1, "the hook has its say")
		require.Equal(t, model.DeploymentComplete, s.Apply(t, plan).Stack.Status)
	}
	assert.Equal(t, "root:"+shopPassword, must(s.Stacks.RevealOutput(ctx, s.Admin, shop.ID, "login")))
	set := must(s.StackSets.Named(ctx, s.Admin, "baseline"))
	browse(t, s, "/stack-sets/"+set.ID)
	rollOut(t, s, model.SetRequest{
		SetID: set.ID, Action: model.DeploySet, Targets: model.SetTargets{All: true}, Variables: model.Variables{Values: map[string]string{"name": "later"}},
	})
	for id, ids := range before {
		assert.ElementsMatch(t, ids, physicalIDs(id), "no resource is replaced")
	}
}

func engineVersion(t *testing.T, s *servertest.Server) string {
	must(s.Engine.Wait(t.Context()))
	return s.Engine.Status().Version
}
