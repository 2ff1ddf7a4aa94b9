package cli_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/cli"
)

func TestAFolderIsServedUntilItsLockIsRemoved(t *testing.T) {
	t.Parallel()
	folder, outside := t.TempDir(), t.TempDir()
	lock, private := filepath.Join(outside, "server.lock"), write(t, outside, "private.txt", "private")
	write(t, folder, "index.html", "<h1>你好</h1>")
	require.NoError(t, os.Symlink(private, filepath.Join(folder, "link.txt")))
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- cli.Run(t.Context(), []string{"serve-folder", folder, "--lock", lock}, stdout, io.Discard)
		_ = stdout.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\n$`, line)
	ask := func(method, path, host string) (int, string) {
		request, err := http.NewRequestWithContext(t.Context(), method, strings.TrimSpace(line)+path, nil)
		require.NoError(t, err)
		request.Host, request.Close = host, true
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return 0, err.Error()
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.StatusCode, string(body)
	}

	_, page := ask(http.MethodGet, "", "")
	assert.Equal(t, "<h1>你好</h1>", page)
	_, linked := ask(http.MethodGet, "link.txt", "")
	assert.NotContains(t, linked, "private")
	code, _ := ask(http.MethodGet, "", "elsewhere.example")
	assert.Equal(t, http.StatusMisdirectedRequest, code)
	code, _ = ask(http.MethodPut, "", "")
	assert.Equal(t, http.StatusMethodNotAllowed, code)
	assert.Contains(t, run(t, "serve-folder", folder, "--lock", lock).stderr, "another server holds")
	assert.Contains(t, run(t, "serve-folder", "--stop", "--lock", private).stderr, "not an empty file")
	assert.FileExists(t, private)
	assert.Equal(t, 2, run(t, "serve-folder", "--stop").status)

	assert.Equal(t, result{}, run(t, "serve-folder", "--stop", "--lock", lock))
	_, refused := ask(http.MethodGet, "", "")
	assert.Contains(t, refused, "connection refused")
	assert.Equal(t, 0, <-status)
	write(t, outside, "server.lock", "") // as after a reboot
	for range 2 {
		assert.Equal(t, result{}, run(t, "serve-folder", "--stop", "--lock", lock))
	}
}
