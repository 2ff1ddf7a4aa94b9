package stacks

import (
	"context"
	"errors"
	"math"

	"stackwright/server/model"
)

// Track is Follow with the stack's snapshots: one at once, and one whenever it has changed. Each comes right after
// the events that it accounts for, so whoever stops at a snapshot has missed nothing before it.
func (s *Service) Track(ctx context.Context, actor model.Actor, stackID string, after int64,
	onEvents func([]model.Event) error, onSnapshot func(model.Snapshot) error,
) error {
	type snapshotFor struct{ rights string }
	key, told := snapshotFor{actor.Rights()}, int64(-1)
	take := func(ctx context.Context) (model.Snapshot, error) { return s.Snapshot(ctx, actor, stackID) }
	return s.Observe(ctx, actor, stackID, func(m *Moment) (err error) {
		var snapshot model.Snapshot
		if told < 0 {
			snapshot, err = take(ctx) // a shared one may be older than what the caller has just done
		} else {
			snapshot, err = Shared(m, key, take)
		}
		if err != nil || snapshot.LastEvent <= told {
			return err
		}
		if _, err := m.deliver(after, snapshot.LastEvent, onEvents); err != nil {
			return err
		}
		after, told = snapshot.LastEvent, snapshot.LastEvent
		return onSnapshot(snapshot)
	})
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
