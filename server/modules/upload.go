package modules

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/archive"
	"stackwright/server/hcl"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	// MaxSize is the limit on a version's archive, packed and unpacked, in bytes. Each configuration keeps a copy.
	MaxSize        = 4 << 20
	maxProseLength = 1024
)

// Upload is a version on its way in.
type Upload struct {
	Version, Description string
	// File is a zip.
	File model.File
}

// TooLarge is the refusal of an archive past MaxSize.
func TooLarge() *problem.Refusal {
	return problem.Refuse(problem.TooLarge, "modules.too_large", "max", strconv.Itoa(MaxSize>>20)).At("file")
}

func (u Upload) row(author model.Actor) (store.ModuleVersion, error) {
	if !model.IsModuleVersion(u.Version) {
		return store.ModuleVersion{}, problem.Refuse(problem.Invalid, "modules.version_invalid").At("version")
	}
	if err := checkProse(u.Description, "version_description"); err != nil {
		return store.ModuleVersion{}, err
	}
	if refusal := checkArchive(u.File); refusal != nil {
		return store.ModuleVersion{}, refusal.At("file")
	}
	sum := sha256.Sum256(u.File.Content)
	return store.ModuleVersion{
		Version: u.Version, Description: u.Description, CreatedBy: author.Name,
		Size: len(u.File.Content), SHA256: hex.EncodeToString(sum[:]), Archive: u.File.Content,
	}, nil
}

func checkArchive(file model.File) *problem.Refusal {
	switch {
	case len(file.Content) > MaxSize:
		return TooLarge()
	case !strings.EqualFold(path.Ext(file.Name), ".zip"):
		return problem.Refuse(problem.Invalid, "modules.zip_required")
	}
	files, err := archive.Unpack(file.Name, file.Content)
	if err == nil {
		err = files.Check()
	}
	if err != nil {
		return problem.AsRefusal(err)
	}
	size, hasRoot := 0, false
	for _, name := range slices.Sorted(maps.Keys(files)) {
		switch size += len(files[name]); {
		case size > MaxSize:
			return TooLarge()
		case hcl.IsValues(name) || hcl.IsState(name): // everyone could read the passwords in them
			return problem.Refuse(problem.Invalid, "modules.secret_file", "file", name)
		}
		hasRoot = hasRoot || hcl.IsConfig(name) && path.Dir(name) == "."
	}
	if !hasRoot {
		return problem.Refuse(problem.Invalid, "modules.no_files")
	}
	return nil
}

// checkProse leaves a description as it is: RFS's clients compare what they read back with what they sent.
func checkProse(text, field string) error {
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return problem.Refuse(problem.Invalid, "modules.text_invalid").At(field)
	case utf8.RuneCountInString(text) > maxProseLength:
		return problem.Refuse(problem.Invalid, "modules.text_too_long", "max", strconv.Itoa(maxProseLength)).At(field)
	}
	return nil
}

// quotable is as much of a requested name or version as a message or a text column can hold.
func quotable(text string) string {
	characters := []rune(strings.ReplaceAll(text[:min(len(text), utf8.UTFMax*model.MaxModuleName)], "\x00", ""))
	return string(characters[:min(len(characters), model.MaxModuleName)])
}
