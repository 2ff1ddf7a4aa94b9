package stacks

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

func TestAnOutageDelaysAnAutomaticRollbackAndDoesNotCallItOff(t *testing.T) {
	if !pgtest.Wanted() {
		t.Skip("only PostgreSQL can be away")
	}
	t.Parallel()
	postgres := pgtest.Start(t)
	db, err := store.OpenAt(t.Context(), store.Location{Dir: t.TempDir(), URL: postgres.NewDatabase(t)})
	require.NoError(t, err)
	defer db.Close()
	postgres.Stop(t)

	failed := &job{db: db, run: &store.Run{Kind: deployRun}, stack: &store.Stack{AutoRollback: true}}
	final := settlement{outcome: outcome{status: runFailed}}
	assert.True(t, store.Unreachable(failed.prepareAutoRollback(t.Context(), &final)), "the worker must try again")
	assert.Empty(t, final.events)
}
