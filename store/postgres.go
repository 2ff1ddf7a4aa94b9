package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// The advisory locks. Their first number spells "Stwr".
const (
	takeWriteLock = "SELECT pg_advisory_xact_lock(1400141682, 1)"
	takeStartLock = "SELECT pg_advisory_xact_lock(1400141682, 2)"
	// Each open store holds this one, on the connection with which it listens.
	takePresenceLock = "SELECT pg_advisory_lock_shared(1400141682, 3)"
	countPresent     = `SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = 1400141682 AND objid = 3
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
)

const (
	queueConnections = 3
	connectTimeout   = 10 * time.Second
	// silenceLimit is how long either end bears the other's silence. It bounds how long a frozen or cut-off process
	// keeps the others from writing.
	silenceLimit = 10 * time.Second
)

// postgresServer is what a store has on PostgreSQL beyond its readers and its writer.
type postgresServer struct {
	// unlocked serves migrations and River, which do their own locking. River listens on a connection of listeners.
	unlocked  *sql.DB
	listeners *pgxpool.Pool
	// sender marks this store's notifications, which it need not hear.
	sender        string
	stopListening func()
}

func (p *postgresServer) close() {
	p.stopListening()
	p.listeners.Close()
}

func (s *Store) openPostgres(ctx context.Context, at Location) error {
	config, err := parseURL(at.URL)
	if err != nil {
		return err
	}
	if err = s.connectPostgres(ctx, config); err == nil {
		err = s.preparePostgres(ctx, at)
	}
	if err == nil {
		err = s.listen(ctx, config.ConnConfig)
	}
	if err != nil {
		return fmt.Errorf("open the database %q on %s: %w", config.ConnConfig.Database, config.ConnConfig.Host, err)
	}
	return nil
}

// unambiguousURL leaves no way to take a part of the password for a host or a database, which errors name.
var unambiguousURL = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)

// parseURL never quotes the URL, nor passes on an error that might.
func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if unread, ok := errors.AsType[*fs.PathError](err); ok && unambiguousURL.MatchString(url) {
		return nil, fmt.Errorf("the database URL names a file: %w", unread)
	}
	if err != nil || !unambiguousURL.MatchString(url) {
		return nil, errors.New("the database URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE, " +
			"with any of @ / ? # % in the password percent-encoded")
	}
	connection := config.ConnConfig
	connection.ConnectTimeout = cmp.Or(connection.ConnectTimeout, connectTimeout)
	connection.DialFunc = (&net.Dialer{
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: silenceLimit / 2, Interval: silenceLimit / 2, Count: 2},
		Control:         limitUnacknowledged,
	}).DialContext
	for name, value := range map[string]any{
		"idle_in_transaction_session_timeout": silenceLimit.Milliseconds(),
		"tcp_user_timeout":                    silenceLimit.Milliseconds(),
		"tcp_keepalives_idle":                 silenceLimit.Seconds() / 2,
		"tcp_keepalives_interval":             silenceLimit.Seconds() / 2,
		"tcp_keepalives_count":                2,
	} {
		connection.RuntimeParams[name] = cmp.Or(connection.RuntimeParams[name], fmt.Sprint(value))
	}
	// A writer must see what was committed while it waited for the lock.
	connection.RuntimeParams["default_transaction_isolation"] = "read committed"
	connection.RuntimeParams["client_encoding"] = "UTF8"
	return config, nil
}

func (s *Store) connectPostgres(ctx context.Context, config *pgxpool.Config) error {
	sender := uuid.NewString()
	parameters := config.ConnConfig.RuntimeParams
	parameters["application_name"] = cmp.Or(parameters["application_name"], "stackwright "+sender)
	listeners, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return err
	}
	s.postgres = &postgresServer{
		unlocked:  s.own(openPool(config.ConnConfig, false), queueConnections),
		listeners: listeners, sender: sender, stopListening: func() {},
	}
	// A snapshot holds up no writer, and a backup needs one for as long as it takes.
	patient := config.ConnConfig.Copy()
	patient.RuntimeParams["idle_in_transaction_session_timeout"] = "0"
	if s.read, err = overPostgres(s.own(openPool(patient, false), readers)); err != nil {
		return err
	}
	s.write, err = overPostgres(s.own(openPool(config.ConnConfig, true), 1))
	return err
}

func overPostgres(pool *sql.DB) (*gorm.DB, error) {
	config := gormConfig()
	// A lone write gets a transaction, and with it the write lock.
	config.SkipDefaultTransaction, config.DisableNestedTransaction = false, true
	config.DisableAutomaticPing = true
	config.ClauseBuilders = map[string]clause.ClauseBuilder{lockRows.Name(): func(clause.Clause, clause.Builder) {}}
	return gorm.Open(postgres.New(postgres.Config{Conn: pool}), config)
}

// preparePostgres migrates the database and agrees on the key, while no other process does.
func (s *Store) preparePostgres(ctx context.Context, at Location) error {
	return s.reader(ctx).Transaction(func(lock *gorm.DB) error {
		var encoding string
		if err := lock.Raw("SHOW server_encoding").Scan(&encoding).Error; err != nil {
			return err
		}
		if encoding != "UTF8" {
			return fmt.Errorf("its encoding is %s: create it with ENCODING 'UTF8'", encoding)
		}
		if err := lock.Exec(takeStartLock).Error; err != nil {
			return err
		}
		if err := s.migrate(ctx, at.Expect); err != nil {
			return err
		}
		used, err := anyRow(s.reader(ctx).Model(&setting{}).Where("name = ?", keyMark))
		if err != nil {
			return err
		}
		if s.key, err = loadKey(at.KeyPath(), used); err != nil {
			return err
		}
		return s.checkKey(ctx, at.KeyPath())
	})
}

// HasOtherClients reports whether another store is open on the same PostgreSQL database. Of SQLite it cannot tell.
func (s *Store) HasOtherClients(ctx context.Context) (bool, error) {
	if !s.Shared() {
		return false, nil
	}
	var present int
	err := s.reader(ctx).Raw(countPresent).Scan(&present).Error
	return present > 1, err
}

// Unreachable reports whether an error of the store means that PostgreSQL was away or dropped the connection, so that
// trying again may succeed. A write that failed so may have been committed all the same.
func Unreachable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		const connectionTrouble, shutDown, idleTooLong, tooManyClients, standby = "08", "57P", "25P03", "53300", "25006"
		return strings.HasPrefix(refusal.Code, connectionTrouble) || strings.HasPrefix(refusal.Code, shutDown) ||
			refusal.Code == idleTooLong || refusal.Code == tooManyClients || refusal.Code == standby
	}
	if errors.Is(err, context.Canceled) {
		return false
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.ErrUnexpectedEOF)
}

// asText is the SQL that reads a column of UTF-8 bytes as text.
func (s *Store) asText(column string) string {
	if s.Shared() {
		return "convert_from(" + column + ", 'UTF8')"
	}
	return "CAST(" + column + " AS TEXT)"
}
