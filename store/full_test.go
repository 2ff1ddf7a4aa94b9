package store

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATransactionThatRunsOutOfRoomLeavesNothing(t *testing.T) {
	db, ctx := openWithRun(t, t.TempDir()), t.Context()
	if db.Shared() {
		t.Skip("only SQLite goes on with a transaction after running out of room")
	}
	lease, err := db.TakeLease(ctx, "run", 0)
	require.NoError(t, err)
	require.NoError(t, db.AppendJournal(ctx, lease, 1, [][]byte{[]byte("made")}))
	settle := func(tx *Store) error {
		return errors.Join(tx.AppendState(ctx, lease, State{StackID: "stack", Content: make([]byte, 1<<20)}), tx.DropJournal(ctx, "run"))
	}
	// The limit rises to the present size.
	require.NoError(t, db.write.Exec("PRAGMA max_page_count = 1").Error)
	for _, fill := range []func(*Store) error{settle, func(tx *Store) error {
		return errors.Join(tx.write.Exec("INSERT INTO seeds VALUES (hex(zeroblob(1000000)))").Error, tx.DropJournal(ctx, "run"))
	}} {
		err = db.Transaction(ctx, fill)
		assert.True(t, IsFull(err), "%v", err)
		records, err := db.Journal(ctx, "run")
		require.NoError(t, err)
		require.Len(t, records, 1, "the statement after the one that failed was committed")
	}
	require.NoError(t, db.write.Exec("PRAGMA max_page_count = 1000000").Error)
	require.NoError(t, db.Transaction(ctx, settle))
	assert.NoError(t, db.Verify(ctx))
	assert.False(t, IsFull(ErrLeaseLost))
}
