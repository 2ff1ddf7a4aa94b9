// Package stacks holds the rules of stacks: plans, deployments and their events.
//
// A request only writes rows and queues a run, in one transaction. A worker takes the run's lease, drives the engine
// and stores what happens before anyone is told. Every write of a worker checks that lease, so one that has been
// given up for dead can change nothing more; recovery then rebuilds the state from the gateway's journal.
package stacks

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"stackwright/server/environments"
	"stackwright/server/execution"
	"stackwright/server/hooks"
	"stackwright/server/templates"
	"stackwright/store"
)

// Options are what the service works with.
type Options struct {
	Templates    *templates.Service
	Environments *environments.Service
	Hooks        *hooks.Service
	Runner       *execution.Runner
	// Workers is how many plans, and how many deployments, run at once. With none, other processes do the work.
	Workers int
	// Lease is how long a worker may stay silent before its runs are recovered; zero asks for the default.
	Lease time.Duration
	// RunEnded, if set, hears of each run that this process ends, once that is committed.
	RunEnded func(store.Run)
	// Tick is how often schedules and abandoned runs are looked at; zero asks for the default.
	Tick time.Duration
	Log  *slog.Logger
}

// Service plans, deploys and deletes stacks.
type Service struct {
	db            *store.Store
	queue         *store.Queue
	templates     *templates.Service
	environments  *environments.Service
	hooks         *hooks.Service
	runner        *execution.Runner
	log           *slog.Logger
	runEnded      func(store.Run)
	workers       int
	tick          time.Duration
	leaseLifetime time.Duration
	// id is this process's among the workers.
	id string

	// working holds the ids of the runs that this process is working on.
	working      sync.Map
	stopWatchdog func()
	// watched holds the clusters that pages read, by environmentAt.
	watched sync.Map
	readers readers
	// inRequests bounds the engines that run within a request: previews and look-ups.
	inRequests *semaphore.Weighted
}

// New returns the service over a store. Runs wait in the queue until Start.
func New(db *store.Store, options Options) (*Service, error) {
	lease := cmp.Or(options.Lease, store.DefaultLeaseLifetime)
	s := &Service{
		db:            db,
		templates:     options.Templates,
		environments:  options.Environments,
		hooks:         options.Hooks,
		runner:        options.Runner,
		log:           options.Log,
		runEnded:      options.RunEnded,
		workers:       options.Workers,
		inRequests:    semaphore.NewWeighted(int64(max(options.Workers, 1))),
		tick:          cmp.Or(options.Tick, lease/4),
		leaseLifetime: lease,
		id:            rand.Text(),
	}
	var err error
	s.queue, err = db.NewQueue(store.QueueOptions{Workers: options.Workers, Work: s.work, Logger: options.Log})
	return s, err
}

// Start recovers the runs that an earlier process left unfinished, then begins to work the queue.
// Unless the store is shared, no other process may be working on it.
func (s *Service) Start(ctx context.Context) error {
	if err := s.recoverAtStart(ctx); err != nil {
		return err
	}
	vigil := s.db.NewVigil(s.leaseLifetime, s.tick)
	if err := errors.Join(vigil.Look(ctx), s.offerSlots(ctx)); err != nil {
		return err
	}
	if err := s.queue.Start(ctx); err != nil {
		return err
	}
	s.stopWatchdog = every(context.WithoutCancel(ctx), s.tick, func(ctx context.Context) {
		_ = s.offerSlots(ctx) // what follows logs an outage
		s.recoverAbandoned(ctx, vigil)
		s.checkDueDrift(ctx)
	})
	return nil
}

// Stop waits for running work. When ctx ends first it interrupts the engine, and waits for the state to be stored.
func (s *Service) Stop(ctx context.Context) error {
	s.stopWatchdog()
	s.withdrawSlots(ctx)
	return s.queue.Stop(ctx)
}

// target opens a stack's environment for a run. One that now points elsewhere than the stack's resources is refused.
func (s *Service) target(ctx context.Context, stack *store.Stack) (execution.Target, error) {
	environment, credentials, environmentErr := s.environments.ForRun(ctx, stack.EnvironmentID)
	allowed, allowedErr := s.environments.AllowedProviders(ctx)
	added, addedErr := s.runner.AddedSchemas(ctx)
	if err := errors.Join(environmentErr, allowedErr, addedErr); err != nil {
		return execution.Target{}, err
	}
	return execution.Target{
		StackID:          stack.ID,
		StackName:        stack.Name,
		Environment:      environment,
		Kubeconfig:       credentials.Kubeconfig,
		KubeContext:      credentials.KubeContext,
		Huawei:           credentials.Huawei,
		SSH:              credentials.SSH,
		Objects:          s.environments.Objects(environment.ID),
		AllowedProviders: allowed,
		ProviderSettings: credentials.Providers,
		Added:            added,
	}, mustBeInPlace(stack.Place, environment)
}
