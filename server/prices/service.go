// Package prices keeps the price books and works out what a plan costs.
package prices

import (
	"log/slog"

	"stackwright/server/environments"
	"stackwright/server/stacks"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	Stacks       *stacks.Service
	Environments *environments.Service
	Log          *slog.Logger
}

// Service holds the rules of prices.
type Service struct {
	db      *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service { return &Service{db: db, options: options} }
