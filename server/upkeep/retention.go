// Package upkeep looks after an installation's data as a whole: backups, the key, and how long history is kept.
package upkeep

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"stackwright/store"
)

// Retention says for how long each kind of history is kept. Zero means for ever.
type Retention struct {
	Events, Plans, States, Deliveries, Jobs time.Duration
}

// DefaultRetention keeps all of a stack's history, and drops only the records of work that is long done.
var DefaultRetention = Retention{Deliveries: 30 * 24 * time.Hour, Jobs: 24 * time.Hour}

const pruneInterval = time.Hour

// Pruner removes history that is past its retention. Every process of an installation may run one.
type Pruner struct {
	db   *store.Store
	keep Retention
	log  *slog.Logger

	stop    context.CancelFunc
	working sync.WaitGroup
}

// NewPruner returns a pruner that does nothing until Start or Prune.
func NewPruner(db *store.Store, keep Retention, log *slog.Logger) *Pruner {
	return &Pruner{db: db, keep: keep, log: log}
}

// Start prunes in the background: at once, and then every hour.
func (p *Pruner) Start(ctx context.Context) error {
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.working.Go(func() {
		for due := time.Tick(pruneInterval); ; {
			if err := p.Prune(ctx, store.Now()); err != nil && ctx.Err() == nil {
				p.log.Error("old history was not pruned", "error", err)
			}
			select {
			case <-due:
			case <-ctx.Done():
				return
			}
		}
	})
	return nil
}

// Stop abandons the pass that is under way.
func (p *Pruner) Stop(context.Context) error {
	p.stop()
	p.working.Wait()
	return nil
}

// Prune makes one pass, as of the given time.
func (p *Pruner) Prune(ctx context.Context, now time.Time) error {
	var failures error
	for _, kind := range []struct {
		name string
		kept time.Duration
		drop dropper
	}{
		{"events", p.keep.Events, p.fromEachStack(p.db.DropOldEvents)},
		{"plans", p.keep.Plans, p.fromEachStack(p.db.DropOldPlans)},
		{"states", p.keep.States, p.fromEachStack(p.db.DropOldStates)},
		{"deliveries", p.keep.Deliveries, repeated(p.db.DropOldDeliveries)},
		{"jobs", p.keep.Jobs, repeated(p.db.DropOldJobs)},
	} {
		if kind.kept <= 0 {
			continue
		}
		count, err := kind.drop(ctx, now.Add(-kind.kept))
		if failures = errors.Join(failures, err); count > 0 {
			p.log.Info("old history was pruned", "kind", kind.name, "count", count)
		}
	}
	return failures
}

// dropper removes rows from before a time, and counts them.
type dropper func(ctx context.Context, before time.Time) (int, error)

// repeated drops batch after batch, until none is left.
func repeated(batch dropper) dropper {
	return func(ctx context.Context, before time.Time) (total int, err error) {
		for {
			count, err := batch(ctx, before)
			if err != nil || count == 0 {
				return total, err
			}
			total += count
		}
	}
}

func (p *Pruner) fromEachStack(batch func(ctx context.Context, stackID string, before time.Time) (int, error)) dropper {
	return func(ctx context.Context, before time.Time) (total int, err error) {
		for after := ""; ; {
			ids, err := p.db.StackIDsAfter(ctx, after)
			if err != nil || len(ids) == 0 {
				return total, err
			}
			for _, id := range ids {
				count, err := repeated(func(ctx context.Context, before time.Time) (int, error) { return batch(ctx, id, before) })(ctx, before)
				if total, after = total+count, id; err != nil {
					return total, err
				}
			}
		}
	}
}
