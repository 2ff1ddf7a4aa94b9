package cli_test

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
)

func TestTheOwnerOfTheDataFolderMakesKeysAndResetsPasswords(t *testing.T) {
	ctx, data := t.Context(), filepath.Join(t.TempDir(), "data")
	create := func(environment string) (key map[string]string) {
		got := run(t, "key", "create", "--data", data, "--env", environment, "--json")
		require.NoError(t, json.Unmarshal([]byte(got.stdout), &key), got.stderr)
		require.Len(t, key, 3)
		return key
	}
	assert.Equal(t, 1, run(t, "admin", "reset-password", "--data", data).status)
	assert.NoDirExists(t, data)
	keys := map[string]map[string]string{"sandbox": create("sandbox")}
	assert.Contains(t, run(t, "key", "create", "--data", data, "--env", "nowhere").stderr, `no environment named "nowhere"`)
	assert.Contains(t, run(t, "admin", "reset-password", "--data", data).stderr, "no admin yet")

	s := servertest.StartFresh(t, func(config *server.Config) { config.DataDir = data })
	keys["local"] = create("local")
	for name, key := range keys {
		actor, err := s.Auth.AuthenticateBearer(ctx, model.Origin{}, key["access_key"]+"."+key["secret_key"])
		require.NoError(t, err)
		assert.True(t, actor.Admin)
		environments, err := s.Environments.List(ctx, actor)
		require.NoError(t, err)
		for _, environment := range environments {
			assert.Equal(t, environment.Name == name, environment.ProjectID == key["project_id"])
		}
	}
	link, err := url.Parse(s.SetupURL)
	require.NoError(t, err)
	session, err := s.Auth.SetUp(ctx, model.Origin{}, link.Query().Get("token"), "root", "soon forgotten")
	require.NoError(t, err)

	s.Admin = session.Actor
	s.AddUser(t, "bo", nil)
	refused := run(t, "admin", "reset-password", "bo", "--data", data)
	assert.Equal(t, 2, refused.status)
	assert.Contains(t, refused.stderr, "password: root\n")
	reset := run(t, "admin", "reset-password", "--data", data)
	assert.Error(t, s.Auth.Unchanged(ctx, session))
	_, err = s.Auth.SignIn(ctx, model.Origin{}, "root", strings.TrimSpace(reset.stdout))
	assert.NoError(t, err)
}

func TestWrongUsageOfKeysAndThePublicURL(t *testing.T) {
	assert.Equal(t, 2, run(t, "key", "craete").status)
	for _, address := range []string{"example.com", "ftp://example.com", "https://example.com/console", "https://me@example.com", "https://example.com?a"} {
		assert.Equal(t, 2, run(t, "serve", "--offline", "--public-url", address).status, address)
	}
}
