package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

type worker struct {
	ID        string
	Slots     int
	ExpiresAt time.Time
}

// ListWorker counts a process's slots for a lifetime from now, and forgets the processes that have gone silent.
func (s *Store) ListWorker(ctx context.Context, id string, slots int, lifetime time.Duration) error {
	now, err := s.clock(ctx)
	if err == nil {
		err = s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&worker{id, slots, now.Add(lifetime)}).Error
	}
	if err != nil {
		return err
	}
	return s.writer(ctx).Delete(&worker{}, "expires_at < ?", now).Error
}

// UnlistWorker stops counting a process's slots.
func (s *Store) UnlistWorker(ctx context.Context, id string) error {
	return s.writer(ctx).Delete(&worker{}, "id = ?", id).Error
}

// WorkerSlots is how many deployments the listed processes can run at once.
func (s *Store) WorkerSlots(ctx context.Context) (slots int, err error) {
	err = s.reader(ctx).Model(&worker{}).Where("expires_at > ?", s.clockValue()).Select("COALESCE(SUM(slots), 0)").Scan(&slots).Error
	return slots, err
}
