package templates

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Upload is a file on its way into the library. Refusals name the fields "file", "name", "description" and "note".
type Upload struct {
	FileName string
	// Content is read no further than one byte past limits.FileBytes.
	Content io.Reader
	// Name and Description are for a new template. Left blank, they come from the file's name and the blueprint.
	Name        string
	Description string
	// Note says what is new in this version.
	Note string
	// Verbatim keeps those three exactly as they are, even blank, for programs that compare what they read back.
	Verbatim bool
}

// Upload makes a template whose V1 is the file. A template with errors is accepted;
// a file that cannot be read, or is no template, is refused with its problems.
func (s *Service) Upload(ctx context.Context, actor model.Actor, upload Upload) (made model.Template, err error) {
	trace := s.trace(ctx, actor, "createTemplate", "").About("", nameInTrace(upload.Name))
	defer func() {
		noteVersion(trace, made.Latest)
		trace.End(&err)
	}()
	if err := auth.MayAuthor(actor); err != nil {
		return model.Template{}, err
	}
	file, err := s.receive(ctx, upload)
	if err != nil {
		return model.Template{}, err
	}
	return s.create(ctx, actor, newTemplate{
		name: upload.Name, nameHint: stem(file.name), description: upload.Description, note: upload.Note, verbatim: upload.Verbatim,
	}, file)
}

// UploadVersion adds the file to a template as its next version.
func (s *Service) UploadVersion(ctx context.Context, actor model.Actor, id string, upload Upload) (version model.TemplateVersion, err error) {
	trace := s.trace(ctx, actor, "createTemplateVersion", id)
	defer func() {
		noteVersion(trace, version)
		trace.End(&err)
	}()
	template, err := s.findOwn(ctx, actor, id)
	if err != nil {
		return model.TemplateVersion{}, err
	}
	file, err := s.receive(ctx, upload)
	if err != nil {
		return model.TemplateVersion{}, err
	}
	if !upload.Verbatim {
		upload.Note = tidy(upload.Note)
	}
	version, err = s.addVersion(ctx, actor, template, file, upload.Note, nil)
	return version, refusalFor(err)
}

func (s *Service) receive(ctx context.Context, upload Upload) (examined, error) {
	name := cleanFileName(upload.FileName)
	if name == "" || upload.Content == nil {
		return examined{}, problem.Refuse(problem.Invalid, "templates.file_required").At("file")
	}
	if language.FormatOf(name) == "" {
		return examined{}, problem.Refuse(problem.Invalid, "templates.file_type", "file", name).At("file")
	}
	content, err := io.ReadAll(io.LimitReader(upload.Content, int64(limits.FileBytes.Value())+1))
	if err != nil {
		return examined{}, fmt.Errorf("reading the upload: %w", err)
	}
	file, err := s.examine(ctx, name, content)
	switch {
	case err != nil:
		return file, err
	case refuseValuesFiles(file) != nil:
		return file, refuseValuesFiles(file)
	case !file.Readable:
		return file, problem.Refuse(problem.Invalid, "templates.unreadable", "file", name).At("file").With(file.Problems)
	case len(file.Diagram.Nodes) == 0 && file.says("tosca.not_a_blueprint", "tosca.no_version", "tosca.unknown_version"):
		return file, problem.Refuse(problem.Invalid, "templates.not_a_blueprint", "file", name).At("file").With(file.Problems)
	}
	return file, nil
}

// refuseValuesFiles keeps tfvars and state out of the library, where everyone could read the passwords in them.
func refuseValuesFiles(file examined) error {
	for _, found := range file.Problems {
		if code := found.Message.Code; code == "hcl.values_file" || code == "hcl.state_file" {
			return &problem.Refusal{Kind: problem.Invalid, Message: found.Message, Field: "file"}
		}
	}
	return nil
}

// TooLarge is the refusal of a file past limits.FileBytes, for an adapter that can tell before it reads.
func TooLarge() *problem.Refusal {
	return problem.Refuse(problem.TooLarge, "templates.too_large", "max", strconv.Itoa(limits.FileBytes.Value()>>20)).At("file")
}
