package templates

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// Document is a version opened for editing.
type Document struct {
	Template model.Template
	Version  model.TemplateVersion
	// Text is the file decoded, without its byte order mark and with its own line ends.
	// For an archive it is the text of the file at Main.
	Text string
	// Files has every text file by path: the one file, or those of an archive. Main is the one to show first.
	Files map[string]string
	Main  string
	// Package is the version's Listing.
	Package map[string]string
}

// Open returns a version's text.
func (s *Service) Open(ctx context.Context, actor model.Actor, id string, number int) (Document, error) {
	document, content, err := s.open(ctx, actor, id, number)
	if err == nil && document.Version.Format != model.HCL {
		document.Package, err = Listing(model.Source{FileName: document.Version.FileName, Content: content})
	}
	return document, err
}

func (s *Service) open(ctx context.Context, actor model.Actor, id string, number int) (Document, []byte, error) {
	template, err := s.Get(ctx, actor, id)
	if err != nil {
		return Document{}, nil, err
	}
	version, source, err := s.Load(ctx, actor, id, number)
	if err != nil {
		return Document{}, nil, err
	}
	files, err := language.Files(source)
	if err != nil {
		return Document{}, nil, fmt.Errorf("opening template version %s: %w", version.ID, err)
	}
	main := mainFile(files)
	if version.Format != model.HCL && archive.Is(version.FileName) {
		opened, err := language.Open(source)
		if err != nil {
			return Document{}, nil, fmt.Errorf("opening template version %s: %w", version.ID, err)
		}
		main = opened.Blueprint.Path
	}
	return Document{Template: template, Version: version, Text: files[main], Files: files, Main: main}, source.Content, nil
}

// Draft is an edited text on its way into the library.
type Draft struct {
	// Text is a blueprint. Files, when not nil, is an HCL template instead: all its text files by path.
	// A text file of the base that is missing here is removed, and files that are not text are carried over.
	Text  string
	Files map[string]string
	// Package, when not nil, has all the files beside the blueprint, in place of the base's. Each is a text, or stands
	// for bytes: see storedMark and bytesMark.
	Package map[string]string
	// TemplateID and BaseVersion say which version the editing began from. With no TemplateID a template is made.
	TemplateID  string
	BaseVersion int
	// Copy saves as a new template and leaves the base alone. Saving a public template always does.
	Copy bool
	// Name and Description are read only when a template is made. A blank name is chosen for you.
	Name        string
	Description string
	Note        string
}

// Saved says where a draft went.
type Saved struct {
	// Version is the version that holds the text: the base for the next save. Its TemplateID is new after a copy.
	Version model.TemplateVersion
	// Unchanged says that the text was already stored, so no version was made.
	Unchanged bool
	// Package is the new version's Listing, if the draft had other files.
	Package map[string]string
}

// Save stores a draft, whatever errors it has, in the encoding of its base. A text that equals its base or the
// latest version makes no new one. A save over a newer version is a Conflict with no Field, whose arguments
// "version" and "author" tell of that version; a name that is taken is a Conflict at the field "name".
func (s *Service) Save(ctx context.Context, actor model.Actor, draft Draft) (Saved, error) {
	saved, err := s.save(ctx, actor, draft)
	if saved.Unchanged {
		return saved, err
	}
	trace := s.trace(ctx, actor, "createTemplateVersion", draft.TemplateID)
	if draft.TemplateID == "" || draft.Copy || err == nil && saved.Version.TemplateID != draft.TemplateID {
		trace = s.trace(ctx, actor, "createTemplate", "").About("", nameInTrace(draft.Name))
	}
	noteVersion(trace, saved.Version)
	trace.End(&err)
	if err == nil && len(draft.Package) > 0 {
		// The version is made. Without a listing the editor only goes on sending the files that it has edited.
		document, _ := s.Open(ctx, actor, saved.Version.TemplateID, saved.Version.Number)
		saved.Package = document.Package
	}
	return saved, err
}

func (s *Service) save(ctx context.Context, actor model.Actor, draft Draft) (Saved, error) {
	if err := auth.MayAuthor(actor); err != nil {
		return Saved{}, err
	}
	if draft.Files == nil && !utf8.ValidString(draft.Text) {
		return Saved{}, problem.Refuse(problem.Invalid, "templates.text_invalid")
	}
	if draft.TemplateID == "" {
		edited, err := s.edited(ctx, draft, Document{}, nil)
		if err != nil {
			return Saved{}, err
		}
		return s.saveAsNew(ctx, actor, draft, "untitled", edited)
	}
	base, content, err := s.open(ctx, actor, draft.TemplateID, draft.BaseVersion)
	if problem.Is(err, problem.NotFound) {
		// Someone deleted the base meanwhile, which must not cost the author their work.
		base, content, err = s.open(ctx, actor, draft.TemplateID, 0)
	}
	if err != nil {
		return Saved{}, err
	}
	edited, err := s.edited(ctx, draft, base, content)
	switch {
	case err != nil:
		return Saved{}, err
	case draft.Copy || base.Template.Public:
		return s.saveAsNew(ctx, actor, draft, base.Template.Name+"-copy", edited)
	case bytes.Equal(edited.Content, content) && edited.FileName == base.Version.FileName:
		return Saved{Version: base.Version, Unchanged: true}, nil
	}
	return s.saveAsVersion(ctx, actor, draft, base, edited)
}

// edited makes the file that a draft is stored as, given its base and the base's bytes.
func (s *Service) edited(ctx context.Context, draft Draft, base Document, content []byte) (model.Source, error) {
	was := model.Source{Format: base.Version.Format, FileName: base.Version.FileName, Content: content}
	switch {
	case draft.Files != nil:
	case was.Format == model.HCL && len(draft.Package) > 0:
		return s.repack(ctx, model.Source{}, draft)
	case was.Format != model.HCL && draft.isPackage(was):
		return s.repack(ctx, was, draft)
	}
	return draft.over(base, content)
}

// over is edited for HCL, and for a blueprint by itself.
func (d Draft) over(base Document, content []byte) (model.Source, error) {
	if d.Files != nil {
		return packFiles(d.Files, base, content)
	}
	was := base.Version.FileName
	switch {
	case base.Version.Format == model.HCL:
		texts := maps.Clone(base.Files)
		texts[base.Main] = d.Text
		return packFiles(texts, base, content)
	case was != "" && d.Text == base.Text:
		return model.Source{FileName: was, Content: content}, nil
	}
	name := fileNameFor(d.Text, was)
	if was != "" && jsonStart.MatchString(d.Text) && !jsonStart.MatchString(base.Text) && json.Valid([]byte(d.Text)) {
		name = stem(was) + ".json"
	}
	return model.Source{FileName: name, Content: tosca.EncodeLike(d.Text, content)}, nil
}

func (s *Service) saveAsNew(ctx context.Context, actor model.Actor, draft Draft, nameHint string, edited model.Source) (Saved, error) {
	file, err := s.examineEdit(ctx, edited.FileName, edited.Content)
	if err != nil {
		return Saved{}, err
	}
	template, err := s.create(ctx, actor, newTemplate{
		name: draft.Name, nameHint: nameHint, description: draft.Description, note: draft.Note, renameFile: file.format != model.HCL || archive.Is(file.name),
	}, file)
	return Saved{Version: template.Latest}, err
}

var errAlreadySaved = errors.New("the latest version has this content")

func (s *Service) saveAsVersion(ctx context.Context, actor model.Actor, draft Draft, base Document, edited model.Source) (Saved, error) {
	file, err := s.examineEdit(ctx, edited.FileName, edited.Content)
	if err != nil {
		return Saved{}, err
	}
	template, sum := store.Template{ID: base.Template.ID, Name: base.Template.Name}, checksum(edited.Content)
	began := draft.BaseVersion
	if began == 0 {
		began = base.Version.Number
	}
	var newest store.TemplateVersion
	version, err := s.addVersion(ctx, actor, template, file, tidy(draft.Note), func(latest store.TemplateVersion) error {
		newest = latest
		switch {
		case latest.SHA256 == sum && (file.format != model.HCL || latest.FileName == file.name):
			return errAlreadySaved
		case latest.Number > began:
			return problem.Refuse(problem.Conflict, "templates.newer_version",
				"version", strconv.Itoa(latest.Number), "author", latest.CreatedBy, "base", strconv.Itoa(began))
		}
		return nil
	})
	if errors.Is(err, errAlreadySaved) {
		return Saved{Version: file.as(template, newest), Unchanged: true}, nil
	}
	return Saved{Version: version}, refusalFor(err)
}

// examineEdit accepts any fault but two: bytes that could never be opened as text again, and a file of values.
func (s *Service) examineEdit(ctx context.Context, fileName string, content []byte) (examined, error) {
	file, err := s.examine(ctx, fileName, content)
	if err != nil {
		return file, err
	}
	if _, err := tosca.Decode(content); err != nil && !archive.Is(fileName) {
		return file, problem.Refuse(problem.Invalid, "templates.text_invalid").With(file.Problems)
	}
	return file, refuseValuesFiles(file)
}

// BlueprintSource is an unsaved blueprint as the file that saving would make of it.
func BlueprintSource(text string) (model.Source, error) {
	if len(text) > limits.FileBytes.Value() {
		return model.Source{}, TooLarge()
	}
	name := fileNameFor(text, "")
	return model.Source{Format: language.FormatOf(name), FileName: name, Content: []byte(text)}, nil
}

var jsonStart = regexp.MustCompile(`^\s*\{\s*["}]`)

// fileNameFor names an edited text after the file it came from, if any.
// The extension decides how a text is read, so one that is JSON no longer loses its .json.
func fileNameFor(text, was string) string {
	isJSON := jsonStart.MatchString(text)
	switch {
	case was == "" && isJSON:
		return "blueprint.json"
	case was == "":
		return "blueprint.yaml"
	case !isJSON && strings.EqualFold(path.Ext(was), ".json"):
		return stem(was) + ".yaml"
	}
	return was
}
