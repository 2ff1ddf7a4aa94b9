package cli_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/cli"
	"stackwright/server/testkit/pgtest"
)

func TestServeSaysWhereAMissingEngineGoes(t *testing.T) {
	t.Setenv("PATH", "")
	cache := t.TempDir()
	args := []string{"serve", "--offline", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--cache", cache}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, terminal := io.Pipe()
	go func() {
		cli.Run(ctx, args, terminal, terminal)
		_ = terminal.Close()
	}()
	var all string
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if all += lines.Text() + "\n"; strings.Contains(all, "needs OpenTofu") && strings.Contains(all, "is listening") {
			stop()
		}
	}
	require.Contains(t, all, "Put the tofu program at "+filepath.Join(cache, "bin", "tofu"))
	require.Contains(t, all, "Landlock")
}

func TestServeDoesNotStartOnAnUnusableSchemaFile(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{filepath.Join(dir, "absent.json"), write(t, dir, "notes.json", "not JSON"), write(t, dir, "state.json", `{"version": 4}`)} {
		served := run(t, "serve", "--offline", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--cache", dir, "--schema", path)
		require.Equal(t, 1, served.status)
		require.Regexp(t, "--schema: |The schema file", served.stderr)
	}
}

func TestWorkIsRefusedSettingsThatCouldNotWork(t *testing.T) {
	for line, says := range map[string]string{
		"worker": "needs --database",
		"worker --database postgres://127.0.0.1:1/none --workers 0": "--workers must be at least 1",
		"serve --workers 0": "0 for a console with --database",
		"serve --lease 5s":  "--lease must be at least 20s",
	} {
		refused := run(t, append(strings.Fields(line), "--offline", "--data", t.TempDir())...)
		require.Equal(t, 2, refused.status, line)
		require.Contains(t, refused.stderr, says)
	}
}

func TestAWorkerServesHealthAndNoConsole(t *testing.T) {
	args := []string{"worker", "--offline", "--addr", "127.0.0.1:0", "--database", pgtest.Database(t), "--data", t.TempDir(), "--cache", t.TempDir()}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, terminal := io.Pipe()
	go func() {
		cli.Run(ctx, args, terminal, terminal)
		_ = terminal.Close()
	}()
	address, statuses := "", map[string]int{}
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, logged, found := strings.Cut(lines.Text(), " url="); found {
			address = logged
		} else if strings.Contains(lines.Text(), "worker is ready") {
			for _, path := range []string{"/readyz", "/metrics", "/setup"} {
				response, err := http.Get(address + path)
				require.NoError(t, err)
				require.NoError(t, response.Body.Close())
				statuses[path] = response.StatusCode
			}
			stop()
		}
	}
	require.Equal(t, map[string]int{"/readyz": http.StatusOK, "/metrics": http.StatusOK, "/setup": http.StatusNotFound}, statuses)
}
