// Package profiles keeps uploaded TOSCA profiles: types, with their scripts, that blueprints import by name.
//
// Anyone signed in may read them, and only an admin change them. Refusals name the fields "name" and "file".
package profiles

import (
	"context"
	"log/slog"

	"golang.org/x/sync/semaphore"

	"stackwright/server/language"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	// Library gives what a profile is read against, the other profiles included.
	Library func(context.Context) (language.Library, error)
	Log     *slog.Logger
}

// Service holds the rules of profiles.
type Service struct {
	db      *store.Store
	options Options
	// reading bounds how many profiles are checked at once, and so the memory that takes.
	reading *semaphore.Weighted
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	return &Service{db: db, options: options, reading: semaphore.NewWeighted(2)}
}
