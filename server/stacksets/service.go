// Package stacksets rolls one template out over accounts and regions.
package stacksets

import (
	"context"
	"log/slog"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/server/stacks"
	"stackwright/server/templates"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	Auth         *auth.Service
	Stacks       *stacks.Service
	Environments *environments.Service
	Templates    *templates.Service
	Log          *slog.Logger
}

// Service holds the rules of stack sets, and works their operations.
type Service struct {
	db      *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service { return &Service{db: db, options: options} }

// Start begins the background work.
func (s *Service) Start(context.Context) error { return nil }

// Stop ends the background work.
func (s *Service) Stop(context.Context) error { return nil }
