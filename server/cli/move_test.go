package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

func TestAMovedInstallationGoesOnDeploying(t *testing.T) {
	testkit.FirstPassOnly(t)
	s, database := servertest.Start(t), pgtest.Database(t)
	data := s.Config.DataDir
	refused := func(reason string, args ...string) {
		t.Helper()
		got := run(t, args...)
		assert.NotZero(t, got.status)
		assert.Contains(t, got.stderr, reason)
		assert.NotContains(t, got.stderr, database)
	}
	proposal := model.Proposal{Name: "shop", TemplateID: s.Upload(t, "network.yaml", network).ID, Inputs: map[string]string{"name": "first"}}
	proposal.StackID = s.Deploy(t, proposal).Stack.ID
	proposal.Inputs["name"] = "second"
	plan := s.Plan(t, proposal)
	refused("another Stackwright is using", "move", "--data", data, "--database", database)
	s.Config.Workers = 0
	s.Restart(t)
	s.Begin(t, plan)
	s.Stop(t)

	used := pgtest.Database(t)
	require.Zero(t, run(t, "key", "create", "--data", t.TempDir(), "--database", used).status)
	refused("not empty", "move", "--data", data, "--database", used)
	refused("with --database", "move", "--data", data)
	refused("unknown command", "move", "--data", data, database)
	refused("with --data", "move", "--data", t.TempDir(), "--database", database)
	moved := run(t, "move", "--data", data, "--database", database)
	require.Zero(t, moved.status, moved.stderr)
	refused("has moved to PostgreSQL", "key", "create", "--data", data)

	// As on another machine, which has only the key.
	s.Config.DataDir, s.Config.KeyFile, s.Config.Database, s.Config.Workers = t.TempDir(), filepath.Join(data, store.KeyFile), database, 2
	s.Restart(t)
	defer s.Stop(t) // before its database is dropped
	require.Equal(t, model.DeploymentComplete, s.Settle(t, proposal.StackID).Stack.Status, "the queued run must be worked")
	assert.Zero(t, s.Plan(t, proposal).Summary, "the state and the simulated network must have come along")
	proposal.Inputs["name"] = "third"
	s.Deploy(t, proposal)
	_, err := s.Auth.SignIn(t.Context(), model.Origin{}, servertest.AdminName, servertest.AdminPassword)
	assert.NoError(t, err)
	assert.NoFileExists(t, filepath.Join(s.Config.DataDir, server.DatabaseFile))
}
