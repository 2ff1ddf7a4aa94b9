package providers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// PrivateRequest creates a private provider. Refusals name the fields "name", "description" and "agency", and those
// of its version.
type PrivateRequest struct {
	Name, Description     string
	AgencyName, AgencyURN string
	// First is its first version. It may be left empty.
	First VersionRequest
}

// tracePrivate begins the trace of an operation on a private provider, which need not exist.
func (s *Service) tracePrivate(ctx context.Context, actor model.Actor, operation, name string) *audit.Trace {
	trace := audit.Begin(ctx, s.store, actor, "privateProvider", operation).About("", name)
	if row, err := s.store.PrivateProvider(ctx, name); err == nil {
		trace.About(row.ID, "")
	}
	return trace
}

// ListPrivate returns the private providers with their versions, newest first.
func (s *Service) ListPrivate(ctx context.Context, actor model.Actor) ([]model.PrivateProvider, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.store.PrivateProviders(ctx)
	list := make([]model.PrivateProvider, len(rows))
	for i, row := range rows {
		list[i] = privateModel(row)
	}
	return list, err
}

// Private returns one private provider with its versions.
func (s *Service) Private(ctx context.Context, actor model.Actor, name string) (model.PrivateProvider, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.PrivateProvider{}, err
	}
	row, err := findPrivate(ctx, s.store, name)
	if err != nil {
		return model.PrivateProvider{}, err
	}
	provider := privateModel(row)
	now, err := s.snapshot(ctx)
	if current := now.find(func(p *loaded) bool { return p.Origin == model.ProviderPrivate && p.Source == provider.Source }); current != nil {
		provider.TypePrefix, _, _ = strings.Cut(slices.Concat(current.names.Resources, current.names.DataSources)[0], "_") // a binary has types
	}
	return provider, err
}

// CreatePrivate makes a private provider together with its first version, if there is one, or makes neither.
func (s *Service) CreatePrivate(ctx context.Context, actor model.Actor, request PrivateRequest) (created model.PrivateProvider, err error) {
	trace := s.tracePrivate(ctx, actor, "createPrivateProvider", request.Name).With(request.First.traceable()...)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return created, err
	}
	if err := request.check(); err != nil {
		return created, err
	}
	if err := mustBeFree(ctx, s.store, request.Name); err != nil {
		return created, err
	}
	err = s.withBinary(ctx, actor, trace, request.Name, request.First.Binary, func(tx *store.Store, binaryID string) error {
		now := store.Now()
		row := store.PrivateProvider{
			ID: uuid.NewString(), Name: request.Name, Description: request.Description, AgencyName: request.AgencyName, AgencyURN: request.AgencyURN,
			CreatedBy: actor.Name, CreatedAt: now, UpdatedAt: now,
		}
		if err := mustBeFree(ctx, tx, row.Name); err != nil {
			return err
		}
		if err := tx.CreatePrivateProvider(ctx, &row); errors.Is(err, store.ErrDuplicate) {
			return privateNameTaken(row.Name)
		} else if err != nil || request.First.isEmpty() {
			return err
		}
		return insertVersion(ctx, tx, actor, row, request.First, binaryID)
	})
	if err != nil {
		return created, err
	}
	created, err = s.Private(ctx, actor, request.Name)
	trace.About(created.ID, "")
	return created, err
}

// DescribePrivate replaces a private provider's description, which is all of it that can change.
func (s *Service) DescribePrivate(ctx context.Context, actor model.Actor, name, description string) (err error) {
	defer s.tracePrivate(ctx, actor, "updatePrivateProviderMetadata", name).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return s.store.Transaction(ctx, func(tx *store.Store) error {
		row, err := findPrivate(ctx, tx, name)
		if err := cmp.Or(err, checkDescription(description, "description")); err != nil {
			return err
		}
		return tx.DescribePrivateProvider(ctx, row.ID, description)
	})
}

// DeletePrivate deletes a private provider with all its versions, unless a stack needs one of them.
func (s *Service) DeletePrivate(ctx context.Context, actor model.Actor, name string) (err error) {
	defer s.tracePrivate(ctx, actor, "deletePrivateProvider", name).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	var row store.PrivateProvider
	err = s.store.Transaction(ctx, func(tx *store.Store) (err error) {
		if row, err = findPrivate(ctx, tx, name); err != nil {
			return err
		}
		users, err := s.usersOf(ctx, tx, name, row.Versions...)
		if err != nil {
			return err
		} else if users != "" {
			return problem.Refuse(problem.WrongState, "private_providers.in_use", "name", name, "names", users)
		}
		return tx.DeletePrivateProvider(ctx, row.ID)
	})
	if err == nil {
		s.forget(row.Versions...)
	}
	return err
}

// usersOf names some of the stacks that need any of the versions. One without a binary has served no stack.
func (s *Service) usersOf(ctx context.Context, tx *store.Store, name string, versions ...store.PrivateProviderVersion) (string, error) {
	byVersion, err := s.privateUsers(ctx, tx, engine.PrivatePrefix+name)
	users := map[string]bool{}
	for _, version := range versions {
		if version.Binary != nil {
			for _, stack := range byVersion[version.Version] {
				users[stack] = true
			}
		}
	}
	return model.SomeNames(slices.Sorted(maps.Keys(users))), err
}

func findPrivate(ctx context.Context, db *store.Store, name string) (store.PrivateProvider, error) {
	row, err := db.PrivateProvider(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Refuse(problem.NotFound, "private_providers.not_found", "name", name)
	}
	return row, err
}

// mustBeFree also keeps a private provider from the name that an added one has in the catalog.
func mustBeFree(ctx context.Context, db *store.Store, name string) error {
	if _, err := db.PrivateProvider(ctx, name); !errors.Is(err, store.ErrNotFound) {
		return cmp.Or(err, privateNameTaken(name))
	}
	added, err := db.Provider(ctx, privateNamePrefix+name)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return cmp.Or[error](err, problem.Refuse(problem.Conflict, "providers.name_taken", "name", added.Name, "source", added.Source).At("name"))
}

func privateNameTaken(name string) error {
	return problem.Refuse(problem.Conflict, "private_providers.name_taken", "name", name).At("name")
}

func privateModel(row store.PrivateProvider) model.PrivateProvider {
	provider := model.PrivateProvider{
		ID: row.ID, Name: row.Name, Description: row.Description, Source: engine.PrivatePrefix + row.Name, CatalogName: privateNamePrefix + row.Name,
		AgencyName: row.AgencyName, AgencyURN: row.AgencyURN, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
	for _, version := range row.Versions {
		provider.Versions = append(provider.Versions, versionModel(row, version))
	}
	if current := currentVersion(row); current != nil {
		provider.Current = current.Version
	}
	return provider
}
