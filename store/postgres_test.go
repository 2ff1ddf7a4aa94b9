package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/testkit"
	"stackwright/server/testkit/pgtest"
)

func onPostgres(t *testing.T) Location {
	testkit.FirstPassOnly(t)
	return Location{Dir: t.TempDir(), URL: pgtest.Database(t)}
}

func TestBothDatabasesHaveOneSchema(t *testing.T) {
	at := onPostgres(t)
	describe := func(db *Store, queries ...string) (lines []string) {
		tables, err := db.tables(t.Context())
		require.NoError(t, err)
		for _, table := range tables {
			for _, query := range queries {
				var found []string
				require.NoError(t, db.read.Raw(query, map[string]any{"t": table}).Scan(&found).Error)
				for _, line := range found {
					lines = append(lines, table+": "+line)
				}
			}
		}
		return lines
	}
	sqlite := describe(open(t, Location{Dir: at.Dir}),
		`SELECT name || ' ' || CASE type WHEN 'TEXT' THEN 'text C' WHEN 'INTEGER' THEN 'bigint' WHEN 'BLOB' THEN 'bytea'
			WHEN 'TIMESTAMP' THEN 'timestamp with time zone' ELSE lower(type) END || iif("notnull" OR pk, ' required', '') FROM pragma_table_info(@t)`,
		`SELECT 'key ' || group_concat(name, ',' ORDER BY pk) FROM pragma_table_info(@t) WHERE pk HAVING count(*)`,
		`SELECT iif(origin = 'c', i.name, '') || iif("unique", ' unique', '') || iif(partial, ' partial', '') || ' on ' ||
			(SELECT group_concat(coalesce(name, 'expression'), ',' ORDER BY seqno) FROM pragma_index_info(i.name))
			FROM pragma_index_list(@t) i WHERE origin <> 'pk'`,
		`SELECT 'refers to ' || "table" || iif(on_delete = 'CASCADE', ' cascading', '') FROM pragma_foreign_key_list(@t) WHERE seq = 0`)
	postgres := describe(open(t, at),
		`SELECT concat_ws(' ', column_name, data_type, collation_name, CASE is_nullable WHEN 'NO' THEN 'required' END)
			FROM information_schema.columns WHERE table_schema = 'public' AND table_name = @t`,
		`SELECT CASE WHEN indisprimary THEN 'key ' ELSE concat(
				CASE WHEN NOT EXISTS (SELECT 1 FROM pg_constraint WHERE conindid = indexrelid AND contype = 'u') THEN CAST(indexrelid AS regclass) END,
				CASE WHEN indisunique THEN ' unique' END, CASE WHEN indpred IS NOT NULL THEN ' partial' END, ' on ') END ||
			(SELECT string_agg(coalesce(attname, 'expression'), ',' ORDER BY place) FROM unnest(indkey) WITH ORDINALITY k (number, place)
				LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number)
			FROM pg_index WHERE indrelid = to_regclass(@t)`,
		`SELECT concat('refers to ', CAST(confrelid AS regclass), CASE confdeltype WHEN 'c' THEN ' cascading' END)
			FROM pg_constraint WHERE contype = 'f' AND conrelid = to_regclass(@t)`)
	require.Contains(t, sqlite, "runs: runs_one_change_per_stack unique partial on stack_id")
	assert.ElementsMatch(t, sqlite, postgres)
}

func TestProcessesShareADatabase(t *testing.T) {
	at, ctx := onPostgres(t), t.Context()
	stores := make([]*Store, 3)
	var all sync.WaitGroup
	for i := range stores {
		all.Go(func() { stores[i] = open(t, at) })
	}
	all.Wait()
	require.False(t, t.Failed(), "they must be able to start together")
	one, other := withRun(t, stores[0]), stores[1]

	t.Run("no write is lost", func(t *testing.T) {
		for _, db := range stores {
			all.Go(func() {
				for range 10 {
					assert.NoError(t, db.Transaction(ctx, func(tx *Store) error {
						run, err := tx.Run(ctx, "run")
						run.Done++
						return errors.Join(err, tx.SaveRun(ctx, run))
					}))
					assert.NoError(t, db.AdvanceRun(ctx, "run", 1))
					assert.NoError(t, db.writer(ctx).Exec("UPDATE runs SET done = done + 1").Error)
				}
			})
		}
		all.Wait()
		run, err := one.Run(ctx, "run")
		require.NoError(t, err)
		assert.Equal(t, 90, run.Done)
	})

	t.Run("a view keeps its moment", func(t *testing.T) {
		require.NoError(t, one.SaveSetting(ctx, "colour", "red"))
		require.NoError(t, one.Consistently(ctx, func(view *Store) error {
			for range 2 {
				colour, err := view.Setting(ctx, "colour")
				require.NoError(t, errors.Join(err, other.SaveSetting(ctx, "colour", "blue")))
				assert.Equal(t, "red", colour)
			}
			return nil
		}))
	})

	t.Run("others hear of commits only", func(t *testing.T) {
		undone, stop := other.SubscribeStack("undone")
		defer stop()
		kept, stop := other.SubscribeStack("kept")
		defer stop()
		require.Error(t, one.Transaction(ctx, func(tx *Store) error { return errors.Join(tx.PurgeStack(ctx, "undone"), errors.New("undone")) }))
		require.NoError(t, one.PurgeStack(ctx, "kept"))
		<-kept
		assert.Empty(t, undone)
	})

	t.Run("another works the queue", func(t *testing.T) {
		require.NoError(t, one.Transaction(ctx, func(tx *Store) error { return idleQueue(t, one).Enqueue(ctx, tx, &Run{ID: "run"}) }))
		assert.Equal(t, "run", firstWorked(t, other))
	})

	t.Run("a frozen writer loses its turn and its work", func(t *testing.T) {
		frozen := open(t, Location{Dir: at.Dir, URL: at.URL + "&idle_in_transaction_session_timeout=1000"})
		err := frozen.Transaction(ctx, func(tx *Store) error {
			return errors.Join(tx.SaveSetting(ctx, "frozen", "1"), other.SaveSetting(ctx, "awake", "1"))
		})
		assert.True(t, Unreachable(err), "%v", err)
		_, err = frozen.Setting(ctx, "frozen")
		assert.ErrorIs(t, err, ErrNotFound)
		assert.NoError(t, frozen.SaveSetting(ctx, "thawed", "1"))
	})
}

func idleQueue(t *testing.T, db *Store) *Queue {
	queue, err := db.NewQueue(QueueOptions{Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	return queue
}

func firstWorked(t *testing.T, db *Store) string {
	worked := make(chan string, 1)
	queue, err := db.NewQueue(QueueOptions{Workers: 1, Logger: slog.New(slog.DiscardHandler), Work: func(_ context.Context, id string) error {
		worked <- id
		return nil
	}})
	require.NoError(t, err)
	require.NoError(t, queue.Start(t.Context()))
	defer func() { assert.NoError(t, queue.Stop(t.Context())) }()
	return <-worked
}

func TestARestartWakesEveryFollower(t *testing.T) {
	testkit.FirstPassOnly(t)
	server, ctx := pgtest.Start(t), t.Context()
	at := Location{Dir: t.TempDir(), URL: server.NewDatabase(t)}
	db := withRun(t, open(t, at))
	changed, stop := db.SubscribeStack("stack")
	defer stop()

	server.Stop(t)
	_, reading := db.Stack(ctx, "stack")
	_, opening := OpenAt(ctx, at)
	for _, err := range []error{reading, opening, db.AppendEvents(ctx, "stack", Event{})} {
		require.True(t, Unreachable(err), "%v", err)
		assert.NotContains(t, err.Error(), server.Password)
	}
	server.Resume(t)
	<-changed
	require.NoError(t, open(t, at).AppendEvents(ctx, "stack", Event{}))
	<-changed
	assert.False(t, Unreachable(db.CreateRun(ctx, &Run{ID: "run", StackID: "stack"})))
}

func TestNoErrorShowsThePassword(t *testing.T) {
	at := onPostgres(t)
	_, address, _ := strings.Cut(at.URL, "@")
	for _, url := range []string{
		"postgres://stackwright:marker@" + address, "postgres://stackwright:x@marker@" + address, "postgres://stackwright:1/marker@" + address,
		"postgres://stackwright:marker%zz@" + address, "mysql://stackwright:marker@" + address, "password=marker",
		"postgres://" + address + "&password=marker&sslmode=wrong", "postgres://stackwright:marker@" + address + "&connect_timeout=soon",
	} {
		_, err := OpenAt(t.Context(), Location{Dir: at.Dir, URL: url})
		require.Error(t, err, url)
		assert.NotContains(t, err.Error(), "marker")
		assert.False(t, Unreachable(err), url)
	}
}

func TestAnyTextCanBeStoredAndSought(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	for _, name := range []string{"a\x00b", "c\xffd", "Äpfel_100%", "a", "B"} {
		require.NoError(t, db.CreateStack(ctx, &Stack{ID: name, EnvironmentID: "environment", Name: name}))
		_, err := db.StackNamed(ctx, "environment", name)
		assert.NoError(t, err, name)
		_, err = db.Stack(ctx, name+"\x00\xfe")
		assert.ErrorIs(t, err, ErrNotFound, name)
	}
	for search, want := range map[string]int{"SHOP": 1, "ÄPFEL_": 1, "%": 1, `\`: 0} {
		_, found, err := db.Stacks(ctx, StackFilter{Search: search, Limit: 10})
		require.NoError(t, err)
		assert.Equal(t, want, found, search)
	}
	names, err := db.StackNamesInEnvironment(ctx, "environment")
	require.NoError(t, err)
	assert.Equal(t, []string{"B", "a"}, names[:2])

	long := Resource{StackID: "stack", Address: "a"}
	for range 400 {
		long.PhysicalID += rand.Text()
	}
	require.NoError(t, db.SaveResources(ctx, []Resource{{StackID: "stack", Address: "a"}, long}))
	resources, err := db.Resources(ctx, "stack")
	require.NoError(t, err)
	assert.Equal(t, []Resource{long}, resources)
}

func TestQueriesIntoStoredDocuments(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	template := Template{ID: "part", Name: "part"}
	require.NoError(t, db.CreateTemplate(ctx, &template, &TemplateVersion{ID: "version"}, TemplateContent{}))
	require.NoError(t, db.CreateConfiguration(ctx, Configuration{
		ID: "a", StackID: "stack", Diagram: []byte(`{"名":1,"type":"Provider.random.id"}`),
		Summary: []byte(`{"inputs":["\u0000","\\u0000"],"map":{"nested":["version"]}}`),
	}))
	require.NoError(t, db.SaveStack(ctx, &Stack{ID: "stack", EnvironmentID: "environment", Name: "shop", ConfigurationID: "a"}))
	for number, want := range map[int]int{0: 1, 1: 1, 1 << 40: 0} {
		stacks, err := db.StackNamesNesting(ctx, template.ID, number)
		require.NoError(t, err)
		assert.Len(t, stacks, want, number)
		_, err = db.VersionsNesting(ctx, template, number)
		assert.NoError(t, err)
	}
	_, stacks, err := db.ProviderUsers(ctx, "random", "hashicorp/random")
	require.NoError(t, err)
	assert.Equal(t, []string{"shop"}, stacks)
}

func TestCopyThereAndBack(t *testing.T) {
	at, ctx := onPostgres(t), t.Context()
	first, middle := withRun(t, open(t, Location{Dir: at.Dir})), open(t, at)
	last := open(t, Location{Dir: t.TempDir(), KeyFile: at.KeyPath()})
	require.NoError(t, first.AppendEvents(ctx, "stack", make([]Event, 1000)...))
	require.NoError(t, first.AppendTrace(ctx, Trace{ID: "before", Request: map[string]string{"名": "值"}}))
	require.NoError(t, first.CreateConfiguration(ctx, Configuration{ID: "a", StackID: "stack", Source: []byte{}, Payload: []byte("secret")}))
	require.ErrorContains(t, Copy(ctx, first, open(t, Location{Dir: t.TempDir()})), "different keys")
	require.NoError(t, Copy(ctx, first, middle))
	require.ErrorIs(t, Copy(ctx, first, middle), ErrNotEmpty)
	require.NoError(t, Copy(ctx, middle, last))

	tables, err := first.tables(ctx)
	require.NoError(t, err)
	for _, table := range tables {
		var want, got []map[string]any
		require.NoError(t, errors.Join(first.read.Table(table).Find(&want).Error, last.read.Table(table).Find(&got).Error))
		assert.Equal(t, want, got, table)
	}
	configuration, err := middle.Configuration(ctx, "a", ConfigurationPayload)
	require.NoError(t, err)
	assert.Equal(t, "secret", string(configuration.Payload))
	assert.NoError(t, middle.AppendTrace(ctx, Trace{ID: "after", Request: map[string]string{}}), "numbering must go on")
	assert.Equal(t, "run", firstWorked(t, middle))
	for _, statement := range []string{"UPDATE traces SET name = ''", "DELETE FROM traces", "TRUNCATE traces"} {
		assert.ErrorContains(t, middle.write.Exec(statement).Error, "append-only")
	}
}
