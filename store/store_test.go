package store

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/testkit/pgtest"
)

// locate gives a data folder a new database, of the kind that this pass of the tests is on.
func locate(t *testing.T, dir string) Location {
	if pgtest.Wanted() {
		return Location{Dir: dir, URL: pgtest.Database(t)}
	}
	return Location{Dir: dir}
}

// openWithRun returns a store that holds the stack "stack" and its queued run "run".
func openWithRun(t *testing.T, dir string) *Store {
	return withRun(t, open(t, locate(t, dir)))
}

func open(t *testing.T, at Location) *Store {
	db, err := OpenAt(t.Context(), at)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func withRun(t *testing.T, db *Store) *Store {
	require.NoError(t, db.CreateEnvironment(t.Context(), &Environment{ID: "environment", Name: "sandbox"}))
	require.NoError(t, db.CreateStack(t.Context(), &Stack{ID: "stack", EnvironmentID: "environment", Name: "shop"}))
	require.NoError(t, db.CreateRun(t.Context(), &Run{ID: "run", StackID: "stack", Kind: "deploy"}))
	return db
}

func TestAWorkerThatLostItsLeaseWritesNothing(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	first, err := db.TakeLease(ctx, "run", 0)
	require.NoError(t, err)
	require.NoError(t, db.AppendJournal(ctx, first, 1, [][]byte{[]byte("one"), []byte("two")}))
	require.NoError(t, db.AppendJournal(ctx, first, 1, [][]byte{[]byte("one"), []byte("two")}), "a write that is repeated adds nothing")
	_, err = db.TakeLease(ctx, "run", 0)
	require.ErrorIs(t, err, ErrLeaseLost, "a repeated job must not get the run")

	second, err := db.TakeLease(ctx, "run", first.Number)
	require.NoError(t, err)
	assert.ErrorIs(t, db.AppendJournal(ctx, first, 2, [][]byte{[]byte("late")}), ErrLeaseLost)
	assert.ErrorIs(t, db.AppendState(ctx, first, State{StackID: "stack", Content: []byte("late")}), ErrLeaseLost)
	require.NoError(t, db.AppendState(ctx, second, State{StackID: "stack", Content: []byte("rebuilt")}))

	records, err := db.Journal(ctx, "run")
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("one"), []byte("two")}, records)
	state, err := db.CurrentState(ctx, "stack")
	require.NoError(t, err)
	assert.Equal(t, "rebuilt", string(state))
}

func TestAStackHasOneChangingRun(t *testing.T) {
	db := openWithRun(t, t.TempDir())
	assert.ErrorIs(t, db.CreateRun(t.Context(), &Run{ID: "second", StackID: "stack", Kind: "delete"}), ErrDuplicate)
	assert.NoError(t, db.CreateRun(t.Context(), &Run{ID: "plan", StackID: "stack", Kind: PlanRun}))
}

func TestEventsAreNumberedWithoutGaps(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	undone := errors.New("undone")
	var writers sync.WaitGroup
	for range 10 {
		writers.Go(func() {
			assert.NoError(t, db.AppendEvents(ctx, "stack", make([]Event, 3)...))
			assert.ErrorIs(t, db.Transaction(ctx, func(tx *Store) error {
				return errors.Join(tx.AppendEvents(ctx, "stack", Event{}), undone)
			}), undone)
		})
	}
	writers.Wait()
	events, err := db.EventsAfter(ctx, "stack", 0, 100)
	require.NoError(t, err)
	require.Len(t, events, 30)
	for i, event := range events {
		assert.EqualValues(t, i+1, event.Number)
	}
}

func TestSubscribersHearOnlyOfCommits(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	changed, stop := db.SubscribeStack("stack")
	defer stop()
	require.NoError(t, db.Transaction(ctx, func(tx *Store) error {
		err := tx.AppendEvents(ctx, "stack", Event{})
		assert.Empty(t, changed)
		return err
	}))
	assert.Len(t, changed, 1)
}

func TestSecretsAreSealedToTheirRow(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "数据 a?b#c%41")
	db, ctx := openWithRun(t, dir), t.Context()
	lease, err := db.TakeLease(ctx, "run", 0)
	require.NoError(t, err)
	marker := []byte("marker-secret")
	require.NoError(t, db.AppendJournal(ctx, lease, 1, [][]byte{marker}))
	require.NoError(t, db.AppendState(ctx, lease, State{StackID: "stack", Content: marker}))
	require.NoError(t, db.CreateConfiguration(ctx, Configuration{ID: "a", StackID: "stack", Payload: marker}))
	require.NoError(t, db.CreateConfiguration(ctx, Configuration{ID: "b", StackID: "stack"}))

	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		require.NoError(t, err)
		assert.NotContains(t, string(content), string(marker), file.Name())
		info, err := file.Info()
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, file.Name())
	}

	require.NoError(t, db.write.Exec("UPDATE configurations SET payload = (SELECT payload FROM configurations WHERE id = 'a') WHERE id = 'b'").Error)
	_, err = db.Configuration(ctx, "b", ConfigurationPayload)
	assert.ErrorContains(t, err, "decrypt configurations.payload")
}

func TestOpenRefusesWhatItCouldOnlyDamage(t *testing.T) {
	at := locate(t, t.TempDir())
	db := open(t, at)
	other := Location{Dir: at.Dir, URL: at.URL, KeyFile: filepath.Join(t.TempDir(), KeyFile)}
	_, err := OpenAt(t.Context(), other)
	assert.ErrorContains(t, err, "restore the key")
	assert.NoFileExists(t, other.KeyFile)

	open(t, Location{Dir: filepath.Dir(other.KeyFile)})
	_, err = OpenAt(t.Context(), other)
	assert.ErrorContains(t, err, "is not the key of this database")

	require.NoError(t, db.write.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)").Error)
	_, err = OpenAt(t.Context(), at)
	assert.ErrorContains(t, err, "a newer release wrote this database")
}

func TestOnlyCommittedRunsAreWorked(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	worked := make(chan string, 2)
	queue, err := db.NewQueue(QueueOptions{Workers: 1, Logger: slog.New(slog.DiscardHandler), Work: func(ctx context.Context, id string) error {
		_, limited := ctx.Deadline()
		assert.False(t, limited, "the queue must not cut a run short")
		worked <- id
		return nil
	}})
	require.NoError(t, err)
	undone := errors.New("undone")
	require.ErrorIs(t, db.Transaction(ctx, func(tx *Store) error {
		return errors.Join(queue.Enqueue(ctx, tx, &Run{ID: "undone"}), undone)
	}), undone)
	require.NoError(t, db.Transaction(ctx, func(tx *Store) error { return queue.Enqueue(ctx, tx, &Run{ID: "kept"}) }))
	for range 3 {
		require.NoError(t, db.Transaction(ctx, func(tx *Store) error { return queue.EnsureQueued(ctx, tx, &Run{ID: "kept"}) }))
	}
	var jobs int64
	require.NoError(t, db.read.Table("river_job").Count(&jobs).Error)
	assert.EqualValues(t, 1, jobs)
	require.NoError(t, queue.Start(ctx))
	assert.Equal(t, "kept", <-worked)
	require.NoError(t, queue.Stop(ctx))
	assert.Empty(t, worked)
}
