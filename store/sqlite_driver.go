package store

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"github.com/mattn/go-sqlite3"
)

// sqliteDriver names SQLite with transactions that stay whole. When the disk fills, SQLite rolls a transaction back
// by itself, and would then commit each of its remaining statements alone.
const sqliteDriver = "sqlite3-whole"

func init() { sql.Register(sqliteDriver, &wholeDriver{}) }

type wholeDriver struct{ sqlite3.SQLiteDriver }

func (d *wholeDriver) Open(address string) (driver.Conn, error) {
	opened, err := d.SQLiteDriver.Open(address)
	if err != nil {
		return nil, err
	}
	conn := &wholeConn{SQLiteConn: opened.(*sqlite3.SQLiteConn)}
	conn.RegisterCommitHook(func() (veto int) {
		if conn.inTransaction {
			return 1
		}
		return 0
	})
	return conn, nil
}

type wholeConn struct {
	*sqlite3.SQLiteConn
	// inTransaction is what the caller believes. Until it asks for the commit, there may be none.
	inTransaction bool
}

func (c *wholeConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.SQLiteConn.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	c.inTransaction = true
	return wholeTx{tx, c}, nil
}

type wholeTx struct {
	tx   driver.Tx
	conn *wholeConn
}

func (t wholeTx) Commit() error {
	t.conn.inTransaction = false
	return t.tx.Commit()
}

func (t wholeTx) Rollback() error {
	t.conn.inTransaction = false
	return t.tx.Rollback()
}
