package cli

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stackwright/server/api/wire"
	"stackwright/server/archive"
	"stackwright/server/compile"
	"stackwright/server/environments"
	"stackwright/server/hcl"
	"stackwright/server/language"
	"stackwright/server/limits"
)

// parcel is a PATH as it is sent to a server.
type parcel struct {
	file   wire.File
	inputs map[string]string
	// locate gives the path here of a file that the server names.
	locate func(string) string
}

// pack reads a PATH and its values as `rehearse` does.
func pack(location string, values valueFlags) (parcel, error) {
	found, err := readSource(location)
	if err != nil {
		return parcel{}, err
	}
	inputs, err := values.read(found)
	if err != nil {
		return parcel{}, err
	}
	absolute, absoluteErr := filepath.Abs(location)
	info, err := os.Stat(location)
	if absoluteErr != nil || err != nil {
		return parcel{}, usage("%s cannot be read", location)
	}
	packed := parcel{file: wire.File{Name: filepath.Base(absolute)}, inputs: asTyped(inputs)}
	packed.locate = func(name string) string { return filepath.Join(location, name) }
	switch {
	case info.IsDir():
		leaveOut(found.Files, location, values.files)
		packed.file = wire.File{Name: packed.file.Name + ".zip", Content: found.Files.Zip()}
	case archive.Is(location):
		if leaveOut(found.Files, location, nil) {
			packed.file.Content = found.Files.Pack(location)
		} else {
			packed.file.Content, err = readAtMost(location, limits.ArchiveBytes.Value())
		}
	case found.Blueprint == nil:
		packed.file.Content = found.Files[filepath.Base(location)]
		packed.locate = func(name string) string { return filepath.Join(found.folder, name) }
	default:
		err = packed.takeBlueprint(found, inputs)
	}
	return packed, err
}

func asTyped(inputs map[string]any) map[string]string {
	typed := make(map[string]string, len(inputs))
	for name, value := range inputs {
		typed[name], _ = value.(string)
	}
	return typed
}

// leaveOut drops what lies beside a template and tends to hold secrets, and reports whether there was any.
func leaveOut(files archive.Files, folder string, valueFiles []string) bool {
	before := len(files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return hcl.IsState(name) || isHidden(name) || slices.ContainsFunc(valueFiles, func(other string) bool {
			return sameFile(filepath.Join(folder, name), other)
		})
	})
	return len(files) < before
}

func isHidden(name string) bool {
	if base := path.Base(name); base == ".terraform.lock.hcl" || base == ".helmignore" {
		name = strings.TrimSuffix(name, base)
	}
	return strings.Contains("/"+name, "/.")
}

func sameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// takeBlueprint sends a lone blueprint as it is or, if it names files beside it, in an archive with those.
func (p *parcel) takeBlueprint(found source, inputs map[string]any) error {
	location, named := found.Blueprint.File, found.beside
	// Only what they read matters here: the server is the judge.
	if template, problems := found.read(new(libraryFlags).library()); !problems.HasErrors() {
		template.Prepare(language.Request{
			Inputs: inputs, Policy: language.Policy{Trusted: true},
			Stack: compile.Stack{ID: noID, Name: "stack", Region: environments.DefaultRegion, ProjectID: noID, DomainID: noID, UserID: noID},
		})
	}
	named.takeArtifacts(p.file.Name, found.Blueprint.Content)
	p.file.Content = found.Blueprint.Content
	main := p.file.Name
	p.locate = func(name string) string {
		if _, packed := named.files[name]; name == main {
			return location
		} else if !packed {
			return name // a file of the server's library
		}
		return filepath.Join(filepath.Dir(location), name)
	}
	if leaveOut(named.files, "", nil); len(named.files) == 0 || named.refusal != nil {
		return named.refusal
	}
	if found.IsStandard() {
		named.files[main] = p.file.Content
		p.file = wire.File{Name: stem(main) + ".csar", Content: language.WithMeta(named.files, main).Zip()}
		return named.files.Check()
	}
	main = "blueprint.yaml"
	if _, taken := named.files[main]; taken && p.file.Name != main {
		return usage("%s nests %s, which a server would take for the main blueprint: rename it", location, main)
	}
	named.files[main] = p.file.Content
	p.file = wire.File{Name: stem(p.file.Name) + ".zip", Content: named.files.Zip()}
	return named.files.Check()
}

// stem is a file's name without the extension that tells its format.
func stem(name string) string {
	return name[:len(name)-len(language.Extension(name))]
}
