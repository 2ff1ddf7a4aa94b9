// Package trail searches and exports the audit trail.
package trail

import (
	"log/slog"

	"stackwright/server/problem"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	// Say words a message in English.
	Say func(problem.Message) string
	Log *slog.Logger
}

// Service reads the audit trail.
type Service struct {
	db      *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service { return &Service{db: db, options: options} }
