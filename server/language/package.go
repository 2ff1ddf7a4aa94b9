package language

import (
	"maps"
	"path"
	"slices"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/hcl"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// MainBlueprint is blueprint.yaml, as in AOS's packages, or else the only blueprint at the top.
// It is empty for an HCL template. An error is a refusal, which calls the package by name.
func MainBlueprint(name string, files archive.Files) (string, error) {
	var candidates []string
	hasHCL := false
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if strings.Contains(file, "/") {
			continue
		}
		if hasHCL = hasHCL || hcl.IsConfig(file); FormatOf(file) != model.Blueprint {
			continue
		}
		if strings.EqualFold(file, "blueprint"+path.Ext(file)) {
			return file, nil
		}
		if text, err := tosca.Decode(files[file]); err == nil && strings.Contains(text, "tosca_definitions_version") {
			candidates = append(candidates, file)
		}
	}
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case len(candidates) == 0 && hasHCL:
		return "", nil
	case len(candidates) == 0:
		return "", problem.Refuse(problem.Invalid, "files.no_blueprint", "path", name)
	}
	return "", problem.Refuse(problem.Invalid, "files.several_blueprints", "path", name, "names", strings.Join(candidates, ", "))
}

// Opened is a source with its archive, if it is one, unpacked.
type Opened struct {
	Files archive.Files
	// Blueprint is nil for HCL.
	Blueprint *tosca.Source
}

// Open finds out what a source holds. An error is a refusal.
func Open(source model.Source) (Opened, error) {
	files, err := Contents(source)
	opened := Opened{Files: files}
	switch {
	case err != nil, source.Format == model.HCL:
	case archive.Is(source.FileName):
		var main string
		if main, err = MainBlueprint(source.FileName, files); main != "" {
			opened.Blueprint = &tosca.Source{File: main, Content: files[main], Package: files, Path: main}
		}
	case FormatOf(source.FileName) != model.HCL:
		opened.Blueprint = &tosca.Source{File: source.FileName, Content: source.Content}
	}
	return opened, err
}

// Format is that of what was opened.
func (o Opened) Format() model.TemplateFormat {
	if o.Blueprint == nil {
		return model.HCL
	}
	return model.Blueprint
}

// Read parses and checks what was opened. The Template is nil only when it is unreadable.
func (o Opened) Read(library Library) (Template, problem.List) {
	if o.Blueprint == nil {
		return ReadHCLWith(o.Files, library)
	}
	parsed, problems := tosca.ParseSource(tosca.DefaultLimits(), *o.Blueprint, library.Types, library.Templates)
	if parsed == nil {
		return nil, problems
	}
	read := blueprint{parsed, library.Types, library.modules}
	return read, read.moduleProblems(slices.Clone(problems))
}

// Unreadable is the problem of a source that Open refused.
func Unreadable(fileName string, err error) problem.List {
	return problem.List{{Severity: problem.Error, File: fileName, Message: problem.AsRefusal(err).Message}}
}
