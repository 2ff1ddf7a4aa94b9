package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
)

// DefaultLeaseLifetime is how long a worker may stay silent before its work is taken from it.
const DefaultLeaseLifetime = time.Minute

// ErrLeaseLost tells a worker that its run has been taken over or has ended, and that it may write no more.
var ErrLeaseLost = errors.New("the run's lease is no longer held")

// Lease is a worker's right to write for a run.
type Lease struct {
	RunID  string
	Number int64
}

// clock is the time by which leases go: the database's, as the clocks of several machines differ.
func (s *Store) clock(ctx context.Context) (now time.Time, err error) {
	if !s.Shared() {
		return Now(), nil
	}
	err = s.reader(ctx).Raw("SELECT clock_timestamp()").Scan(&now).Error
	return now.UTC(), err
}

// clockValue is clock within a statement.
func (s *Store) clockValue() any {
	if !s.Shared() {
		return Now()
	}
	return gorm.Expr("clock_timestamp()")
}

// TakeLease gives an unfinished run to the caller if its lease number is still the one that the caller saw.
// Whoever held it before can write no more.
func (s *Store) TakeLease(ctx context.Context, runID string, seen int64) (Lease, error) {
	lease := Lease{RunID: runID, Number: seen + 1}
	return lease, s.renew(s.leased(ctx, Lease{RunID: runID, Number: seen}), map[string]any{"lease": lease.Number, "last_write": 0})
}

// RenewLease shows that the holder is alive.
func (s *Store) RenewLease(ctx context.Context, lease Lease) error {
	return s.renew(s.leased(ctx, lease), map[string]any{})
}

func (s *Store) leased(ctx context.Context, lease Lease) *gorm.DB {
	return s.writer(ctx).Table("runs").Where("id = ? AND lease = ? AND finished_at IS NULL", lease.RunID, lease.Number)
}

func (s *Store) renew(run *gorm.DB, columns map[string]any) error {
	columns["lease_renewed_at"] = s.clockValue()
	result := run.Updates(columns)
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrLeaseLost
	}
	return result.Error
}

// UnderLease is Transaction for a worker: it commits only while the lease is held, and renews it.
// The holder numbers its writes from 1, and makes one at a time. A write that has been committed is not made again,
// so one whose answer was lost may be repeated under the same number.
func (s *Store) UnderLease(ctx context.Context, lease Lease, write int64, do func(tx *Store) error) error {
	return s.Transaction(ctx, func(tx *Store) error {
		refused := tx.renew(tx.leased(ctx, lease).Where("last_write < ?", write), map[string]any{"last_write": write})
		if refused == nil {
			return do(tx)
		} else if !errors.Is(refused, ErrLeaseLost) {
			return refused
		}
		made, err := anyRow(tx.reader(ctx).Table("runs").Where("id = ? AND lease = ? AND last_write = ?", lease.RunID, lease.Number, write))
		if !made {
			return cmp.Or(err, refused)
		}
		if err := tx.RenewLease(ctx, lease); !errors.Is(err, ErrLeaseLost) {
			return err
		}
		return nil // the write ended the run
	})
}

// Vigil judges other processes' leases. Nobody can renew while the database is away, so a lease counts as lapsed only
// once the judge itself has been in touch with the database for a lifetime. It is for one goroutine.
type Vigil struct {
	db *Store
	// A silence longer than outage starts the grace anew.
	grace, outage time.Duration
	since, now    time.Time
}

// NewVigil is for a caller that will Look at the given interval.
func (s *Store) NewVigil(lifetime, interval time.Duration) *Vigil {
	return &Vigil{db: s, grace: lifetime, outage: max(lifetime*5/8, interval*5/2)}
}

// Look reads the database's clock. Call it before reading the leases to be judged.
func (v *Vigil) Look(ctx context.Context) error {
	now, err := v.db.clock(ctx)
	if err == nil {
		v.saw(now)
	}
	return err
}

func (v *Vigil) saw(now time.Time) {
	if now.Sub(v.now) > v.outage {
		v.since = now
	}
	v.now = now
}

// Lapsed reports whether, at the last Look, a lease that ran until the given time could be taken.
func (v *Vigil) Lapsed(until time.Time) bool {
	return v.now.After(until) && v.now.Sub(v.since) >= v.grace
}
