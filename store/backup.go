package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// WriteCopy writes all of the store, as of one moment, to a new SQLite database. It holds up no other process.
func (s *Store) WriteCopy(ctx context.Context, to Location) error {
	if s.Shared() {
		copied, err := OpenAt(ctx, to)
		if err != nil {
			return err
		}
		return errors.Join(Copy(ctx, s, copied), copied.Checkpoint(ctx), copied.Close())
	}
	path := filepath.Join(to.Dir, DatabaseFile)
	if err := createPrivately(path); err != nil {
		return err
	}
	return s.writer(ctx).Exec("VACUUM INTO ?", path).Error
}

// Checkpoint moves SQLite's log into its database file. Close does so too, but keeps quiet if there is no room.
func (s *Store) Checkpoint(ctx context.Context) error {
	return s.writer(ctx).Exec("PRAGMA wal_checkpoint(TRUNCATE)").Error
}

// Verify reads all of an SQLite store: its pages, its references, and with its key every sealed value.
func (s *Store) Verify(ctx context.Context) error {
	var faults []string
	err := s.reader(ctx).Raw(`SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check LIMIT 1`).Scan(&faults).Error
	if err != nil {
		return err
	}
	if len(faults) > 0 {
		return fmt.Errorf("the database is damaged: %s", faults[0])
	}
	return s.checkSealed(ctx)
}

// AbandonRuns gives every unfinished run, queued ones included, a lease that lapsed long ago, for recovery to find.
func (s *Store) AbandonRuns(ctx context.Context) error {
	return s.writer(ctx).Exec("UPDATE runs SET lease = lease + 1, lease_renewed_at = ? WHERE finished_at IS NULL", time.Unix(0, 0).UTC()).Error
}

// MarkLiveSetOperations gives every unfinished operation of a stack set a status.
func (s *Store) MarkLiveSetOperations(ctx context.Context, status string, why Message) error {
	return s.writer(ctx).Where("finished_at IS NULL").Select("status", "status_message", "leased_until").
		Updates(&SetOperation{Status: status, StatusMessage: why}).Error
}

// Publish renames a finished file into place, so that even a power cut leaves either all of it or what was there before.
func Publish(draft, path string) error {
	if err := syncPath(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return syncPath(filepath.Dir(path))
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
