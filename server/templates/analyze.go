package templates

import (
	"context"
	"slices"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// Analysis is the server's judgement of a text.
type Analysis struct {
	// Readable is false when the text is not YAML, JSON or HCL. The diagram is then empty: keep showing the last one.
	Readable bool            `json:"readable"`
	Problems problem.List    `json:"problems"`
	Diagram  diagram.Diagram `json:"diagram"`
	// Palette is nil unless the text is a blueprint with types of its own.
	Palette *language.Palette `json:"-"`
}

// Analyze checks a blueprint's text and draws it. A text's faults are problems in the result, not an error.
func (s *Service) Analyze(ctx context.Context, actor model.Actor, text string) (Analysis, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return Analysis{}, err
	}
	file, err := s.examine(ctx, fileNameFor(text, ""), []byte(text))
	return file.Analysis, err
}

// AnalyzeFiles is Analyze for an HCL template, given all its text files by path. Each problem names its file.
func (s *Service) AnalyzeFiles(ctx context.Context, actor model.Actor, texts map[string]string) (Analysis, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return Analysis{}, err
	}
	files := make(archive.Files, len(texts))
	for path, text := range texts {
		files[path] = []byte(text)
	}
	if err := files.Check(); err != nil {
		return Analysis{}, err
	}
	library, err := s.Library(ctx)
	if err != nil {
		return Analysis{}, err
	}
	file, err := s.judge(ctx, sizeOf(files), func() (language.Template, problem.List) { return language.ReadHCLWith(files, library) })
	return file.Analysis, err
}

// examined is a file with what parsing it showed.
type examined struct {
	Analysis
	name        string
	content     []byte
	format      model.TemplateFormat
	description problem.Text
	references  []tosca.Reference
	profiles    []string
}

func (s *Service) examine(ctx context.Context, fileName string, content []byte) (examined, error) {
	if len(content) > limits.FileBytes.Value() {
		return examined{}, TooLarge()
	}
	format := language.FormatOf(fileName)
	library, err := s.Library(ctx)
	if err != nil {
		return examined{}, err
	}
	file, err := s.judge(ctx, weightOf(fileName, content), func() (language.Template, problem.List) {
		opened, err := language.Open(model.Source{FileName: fileName, Content: content})
		if err != nil {
			return nil, language.Unreadable(fileName, err)
		}
		format = opened.Format()
		return opened.Read(library)
	})
	file.name, file.content, file.format = fileName, content, format
	return file, err
}

func weightOf(fileName string, content []byte) int {
	if archive.Is(fileName) {
		return limits.FileBytes.Value() // what it unpacks to is not known yet
	}
	return len(content)
}

// roomToParse waits until a text of that size may be read beside those that are being read.
func (s *Service) roomToParse(ctx context.Context, size int) (release func(), err error) {
	weight := int64(min(size, limits.FileBytes.Value()))
	if err := s.parsing.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	return func() { s.parsing.Release(weight) }, nil
}

func (s *Service) judge(ctx context.Context, size int, read func() (language.Template, problem.List)) (examined, error) {
	release, err := s.roomToParse(ctx, size)
	if err != nil {
		return examined{}, err
	}
	defer release()

	template, problems := read()
	file := examined{Analysis: Analysis{Readable: template != nil, Problems: language.InOwnText(template, problems)}}
	file.references, file.profiles = language.References(template), language.Profiles(template)
	if template == nil {
		file.Diagram = diagram.Layout(diagram.Diagram{})
		return file, nil
	}
	fit := func(text string) string { return truncate(strings.TrimSpace(storable(text)), maxProseLength) }
	file.Palette = language.PaletteOf(template)
	described := template.Description()
	file.Diagram, file.description = template.Diagram(), problem.Text{En: fit(described.En), Zh: fit(described.Zh)}
	return file, nil
}

func sizeOf(files archive.Files) (size int) {
	for _, content := range files {
		size += len(content)
	}
	return size
}

// says reports whether the file has a problem with one of the codes.
func (e examined) says(codes ...string) bool {
	return slices.ContainsFunc(e.Problems, func(found problem.Problem) bool { return slices.Contains(codes, found.Message.Code) })
}

// as returns the version that the file was stored as.
func (e examined) as(template store.Template, row store.TemplateVersion) model.TemplateVersion {
	version := metadataOf(template, row)
	version.Diagram = e.Diagram
	return version
}
