// Package testkit finds the real programs and shared material that tests run against. Only tests import it.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"stackwright/server/confine"
)

// Root is the repository's top folder.
func Root() string { return root }

// root is sought at start-up, before a test can change the working folder.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Tool returns the path of a program that `make tools` installed, or that is on PATH.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	for _, candidate := range []string{
		filepath.Join(Root(), ".tools", "conda", "bin", name),
		filepath.Join(Root(), ".tools", "bin", name),
		name,
	} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	missing(tb, name)
	return ""
}

// ProviderMirror returns a filesystem mirror that holds the real random, local and kubernetes providers.
func ProviderMirror(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(Root(), ".tools", "mirror")
	if _, err := os.Stat(path); err != nil {
		missing(tb, "the provider mirror")
	}
	return path
}

// Shared returns a path under ../shared, the third-party templates and schemas that are not part of the project.
// The test skips where that folder is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("../shared/%s is absent: it is third-party material that the project does not ship", name)
	}
	return path
}

// OnPostgres reports whether this is the second pass of the tests, in which stores are on PostgreSQL.
func OnPostgres() bool { return os.Getenv("STACKWRIGHT_TEST_DATABASE") == "postgres" }

// FirstPassOnly keeps a test out of the pass on PostgreSQL, because it picks its own database or is about other parts.
func FirstPassOnly(tb testing.TB) {
	tb.Helper()
	if OnPostgres() {
		tb.Skip("the first pass runs this")
	}
}

// Long leaves a test to `make test-long`, as `make test` has no time for it on a new machine.
func Long(tb testing.TB) {
	tb.Helper()
	if os.Getenv("LONG_TESTS") == "" {
		tb.Skip("it is long: run `make test-long`")
	}
}

// Landlock skips the test on a kernel without it. That holds in CI too, as no tool can supply it.
func Landlock(tb testing.TB) {
	tb.Helper()
	if _, err := confine.ABI(); err != nil {
		tb.Skipf("this kernel has no Landlock: %v", err)
	}
}

func missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("%s is missing: run `make tools`", what)
	}
	tb.Skipf("%s is missing: run `make tools`", what)
}
