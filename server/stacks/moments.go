package stacks

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/store"
)

const (
	// A stack's moments are further apart the more observers it has, which bounds the writes that its viewers cause.
	gapPerObserver = 100 * time.Microsecond
	longestGap     = 250 * time.Millisecond
	// mostShared bounds what one moment keeps. Past it, observers work by themselves.
	mostShared = 128
)

// Moment is a stack as of one of its changes. Its observers all get the same Moment, and through it share their work.
type Moment struct {
	// LastEvent is the number of the newest event.
	LastEvent int64
	// Gap is the least time until the next moment.
	Gap time.Duration

	reader *reader
	err    error
	// passed is closed once there is a newer moment.
	passed chan struct{}

	mu     sync.Mutex
	shared map[any]any
}

// Shared returns what work gives, running it once for all who ask a moment with an equal key. The key must hold all
// that the result depends on, the asker's rights included, and nobody may change the result.
// The context given to work lasts while the stack has any observer, so one who leaves fails nobody else.
func Shared[Key comparable, Result any](m *Moment, key Key, work func(context.Context) (Result, error)) (Result, error) {
	m.mu.Lock()
	once, begun := m.shared[key].(func() (Result, error))
	if !begun {
		once = sync.OnceValues(func() (Result, error) { return work(m.reader.ctx) })
		if len(m.shared) < mostShared {
			m.shared[key] = once
		}
	}
	m.mu.Unlock()
	return once()
}

// Events returns the oldest events numbered above after, as many as one read takes and none newer than the moment.
// The caller may not change them.
func (m *Moment) Events(after int64) ([]model.Event, error) { return m.between(after, m.LastEvent) }

// Near reports whether one read of Events reaches the moment. What an observer further behind makes is not worth keeping.
func (m *Moment) Near(after int64) bool { return m.LastEvent-after <= eventBatch }

func (m *Moment) between(after, last int64) ([]model.Event, error) {
	read := func(ctx context.Context) ([]model.Event, error) {
		rows, err := m.reader.db.EventsAfter(ctx, m.reader.stackID, after, eventBatch)
		for len(rows) > 0 && rows[len(rows)-1].Number > last {
			rows = rows[:len(rows)-1]
		}
		return convertAll(rows, eventOf), err
	}
	type stretch struct{ after, last int64 }
	if !m.Near(after) {
		return read(m.reader.ctx)
	}
	return Shared(m, stretch{after, last}, read)
}

// deliver hands over the events above after and up to last, and returns the number that the observer has reached.
func (m *Moment) deliver(after, last int64, deliver func([]model.Event) error) (int64, error) {
	for after < last {
		events, err := m.between(after, last)
		if err != nil || len(events) == 0 { // there are none once the stack has been discarded
			return after, err
		}
		if err := deliver(events); err != nil {
			return after, err
		}
		after = events[len(events)-1].Number
	}
	return after, nil
}

// Observe calls see with a stack's latest moment: at once, and after each change, until ctx ends or see fails.
// A slow observer holds up nobody, and skips to the latest moment.
func (s *Service) Observe(ctx context.Context, actor model.Actor, stackID string, see func(*Moment) error) error {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return err
	}
	r := s.readers.join(s.db, stackID)
	defer s.readers.leave(r)
	if err := await(ctx, r.begun); err != nil {
		return err
	}
	for {
		m := r.latest.Load()
		if m.err != nil {
			return m.err
		}
		if err := see(m); err != nil {
			return err
		}
		if err := await(ctx, m.passed); err != nil {
			return err
		}
	}
}

// reader turns the commits that touch one stack into moments, for as long as it has observers.
type reader struct {
	db        *store.Store
	stackID   string
	ctx       context.Context
	stop      context.CancelFunc
	observers atomic.Int64
	latest    atomic.Pointer[Moment]
	// begun is closed once there is a latest moment.
	begun chan struct{}
}

// readers holds the reader of each stack that is observed in this process.
type readers struct {
	mu      sync.Mutex
	byStack map[string]*reader
}

func (all *readers) join(db *store.Store, stackID string) *reader {
	all.mu.Lock()
	defer all.mu.Unlock()
	r := all.byStack[stackID]
	if r == nil {
		r = &reader{db: db, stackID: stackID, begun: make(chan struct{})}
		r.ctx, r.stop = context.WithCancel(context.Background())
		if all.byStack == nil {
			all.byStack = map[string]*reader{}
		}
		all.byStack[stackID] = r
		go func() {
			r.run()
			all.forget(r)
		}()
	}
	r.observers.Add(1)
	return r
}

func (all *readers) leave(r *reader) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if r.observers.Add(-1) == 0 {
		r.stop()
		if all.byStack[r.stackID] == r {
			delete(all.byStack, r.stackID)
		}
	}
}

// forget lets the next observer start afresh after a failed read, though a stalled one still holds the old reader.
func (all *readers) forget(r *reader) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byStack[r.stackID] == r {
		delete(all.byStack, r.stackID)
	}
}

func (r *reader) run() {
	// Subscribing before the first read leaves no instant at which a change could slip by.
	changed, stop := r.db.SubscribeStack(r.stackID)
	defer stop()
	for previous := (&Moment{passed: r.begun}); ; {
		m := &Moment{reader: r, passed: make(chan struct{}), shared: map[any]any{}}
		m.Gap = min(time.Duration(r.observers.Load())*gapPerObserver, longestGap)
		if m.LastEvent, m.err = r.db.LastEvent(r.ctx, r.stackID); errors.Is(m.err, store.ErrNotFound) {
			m.LastEvent, m.err = previous.LastEvent, nil
		}
		r.latest.Store(m)
		close(previous.passed)
		previous = m
		time.Sleep(m.Gap)
		if m.err != nil || await(r.ctx, changed) != nil {
			return
		}
	}
}
