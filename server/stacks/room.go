package stacks

import (
	"context"
	"time"

	"stackwright/server/problem"
	"stackwright/store"
)

// A full disk fails a run by refusing its next change. What the run has done by then waits, in memory, to be stored.

var diskFull = problem.Say("upkeep.run_disk_full")

// awaitingRoom repeats a write while the disk is full, unless the server is leaving.
func (t *tenure) awaitingRoom(ctx context.Context, write func() error) error {
	for told := false; ; told = true {
		err := write()
		if t.leaving == nil || !store.IsFull(err) {
			return err
		}
		if !told {
			t.log.Error("the database's disk is full, and a run waits for room", "run", t.lease.RunID, "error", err)
		}
		select {
		case <-time.After(retryPause):
		case <-t.leaving:
			return err
		case <-ctx.Done():
			return err
		}
	}
}

// notingRoom remembers a change's lack of room, which comes back from the engine only as text.
func (t *tenure) notingRoom(err error) error {
	if store.IsFull(err) && !t.ranOutOfRoom.Swap(true) {
		t.log.Error("the database's disk is full, and a change was refused", "run", t.lease.RunID, "error", err)
	}
	return err
}

func (j *job) lackedRoom(err error) bool { return store.IsFull(err) || j.tenure.ranOutOfRoom.Load() }
