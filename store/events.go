package store

import (
	"context"
	"time"
)

// Event is one line of a stack's history.
type Event struct {
	StackID      string `gorm:"primaryKey"`
	Number       int64  `gorm:"primaryKey;autoIncrement:false"`
	RunID        string
	Type         string
	Time         time.Time
	Message      Message `gorm:"serializer:json"`
	Address      string
	ResourceType string
	PhysicalID   string
	NodeID       string
	NodeName     string
	ElapsedMs    int64
}

// AppendEvents numbers events after the stack's last, with no gap, and stores them.
func (s *Store) AppendEvents(ctx context.Context, stackID string, events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	return s.Transaction(ctx, func(tx *Store) error {
		var last int64
		err := tx.writer(ctx).Raw("UPDATE stacks SET last_event = last_event + ? WHERE id = ? RETURNING last_event",
			len(events), stackID).Scan(&last).Error
		if err != nil {
			return err
		}
		for i := range events {
			events[i].StackID = stackID
			events[i].Number = last - int64(len(events)-1-i)
			if events[i].Time.IsZero() {
				events[i].Time = Now()
			}
		}
		tx.announce(stackID)
		return tx.writer(ctx).CreateInBatches(events, batchSize).Error
	})
}

// LastEvent returns the number of a stack's newest event.
func (s *Store) LastEvent(ctx context.Context, stackID string) (int64, error) {
	stack, err := takeOne[Stack](s.reader(ctx).Select("last_event").Where("id = ?", stackID))
	return stack.LastEvent, err
}

// EventsAfter returns the oldest events numbered above after, oldest first.
func (s *Store) EventsAfter(ctx context.Context, stackID string, after int64, limit int) ([]Event, error) {
	var events []Event
	err := s.reader(ctx).Where("stack_id = ? AND number > ?", stackID, after).Order("number").Limit(limit).Find(&events).Error
	return events, err
}

// EventsBefore returns the newest events numbered below before (0: any), newest first; runID may narrow them.
// A negative limit means all.
func (s *Store) EventsBefore(ctx context.Context, stackID, runID string, before int64, limit int) ([]Event, error) {
	query := s.reader(ctx).Where("stack_id = ?", stackID)
	if runID != "" {
		// The concatenation makes SQLite take the run's index, in place of walking the stack's whole history.
		query = s.reader(ctx).Where("run_id = ? AND stack_id || '' = ?", runID, stackID)
	}
	if before > 0 {
		query = query.Where("number < ?", before)
	}
	var events []Event
	err := query.Order("number DESC").Limit(limit).Find(&events).Error
	return events, err
}
