package modules

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"golang.org/x/mod/semver"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/hcl"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// List returns every module with its versions, by name.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Module, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	return s.list(ctx)
}

func (s *Service) list(ctx context.Context) ([]model.Module, error) {
	rows, err := s.db.Modules(ctx)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	versions, err := s.db.ModuleVersions(ctx, "")
	byModule := map[string][]store.ModuleVersion{}
	for _, version := range versions {
		byModule[version.ModuleID] = append(byModule[version.ModuleID], version)
	}
	listed := make([]model.Module, len(rows))
	for i, row := range rows {
		listed[i] = moduleOf(row, byModule[row.ID])
	}
	return listed, err
}

// Get returns a module with its versions.
func (s *Service) Get(ctx context.Context, actor model.Actor, name string) (model.Module, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.Module{}, err
	}
	row, err := s.find(ctx, name)
	if err != nil {
		return model.Module{}, err
	}
	versions, err := s.db.ModuleVersions(ctx, row.ID)
	return moduleOf(row, versions), err
}

// Load returns a version and its zip, byte for byte.
func (s *Service) Load(ctx context.Context, actor model.Actor, ref model.ModuleRef) (model.ModuleVersion, model.File, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.ModuleVersion{}, model.File{}, err
	}
	row, err := s.findVersion(ctx, ref)
	return versionOf(ref.Name, row), model.File{Name: ref.Name + "-" + ref.Version + ".zip", Content: row.Archive}, err
}

// Contents returns a version with its files, variables, outputs and problems.
func (s *Service) Contents(ctx context.Context, actor model.Actor, ref model.ModuleRef) (model.ModuleContents, error) {
	version, zip, err := s.Load(ctx, actor, ref)
	if err != nil {
		return model.ModuleContents{}, err
	}
	files, err := archive.Unpack(zip.Name, zip.Content)
	if err != nil {
		return model.ModuleContents{}, err
	}
	contents := model.ModuleContents{ModuleVersion: version, Files: map[string]string{}}
	contents.ModuleInterface = hcl.Inspect(files, func(called model.ModuleRef) (archive.Files, *problem.Refusal) {
		content, refusal := s.archiveOf(ctx, called)
		if refusal != nil {
			return nil, refusal
		}
		files, err := archive.Unpack(called.Name+".zip", content)
		return files, problem.AsRefusal(err)
	})
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if text, err := tosca.Decode(files[name]); err == nil {
			contents.Files[name] = text
		} else {
			contents.Binaries = append(contents.Binaries, name)
		}
	}
	return contents, nil
}

// Extend adds the modules to what templates are read against, for as long as ctx lasts.
func (s *Service) Extend(ctx context.Context, library language.Library) (language.Library, error) {
	listed, err := s.list(ctx)
	return library.WithModules(listed, func(ref model.ModuleRef) ([]byte, *problem.Refusal) { return s.archiveOf(ctx, ref) }), err
}

func (s *Service) archiveOf(ctx context.Context, ref model.ModuleRef) ([]byte, *problem.Refusal) {
	row, err := s.findVersion(ctx, ref)
	if err == nil || problem.AsRefusal(err) != nil {
		return row.Archive, problem.AsRefusal(err)
	}
	if ctx.Err() == nil {
		s.options.Log.ErrorContext(ctx, "reading a private module", "error", err)
	}
	return nil, problem.Refuse(problem.Unavailable, "modules.unavailable", "name", ref.Name)
}

func (s *Service) find(ctx context.Context, name string) (store.Module, error) {
	if !model.IsModuleName(name) {
		return store.Module{}, moduleRefusal(store.ErrNotFound, name)
	}
	row, err := s.db.Module(ctx, name)
	return row, moduleRefusal(err, name)
}

func (s *Service) findVersion(ctx context.Context, ref model.ModuleRef) (store.ModuleVersion, error) {
	module, err := s.find(ctx, ref.Name)
	if err != nil {
		return store.ModuleVersion{}, err
	}
	row, err := s.db.ModuleVersion(ctx, module.ID, quotable(ref.Version))
	if err == nil && row.Version != ref.Version {
		err = store.ErrNotFound
	}
	return row, versionRefusal(err, ref)
}

func moduleRefusal(err error, name string) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "modules.not_found", "name", quotable(name))
	}
	return err
}

func versionRefusal(err error, ref model.ModuleRef) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "modules.version_not_found", "name", ref.Name, "version", quotable(ref.Version))
	}
	return err
}

func moduleOf(row store.Module, versions []store.ModuleVersion) model.Module {
	module := model.Module{ID: row.ID, Name: row.Name, Description: row.Description, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt}
	for _, version := range versions {
		module.Versions = append(module.Versions, versionOf(row.Name, version))
	}
	slices.SortFunc(module.Versions, func(a, b model.ModuleVersion) int {
		return cmp.Or(semver.Compare("v"+b.Version, "v"+a.Version), b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(b.Version, a.Version))
	})
	return module
}

func versionOf(name string, row store.ModuleVersion) model.ModuleVersion {
	return model.ModuleVersion{
		ModuleRef: model.ModuleRef{Name: name, Version: row.Version}, ModuleID: row.ModuleID, Description: row.Description,
		Size: row.Size, SHA256: row.SHA256, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
}
