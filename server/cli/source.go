package cli

import (
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/hcl"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// source is the template that a command's PATH stands for.
type source struct {
	// Opened has a Blueprint that is named as problems should show it. A lone blueprint has no Files.
	language.Opened
	// beside is what a lone blueprint has read of its folder.
	beside *namedFiles
	// folder is the path that leads to the files.
	folder string
	// valueFiles are those of a folder that are read without being asked for, in order.
	valueFiles []string
}

// readSource reads a file, a folder or an archive.
func readSource(location string) (source, error) {
	info, err := os.Stat(location)
	if err != nil {
		return source{}, usageError{err}
	}
	found := source{folder: location}
	switch {
	case info.IsDir():
		found.Files, err = archive.ReadFolder(os.DirFS(location))
		found.takeOutValues()
	case archive.Is(location):
		var packed []byte
		if packed, err = readAtMost(location, limits.ArchiveBytes.Value()); err == nil {
			found.Files, err = archive.Unpack(location, packed)
		}
	default:
		content, err := readAtMost(location, limits.FileBytes.Value())
		if language.FormatOf(location) == model.HCL {
			found.Files, found.folder = archive.Files{filepath.Base(location): content}, filepath.Dir(location)
			return found, err
		}
		found.beside = &namedFiles{Folder: archive.Folder(filepath.Dir(location)), files: archive.Files{}}
		found.Blueprint = &tosca.Source{File: location, Content: content, Package: found.beside, Path: filepath.Base(location)}
		return found, err
	}
	if err != nil {
		return source{}, err
	}
	found.Opened, err = language.OpenPackage(location, found.Files)
	if refusal := problem.AsRefusal(err); refusal != nil {
		found.locate(refusal.Problems)
	} else if found.Blueprint != nil {
		found.Blueprint.File = filepath.Join(location, found.Blueprint.Path)
	}
	return found, err
}

// takeOutValues leaves the files of a working folder that make up its template. Values are read in OpenTofu's order.
func (s *source) takeOutValues() {
	var automatic []string
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if !hcl.IsValues(name) && !hcl.IsState(name) {
			continue
		}
		delete(s.Files, name)
		switch stem := strings.TrimSuffix(strings.ToLower(name), ".json"); {
		case stem == "terraform.tfvars":
			s.valueFiles = append(s.valueFiles, filepath.Join(s.folder, name))
		case strings.HasSuffix(stem, ".auto.tfvars") && path.Dir(name) == ".":
			automatic = append(automatic, filepath.Join(s.folder, name))
		}
	}
	s.valueFiles = append(s.valueFiles, automatic...)
}

func (s source) read(library language.Library) (language.Template, problem.List) {
	if s.Blueprint != nil {
		return s.Read(library)
	}
	template, problems := language.ReadHCL(s.Files)
	return template, s.locate(problems)
}

// locate gives each problem's file the path that leads to it from the working folder.
func (s source) locate(problems problem.List) problem.List {
	for i, found := range problems {
		if s.Blueprint == nil && found.File != "" {
			problems[i].File = filepath.Join(s.folder, found.File)
		}
	}
	return problems
}

// readAtMost refuses a file past a limit without reading the rest of it.
func readAtMost(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, usageError{err}
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, problem.Refuse(problem.TooLarge, "files.too_large", "path", name, "limit", strconv.Itoa(limit>>20))
	}
	return content, err
}
