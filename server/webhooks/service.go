// Package webhooks tells other systems of runs, drift and approvals.
package webhooks

import (
	"context"
	"log/slog"

	"stackwright/server/problem"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	// Offline allows deliveries to loopback only.
	Offline bool
	// PublicURL is where people reach the console.
	PublicURL string
	// Say words a message in English.
	Say func(problem.Message) string
	Log *slog.Logger
}

// Service keeps webhooks and delivers their notices.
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
