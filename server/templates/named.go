package templates

import (
	"context"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/store"
)

// unlimited is the limit of a query that wants every row.
const unlimited = -1

// Own lists every template but the public ones, without diagrams.
func (s *Service) Own(ctx context.Context, actor model.Actor) ([]model.Template, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, _, err := s.store.Templates(ctx, store.TemplateFilter{Own: true, Limit: unlimited})
	own := make([]model.Template, len(rows))
	for i, row := range rows {
		own[i] = templateOf(row.Template, metadataOf(row.Template, row.Latest))
	}
	return own, err
}

// Named finds one of those by its name. Its Latest is not filled.
func (s *Service) Named(ctx context.Context, actor model.Actor, name string) (model.Template, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.Template{}, err
	}
	if checkName(name) != nil {
		return model.Template{}, refusalFor(store.ErrNotFound)
	}
	row, err := s.store.OwnTemplateNamed(ctx, name)
	return templateOf(row, model.TemplateVersion{}), refusalFor(err)
}

// AllVersions is Versions with no paging.
func (s *Service) AllVersions(ctx context.Context, actor model.Actor, id string) ([]model.TemplateVersion, error) {
	template, err := s.find(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	rows, _, err := s.store.TemplateVersions(ctx, id, 0, unlimited)
	versions := make([]model.TemplateVersion, len(rows))
	for i, row := range rows {
		versions[i] = metadataOf(template, row)
	}
	return versions, err
}
