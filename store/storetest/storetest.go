// Package storetest opens throwaway stores for tests: on SQLite, or with STACKWRIGHT_TEST_DATABASE=postgres on PostgreSQL.
package storetest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

// Open returns a migrated store that is closed when the test ends.
func Open(tb testing.TB) *store.Store {
	tb.Helper()
	return OpenIn(tb, tb.TempDir())
}

// OpenIn is Open on a given data folder.
func OpenIn(tb testing.TB, dir string) *store.Store {
	tb.Helper()
	opened, err := store.OpenAt(tb.Context(), Location(tb, dir))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := opened.Close(); err != nil {
			tb.Error(err)
		}
	})
	return opened
}

// databases holds the URL that each data folder has been given.
var databases sync.Map

// Location is where this pass of the tests keeps a data folder's store. A folder that holds SQLite's file stays with it.
func Location(tb testing.TB, dir string) store.Location {
	tb.Helper()
	if _, err := os.Stat(filepath.Join(dir, store.DatabaseFile)); err == nil || !pgtest.Wanted() {
		return store.Location{Dir: dir}
	}
	url, known := databases.Load(dir)
	if !known {
		url = pgtest.Prepared(tb, func(url string) {
			migrated, err := store.OpenAt(tb.Context(), store.Location{Dir: tb.TempDir(), URL: url})
			require.NoError(tb, err)
			require.NoError(tb, migrated.Close())
			pgtest.Exec(tb, url, "DELETE FROM settings") // so that each copy takes a key of its own
		})
		databases.Store(dir, url)
	}
	return store.Location{Dir: dir, URL: url.(string)}
}

// Elsewhere returns all that a data folder's store keeps outside the folder, for tests that search both for secrets.
func Elsewhere(tb testing.TB, dir string) string {
	tb.Helper()
	if url, known := databases.Load(dir); known {
		return pgtest.Dump(tb, url.(string))
	}
	return ""
}
