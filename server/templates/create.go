package templates

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// newTemplate is what a request says about a template to make.
type newTemplate struct {
	// name is taken as it is. When it is blank, a free name is derived from nameHint.
	name, nameHint    string
	description, note string
	// renameFile names the file after the template.
	renameFile bool
	// verbatim takes the name and the description as they are, even when they are blank.
	verbatim bool
}

// numberedNames is how many of name, name-2, name-3... are tried before a random suffix.
const numberedNames = 50

func (s *Service) create(ctx context.Context, actor model.Actor, request newTemplate, file examined) (model.Template, error) {
	given, name, description := request.name, request.name, problem.Text{En: request.description}
	if !request.verbatim {
		given, description.En, request.note = strings.TrimSpace(given), tidy(description.En), tidy(request.note)
		name = cmp.Or(given, nameFrom(request.nameHint))
	}
	if err := checkName(name); err != nil {
		return model.Template{}, err
	}
	if err := checkProse(description.En, "description"); err != nil {
		return model.Template{}, err
	}
	if description.En == "" && !request.verbatim {
		description = file.description
	}
	version, content, err := rowsOf(file, actor.Name, request.note)
	if err != nil {
		return model.Template{}, err
	}
	row := store.Template{ID: uuid.NewString(), Name: name}
	for attempt := 1; ; attempt++ {
		describe(&row, problem.Text{}, description)
		if request.renameFile {
			version.FileName = row.Name + strings.TrimPrefix(file.name, stem(file.name))
		}
		err := s.store.CreateTemplate(ctx, &row, &version, content)
		switch {
		case err == nil:
			return templateOf(row, file.as(row, version)), nil
		case !errors.Is(err, store.ErrDuplicate):
			return model.Template{}, err
		case given != "" || attempt > numberedNames:
			return model.Template{}, problem.Refuse(problem.Conflict, "templates.name_taken", "name", row.Name).At("name")
		case attempt < numberedNames:
			row.Name = name + "-" + strconv.Itoa(attempt+1)
		default:
			row.Name = name + "-" + row.ID[:8]
		}
	}
}

// addVersion stores the next version. allow, if given, sees the latest one inside the transaction and may object.
func (s *Service) addVersion(ctx context.Context, actor model.Actor, template store.Template, file examined, note string,
	allow func(latest store.TemplateVersion) error,
) (model.TemplateVersion, error) {
	version, content, err := rowsOf(file, actor.Name, note)
	if err != nil {
		return model.TemplateVersion{}, err
	}
	version.TemplateID = template.ID
	if err := s.store.AddTemplateVersion(ctx, &version, content, allow); err != nil {
		return model.TemplateVersion{}, err
	}
	return file.as(template, version), nil
}

func rowsOf(file examined, author, note string) (store.TemplateVersion, store.TemplateContent, error) {
	if err := checkProse(note, "note"); err != nil {
		return store.TemplateVersion{}, store.TemplateContent{}, err
	}
	whole, wholeErr := json.Marshal(file.Diagram)
	small, smallErr := json.Marshal(thumbnail(file.Diagram))
	if err := errors.Join(wholeErr, smallErr); err != nil {
		return store.TemplateVersion{}, store.TemplateContent{}, fmt.Errorf("encoding the diagram: %w", err)
	}
	version := store.TemplateVersion{
		ID: uuid.NewString(), Note: note, Format: string(file.format), FileName: file.name,
		Size: len(file.content), SHA256: checksum(file.content), Nodes: len(file.Diagram.Nodes),
		CreatedBy: author, Thumbnail: string(small),
	}
	for _, found := range file.Problems {
		if found.Severity == problem.Error {
			version.Errors++
		}
	}
	return version, store.TemplateContent{Diagram: string(whole), Source: file.content, Nests: nestsOf(file.references), Profiles: file.profiles}, nil
}

func checksum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
