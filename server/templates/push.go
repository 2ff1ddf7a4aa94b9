package templates

import (
	"bytes"
	"context"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Pushed tells what Push did. With neither Created nor Updated, the latest version already had that content.
type Pushed struct {
	model.Template
	Created, Updated bool
	// Problems are filled when the version has errors.
	Problems problem.List
}

// Push makes a file the latest version of the template with the given name, which it creates if there is none.
// It can be repeated: the same content adds no version.
func (s *Service) Push(ctx context.Context, actor model.Actor, name string, file model.File, description, note string) (pushed Pushed, err error) {
	upload := Upload{FileName: file.Name, Content: bytes.NewReader(file.Content), Name: name, Description: description, Note: note}
	if pushed.Template, err = s.Named(ctx, actor, name); err == nil {
		pushed.Template, err = s.Get(ctx, actor, pushed.ID)
	}
	switch {
	case problem.Is(err, problem.NotFound):
		pushed.Created = true
		if err = checkName(name); err == nil {
			pushed.Template, err = s.Upload(ctx, actor, upload)
		}
	case err != nil:
	case auth.MayAuthor(actor) != nil || !s.holds(ctx, pushed.Latest, file):
		pushed.Updated = true
		pushed.Latest, err = s.UploadVersion(ctx, actor, pushed.ID, upload)
		pushed.UpdatedAt = pushed.Latest.CreatedAt
	}
	if err != nil || pushed.Latest.Errors == 0 {
		return pushed, err
	}
	saved, err := s.examine(ctx, pushed.Latest.FileName, file.Content)
	pushed.Problems = saved.Problems
	return pushed, err
}

// holds compares the extensions too, as they decide how the content is read.
func (s *Service) holds(ctx context.Context, version model.TemplateVersion, file model.File) bool {
	row, err := s.store.TemplateVersionByID(ctx, version.ID)
	return err == nil && row.SHA256 == checksum(file.Content) && extension(row.FileName) == extension(cleanFileName(file.Name))
}

// OwnOrPublic is Named, which falls back on the public templates.
func (s *Service) OwnOrPublic(ctx context.Context, actor model.Actor, name string) (model.Template, error) {
	own, err := s.Named(ctx, actor, name)
	if !problem.Is(err, problem.NotFound) {
		return own, err
	}
	row, err := s.store.TemplateByNameOrID(ctx, storable(name))
	return templateOf(row, model.TemplateVersion{}), refusalFor(err)
}
