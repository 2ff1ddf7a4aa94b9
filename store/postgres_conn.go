package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"
)

// openPool makes connections that behave as SQLite's do. A writer's hold the write lock in each transaction.
func openPool(config *pgx.ConnConfig, writer bool) *sql.DB {
	inUTC := stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
		conn.TypeMap().RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
		return nil
	})
	return sql.OpenDB(connector{stdlib.GetConnector(*config, inUTC), writer})
}

type connector struct {
	driver.Connector
	writer bool
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	plain := connection{conn.(*stdlib.Conn)}
	if c.writer {
		return writerConnection{plain}, nil
	}
	return plain, nil
}

type connection struct{ *stdlib.Conn }

// CheckNamedValue puts U+FFFD for what PostgreSQL's text cannot hold, in what is stored and in what is sought alike.
func (connection) CheckNamedValue(argument *driver.NamedValue) error {
	// What does not convert, such as a slice of River's, is left to pgx.
	if value, err := driver.DefaultParameterConverter.ConvertValue(argument.Value); err == nil {
		argument.Value = value
	}
	if text, ok := argument.Value.(string); ok {
		argument.Value = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	}
	return nil
}

type writerConnection struct{ connection }

// BeginTx waits for the write lock. Nothing has been written if that fails, so a dead connection can be replaced.
func (c writerConnection) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.Conn().BeginTx(ctx, pgx.TxOptions{BeginQuery: "BEGIN; " + takeWriteLock})
	if Unreachable(err) {
		return nil, driver.ErrBadConn
	} else if err != nil {
		return nil, err
	}
	return writeTransaction{context.WithoutCancel(ctx), tx}, nil
}

// ExecContext gives a lone statement the write lock too, or a transaction could write back a row that it had changed.
func (c writerConnection) ExecContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Result, error) {
	const idle = 'I'
	if c.Conn.Conn().PgConn().TxStatus() != idle {
		return c.Conn.ExecContext(ctx, query, arguments)
	}
	tx, err := c.BeginTx(ctx, driver.TxOptions{})
	if err != nil {
		return nil, err
	}
	result, err := c.Conn.ExecContext(ctx, query, arguments)
	if err != nil {
		_ = tx.Rollback() // pgx closes a connection that fails to
		return nil, err
	}
	return result, tx.Commit()
}

// writeTransaction sees a commit through although its caller gives up, so that the outcome is known.
type writeTransaction struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t writeTransaction) Commit() error   { return t.tx.Commit(t.ctx) }
func (t writeTransaction) Rollback() error { return t.tx.Rollback(t.ctx) }
