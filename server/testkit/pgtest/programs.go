package pgtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/testkit"
)

// nobody runs the server when the tests run as root, which PostgreSQL refuses.
const nobody = 65534

// programs returns the folder of PostgreSQL's programs.
func programs(tb testing.TB) string {
	tb.Helper()
	path, err := filepath.EvalSymlinks(testkit.Tool(tb, "pg_ctl"))
	require.NoError(tb, err)
	return filepath.Dir(path)
}

// handOver gives dir to the server's user, and returns where that user finds the programs. Those under a private
// folder, such as root's home, are copied with their libraries and data.
func handOver(dir, programs string) (string, error) {
	if os.Geteuid() != 0 {
		return programs, nil
	}
	if !openToAll(programs) {
		const script = `mkdir "$0/bin" && cp bin/postgres bin/initdb bin/pg_ctl "$0/bin" &&
			{ cp -al lib share "$0" 2>/dev/null || cp -af lib share "$0"; } && find "$0" -type d -exec chown "$1" {} +`
		command := exec.Command("/bin/sh", "-c", script, dir, fmt.Sprint(nobody))
		command.Dir = filepath.Dir(programs)
		if said, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("copy PostgreSQL: %w\n%s", err, said)
		}
		programs = filepath.Join(dir, "bin")
	}
	return programs, os.Chown(dir, nobody, nobody)
}

func openToAll(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode()&0o001 != 0 && (dir == filepath.Dir(dir) || openToAll(filepath.Dir(dir)))
}
