package api_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/testkit"
)

func TestTheExamplesInTheDocsWork(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	page := must(os.ReadFile(filepath.Join(testkit.Root(), "docs", "api.md")))
	example := func(heading string) []byte {
		return regexp.MustCompile("(?s)## " + heading + ".*?```\\w+\n(.*?)```").FindSubmatch(page)[1]
	}
	run := func(program string, arguments ...string) string {
		command := exec.CommandContext(t.Context(), testkit.Tool(t, program), arguments...)
		command.Dir, command.Stderr = testkit.Root(), t.Output()
		command.Env = append(os.Environ(), "SERVER="+w.URL, "ACCESS_KEY="+w.key.ID, "SECRET_KEY="+w.key.Secret, "PROJECT_ID="+w.Sandbox.ProjectID, "no_proxy=*")
		output, err := command.Output()
		require.NoError(t, err, string(output))
		return string(output)
	}
	require.Contains(t, run("sh", "-ec", string(example("With curl"))), `"value":"\"hello, curl\""`)

	source := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(source, example("With the official SDK"), 0o600))
	require.Equal(t, "hello DEPLOYMENT_COMPLETE\n", run("go", "run", source))
}
