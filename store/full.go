package store

import (
	"errors"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

const postgresDiskFull = "53100"

// postgresError is an error that the PostgreSQL server sent.
type postgresError interface {
	error
	SQLState() string
}

// IsFull reports whether an error comes from a full disk or a used-up quota, under either database or any file.
func IsFull(err error) bool {
	if fromSQLite, ok := errors.AsType[sqlite3.Error](err); ok && (fromSQLite.Code == sqlite3.ErrFull || IsFull(fromSQLite.SystemErrno)) {
		return true
	}
	if fromPostgres, ok := errors.AsType[postgresError](err); ok && fromPostgres.SQLState() == postgresDiskFull {
		return true
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
