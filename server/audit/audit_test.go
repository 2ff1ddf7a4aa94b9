package audit_test

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
	"stackwright/store/storetest"
)

func TestTraces(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	db := storetest.OpenIn(t, dir)
	ada := model.Actor{ID: "1", Name: "ada", Origin: model.Origin{Channel: model.ByAPI, SourceIP: "127.0.0.1"}}
	begin := func(db *store.Store, name string) *audit.Trace { return audit.Begin(ctx, db, ada, "stack", name) }
	stored := func(name string) []store.Trace {
		traces, err := db.Traces(ctx, store.TraceFilter{Name: name}, 0, 10)
		require.NoError(t, err)
		return traces
	}
	only := func(t *testing.T, name string) store.Trace {
		require.Len(t, stored(name), 1)
		return stored(name)[0]
	}

	t.Run("a cancelled request is stored", func(t *testing.T) {
		gone, cancel := context.WithCancel(ctx)
		cancel()
		audit.Begin(gone, db, ada, "stack", "cancelled").About("id", "shop").In("gone").With("version", "2").End(new(error))
		trace := only(t, "cancelled")
		assert.Equal(t, []string{"normal", "ApiCall", "ada", "shop", "2"},
			[]string{trace.Rating, trace.Channel, trace.UserName, trace.ResourceName, trace.Request["version"]})
	})

	t.Run("a success goes with its transaction, and a refusal outlives it", func(t *testing.T) {
		require.NoError(t, db.Transaction(ctx, func(tx *store.Store) (err error) {
			defer begin(tx, "committed").End(&err)
			return nil
		}))
		require.Error(t, db.Transaction(ctx, func(tx *store.Store) (err error) {
			begin(tx, "undone").End(&err)
			defer begin(tx, "refused").End(&err)
			return problem.Refuse(problem.Forbidden, "no")
		}))
		assert.Equal(t, "normal", only(t, "committed").Rating)
		assert.Empty(t, stored("undone"))
		assert.Equal(t, "forbidden", only(t, "refused").Refusal)
	})

	t.Run("what an error quotes is left out", func(t *testing.T) {
		var err error = problem.Refuse(problem.Invalid, "bad", "name", "shop", "value", "hunter2", "pin", "1234", "max", "64", "min", "hunter2")
		begin(db, "quoting").About("", "shop").End(&err)
		assert.Equal(t, store.Message{Code: "bad", Args: map[string]string{"name": "shop", "value": "…", "pin": "…", "max": "64", "min": "…"}},
			only(t, "quoting").Message)
		err = errors.New("password=hunter2")
		begin(db, "failing").End(&err)
		assert.Equal(t, store.Message{Code: "internal"}, only(t, "failing").Message)
	})

	t.Run("a panic is an incident", func(t *testing.T) {
		assert.PanicsWithValue(t, "boom", func() {
			defer begin(db, "panicking").End(new(error))
			panic("boom")
		})
		assert.Equal(t, "incident", only(t, "panicking").Rating)
	})

	t.Run("fields are bounded", func(t *testing.T) {
		long := "\x00\xff" + strings.Repeat("栈", 1<<16)
		trace := begin(db, "long").About(long, long)
		for i := range 100 {
			trace.With(strconv.Itoa(i), long)
		}
		trace.End(new(error))
		row := only(t, "long")
		assert.Equal(t, strings.Repeat("栈", 84)+"…", row.ResourceName)
		assert.Len(t, row.Request, 32)
		assert.Equal(t, 341, utf8.RuneCountInString(row.Request["0"]))
	})

	driver, address, wholesale := "sqlite3", filepath.Join(dir, store.DatabaseFile), "REPLACE INTO traces SELECT * FROM traces"
	if db.Shared() {
		driver, address, wholesale = "pgx", storetest.Location(t, dir).URL, "TRUNCATE traces"
	}
	raw, err := sql.Open(driver, address)
	require.NoError(t, err)
	defer raw.Close()

	t.Run("the database refuses changes", func(t *testing.T) {
		for _, statement := range []string{"UPDATE traces SET user_name = 'eve'", "DELETE FROM traces", wholesale} {
			_, err := raw.ExecContext(ctx, statement)
			assert.ErrorContains(t, err, "append-only", statement)
		}
	})

	t.Run("a failure to store is logged, and fails a transaction", func(t *testing.T) {
		var log strings.Builder
		defer slog.SetDefault(slog.Default())
		slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
		_, err := raw.ExecContext(ctx, "DROP TABLE traces")
		require.NoError(t, err)
		begin(db, "lost").End(&err)
		assert.NoError(t, err)
		assert.Contains(t, log.String(), "operation=lost user=ada")
		assert.Error(t, db.Transaction(ctx, func(tx *store.Store) (err error) {
			defer begin(tx, "lost").End(&err)
			return nil
		}))
	})
}
