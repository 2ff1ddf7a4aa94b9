package pgtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/testkit"
)

// nobody runs the server when the tests run as root, which PostgreSQL refuses.
const nobody = 65534

// programs returns the folder of PostgreSQL's programs. Where nobody cannot enter the repository, `make tools`
// has installed them elsewhere and left a link.
func programs(tb testing.TB) string {
	tb.Helper()
	if elsewhere, err := filepath.EvalSymlinks(filepath.Join(testkit.Root(), ".tools", "postgresql", "bin")); err == nil {
		return elsewhere
	}
	path, err := filepath.EvalSymlinks(testkit.Tool(tb, "pg_ctl"))
	require.NoError(tb, err)
	return filepath.Dir(path)
}

// serverFolder makes a folder that belongs to the server's user.
func serverFolder() (string, error) {
	if os.Geteuid() != 0 {
		return os.MkdirTemp("", "pgtest-")
	}
	dir, err := os.MkdirTemp("/tmp", "pgtest-") // root's TMPDIR may be private
	if err != nil {
		return "", err
	}
	return dir, os.Chown(dir, nobody, nobody)
}
