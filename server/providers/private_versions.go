package providers

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// VersionRequest creates a version of a private provider, from a binary, a function's URN or both.
// Refusals name the fields "version", "version_description", "function_graph_urn", "sha256" and "file".
type VersionRequest struct {
	Version, Description, FunctionGraphURN string
	Binary                                 *Binary
}

func (r VersionRequest) isEmpty() bool { return r == VersionRequest{} }

func (r VersionRequest) traceable() (namesAndValues []string) {
	if r.Version != "" {
		namesAndValues = append(namesAndValues, "provider_version", r.Version)
	}
	if r.FunctionGraphURN != "" {
		namesAndValues = append(namesAndValues, "function_graph_urn", r.FunctionGraphURN)
	}
	return namesAndValues
}

// PrivateVersion returns one version of a private provider.
func (s *Service) PrivateVersion(ctx context.Context, actor model.Actor, name, version string) (model.PrivateProviderVersion, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.PrivateProviderVersion{}, err
	}
	provider, row, err := findVersion(ctx, s.store, name, version)
	return versionModel(provider, row), err
}

// CreatePrivateVersion adds a version. A binary is started once, confined and never configured, to ask for its schema.
func (s *Service) CreatePrivateVersion(ctx context.Context, actor model.Actor, name string, request VersionRequest) (created model.PrivateProviderVersion, err error) {
	trace := s.tracePrivate(ctx, actor, "createPrivateProviderVersion", name).With(request.traceable()...)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return created, err
	}
	provider, err := findPrivate(ctx, s.store, name)
	if err := cmp.Or(err, request.check()); err != nil {
		return created, err
	}
	if versionIn(provider, request.Version) != nil {
		return created, versionTaken(name, request.Version)
	}
	err = s.withBinary(ctx, actor, trace, name, request.Binary, func(tx *store.Store, binaryID string) error {
		provider, err := findPrivate(ctx, tx, name)
		if err != nil {
			return err
		}
		return insertVersion(ctx, tx, actor, provider, request, binaryID)
	})
	if err != nil {
		return created, err
	}
	return s.PrivateVersion(ctx, actor, name, request.Version)
}

// AttachBinary gives a binary to a version that has none. It cannot be replaced afterwards.
func (s *Service) AttachBinary(ctx context.Context, actor model.Actor, name, version string, binary *Binary) (err error) {
	trace := s.tracePrivate(ctx, actor, "attachPrivateProviderBinary", name).With("provider_version", version)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	attached := problem.Refuse(problem.Conflict, "private_providers.has_binary", "name", name, "version", version)
	switch _, row, err := findVersion(ctx, s.store, name, version); {
	case err != nil:
		return err
	case row.Binary != nil:
		return attached
	case binary == nil:
		return problem.Refuse(problem.Invalid, "console.upload.no_file").At("file")
	}
	return s.withBinary(ctx, actor, trace, name, binary, func(tx *store.Store, binaryID string) error {
		_, row, err := findVersion(ctx, tx, name, version)
		if err == nil {
			err = tx.AttachProviderBinary(ctx, binaryID, row.ID)
		}
		if errors.Is(err, store.ErrDuplicate) {
			return attached
		}
		return err
	})
}

// DeletePrivateVersion deletes a version with its binary, unless a stack needs it.
func (s *Service) DeletePrivateVersion(ctx context.Context, actor model.Actor, name, version string) (err error) {
	defer s.tracePrivate(ctx, actor, "deletePrivateProviderVersion", name).With("provider_version", version).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	var row store.PrivateProviderVersion
	err = s.store.Transaction(ctx, func(tx *store.Store) (err error) {
		if _, row, err = findVersion(ctx, tx, name, version); err != nil {
			return err
		}
		users, err := s.usersOf(ctx, tx, name, row)
		if err != nil {
			return err
		} else if users != "" {
			return problem.Refuse(problem.WrongState, "private_providers.version_in_use", "name", name, "version", version, "names", users)
		}
		return tx.DeletePrivateProviderVersion(ctx, row.ID)
	})
	if err == nil {
		s.forget(row)
	}
	return err
}

func insertVersion(ctx context.Context, tx *store.Store, actor model.Actor, provider store.PrivateProvider, request VersionRequest, binaryID string) error {
	row := store.PrivateProviderVersion{
		ID: uuid.NewString(), ProviderID: provider.ID, Version: request.Version, Description: request.Description,
		FunctionGraphURN: request.FunctionGraphURN, CreatedBy: actor.Name, CreatedAt: store.Now(),
	}
	if err := tx.CreatePrivateProviderVersion(ctx, &row); errors.Is(err, store.ErrDuplicate) {
		return versionTaken(provider.Name, row.Version)
	} else if err != nil || binaryID == "" {
		return err
	}
	return tx.AttachProviderBinary(ctx, binaryID, row.ID)
}

func versionTaken(name, version string) error {
	return problem.Refuse(problem.Conflict, "private_providers.version_taken", "name", name, "version", version).At("version")
}

func versionIn(provider store.PrivateProvider, version string) *store.PrivateProviderVersion {
	for i := range provider.Versions {
		if provider.Versions[i].Version == version {
			return &provider.Versions[i]
		}
	}
	return nil
}

func findVersion(ctx context.Context, db *store.Store, name, version string) (store.PrivateProvider, store.PrivateProviderVersion, error) {
	provider, err := findPrivate(ctx, db, name)
	if row := versionIn(provider, version); err == nil && row != nil {
		return provider, *row, nil
	}
	missing := problem.Refuse(problem.NotFound, "private_providers.version_not_found", "name", name, "version", version)
	return provider, store.PrivateProviderVersion{}, cmp.Or[error](err, missing)
}

func versionModel(provider store.PrivateProvider, row store.PrivateProviderVersion) model.PrivateProviderVersion {
	version := model.PrivateProviderVersion{
		ID: row.ID, Version: row.Version, Description: row.Description, FunctionGraphURN: row.FunctionGraphURN,
		ProviderID: provider.ID, ProviderName: provider.Name, ProviderSource: engine.PrivatePrefix + provider.Name,
		CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
	if b := row.Binary; b != nil {
		version.Binary = &model.ProviderBinary{
			FileName: b.FileName, Platform: b.Platform, Size: b.Size, SHA256: b.Checksum, ZipSHA256: b.ZipChecksum,
			Resources: b.Resources, DataSources: b.DataSources, UploadedBy: b.CreatedBy, UploadedAt: b.CreatedAt,
		}
	}
	return version
}
