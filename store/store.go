// Package store keeps everything durable: GORM models, migrations, queries, the job queue and encryption at rest.
// It knows no rules; services do.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/tink-crypto/tink-go/v2/tink"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// The files of a data folder that belong to the store.
const (
	DatabaseFile = "stackwright.db"
	KeyFile      = "stackwright.key"
)

const readers = 8

// Errors that queries return, to be recognised with errors.Is.
var (
	ErrNotFound  = gorm.ErrRecordNotFound
	ErrDuplicate = gorm.ErrDuplicatedKey
)

// Store is the database, or one transaction on it.
type Store struct {
	// SQLite takes one writer at a time, so writes share a single connection and reads have a pool.
	// Inside a transaction both are that transaction.
	read, write *gorm.DB
	pools       []*sql.DB
	key         tink.AEAD
	changes     *notifier
	// committed is nil outside a transaction.
	committed *[]func()
	// ended is nil outside a write transaction.
	ended *[]func(*Store)
}

// Open opens the data folder's database and key, creating them on first use, and migrates it.
func Open(ctx context.Context, dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, DatabaseFile))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	s := &Store{changes: newNotifier()}
	if s.key, err = loadKey(filepath.Join(dir, KeyFile), path); err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	// FULL syncs each commit: a change that the journal has acknowledged must survive a power cut.
	s.write, err = s.connect(path, "_journal_mode=WAL&_synchronous=FULL&_txlock=immediate", 1)
	if err == nil {
		err = s.migrate(ctx)
	}
	if err == nil {
		s.read, err = s.connect(path, "_query_only=on", readers)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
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
	pool, err := sql.Open(sqlite.DriverName, address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	s.pools = append(s.pools, pool)
	return gorm.Open(sqlite.New(sqlite.Config{Conn: pool}), &gorm.Config{
		Logger:                 logger.Discard, // statements hold users' values
		TranslateError:         true,
		SkipDefaultTransaction: true,
		NowFunc:                Now,
	})
}

// Close closes the database.
func (s *Store) Close() error {
	var err error
	for _, pool := range s.pools {
		err = errors.Join(err, pool.Close())
	}
	return err
}

// Now is the time as it is stored: in UTC, so that it sorts as text, and no finer than any database keeps.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Transaction runs do in one write transaction, or in the caller's when s already is one.
// Inside, use only tx: writing through the outer Store would wait for ever.
func (s *Store) Transaction(ctx context.Context, do func(tx *Store) error) error {
	if s.committed != nil {
		return do(s)
	}
	var committed []func()
	var ended []func(*Store)
	defer func() {
		for _, do := range ended {
			do(s)
		}
	}()
	err := s.write.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		return do(&Store{read: db, write: db, key: s.key, changes: s.changes, committed: &committed, ended: &ended})
	})
	if err != nil {
		return err
	}
	for _, notify := range committed {
		notify()
	}
	return nil
}

// InTransaction reports whether s is a write transaction.
func (s *Store) InTransaction() bool { return s.ended != nil }

// Regardless runs do outside any transaction: at once, or when the one that s is has been committed or rolled back.
func (s *Store) Regardless(do func(db *Store)) {
	if s.ended == nil {
		do(s)
		return
	}
	*s.ended = append(*s.ended, do)
}

// Consistently runs reads that all see the database at one moment.
func (s *Store) Consistently(ctx context.Context, do func(view *Store) error) error {
	if s.committed != nil {
		return do(s)
	}
	return s.read.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		return do(&Store{read: db, write: db, key: s.key, changes: s.changes, committed: new([]func())})
	})
}

func (s *Store) reader(ctx context.Context) *gorm.DB { return s.read.WithContext(ctx) }
func (s *Store) writer(ctx context.Context) *gorm.DB { return s.write.WithContext(ctx) }

// afterCommit runs notify once what has been written so far is visible to readers.
func (s *Store) afterCommit(notify func()) {
	if s.committed == nil {
		notify()
		return
	}
	*s.committed = append(*s.committed, notify)
}
