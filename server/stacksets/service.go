// Package stacksets rolls one template out over accounts and regions.
//
// An instance is an ordinary stack, changed only through the stacks service and as the user who started the operation,
// so hooks, approvals and the audit trail apply to it as to any other. A request only writes rows. A worker then takes
// the operation's lease and stores each step before taking it, so whoever takes the lease next goes on from there.
package stacksets

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/stacks"
	"stackwright/server/templates"
	"stackwright/store"
)

// lookAgain bounds every wait, for changes that this process is not told of.
const lookAgain = 5 * time.Second

// Options are what the service works with.
type Options struct {
	Auth         *auth.Service
	Stacks       *stacks.Service
	Environments *environments.Service
	Templates    *templates.Service
	// Lease is how long a process may stay silent before its operations are taken up; zero asks for the default.
	Lease time.Duration
	Log   *slog.Logger
}

// Service holds the rules of stack sets, and works their operations.
type Service struct {
	db           *store.Store
	auth         *auth.Service
	stacks       *stacks.Service
	environments *environments.Service
	templates    *templates.Service
	log          *slog.Logger
	lease        time.Duration

	stop    context.CancelFunc
	working sync.WaitGroup
}

// New returns the service over a store. Operations wait until Start.
func New(db *store.Store, options Options) *Service {
	return &Service{
		db: db, auth: options.Auth, stacks: options.Stacks, environments: options.Environments, templates: options.Templates, log: options.Log,
		lease: cmp.Or(options.Lease, store.DefaultLeaseLifetime),
	}
}

// Start takes over the operations that an earlier process left unfinished, and then each new one.
// In a shared store it takes over only those whose lease has lapsed.
func (s *Service) Start(ctx context.Context) error {
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.working.Go(func() {
		changed, stop := s.db.SubscribeSetOperations()
		defer stop()
		vigil := s.db.NewVigil(s.lease, lookAgain)
		for takeOver := !s.db.Shared(); ; takeOver = false {
			if err := s.claim(ctx, vigil, takeOver); err != nil && ctx.Err() == nil {
				s.log.Error("stack set operations were not started", "error", err)
			}
			if await(ctx, changed, nil) != nil {
				return
			}
		}
	})
	return nil
}

// Stop starts no more runs. The operations stay live, and go on in another process or at the next Start.
func (s *Service) Stop(context.Context) error {
	s.stop()
	s.working.Wait()
	return nil
}

// claim starts a worker for each operation that has work to do and nobody doing it.
func (s *Service) claim(ctx context.Context, vigil *store.Vigil, takeOver bool) error {
	if err := vigil.Look(ctx); err != nil {
		return err
	}
	operations, err := s.db.LiveSetOperations(ctx, "")
	for _, operation := range operations {
		held := !takeOver && operation.LeasedUntil != nil && !vigil.Lapsed(*operation.LeasedUntil)
		if held || operation.Status == string(model.OperationQueued) || awaitsReview(&operation) {
			continue
		}
		switch leaseErr := s.db.LeaseSetOperation(ctx, &operation, operation.Lease, operation.Lease+1, s.lease); {
		case leaseErr == nil:
			operation.Lease++
			s.working.Go(func() { s.work(ctx, operation) })
		case !errors.Is(leaseErr, store.ErrNotFound):
			err = errors.Join(err, leaseErr)
		}
	}
	return err
}

// work holds an operation's lease while it is driven. After an error the lease lapses, and the operation is claimed again.
func (s *Service) work(server context.Context, operation store.SetOperation) {
	ctx, cancel := context.WithCancel(server)
	defer cancel()
	s.working.Go(func() {
		for renewal := time.Tick(s.lease / 6); ; {
			select {
			case <-renewal:
			case <-ctx.Done():
				return
			}
			if errors.Is(s.db.LeaseSetOperation(ctx, &operation, operation.Lease, operation.Lease, s.lease), store.ErrNotFound) {
				cancel()
			}
		}
	})
	err := (&rollout{Service: s, operation: operation}).drive(ctx)
	if err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrLeaseLost) {
		s.log.Error("a stack set operation was cut short, and will be taken up again", "operation", operation.ID, "error", err)
	}
	if server.Err() != nil && s.db.Shared() {
		brief, cancel := context.WithTimeout(context.WithoutCancel(server), lookAgain)
		defer cancel()
		_ = s.db.LeaseSetOperation(brief, &operation, operation.Lease, operation.Lease+1, 0) // or else it lapses
	}
}

// await returns once it is worth looking again. Either signal may be nil.
func await(ctx context.Context, one, other <-chan struct{}) error {
	select {
	case <-one:
	case <-other:
	case <-time.After(lookAgain):
	case <-ctx.Done():
	}
	return ctx.Err()
}
