package providers

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	goversion "github.com/hashicorp/go-version"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/schema"
	"stackwright/store"
)

// MaxUploadSize limits a schema file as it is sent, in bytes. schema.MaxFileBytes limits it unpacked.
const MaxUploadSize = 16 << 20

// TooLarge is the refusal of a file past MaxUploadSize.
func TooLarge() error {
	return problem.Refuse(problem.TooLarge, "providers.too_large", "max", strconv.Itoa(MaxUploadSize>>20)).At("file")
}

// A name is also the provider's local name in a configuration.
var namePattern = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

const longestName = 64

// Install adds a provider from the mirror or its registry, or updates it. The version may be a constraint, or blank
// for the newest at hand. The provider is started once, confined and never configured, to ask for its schema.
func (s *Service) Install(ctx context.Context, actor model.Actor, request model.ProviderRequest) (added model.Provider, err error) {
	trace := s.trace(ctx, actor, "installProvider").With("source", request.Source, "version", request.Version)
	defer func() { trace.About("", added.Name).End(&err) }()
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Provider{}, err
	}
	source, err := engine.FullSource(strings.TrimSpace(request.Source))
	if err != nil {
		return model.Provider{}, problem.AsRefusal(err).At("source")
	}
	if source = engine.CanonicalSource(source); isBuiltIn(source) {
		return model.Provider{}, problem.Refuse(problem.Invalid, "providers.built_in", "source", source).At("source")
	}
	if engine.IsPrivate(source) {
		return model.Provider{}, problem.Refuse(problem.Invalid, "private_providers.not_addable", "source", source).At("source")
	}
	version, described, err := s.runner.Describe(ctx, source, strings.TrimSpace(request.Version))
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Kind == problem.Invalid {
		return model.Provider{}, refusal.At("version")
	} else if err != nil {
		return model.Provider{}, err
	}
	request.Version = version
	saved, err := s.save(ctx, actor, request, model.ProviderInstalled, loadFile(map[string]*schema.Complete{source: described}))
	if err != nil {
		return model.Provider{}, err
	}
	return saved[0], nil
}

// Upload adds or updates every provider in the output of `tofu providers schema -json`, or none of them.
// The request's name and version can be given only for a file with one provider.
func (s *Service) Upload(ctx context.Context, actor model.Actor, request model.ProviderRequest, file io.Reader) (added []model.Provider, err error) {
	trace := s.trace(ctx, actor, "uploadProviderSchema").With("version", request.Version)
	defer func() {
		var names, sources []string
		for _, provider := range added {
			names, sources = append(names, provider.Name), append(sources, provider.Source)
		}
		trace.About("", strings.Join(names, " ")).With("source", strings.Join(sources, " ")).End(&err)
	}()
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	if request.Version = strings.TrimSpace(request.Version); request.Version != "" {
		version, err := goversion.NewSemver(request.Version)
		if err != nil {
			return nil, problem.Refuse(problem.Invalid, "providers.version_invalid").At("version")
		}
		request.Version = version.String()
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxUploadSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxUploadSize {
		return nil, TooLarge()
	}
	described, err := schema.Read(bytes.NewReader(content))
	if err != nil {
		return nil, problem.AsRefusal(err).At("file")
	}
	found := loadFile(described)
	for _, provider := range found {
		if _, err := engine.FullSource(provider.Source); err != nil {
			return nil, problem.AsRefusal(err).At("file")
		}
		if engine.IsPrivate(provider.Source) {
			return nil, problem.Refuse(problem.Invalid, "private_providers.not_addable", "source", provider.Source).At("file")
		}
	}
	switch {
	case len(found) == 0:
		return nil, problem.Refuse(problem.Invalid, "provider.schema.empty").At("file")
	case len(found) > 1 && request.Version+strings.TrimSpace(request.Name) != "":
		return nil, problem.Refuse(problem.Invalid, "providers.several", "count", strconv.Itoa(len(found))).At("file")
	}
	return s.save(ctx, actor, request, model.ProviderUploaded, found)
}

func (s *Service) save(ctx context.Context, actor model.Actor, request model.ProviderRequest, origin model.ProviderOrigin, found []*loaded) ([]model.Provider, error) {
	rows := make([]store.Provider, len(found))
	for i, provider := range found {
		if provider.Resources+provider.DataSources == 0 {
			return nil, problem.Refuse(problem.Invalid, "providers.no_types", "source", provider.Source)
		}
		packed, err := schema.Pack(provider.Source, provider.schema())
		if err != nil {
			return nil, err
		}
		names, _ := json.Marshal(provider.names) // lists of strings always marshal
		rows[i] = store.Provider{
			Name: provider.Name, Source: provider.Source, Version: request.Version, Origin: string(origin), Revision: uuid.NewString(),
			Resources: provider.Resources, DataSources: provider.DataSources, UpdatedBy: actor.Name, UpdatedAt: store.Now(),
			TypeNames: names, Packed: packed,
		}
	}
	err := s.store.Transaction(ctx, func(tx *store.Store) error {
		for i := range rows {
			if err := saveNamed(ctx, tx, &rows[i], strings.TrimSpace(request.Name)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	saved, sources := make([]model.Provider, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		saved[i], sources[i] = toModel(row), row.Source
	}
	if request.Allow {
		err = s.environments.AllowProviders(ctx, actor, sources...)
	}
	return saved, err
}

// saveNamed keeps the name of a provider that is there already, as blueprints are written with it.
func saveNamed(ctx context.Context, tx *store.Store, row *store.Provider, wanted string) error {
	stored, err := tx.Providers(ctx)
	if err != nil {
		return err
	}
	row.Name = cmp.Or(wanted, row.Name)
	if i := slices.IndexFunc(stored, func(other store.Provider) bool { return other.Source == row.Source }); i >= 0 {
		if row.Name = stored[i].Name; wanted != "" && wanted != row.Name {
			return problem.Refuse(problem.Conflict, "providers.named_already", "source", row.Source, "name", row.Name).At("name")
		}
	} else if i := slices.IndexFunc(stored, func(other store.Provider) bool { return other.Name == row.Name }); i >= 0 {
		return problem.Refuse(problem.Conflict, "providers.name_taken", "name", row.Name, "source", stored[i].Source).At("name")
	}
	if !namePattern.MatchString(row.Name) || len(row.Name) > longestName || row.Name == "terraform" {
		return problem.Refuse(problem.Invalid, "providers.name_invalid").At("name")
	}
	if name, reserved := strings.CutPrefix(row.Name, privateNamePrefix); reserved {
		if _, err := tx.PrivateProvider(ctx, name); !errors.Is(err, store.ErrNotFound) {
			return cmp.Or[error](err, problem.Refuse(problem.Conflict, "providers.name_taken", "name", row.Name, "source", engine.PrivatePrefix+name).At("name"))
		}
	}
	return tx.SaveProvider(ctx, row)
}
