package templates

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Versions returns one page of a template's versions, newest first and without their diagrams.
func (s *Service) Versions(ctx context.Context, actor model.Actor, id string, paging model.Paging) (model.Page[model.TemplateVersion], error) {
	page := model.Page[model.TemplateVersion]{Paging: paging.Normalized()}
	template, err := s.find(ctx, actor, id)
	if err != nil {
		return page, err
	}
	rows, total, err := s.store.TemplateVersions(ctx, id, page.Offset(), page.Size)
	if err != nil {
		return page, err
	}
	page.Total = total
	for _, row := range rows {
		page.Items = append(page.Items, metadataOf(template, row))
	}
	return page, nil
}

// Version returns one version with its whole diagram.
func (s *Service) Version(ctx context.Context, actor model.Actor, id string, number int) (model.TemplateVersion, error) {
	template, err := s.find(ctx, actor, id)
	if err != nil {
		return model.TemplateVersion{}, err
	}
	return s.version(ctx, template, number)
}

// Load returns a version, with its whole diagram, and its file byte for byte: to download or to deploy.
func (s *Service) Load(ctx context.Context, actor model.Actor, id string, number int) (model.TemplateVersion, model.Source, error) {
	version, err := s.Version(ctx, actor, id, number)
	if err != nil {
		return version, model.Source{}, err
	}
	content, err := s.store.TemplateSource(ctx, version.ID)
	return version, model.Source{Format: version.Format, FileName: version.FileName, Content: content}, refusalFor(err)
}

// LoadByID is Load for a caller that holds a version's ID.
func (s *Service) LoadByID(ctx context.Context, actor model.Actor, versionID string) (model.TemplateVersion, model.Source, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.TemplateVersion{}, model.Source{}, err
	}
	row, err := s.store.TemplateVersionByID(ctx, versionID)
	if err != nil {
		return model.TemplateVersion{}, model.Source{}, refusalFor(err)
	}
	version, source, err := s.Load(ctx, actor, row.TemplateID, row.Number)
	if err == nil && version.ID != versionID {
		// The version was deleted and its number taken again between the two reads.
		return model.TemplateVersion{}, model.Source{}, refusalFor(store.ErrNotFound)
	}
	return version, source, err
}

// DeleteVersion removes one version, unless it is the only one, a live stack uses it or a template nests it.
// Here 0 is no version.
func (s *Service) DeleteVersion(ctx context.Context, actor model.Actor, id string, number int) (err error) {
	defer s.trace(ctx, actor, "deleteTemplateVersion", id).With("version_id", versionID(number)).End(&err)
	return s.changeOwn(ctx, actor, id, func(tx *store.Store, template store.Template) error {
		if number == 0 {
			return versionRefusalFor(store.ErrNotFound, template, number)
		}
		if _, err := tx.TemplateVersion(ctx, id, number); err != nil {
			return versionRefusalFor(err, template, number)
		}
		if _, versions, err := tx.TemplateVersions(ctx, id, 0, 1); err != nil {
			return err
		} else if versions == 1 {
			return problem.Refuse(problem.WrongState, "templates.only_version", "name", template.Name)
		}
		stacks, err := tx.StackNamesUsingTemplate(ctx, id, number)
		if err != nil {
			return err
		}
		if len(stacks) > 0 {
			return usedBy(actor, stacks, "templates.version_in_use", "version", strconv.Itoa(number))
		}
		if err := refuseIfNested(ctx, tx, actor, template, number); err != nil {
			return err
		}
		return tx.DeleteTemplateVersion(ctx, id, number)
	})
}

func (s *Service) version(ctx context.Context, template store.Template, number int) (model.TemplateVersion, error) {
	row, err := s.store.TemplateVersion(ctx, template.ID, number)
	if err != nil {
		return model.TemplateVersion{}, versionRefusalFor(err, template, number)
	}
	picture, err := s.store.TemplateDiagram(ctx, row.ID)
	if err != nil {
		return model.TemplateVersion{}, versionRefusalFor(err, template, row.Number)
	}
	return versionOf(template, row, picture)
}

func versionRefusalFor(err error, template store.Template, number int) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "templates.version_not_found", "name", template.Name, "version", strconv.Itoa(number))
	}
	return err
}

func metadataOf(template store.Template, row store.TemplateVersion) model.TemplateVersion {
	return model.TemplateVersion{
		ID: row.ID, TemplateID: template.ID, TemplateName: template.Name, Number: row.Number, Note: row.Note,
		Format: model.TemplateFormat(row.Format), FileName: row.FileName, Size: row.Size, Errors: row.Errors, Nodes: row.Nodes,
		CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
}

func versionOf(template store.Template, row store.TemplateVersion, picture string) (model.TemplateVersion, error) {
	version := metadataOf(template, row)
	if err := json.Unmarshal([]byte(picture), &version.Diagram); err != nil {
		return version, fmt.Errorf("reading the diagram of template version %s: %w", row.ID, err)
	}
	return version, nil
}
