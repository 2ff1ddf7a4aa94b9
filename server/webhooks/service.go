// Package webhooks tells other systems of runs, drift and approvals.
package webhooks

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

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
	// TimeLimit bounds one attempt, and Backoff lists the pauses between attempts. Both have defaults.
	TimeLimit time.Duration
	Backoff   []time.Duration
}

// Service keeps webhooks and delivers their notices.
type Service struct {
	db      *store.Store
	options Options
	client  *http.Client
	stop    context.CancelFunc
	working sync.WaitGroup
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	options.Log, options.TimeLimit = cmp.Or(options.Log, slog.Default()), cmp.Or(options.TimeLimit, 10*time.Second)
	if options.Backoff == nil {
		options.Backoff = []time.Duration{5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 6 * time.Hour, 15 * time.Hour}
	}
	return &Service{db: db, options: options, client: newClient(options), stop: func() {}}
}
