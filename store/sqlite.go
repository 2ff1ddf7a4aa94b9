package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

// MovedFile is what DatabaseFile is renamed to once the installation has moved to PostgreSQL.
const MovedFile = DatabaseFile + ".moved"

func (s *Store) openSQLite(ctx context.Context, at Location) error {
	path, err := filepath.Abs(filepath.Join(at.Dir, DatabaseFile))
	if err != nil {
		return err
	}
	if !exists(path) && at.Expect >= Existing {
		return fmt.Errorf("%w in %s: name the data folder with --data, or PostgreSQL with --database", errNoDatabase, at.Dir)
	}
	if err := os.MkdirAll(at.Dir, 0o700); err != nil {
		return fmt.Errorf("create the data folder: %w", err)
	}
	if !exists(path) && exists(filepath.Join(at.Dir, MovedFile)) {
		return fmt.Errorf("the installation in %s has moved to PostgreSQL: name its database with --database", at.Dir)
	}
	if s.key, err = loadKey(at.KeyPath(), exists(path)); err != nil {
		return err
	}
	if err := createPrivately(path); err != nil {
		return err
	}
	// FULL syncs each commit: a change that the journal has acknowledged must survive a power cut.
	s.write, err = s.connect(path, "_journal_mode=WAL&_synchronous=FULL&_txlock=immediate", 1)
	if err == nil {
		err = s.migrate(ctx, at.Expect)
	}
	if err == nil {
		s.read, err = s.connect(path, "_query_only=on", readers)
	}
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	return s.checkKey(ctx, at.KeyPath())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// createPrivately makes a missing database file, because SQLite would make it readable by everyone.
// An existing one is left unopened: closing it would drop the locks of this process's other connections.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) connect(path, options string, connections int) (*gorm.DB, error) {
	address := url.URL{Scheme: "file", Path: path, RawQuery: "_busy_timeout=30000&_foreign_keys=on&" + options}
	pool, err := sql.Open(sqliteDriver, address.String())
	if err != nil {
		return nil, err
	}
	return gorm.Open(sqlite.New(sqlite.Config{Conn: s.own(pool, connections)}), gormConfig())
}
