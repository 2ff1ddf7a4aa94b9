// Package modules keeps private modules: named, with immutable zip archives as versions.
//
// Anyone signed in may read them, and only an admin change them. Refusals name the fields "name", "description",
// "version", "version_description" and "file".
package modules

import (
	"log/slog"

	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	Log *slog.Logger
}

// Service holds the rules of private modules.
type Service struct {
	db      *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service { return &Service{db: db, options: options} }
