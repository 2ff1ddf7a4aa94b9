package stacks

import (
	"context"
	"errors"
	"math"
	"slices"

	"stackwright/server/model"
	"stackwright/store"
)

// Track is Follow with the stack's snapshots: one at once, and one whenever it has changed. Each comes right after
// the events that it accounts for, so whoever stops at a snapshot has missed nothing before it.
func (s *Service) Track(ctx context.Context, actor model.Actor, stackID string, after int64,
	onEvents func([]model.Event) error, onSnapshot func(model.Snapshot) error,
) error {
	changed, stop := s.db.SubscribeStack(stackID)
	defer stop()
	for told := int64(-1); ; {
		snapshot, err := s.Snapshot(ctx, actor, stackID)
		if err != nil {
			return err
		}
		for after < snapshot.LastEvent {
			rows, err := s.db.EventsAfter(ctx, stackID, after, eventBatch)
			if err != nil {
				return err
			}
			if rows = slices.DeleteFunc(rows, func(row store.Event) bool { return row.Number > snapshot.LastEvent }); len(rows) == 0 {
				break // the stack has been discarded, which the next snapshot tells
			}
			if err := onEvents(convertAll(rows, eventOf)); err != nil {
				return err
			}
			after = rows[len(rows)-1].Number
		}
		if after = snapshot.LastEvent; after != told {
			if err := onSnapshot(snapshot); err != nil {
				return err
			}
			told = after
		}
		if err := await(ctx, changed); err != nil {
			return err
		}
	}
}

// AwaitDriftCheck returns once no drift check that someone asked for is under way, or with ctx's error.
func (s *Service) AwaitDriftCheck(ctx context.Context, actor model.Actor, stackID string) error {
	finished := errors.New("finished")
	err := s.Track(ctx, actor, stackID, math.MaxInt64, func([]model.Event) error { return nil }, func(snapshot model.Snapshot) error {
		if snapshot.CheckingDrift {
			return nil
		}
		return finished
	})
	if errors.Is(err, finished) {
		return nil
	}
	return err
}
