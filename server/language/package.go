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

// MainBlueprint is the file that TOSCA.meta names. With none it is blueprint.yaml, as in AOS's packages, or else the
// only blueprint at the top, or the only one there with a topology. It is empty for an HCL template.
// An error is a refusal, which calls the package by name.
func MainBlueprint(name string, files archive.Files) (string, error) {
	opened, err := OpenPackage(name, files)
	if opened.Blueprint == nil {
		return "", err
	}
	return opened.Blueprint.Path, nil
}

// OpenPackage is Open for the files of an archive or a folder.
func OpenPackage(name string, files archive.Files) (Opened, error) {
	opened := Opened{Files: files}
	main, err := mainAtTop(name, files)
	switch described := readMeta(files); {
	case described == nil:
		// A TOSCA.meta under a wrong name may have meant another main file.
		if others := files.Inside(path.Dir(metaPath)); len(others) > 0 && standardVersionOf(files[main]) != "" {
			return opened, problem.Refuse(problem.Invalid, "csar.no_meta", "path", name, "names", model.SomeNames(slices.Sorted(maps.Keys(others))))
		}
	case main != "" && standardVersionOf(files[main]) == "" && described.problems.HasErrors(): // in an AOS package it is a file like any other
	case described.problems.HasErrors():
		return opened, problem.Refuse(problem.Invalid, "csar.invalid", "path", name, "file", described.file).With(described.problems)
	case described.entry != "":
		main, err = described.entry, nil
	}
	if main != "" {
		opened.Blueprint = &tosca.Source{File: main, Content: files[main], Package: files, Path: main}
	}
	return opened, err
}

func mainAtTop(name string, files archive.Files) (string, error) {
	var candidates, topologies []string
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
			if candidates = append(candidates, file); hasTopology(text) {
				topologies = append(topologies, file)
			}
		}
	}
	if len(topologies) > 0 {
		candidates = topologies
	}
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case len(candidates) == 0 && hasHCL:
		return "", nil
	case len(candidates) == 0:
		return "", problem.Refuse(problem.Invalid, "files.no_blueprint", "path", name)
	}
	return "", problem.Refuse(problem.Invalid, "files.several_blueprints", "path", name, "names", model.SomeNames(candidates))
}

var topologyKeys = []string{"topology_template", "service_template"}

// hasTopology tells a blueprint from a file of types without parsing it, as it may have errors.
func hasTopology(text string) bool {
	return StandardVersion(text) == "" || slices.ContainsFunc(topologyKeys, func(key string) bool {
		return strings.HasPrefix(text, key) || strings.Contains(text, "\n"+key) || strings.Contains(text, "\r"+key) || strings.Contains(text, `"`+key+`"`)
	})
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
		return OpenPackage(source.FileName, files)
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

// shownAs is the name that problems carry for a file of the package.
func (o Opened) shownAs(file string) string {
	return strings.TrimSuffix(o.Blueprint.File, o.Blueprint.Path) + file
}

// Read parses and checks what was opened. The Template is nil only when it is unreadable.
func (o Opened) Read(library Library) (Template, problem.List) {
	if o.Blueprint == nil {
		return ReadHCLWith(o.Files, library)
	}
	described := readMeta(o.Files) // anew, as the designer may have edited it
	if described == nil || !o.IsStandard() {
		described = &meta{}
	}
	profiles := &profileFinder{opened: o, bundled: described.profiles, library: library}
	parsed, problems := tosca.ParseWithProfiles(blueprintLimits(), *o.Blueprint, library.Types, library.Templates, profiles.find)
	if parsed == nil {
		return nil, problems
	}
	problems = slices.Clone(problems)
	for _, found := range described.problems {
		found.File = o.shownAs(found.File)
		problems = append(problems, found)
	}
	read := blueprint{parsed: parsed, types: library.Types, modules: library.modules, profiles: profiles.asked}
	return read, read.moduleProblems(problems)
}

// Unreadable is the problems of a source that Open refused.
func Unreadable(fileName string, err error) problem.List {
	refusal := problem.AsRefusal(err)
	if len(refusal.Problems) > 0 {
		return refusal.Problems
	}
	return problem.List{{Severity: problem.Error, File: fileName, Message: refusal.Message}}
}
