package server_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
)

const ownMountsVariable = "STACKWRIGHT_TEST_OWN_MOUNTS"

// withOwnMounts reports whether this process may mount. If not, it runs the test in one that may, which takes no privilege.
func withOwnMounts(t *testing.T) bool {
	if os.Getenv(ownMountsVariable) != "" {
		return true
	}
	command := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.timeout=5m", "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), ownMountsVariable+"=1")
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := command.CombinedOutput()
	if command.ProcessState == nil || strings.Contains(string(output), "--- SKIP") {
		t.Skipf("no small disk can be made here: %v %s", err, output)
	}
	require.NoError(t, err, "%s", output)
	return false
}

// smallDisk mounts a file system on dir. Its fill uses up all room, until makeRoom.
func smallDisk(t *testing.T, dir string) (fill, makeRoom func()) {
	require.NoError(t, os.MkdirAll(dir, 0o700))
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=24m"); err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	ballast := filepath.Join(dir, "ballast")
	return func() { require.ErrorIs(t, os.WriteFile(ballast, make([]byte, 25<<20), 0o600), syscall.ENOSPC) },
		func() { require.NoError(t, os.Remove(ballast)) }
}

const threeNetworks = `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  one: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.1.0.0/16}}
  two: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.2.0.0/16}, requirements: [{dependency: {node: one}}]}
  three: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.3.0.0/16}, requirements: [{dependency: {node: two}}]}
`

func TestAFullDiskFailsARunClearlyAndLosesNothing(t *testing.T) {
	t.Parallel()
	if !withOwnMounts(t) {
		return
	}
	ctx, data := t.Context(), t.TempDir()
	fillData, makeRoomInData := smallDisk(t, data)
	s := servertest.Start(t, onSQLite(t, data))
	template := s.Upload(t, "networks.yaml", threeNetworks)
	s.Simulate(t, model.Simulation{Pace: time.Second})
	s.Restart(t) // which empties SQLite's log, so that every write needs more room
	fillRuns, makeRoomInRuns := smallDisk(t, filepath.Join(data, "runs"))
	made := func() int { return must(s.Environments.Resources(ctx, s.Admin, s.Sandbox.ID, model.Paging{})).Total }
	beginAndMakeOne := func(name string) string {
		before, plan := made(), s.Plan(t, model.Proposal{Name: name, TemplateID: template.ID})
		s.Begin(t, plan)
		require.Eventually(t, func() bool { return made() > before }, time.Minute, 5*time.Millisecond)
		return plan.StackID
	}
	finish := func(id string, total int) {
		failed := s.Settle(t, id)
		assert.Equal(t, []any{model.DeploymentFailed, "upkeep.run_disk_full"}, []any{failed.Stack.Status, failed.Stack.StatusMessage.Code})
		assert.Equal(t, total-3+failed.Stack.Resources, made(), "all that was made is in the state")
		for _, change := range failed.InFlight {
			require.NoError(t, s.Stacks.Dismiss(ctx, s.Admin, id, change.Address))
		}
		must(s.Stacks.Continue(ctx, s.Admin, id))
		assert.Equal(t, model.DeploymentComplete, s.Settle(t, id).Stack.Status)
		assert.Equal(t, total, made())
	}

	id := beginAndMakeOne("database")
	fillData()
	// If only an event has waited by the time there is room, the run carries on.
	for _, logged := range []string{"a change was refused", "waits for room"} {
		require.Eventually(t, func() bool { return strings.Contains(s.Log(), logged) }, time.Minute, 5*time.Millisecond, logged)
	}
	_, err := s.Auth.CreateKey(ctx, s.Admin, "")
	require.NotNil(t, problem.AsRefusal(err), "%v", err)
	assert.Equal(t, "upkeep.disk_full", problem.AsRefusal(err).Message.Code)
	makeRoomInData()
	finish(id, 3)

	id = beginAndMakeOne("folder")
	fillRuns()
	s.Settle(t, id)
	makeRoomInRuns()
	finish(id, 6)

	fillRuns()
	assert.Equal(t, "upkeep.run_disk_full", s.Plan(t, model.Proposal{StackID: id, TemplateID: template.ID}).StatusMessage.Code)
	assert.Error(t, server.Backup(ctx, s.Config, filepath.Join(data, "runs", "backup")))
	assert.Len(t, must(os.ReadDir(filepath.Join(data, "runs"))), 1, "only the ballast")
	makeRoomInRuns()
	assert.NoError(t, server.Backup(ctx, s.Config, filepath.Join(t.TempDir(), "backup")), "a backup checks every page and secret")
}

func TestABackupToAFullDiskNamesThatDiskAndLeavesNothing(t *testing.T) {
	t.Parallel()
	if !withOwnMounts(t) {
		return
	}
	config, target := server.Config{DataDir: t.TempDir()}, t.TempDir()
	servertest.Start(t, onSQLite(t, config.DataDir))
	fill, makeRoom := smallDisk(t, target)
	file := filepath.Join(target, "backup.db")

	fill()
	refusal := problem.AsRefusal(server.Backup(t.Context(), config, file))

	require.NotNil(t, refusal)
	assert.Equal(t, problem.Say("upkeep.no_room_for_backup", "folder", target), refusal.Message)
	makeRoom()
	left, err := os.ReadDir(target)
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.NoError(t, server.Backup(t.Context(), config, file))
}
