package providers

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/Masterminds/semver/v3"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/schema"
	"stackwright/store"
)

// privateNamePrefix starts a private provider's name in the catalog, so that it may share its own with an added one.
const privateNamePrefix = "private-"

// PrivateRelease is an execution.PrivateFinder. It is for runs, and checks no permission.
func (s *Service) PrivateRelease(ctx context.Context, name, version string) (execution.PrivateRelease, error) {
	provider, err := findPrivate(ctx, s.store, name)
	if err != nil {
		return execution.PrivateRelease{}, err
	}
	row := versionIn(provider, version)
	if row == nil || row.Binary == nil {
		return execution.PrivateRelease{}, cannotRun(provider, version)
	}
	binary, source := row.Binary, engine.PrivatePrefix+name
	return execution.PrivateRelease{
		Program: engine.PrivateProgram{
			ID: binary.ID, SHA256: binary.Checksum,
			Copy: func(ctx context.Context, to io.Writer) error { return s.store.CopyProviderBinary(ctx, binary.ID, to) },
		},
		Schema: func(ctx context.Context) (*schema.Complete, error) {
			now, err := s.snapshot(ctx)
			if err != nil {
				return nil, err
			}
			if current := now.find(func(p *loaded) bool { return p.revision == binary.ID }); current != nil {
				return current.schema(), nil
			}
			whole, err := s.store.ProviderBinary(ctx, binary.ID)
			if err != nil {
				return nil, err
			}
			described, err := schema.Read(bytes.NewReader(whole.Packed))
			return described[source], err
		},
	}, nil
}

func cannotRun(provider store.PrivateProvider, version string) error {
	var versions []string
	for _, row := range provider.Versions {
		versions = append(versions, row.Version)
	}
	args := []string{"name", provider.Name, "version", version, "versions", model.SomeNames(versions)}
	switch {
	case len(versions) == 0:
		return problem.Refuse(problem.WrongState, "private_providers.no_versions", args...)
	case version == "":
		return problem.Refuse(problem.Invalid, "private_providers.not_exact", args...)
	case versionIn(provider, version) == nil:
		return problem.Refuse(problem.Invalid, "private_providers.unknown_version", args...)
	}
	return problem.Refuse(problem.WrongState, "private_providers.needs_binary", args...)
}

// currentVersion is the highest that has a binary, or nil. A pre-release counts only while there is no release.
func currentVersion(provider store.PrivateProvider) (current *store.PrivateProviderVersion) {
	var highest *semver.Version
	for i, row := range provider.Versions {
		if version, err := semver.StrictNewVersion(row.Version); err == nil && row.Binary != nil && outranks(version, highest) {
			current, highest = &provider.Versions[i], version
		}
	}
	return current
}

func outranks(version, other *semver.Version) bool {
	if other == nil {
		return true
	}
	if released := version.Prerelease() == ""; released != (other.Prerelease() == "") {
		return released
	}
	return version.GreaterThan(other)
}

// loadPrivate gives the current version of each private provider, and takes from before those that it has.
func (s *Service) loadPrivate(ctx context.Context, before *snapshot) (providers []*loaded, err error) {
	rows, err := s.store.PrivateProviders(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		current := currentVersion(row)
		if current == nil {
			continue
		}
		if known := before.find(func(p *loaded) bool { return p.revision == current.Binary.ID }); known != nil {
			providers = append(providers, known)
			continue
		}
		binary, err := s.store.ProviderBinary(ctx, current.Binary.ID)
		if errors.Is(err, store.ErrNotFound) {
			continue // deleted just now
		} else if err != nil {
			return nil, err
		}
		provider, err := loadRow(store.Provider{
			Name: privateNamePrefix + row.Name, Source: engine.PrivatePrefix + row.Name, Version: current.Version,
			Origin: string(model.ProviderPrivate), Revision: binary.ID, Resources: binary.Resources, DataSources: binary.DataSources,
			TypeNames: binary.TypeNames, Packed: binary.Packed,
		})
		if err != nil {
			return nil, err
		}
		providers = append(providers, provider)
	}
	return providers, nil
}
