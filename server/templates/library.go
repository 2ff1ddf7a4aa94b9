package templates

import (
	"context"
	"errors"
	"log/slog"
	"path"
	"strconv"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// Extension adds something to a library: the private modules, or the profiles.
type Extension interface {
	Extend(ctx context.Context, library language.Library) (language.Library, error)
}

// With lets templates use what an extension adds. Call it before the service is used.
func (s *Service) With(extension Extension) *Service {
	s.extensions = append(s.extensions, extension)
	return s
}

// Library is what templates are read against, for as long as ctx lasts.
func (s *Service) Library(ctx context.Context) (language.Library, error) {
	library, err := s.ownLibrary(ctx)
	for _, extension := range s.extensions {
		if err == nil {
			library, err = extension.Extend(ctx, library)
		}
	}
	return library, err
}

func (s *Service) ownLibrary(ctx context.Context) (language.Library, error) {
	types, err := s.types.Catalog(ctx)
	return language.Library{Types: types, Templates: func(reference tosca.Reference) (tosca.Source, *problem.Refusal) {
		source, err := s.nested(ctx, reference)
		switch {
		case err == nil || problem.AsRefusal(err) != nil:
			return source, problem.AsRefusal(err)
		case errors.Is(err, store.ErrNotFound):
			return source, problem.Refuse(problem.NotFound, "nest.not_found", "name", truncate(reference.Target, maxNameLength))
		case ctx.Err() == nil:
			slog.ErrorContext(ctx, "reading a nested template", "error", err)
		}
		return source, problem.Refuse(problem.Unavailable, "nest.unavailable")
	}}, err
}

func (s *Service) nested(ctx context.Context, reference tosca.Reference) (tosca.Source, error) {
	template, version, err := s.referredTo(ctx, reference)
	if err != nil {
		return tosca.Source{}, err
	}
	name := template.Name + "@V" + strconv.Itoa(version.Number)
	if model.TemplateFormat(version.Format) == model.HCL {
		return tosca.Source{}, problem.Refuse(problem.Invalid, "tosca.nest.hcl", "name", name)
	}
	content, err := s.store.TemplateSource(ctx, version.ID)
	if err != nil {
		return tosca.Source{}, err
	}
	opened, err := language.Open(model.Source{Format: model.Blueprint, FileName: version.FileName, Content: content})
	if err != nil {
		return tosca.Source{}, err
	}
	source := *opened.Blueprint
	source.File, source.Unpacked = path.Join(name, source.Path), sizeOf(opened.Files)
	source.Version = tosca.Version{ID: version.ID, TemplateID: template.ID, Name: template.Name, Number: version.Number}
	return source, nil
}

func (s *Service) referredTo(ctx context.Context, reference tosca.Reference) (store.Template, store.TemplateVersion, error) {
	template, err := s.store.TemplateByNameOrID(ctx, reference.Target)
	var version store.TemplateVersion
	if err == nil {
		version, err = s.store.TemplateVersion(ctx, template.ID, reference.Number)
		return template, version, versionRefusalFor(err, template, reference.Number)
	}
	if errors.Is(err, store.ErrNotFound) && reference.Number == 0 {
		if version, err = s.store.TemplateVersionByID(ctx, reference.Target); err == nil {
			template, err = s.store.Template(ctx, version.TemplateID)
		}
	}
	return template, version, err
}

// refuseIfNested keeps a version, or with 0 a whole template, for the stacks and templates that nest it.
func refuseIfNested(ctx context.Context, tx *store.Store, actor model.Actor, template store.Template, number int) error {
	name := template.Name
	if number != 0 {
		name += "@V" + strconv.Itoa(number)
	}
	stacks, stacksErr := tx.StackNamesNesting(ctx, template.ID, number)
	versions, versionsErr := tx.VersionsNesting(ctx, template, number)
	switch err := errors.Join(stacksErr, versionsErr); {
	case err != nil:
		return err
	case len(stacks) > 0:
		return usedBy(actor, stacks, "nest.in_stacks", "name", name)
	case len(versions) > 0:
		return problem.Refuse(problem.WrongState, "nest.in_templates", "name", name, "count", strconv.Itoa(len(versions)), "versions", model.SomeNames(versions))
	}
	return nil
}

func nestsOf(references []tosca.Reference) (rows []store.TemplateNest) {
	seen := map[tosca.Reference]bool{}
	for _, reference := range references {
		if target := reference.Target; !seen[reference] && truncate(storable(target), maxNameLength) == target {
			seen[reference] = true
			rows = append(rows, store.TemplateNest{Target: target, Number: reference.Number})
		}
	}
	return rows
}
