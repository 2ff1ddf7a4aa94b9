// Package providers keeps the OpenTofu providers that an admin added or uploaded, and gives the catalog with their types in it.
package providers

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/catalog"
	"stackwright/server/environments"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/schema"
	"stackwright/store"
)

// Options are what a Service works with.
type Options struct {
	Environments *environments.Service
	Runner       *execution.Runner
	// FromFlag is what the --schema file holds. A stored provider of the same name or source goes before it.
	FromFlag map[string]*schema.Complete
	// PrivateUsers names the stacks that need a private provider, by version.
	PrivateUsers func(ctx context.Context, db *store.Store, source string) (map[string][]string, error)
}

// Service holds the rules of added providers. Anyone signed in may read them; only admins change them.
type Service struct {
	store        *store.Store
	environments *environments.Service
	runner       *execution.Runner
	fromFlag     []*loaded
	privateUsers func(context.Context, *store.Store, string) (map[string][]string, error)

	mu      sync.Mutex
	current *snapshot
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	return &Service{
		store: db, environments: options.Environments, runner: options.Runner,
		fromFlag: loadFile(options.FromFlag), privateUsers: options.PrivateUsers,
	}
}

// List returns the added providers by name, without the private ones.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Provider, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	now, err := s.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	allowed, err := s.environments.AllowedProviders(ctx)
	var list []model.Provider
	for _, provider := range now.providers {
		if listed := provider.Provider; listed.Origin != model.ProviderPrivate {
			listed.Allowed = slices.Contains(allowed, listed.Source)
			list = append(list, listed)
		}
	}
	return list, err
}

// Remove takes a provider's types out of the catalog, unless a template version or a stack uses them.
// The allow-list and the environments' settings stay as they are, since HCL templates use those too.
func (s *Service) Remove(ctx context.Context, actor model.Actor, name string) (err error) {
	defer s.trace(ctx, actor, "removeProvider").About("", name).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		row, err := tx.Provider(ctx, name)
		if err != nil {
			return err
		}
		standsIn := row.Source
		if s.runner.Schemas[row.Source] != nil || execution.Touches(row.Source) == execution.TouchesNothing {
			standsIn = "" // the sandbox can do without the stored schema
		}
		templates, stacks, err := tx.ProviderUsers(ctx, row.Name, standsIn)
		switch {
		case err != nil:
			return err
		case len(stacks) > 0:
			return problem.Refuse(problem.WrongState, "providers.used_by_stacks", "name", name, "names", model.SomeNames(stacks))
		case len(templates) > 0:
			return problem.Refuse(problem.WrongState, "providers.used_by_templates", "name", name, "names", model.SomeNames(templates))
		}
		return tx.DeleteProvider(ctx, name)
	})
	if errors.Is(err, store.ErrNotFound) {
		return notFound(name)
	}
	return err
}

func (s *Service) trace(ctx context.Context, actor model.Actor, operation string) *audit.Trace {
	return audit.Begin(ctx, s.store, actor, "provider", operation)
}

func notFound(name string) error {
	return problem.Refuse(problem.NotFound, "providers.not_found", "name", name)
}

// Catalog implements catalog.Source. It follows the database, so every server gives the same.
func (s *Service) Catalog(ctx context.Context) (*catalog.Catalog, error) {
	now, err := s.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return now.catalog, nil
}

// Schemas gives the stored schemas, for the sandbox.
func (s *Service) Schemas(ctx context.Context) (execution.AddedSchemas, error) {
	now, err := s.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	schemas := execution.AddedSchemas{}
	for _, provider := range now.providers {
		if provider.Origin != model.ProviderFromFlag && provider.Origin != model.ProviderPrivate {
			schemas[provider.Source] = provider.schema
		}
	}
	return schemas, nil
}

// snapshot is the providers at one moment, and the catalog made of them.
type snapshot struct {
	revisions string
	providers []*loaded
	catalog   *catalog.Catalog
}

func (n *snapshot) find(test func(*loaded) bool) *loaded {
	if n != nil {
		if i := slices.IndexFunc(n.providers, test); i >= 0 {
			return n.providers[i]
		}
	}
	return nil
}

// snapshot costs two small queries while nothing changes, and keeps the decoded schemas of providers that did not.
func (s *Service) snapshot(ctx context.Context) (*snapshot, error) {
	rows, rowsErr := s.store.Providers(ctx)
	binaries, binariesErr := s.store.AttachedProviderBinaries(ctx)
	err := errors.Join(rowsErr, binariesErr)
	if err != nil {
		return nil, err
	}
	var revisions strings.Builder
	revisions.WriteString(strings.Join(binaries, ""))
	for _, row := range rows {
		revisions.WriteString(row.Revision)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil && s.current.revisions == revisions.String() {
		return s.current, nil
	}
	next := &snapshot{revisions: revisions.String()}
	for _, row := range rows {
		provider := s.current.find(func(p *loaded) bool { return p.revision == row.Revision })
		if provider == nil {
			if provider, err = s.load(ctx, row.Name); errors.Is(err, store.ErrNotFound) {
				continue // removed just now
			} else if err != nil {
				return nil, err
			}
		}
		next.providers = append(next.providers, provider)
	}
	private, err := s.loadPrivate(ctx, s.current)
	if err != nil {
		return nil, err
	}
	next.providers = append(next.providers, private...)
	for _, provider := range s.fromFlag {
		if next.find(func(p *loaded) bool { return p.Name == provider.Name || p.Source == provider.Source }) == nil {
			next.providers = append(next.providers, provider)
		}
	}
	slices.SortFunc(next.providers, func(a, b *loaded) int { return cmp.Compare(a.Name, b.Name) })
	next.catalog = catalog.Builtin().With(forCatalog(next.providers)...)
	s.current = next
	return next, nil
}
