// Package store keeps everything durable: GORM models, migrations, queries, the job queue and encryption at rest.
// It knows no rules; services do.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"time"

	"github.com/tink-crypto/tink-go/v2/tink"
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
	// There is one writer at a time, so writes share a single connection and reads have a pool.
	// Inside a transaction both are that transaction.
	read, write *gorm.DB
	pools       []*sql.DB
	key         tink.AEAD
	changes     *notifier
	// postgres is nil on SQLite.
	postgres *postgresServer
	// announced holds the topics to publish on commit. It is nil outside a transaction.
	announced *[]string
	// committed is nil outside a transaction.
	committed *[]func()
	// ended is nil outside a write transaction.
	ended *[]func(*Store)
}

// Location says where a store is.
type Location struct {
	// Dir is the data folder.
	Dir string
	// URL names a PostgreSQL database. When it is empty, the database is SQLite's file in Dir.
	URL string
	// KeyFile is the key's path. It defaults to the one in Dir.
	KeyFile string
	// Expect narrows what OpenAt accepts.
	Expect Expectation
}

// Expectation says what must be at a location already.
type Expectation int

// By default a missing database is created and an earlier release's is migrated. An Existing one is never created,
// and a Current one is not migrated either.
const (
	Existing Expectation = iota + 1
	Current
)

// KeyPath is where the key is.
func (l Location) KeyPath() string { return cmp.Or(l.KeyFile, filepath.Join(l.Dir, KeyFile)) }

// Open opens the data folder's database and key, creating them on first use, and migrates it.
func Open(ctx context.Context, dir string) (*Store, error) { return OpenAt(ctx, Location{Dir: dir}) }

// OpenAt is Open for either database. It refuses a key other than the database's own.
func OpenAt(ctx context.Context, at Location) (*Store, error) {
	s := &Store{changes: newNotifier()}
	open := s.openSQLite
	if at.URL != "" {
		open = s.openPostgres
	}
	if err := open(ctx, at); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Shared reports whether processes on other machines may be using the database too, as they may with PostgreSQL.
func (s *Store) Shared() bool { return s.postgres != nil }

func gormConfig() *gorm.Config {
	return &gorm.Config{
		Logger:                 logger.Discard, // statements hold users' values
		TranslateError:         true,
		SkipDefaultTransaction: true,
		NowFunc:                Now,
	}
}

// own sizes a pool, and has Close close it.
func (s *Store) own(pool *sql.DB, connections int) *sql.DB {
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	s.pools = append(s.pools, pool)
	return pool
}

// Close closes the database.
func (s *Store) Close() error {
	if s.Shared() {
		s.postgres.close()
	}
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
	if s.announced != nil {
		return do(s)
	}
	var announced []string
	var committed []func()
	var ended []func(*Store)
	defer func() {
		for _, do := range ended {
			do(s)
		}
	}()
	err := s.write.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		tx := s.within(db, &announced, &committed, &ended)
		if err := do(tx); err != nil {
			return err
		}
		return tx.notifyOthers(ctx, announced)
	})
	if err == nil || Unreachable(err) { // a commit may have been made although its answer was lost
		s.changes.publish(announced...)
	}
	if err != nil {
		return err
	}
	for _, notify := range committed {
		notify()
	}
	return nil
}

func (s *Store) within(tx *gorm.DB, announced *[]string, committed *[]func(), ended *[]func(*Store)) *Store {
	inner := *s
	inner.read, inner.write, inner.pools = tx, tx, nil
	inner.announced, inner.committed, inner.ended = announced, committed, ended
	return &inner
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
	if s.announced != nil {
		return do(s)
	}
	return s.read.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		return do(s.within(db, new([]string), new([]func()), nil))
	}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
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
