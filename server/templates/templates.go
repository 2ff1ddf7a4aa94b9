// Package templates keeps the library: named templates with immutable versions, and the public ones that ship with the product.
//
// Anyone signed in may read the library, and whoever deploys somewhere may change it.
// Wherever a method takes a version number, 0 means the latest.
package templates

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"golang.org/x/sync/semaphore"

	"stackwright/server/auth"
	"stackwright/server/catalog"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Service holds the rules of templates.
type Service struct {
	store      *store.Store
	types      catalog.Source
	extensions []Extension
	// parsing bounds the bytes of text being parsed at once, and so the memory that takes.
	parsing *semaphore.Weighted
}

// New returns the service over a store. types gives the catalog that blueprints are checked against.
func New(db *store.Store, types catalog.Source) *Service {
	return &Service{store: db, types: types, parsing: semaphore.NewWeighted(2 * int64(limits.FileBytes.Value()))}
}

// List returns one page of the library. It reads no source and only thumbnail-sized diagrams.
func (s *Service) List(ctx context.Context, actor model.Actor, query model.TemplateQuery) (model.Page[model.Template], error) {
	page := model.Page[model.Template]{Paging: query.Normalized()}
	if err := auth.MustBeSignedIn(actor); err != nil {
		return page, err
	}
	rows, total, err := s.store.Templates(ctx, store.TemplateFilter{
		Words: searchWords(query.Search), Own: query.Show != "public", Public: query.Show != "own",
		Offset: page.Offset(), Limit: page.Size,
	})
	if err != nil {
		return page, err
	}
	page.Total = total
	for _, row := range rows {
		latest, err := versionOf(row.Template, row.Latest, row.Latest.Thumbnail)
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, templateOf(row.Template, latest))
	}
	return page, nil
}

// Get returns a template with its latest version and that version's whole diagram.
func (s *Service) Get(ctx context.Context, actor model.Actor, id string) (model.Template, error) {
	row, err := s.find(ctx, actor, id)
	if err != nil {
		return model.Template{}, err
	}
	latest, err := s.version(ctx, row, 0)
	return templateOf(row, latest), err
}

// SetDescription replaces a template's description. A refusal names the field "description".
func (s *Service) SetDescription(ctx context.Context, actor model.Actor, id, description string) error {
	return s.SetDescriptionVerbatim(ctx, actor, id, tidy(description))
}

// SetDescriptionVerbatim is SetDescription for programs that compare what they read back: it trims nothing.
func (s *Service) SetDescriptionVerbatim(ctx context.Context, actor model.Actor, id, description string) (err error) {
	defer s.trace(ctx, actor, "updateTemplate", id).End(&err)
	row, err := s.findOwn(ctx, actor, id)
	if err != nil {
		return err
	}
	if err := checkProse(description, "description"); err != nil {
		return err
	}
	describe(&row, problem.Text{}, problem.Text{En: description})
	return refusalFor(s.store.DescribeTemplate(ctx, row))
}

// Delete removes a template and all its versions, unless a live stack uses one or another template nests one.
func (s *Service) Delete(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.trace(ctx, actor, "deleteTemplate", id).End(&err)
	return s.changeOwn(ctx, actor, id, func(tx *store.Store, template store.Template) error {
		stacks, err := tx.StackNamesUsingTemplate(ctx, id, 0)
		if err != nil {
			return err
		}
		if len(stacks) > 0 {
			return usedBy(actor, stacks, "templates.in_use", "name", template.Name)
		}
		if err := refuseIfNested(ctx, tx, actor, template, 0); err != nil {
			return err
		}
		return tx.DeleteTemplate(ctx, id)
	})
}

// changeOwn runs change in a transaction that holds the template.
func (s *Service) changeOwn(ctx context.Context, actor model.Actor, id string, change func(*store.Store, store.Template) error) error {
	if _, err := s.findOwn(ctx, actor, id); err != nil {
		return err
	}
	return refusalFor(s.store.Transaction(ctx, func(tx *store.Store) error {
		template, err := tx.LockTemplate(ctx, id)
		if err != nil {
			return err
		}
		return change(tx, template)
	}))
}

func (s *Service) find(ctx context.Context, actor model.Actor, id string) (store.Template, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return store.Template{}, err
	}
	row, err := s.store.Template(ctx, id)
	return row, refusalFor(err)
}

// findOwn finds a template that is about to be changed.
func (s *Service) findOwn(ctx context.Context, actor model.Actor, id string) (store.Template, error) {
	if err := auth.MayAuthor(actor); err != nil {
		return store.Template{}, err
	}
	row, err := s.find(ctx, actor, id)
	if err == nil && row.Public {
		return row, problem.Refuse(problem.Forbidden, "templates.public_read_only", "name", row.Name)
	}
	return row, err
}

func refusalFor(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "templates.not_found")
	}
	return err
}

func describe(row *store.Template, title, description problem.Text) {
	row.TitleEn, row.TitleZh, row.DescriptionEn, row.DescriptionZh = title.En, title.Zh, description.En, description.Zh
	row.SearchText = fold(strings.Join([]string{row.Name, title.En, title.Zh, description.En, description.Zh}, "\n"))
}

func templateOf(row store.Template, latest model.TemplateVersion) model.Template {
	return model.Template{
		ID: row.ID, Name: row.Name, Public: row.Public, Latest: latest,
		Title:       problem.Text{En: row.TitleEn, Zh: row.TitleZh},
		Description: problem.Text{En: row.DescriptionEn, Zh: row.DescriptionZh},
		CreatedAt:   row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
}

// usedBy refuses a deletion for the sake of stacks, and names only those that the actor may see.
func usedBy(actor model.Actor, stacks []store.StackName, code string, args ...string) error {
	names := auth.VisibleNames(actor, stacks)
	if len(names) == 0 {
		return problem.Refuse(problem.WrongState, "templates.in_use_elsewhere")
	}
	return problem.Refuse(problem.WrongState, code, append(args, "count", strconv.Itoa(len(names)), "stacks", model.SomeNames(names))...)
}
