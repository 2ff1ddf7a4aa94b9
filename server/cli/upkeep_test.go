package cli_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

const twoNetworks = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  name: {default: second}
node_templates:
  first:
    type: HuaweiCloud.VPC.VPC
    properties: {name: first, cidr: 10.1.0.0/16}
  second:
    type: HuaweiCloud.VPC.VPC
    properties: {name: {get_input: name}, cidr: 10.2.0.0/16}
    requirements: [{dependency: {node: first}}]
`

// installation is where a command finds a database and its key.
type installation struct{ data, database string }

func (i installation) key() string { return filepath.Join(i.data, store.KeyFile) }

func (i installation) configure(config *server.Config) {
	config.DataDir, config.Database, config.KeyFile = i.data, i.database, ""
}

func (i installation) run(t *testing.T, args ...string) result {
	return run(t, append(args, "--data", i.data, "--database", i.database)...)
}

func (i installation) does(t *testing.T, args ...string) string {
	t.Helper()
	got := i.run(t, args...)
	require.Zero(t, got.status, got.stderr)
	return got.stdout
}

func (i installation) refuses(t *testing.T, why string, args ...string) {
	t.Helper()
	got := i.run(t, args...)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, why)
}

func contentOf(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestABackupFromMidDeploymentIsRestoredRotatedAndDeployedOver(t *testing.T) {
	if pgtest.Wanted() {
		t.Skip("this test chooses its databases")
	}
	for name, database := range map[string]func(testing.TB) string{"sqlite": func(testing.TB) string { return "" }, "postgres": pgtest.Database} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, backup := t.Context(), filepath.Join(t.TempDir(), "备份 it's?.db")
			old, restored := installation{t.TempDir(), database(t)}, installation{t.TempDir(), database(t)}
			s := servertest.Start(t, old.configure)
			s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "second", Hang: true}}})
			template := s.Upload(t, "networks.yaml", twoNetworks)
			plan := s.Plan(t, model.Proposal{Name: "networks", TemplateID: template.ID})
			s.Begin(t, plan)
			require.Eventually(t, func() bool {
				made, _ := s.Environments.Resources(ctx, s.Admin, s.Sandbox.ID, model.Paging{})
				return made.Total == 2
			}, time.Minute, 10*time.Millisecond)

			assert.Contains(t, old.does(t, "backup", backup), "Keep a copy of "+old.key())
			old.refuses(t, "exists already", "backup", backup)
			old.refuses(t, "another Stackwright", "restore", backup)
			old.refuses(t, "another Stackwright", "admin", "rotate-key")
			if old.database != "" {
				installation{t.TempDir(), old.database}.refuses(t, "Stop every", "admin", "rotate-key", "--key-file", old.key())
			}
			require.NoError(t, s.Stacks.Cancel(ctx, s.Admin, plan.StackID))
			require.NoError(t, s.Stacks.ForceCancel(ctx, s.Admin, plan.StackID))
			s.Stop(t)
			written, err := os.ReadDir(filepath.Dir(backup))
			require.NoError(t, err)
			require.Len(t, written, 1)
			info, err := written[0].Info()
			require.NoError(t, err)
			assert.EqualValues(t, 0o600, info.Mode())

			restored.refuses(t, "does not hold its key", "restore", backup)
			write(t, restored.data, store.KeyFile, contentOf(t, old.key()))
			restored.does(t, "restore", backup)
			assert.Equal(t, 1, restored.run(t, "restore", backup).status, "it has data now")
			restored.does(t, "admin", "rotate-key")
			installation{data: t.TempDir()}.refuses(t, "is not the key that", "restore", backup, "--key-file", restored.key())

			restored.configure(&s.Config)
			s.Config.Lease = time.Second // on PostgreSQL a new process waits this long before it recovers anything
			s.Restart(t)
			snapshot := s.Settle(t, plan.StackID)
			s.Config.Lease = 0
			s.Restart(t)
			assert.Equal(t, "stacks.interrupted", snapshot.Stack.StatusMessage.Code)
			assert.Equal(t, 1, snapshot.Stack.Resources, "the journal had the first network")
			require.Len(t, snapshot.InFlight, 1)
			require.NoError(t, s.Stacks.Dismiss(ctx, s.Admin, plan.StackID, snapshot.InFlight[0].Address))
			s.Simulate(t, model.Simulation{})
			rest := s.Plan(t, model.Proposal{StackID: plan.StackID, TemplateID: template.ID, Inputs: map[string]string{"name": "other"}})
			assert.Equal(t, model.PlanSummary{Add: 1}, rest.Summary)
			assert.Equal(t, model.DeploymentComplete, s.Apply(t, rest).Stack.Status)
		})
	}
}

func TestWhatCannotBeBackedUpOrRestoredChangesNothing(t *testing.T) {
	dir := t.TempDir()
	source, target, backup := installation{data: filepath.Join(dir, "source")}, installation{data: t.TempDir()}, filepath.Join(dir, "backup")
	source.refuses(t, "no Stackwright database", "backup", backup)
	source.refuses(t, "--data", "admin", "rotate-key")
	assert.NoDirExists(t, source.data)
	source.does(t, "key", "create")
	source.does(t, "backup", backup)
	source.refuses(t, "A restore replaces no data", "restore", backup)

	sound := contentOf(t, backup)
	alter := func(file, statement string) string {
		db, err := sql.Open("sqlite3", file)
		require.NoError(t, err)
		defer db.Close()
		_, err = db.Exec(statement)
		require.NoError(t, err)
		return file
	}
	for file, why := range map[string]string{
		filepath.Join(dir, "absent"):                       "no such file",
		write(t, dir, "empty", ""):                         "no Stackwright database",
		write(t, dir, "text", strings.Repeat("text", 999)): "not a database",
		write(t, dir, "cut", sound[:len(sound)/2]):         "malformed",

		alter(write(t, dir, "foreign", ""), "CREATE TABLE other (id)"):                                                    "no Stackwright database",
		alter(write(t, dir, "newer", sound), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)"): "a newer release",
		alter(write(t, dir, "orphaned", sound), "DELETE FROM users"):                                                      "missing row of users",
		alter(write(t, dir, "garbled", sound), "UPDATE access_keys SET secret = x'00'"):                                   "decrypt access_keys.secret",
	} {
		target.refuses(t, why, "restore", file, "--key-file", source.key())
	}
	left, err := os.ReadDir(target.data)
	require.NoError(t, err)
	assert.Len(t, left, 1, "only the lock")

	alter(filepath.Join(source.data, store.DatabaseFile), "DELETE FROM goose_db_version WHERE version_id = (SELECT MAX(version_id) FROM goose_db_version)")
	source.refuses(t, "an earlier release", "backup", filepath.Join(dir, "second"))
	for _, period := range []string{"-1", "1.5", "30d", "999999999"} {
		assert.Equal(t, 2, run(t, "serve", "--offline", "--keep-events", period).status, period)
	}
}
