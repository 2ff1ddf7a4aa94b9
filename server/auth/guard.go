package auth

import (
	"context"
	"sync"
	"time"

	"stackwright/server/model"
)

// trust is how long a guard relies on its last check. It bounds the effect of a change that this process is not
// told of, such as one that a command makes in the data folder.
const trust = 5 * time.Second

// Guard tells a request that lasts whether it may go on. It asks the database only when the user's access has
// changed or its last answer is old, so it can be asked before every write. It may be used concurrently.
type Guard struct {
	// Close releases the guard.
	Close func()

	check     func(context.Context) error
	changed   <-chan struct{}
	now       func() time.Time
	expiresAt time.Time

	mu           sync.Mutex
	trustedUntil time.Time
}

// GuardSession returns a guard that refuses as Unchanged does.
func (s *Service) GuardSession(session Session) *Guard {
	guard := s.guard(session.Actor, func(ctx context.Context) error { return s.Unchanged(ctx, session) })
	guard.expiresAt = session.ExpiresAt
	return guard
}

// GuardKey returns a guard that refuses once the actor's key is revoked, or they may no longer view an environment.
func (s *Service) GuardKey(actor model.Actor, environmentID string) *Guard {
	return s.guard(actor, func(ctx context.Context) error {
		holder, err := s.KeyHolder(ctx, actor.Origin)
		if err != nil {
			return err
		}
		return MayView(holder, environmentID)
	})
}

func (s *Service) guard(actor model.Actor, check func(context.Context) error) *Guard {
	changed, stop := s.store.SubscribeAccess(actor.ID)
	return &Guard{Close: stop, check: check, changed: changed, now: s.now}
}

// Check returns the refusal, if there is one.
func (g *Guard) Check(ctx context.Context) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case <-g.changed:
		g.trustedUntil = time.Time{}
	default:
	}
	now := g.now()
	if now.Before(g.trustedUntil) && (g.expiresAt.IsZero() || now.Before(g.expiresAt)) {
		return nil
	}
	g.trustedUntil = time.Time{}
	if err := g.check(ctx); err != nil {
		return err
	}
	g.trustedUntil = now.Add(trust)
	return nil
}
