package stacks

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"stackwright/store"
)

const (
	// A worker renews its lease several times within its lifetime, so that one slow write does not cost it the run.
	renewalsPerLifetime = 6
	// retryPause is the longest wait between attempts to reach the database.
	retryPause = 250 * time.Millisecond
)

var errUnrenewed = errors.New("the run's lease could not be renewed in time")

// tenure is a worker's hold on a run's lease. All its writes go through it.
//
// Where other processes could take the run over, the tenure ends a little before they may: the engine is killed and no
// change begins. What is already known is still stored once the database is back, unless the run has been taken by then.
type tenure struct {
	db       *store.Store
	lease    store.Lease
	lifetime time.Duration
	// leaving closes when the server's shutdown can wait no longer. It is nil for a job that waits for no outage.
	leaving <-chan struct{}
	log     *slog.Logger

	ranOutOfRoom atomic.Bool

	writing sync.Mutex
	writes  int64

	mu sync.Mutex
	// confirmed is when the last renewal that succeeded was sent, which is before the database timed it.
	confirmed time.Time
	ended     bool
}

// left is how long changes may still begin. Once it is none, no renewal brings it back.
func (t *tenure) left() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	left := t.lifetime
	if t.db.Shared() {
		left -= t.lifetime/renewalsPerLifetime + time.Since(t.confirmed)
	}
	if t.ended = t.ended || left <= 0; t.ended {
		return 0
	}
	return left
}

// mustLast is the last check before a change, as the process may have been frozen since its last write.
func (t *tenure) mustLast() error {
	if t.left() == 0 {
		return errUnrenewed
	}
	return nil
}

// renewing makes a call that renews the lease, and notes how it went.
func (t *tenure) renewing(call func() error) error {
	sent := time.Now()
	err := call()
	late := t.left() == 0
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil && !late && sent.After(t.confirmed) {
		t.confirmed = sent
	}
	t.ended = t.ended || errors.Is(err, store.ErrLeaseLost)
	return err
}

// keep renews the lease until ctx ends or the lease is lost. It calls renewed after each renewal.
func (t *tenure) keep(ctx context.Context, renewed func()) {
	interval := t.lifetime / renewalsPerLifetime
	for pause := interval; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		attempt, cancel := context.WithTimeout(ctx, 2*interval)
		err := t.renewing(func() error { return t.db.RenewLease(attempt, t.lease) })
		cancel()
		switch {
		case err == nil:
			pause = interval
			renewed()
		case errors.Is(err, store.ErrLeaseLost):
			return
		default:
			pause = retryPause
		}
	}
}

// persist repeats do while the database is away. Every error of do must be the store's or a refusal.
func (t *tenure) persist(ctx context.Context, do func() error) error {
	for pause := retryPause / 16; ; pause = min(2*pause, retryPause) {
		err := do()
		if t.leaving == nil || !store.Unreachable(err) {
			return err
		}
		var leaving <-chan struct{}
		if t.left() == 0 {
			leaving = t.leaving
		}
		select {
		case <-time.After(pause):
		case <-leaving:
			return err
		case <-ctx.Done():
			return err
		}
	}
}

// persisting is persist for a call that has a result.
func persisting[Result any](ctx context.Context, t *tenure, do func() (Result, error)) (result Result, err error) {
	err = t.persist(ctx, func() (err error) {
		result, err = do()
		return err
	})
	return result, err
}

// numbered persists in one write, under a number that makes it take effect once.
func (t *tenure) numbered(ctx context.Context, write func(number int64) error) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.writes++
	return t.persist(ctx, func() error {
		return t.renewing(func() error { return write(t.writes) })
	})
}

// write commits do once, if the lease is held. It may call do again after a rollback.
func (t *tenure) write(ctx context.Context, do func(tx *store.Store) error) error {
	return t.awaitingRoom(ctx, func() error { return t.writeOrFail(ctx, do) })
}

// writeOrFail is write that does not wait for room on the disk.
func (t *tenure) writeOrFail(ctx context.Context, do func(tx *store.Store) error) error {
	return t.numbered(ctx, func(number int64) error { return t.db.UnderLease(ctx, t.lease, number, do) })
}

// change is write for the sandbox, whose writes are the very changes that must not begin late.
func (t *tenure) change(ctx context.Context, do func(tx *store.Store) error) error {
	return t.notingRoom(t.writeOrFail(ctx, func(tx *store.Store) error {
		if err := t.mustLast(); err != nil {
			return err
		}
		return do(tx)
	}))
}

// Append implements gateway.Journal. After the tenure it still stores records, but its error keeps the change back.
func (t *tenure) Append(ctx context.Context, records [][]byte) error {
	if err := t.numbered(ctx, func(number int64) error { return t.db.AppendJournal(ctx, t.lease, number, records) }); err != nil {
		return t.notingRoom(err)
	}
	return t.mustLast()
}
