package execution_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"stackwright/server/engine"
	"stackwright/server/engine/enginetest"
	"stackwright/server/execution"
	"stackwright/server/provider/script"
	"stackwright/server/recovery"
	"stackwright/server/testkit/runtest"
)

const needsScripts = `terraform {
  required_providers {
    script = { source = "` + script.Source + `" }
  }
}
`

// scriptOperation leaves NAME.ran and NAME.undone in a folder. Its script goes on with more.
func scriptOperation(name, dir, more, arguments string) string {
	return fmt.Sprintf(`resource "script_operation" %[1]q {
  key       = %[1]q
  workspace = "web"
  run       = { path = "run.sh", files = { "run.sh" = base64encode("touch $to.ran; %[3]s") }, inputs = { to = %[2]q } }
  undo      = { path = "undo.sh", files = { "undo.sh" = base64encode("touch $to.undone") }, inputs = { to = %[2]q } }
  %[4]s
}
`, name, filepath.Join(dir, name), more, arguments)
}

func TestACancelledScriptIsUndoneFromARebuiltStateAndOnlyWithTrust(t *testing.T) {
	t.Parallel()
	dir, runner := t.TempDir(), runtest.NewRunner(t)
	stack := runtest.New(t, runner).Write(needsScripts + scriptOperation("a", dir, "", "") +
		scriptOperation("b", dir, "sleep 600", "depends_on = [script_operation.a]"))
	stack.Target.AllowedProviders = []string{script.Source}
	requireRefused(t, runner.Check(stack.Bundle, nil, stack.Target), "scripts.trust.needed")
	require.Empty(t, execution.ToInstall(stack.Bundle.Providers))

	stack.Target.Environment.Trusted = true
	session, err := stack.Open()
	require.NoError(t, err)
	plan, err := session.Plan(t.Context(), engine.PlanOptions{})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	applied := make(chan error, 1)
	go func() { applied <- session.Apply(ctx, plan.Saved) }()
	require.Eventually(t, func() bool { _, err := os.Stat(filepath.Join(dir, "b.ran")); return err == nil }, time.Minute, 10*time.Millisecond)
	cancel()
	require.Error(t, <-applied)
	require.NoError(t, session.Drain())
	saved, err := session.State()
	require.NoError(t, err)
	rebuilt, err := recovery.Rebuild(recovery.Input{Plan: plan.JSON, Records: stack.Journal.(*enginetest.Journal).Records()})
	require.NoError(t, err)
	for _, content := range [][]byte{saved, rebuilt.State} {
		state, err := engine.ParseState(content)
		require.NoError(t, err)
		require.Len(t, state.Instances, 2)
		require.Equal(t, []bool{false, true}, []bool{state.Instances[0].Tainted, state.Instances[1].Tainted})
	}

	stack.Write("").State = rebuilt.State
	stack.Target.Environment.Trusted = false
	requireRefused(t, stack.TryApply(t.Context()), "scripts.trust.in_state")
	stack.Target.Environment.Trusted = true
	require.Empty(t, stack.Apply().Instances)
	require.FileExists(t, filepath.Join(dir, "a.undone"))
	require.FileExists(t, filepath.Join(dir, "b.undone"))
}

func TestAPlanRefusesAnImportAndAHostThatCannotBeReached(t *testing.T) {
	t.Parallel()
	stack := runtest.New(t, runtest.NewRunner(t)).Write(needsScripts + scriptOperation("a", t.TempDir(), "", "") +
		scriptOperation("b", t.TempDir(), "", `host = { address = "127.0.0.1", port = 1 }`) + "import {\n to = script_operation.a\n id = \"x\"\n}")
	stack.Target.Environment.Trusted = true
	err := stack.TryApply(t.Context())
	require.ErrorContains(t, err, "cannot be imported")
	require.ErrorContains(t, err, "has no SSH connection")
}
