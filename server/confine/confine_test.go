package confine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/confine"
	"stackwright/server/engine/process"
	"stackwright/server/testkit"
)

func TestTheHelperStepsAsideEarlyAndLeavesNothingOfItself(t *testing.T) {
	testkit.Landlock(t)
	var output, initialisers strings.Builder
	long := strings.Repeat("长", 5000)
	child, err := process.Start(process.Command{
		Path: testkit.Tool(t, "bash"), Env: []string{"GODEBUG=inittrace=1"}, Stdout: &output, Stderr: &initialisers,
		Args: []string{"--norc", "-c", `printf '[%s]' "$@" "${!STACKWRIGHT*}"; true <&3 || printf closed`, "bash", "", long, "a b"},
	}, confine.Confiner())
	require.NoError(t, err)
	require.Zero(t, child.Wait(), initialisers.String())
	require.Equal(t, "[]["+long+"][a b][]closed", output.String())
	require.Contains(t, initialisers.String(), "init runtime @")
	require.NotContains(t, initialisers.String(), "init os @")
}
