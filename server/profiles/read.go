package profiles

import (
	"context"
	"errors"
	"path"
	"strings"

	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// List returns the built-in profiles, and then the uploaded ones by name.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Profile, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.Profiles(ctx)
	listed := builtIn()
	for _, row := range rows {
		listed = append(listed, profileOf(row))
	}
	return listed, err
}

// Load returns an uploaded profile and its file, byte for byte.
func (s *Service) Load(ctx context.Context, actor model.Actor, name string) (model.Profile, model.File, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.Profile{}, model.File{}, err
	}
	row, err := s.find(ctx, name)
	return profileOf(row), fileOf(row), err
}

// Contents returns a profile with its types, texts and problems. A built-in one has no texts.
func (s *Service) Contents(ctx context.Context, actor model.Actor, name string) (model.ProfileContents, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.ProfileContents{}, err
	}
	for _, profile := range builtIn() {
		if profile.Name == name {
			return model.ProfileContents{Profile: profile, Types: builtInTypes(name)}, nil
		}
	}
	row, err := s.find(ctx, name)
	if err != nil {
		return model.ProfileContents{}, err
	}
	opened, err := language.OpenProfile(fileOf(row))
	if err != nil {
		return model.ProfileContents{}, err
	}
	found, err := s.examine(ctx, opened)
	contents := model.ProfileContents{
		Profile: profileOf(row), Types: found.types, Problems: found.problems, Files: map[string]string{}, Main: opened.Blueprint.Path,
	}
	for file, content := range opened.Files {
		if text, err := tosca.Decode(content); err == nil {
			contents.Files[file] = text
		}
	}
	return contents, err
}

type examined struct {
	types    []model.ProfileType
	imports  []string
	problems problem.List
}

func (s *Service) examine(ctx context.Context, opened language.Opened) (examined, error) {
	library, err := s.options.Library(ctx)
	if err == nil {
		err = s.reading.Acquire(ctx, 1)
	}
	if err != nil {
		return examined{}, err
	}
	defer s.reading.Release(1)
	template, types, problems := opened.ReadProfile(library)
	return examined{types, language.Profiles(template), problems}, nil
}

// Extend adds the profiles to what templates are read against, for as long as ctx lasts.
func (s *Service) Extend(ctx context.Context, library language.Library) (language.Library, error) {
	library.Profiles = func(name string) (language.Opened, *problem.Refusal) {
		opened, err := s.open(ctx, name)
		if err == nil || problem.AsRefusal(err) != nil {
			return opened, problem.AsRefusal(err)
		}
		if ctx.Err() == nil {
			s.options.Log.ErrorContext(ctx, "reading a profile", "error", err)
		}
		return opened, problem.Refuse(problem.Unavailable, "profiles.unavailable", "name", name)
	}
	return library, nil
}

func (s *Service) open(ctx context.Context, name string) (language.Opened, error) {
	row, err := s.find(ctx, name)
	if err != nil {
		return language.Opened{}, err
	}
	opened, err := language.OpenProfile(fileOf(row))
	if err == nil {
		opened.Blueprint.File, opened.Blueprint.Unpacked = path.Join(name, opened.Blueprint.Path), sizeOf(opened.Files)
	}
	return opened, err
}

func (s *Service) find(ctx context.Context, name string) (store.Profile, error) {
	if !model.IsProfileName(name) {
		return store.Profile{}, refusalFor(store.ErrNotFound, name)
	}
	row, err := s.db.Profile(ctx, name)
	return row, refusalFor(err, name)
}

func refusalFor(err error, name string) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "profiles.not_found", "name", fit(name, model.MaxProfileName))
	}
	return err
}

// fit is as much of a text as a message or a text column can hold.
func fit(text string, most int) string {
	characters := []rune(strings.ReplaceAll(text[:min(len(text), 4*most)], "\x00", ""))
	return string(characters[:min(len(characters), most)])
}

func fileOf(row store.Profile) model.File {
	return model.File{Name: row.FileName, Content: row.Content}
}

func profileOf(row store.Profile) model.Profile {
	return model.Profile{
		Name: row.Name, Description: problem.Verbatim(row.Description), Version: row.ToscaVersion,
		FileName: row.FileName, SHA256: row.SHA256, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
}
