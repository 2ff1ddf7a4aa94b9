package stacks

import (
	"context"
	"errors"
	"math"
	"time"

	"stackwright/server/model"
)

// trackingPause lets events gather, so that a busy stack is not summed up for each one.
const trackingPause = 100 * time.Millisecond

// Track is Follow with the stack's snapshots, less their marks: one at once, and one whenever it has changed. Each comes
// right after the events that it accounts for, so whoever stops at a snapshot has missed nothing before it.
func (s *Service) Track(ctx context.Context, actor model.Actor, stackID string, after int64,
	onEvents func([]model.Event) error, onSnapshot func(model.Snapshot) error,
) error {
	type snapshotFor struct{ rights string }
	key, told := snapshotFor{actor.Rights()}, int64(-1)
	take := func(ctx context.Context) (model.Snapshot, error) { return s.snapshot(ctx, actor, stackID, noPicture) }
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
		if err = onSnapshot(snapshot); err == nil && snapshot.Stack.Status.Busy() {
			m.pauseWhileBusy(ctx, trackingPause)
		}
		return err
	})
}

// pauseWhileBusy ends early when the stack's run does, as that is the news that a caller waits for.
func (m *Moment) pauseWhileBusy(ctx context.Context, pause time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, pause)
	defer cancel()
	type isBusy struct{}
	r := m.reader
	for m.err == nil && await(ctx, m.passed) == nil {
		m = r.latest.Load()
		busy, err := Shared(m, isBusy{}, func(ctx context.Context) (bool, error) {
			stack, err := r.db.Stack(ctx, r.stackID)
			return err == nil && stack.ActiveRunID != "", err
		})
		if err != nil || !busy {
			return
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
