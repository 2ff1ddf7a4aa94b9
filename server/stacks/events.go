package stacks

import (
	"context"

	"stackwright/server/auth"
	"stackwright/server/model"
)

// eventBatch is the most events that one read returns.
const eventBatch = 500

// Events returns stored events, newest first.
func (s *Service) Events(ctx context.Context, actor model.Actor, stackID string, query model.EventQuery) ([]model.Event, error) {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return nil, err
	}
	if query.Limit <= 0 || query.Limit > eventBatch {
		query.Limit = eventBatch
	}
	rows, err := s.db.EventsBefore(ctx, stackID, query.DeploymentID, query.Before, query.Limit)
	return convertAll(rows, eventOf), err
}

// Follow delivers every event numbered above after, once and in order, until ctx ends or deliver fails.
// A stack's Snapshot changes only together with an event. A slow deliver holds up nobody else. Followers share
// the events, so deliver may not change them.
func (s *Service) Follow(ctx context.Context, actor model.Actor, stackID string, after int64, deliver func([]model.Event) error) error {
	return s.Observe(ctx, actor, stackID, func(m *Moment) (err error) {
		after, err = m.deliver(after, m.LastEvent, deliver)
		return err
	})
}

// Watch calls notify at once, and again whenever a stack is added, removed or changes status, until ctx ends or
// notify fails. Changes that happen during a call are folded into the next one.
func (s *Service) Watch(ctx context.Context, actor model.Actor, notify func() error) error {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return err
	}
	changed, stop := s.db.SubscribeStackList()
	defer stop()
	for {
		if err := notify(); err != nil {
			return err
		}
		if err := await(ctx, changed); err != nil {
			return err
		}
	}
}

func await(ctx context.Context, signal <-chan struct{}) error {
	select {
	case <-signal:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
