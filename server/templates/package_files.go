package templates

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"stackwright/server/archive"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// An entry of Draft.Package is a file's text, or begins with one of these marks. No text has a NUL.
const (
	// storedMark is followed by the checksum of a file that a version of the template has, under any path.
	storedMark = "\x00stored:"
	// bytesMark is followed by a file's bytes in Base64.
	bytesMark = "\x00base64:"
)

// mainEntry is the key of a package's listing that holds the path of its blueprint. No file has this path.
const mainEntry = "/"

// versionsSearched bounds the look for a stored file that the base lacks, as it may after a merge.
const versionsSearched = 20

// Listing names the files beside a source's blueprint as Draft.Package does. It is empty for a blueprint by itself.
func Listing(source model.Source) (map[string]string, error) {
	listing := map[string]string{}
	if !archive.Is(source.FileName) {
		return listing, nil
	}
	opened, err := language.Open(source)
	if err != nil || opened.Blueprint == nil {
		return listing, err
	}
	for name, content := range opened.Files {
		listing[name] = storedMark + checksum(content)
	}
	delete(listing, opened.Blueprint.Path)
	listing[mainEntry] = opened.Blueprint.Path
	return listing, nil
}

// StoredFile returns the file with a checksum from one version of a template, or else from a recent one.
func (s *Service) StoredFile(ctx context.Context, actor model.Actor, id string, number int, sum string) ([]byte, error) {
	if _, err := s.find(ctx, actor, id); err != nil {
		return nil, err
	}
	base, err := s.baseOf(ctx, actor, Draft{TemplateID: id, BaseVersion: number})
	if err != nil {
		return nil, err
	}
	files, err := language.Contents(base)
	if err != nil {
		return nil, err
	}
	stored := &storedFiles{service: s, templateID: id, base: files}
	content, found, err := stored.find(ctx, "", sum)
	if err == nil && !found {
		err = problem.Refuse(problem.NotFound, "package.file_not_found")
	}
	return content, err
}

// storedFiles finds a template's files by checksum, unpacking no more versions than it must.
type storedFiles struct {
	service    *Service
	templateID string
	base       archive.Files
	bySum      map[string][]byte
	// unread has the IDs of the versions that are yet to be searched, once the base has been.
	unread []string
}

func (f *storedFiles) find(ctx context.Context, name, sum string) (content []byte, found bool, err error) {
	if content, found := f.base[name]; found && checksum(content) == sum {
		return content, true, nil
	}
	if f.bySum == nil {
		f.bySum = map[string][]byte{}
		f.index(f.base)
		versions, _, err := f.service.store.TemplateVersions(ctx, f.templateID, 0, versionsSearched)
		if err != nil {
			return nil, false, err
		}
		for _, version := range versions {
			f.unread = append(f.unread, version.ID)
		}
	}
	for {
		if content, found = f.bySum[sum]; found || len(f.unread) == 0 {
			return content, found, nil
		}
		files, err := f.service.filesOfVersion(ctx, f.unread[0])
		if err != nil {
			return nil, false, err
		}
		f.unread = f.unread[1:]
		f.index(files)
	}
}

// index keeps only the first copy of a file, so that versions which are alike cost the memory of one.
func (f *storedFiles) index(files archive.Files) {
	for _, content := range files {
		if sum := checksum(content); f.bySum[sum] == nil {
			f.bySum[sum] = content
		}
	}
}

func (s *Service) filesOfVersion(ctx context.Context, versionID string) (archive.Files, error) {
	version, err := s.store.TemplateVersionByID(ctx, versionID)
	if err != nil {
		return nil, refusalFor(err)
	}
	content, err := s.store.TemplateSource(ctx, versionID)
	if err != nil {
		return nil, refusalFor(err)
	}
	return language.Contents(model.Source{FileName: version.FileName, Content: content})
}

// filesOf gives the bytes of a draft's other files. A text is encoded as the base's file of that path was.
func (s *Service) filesOf(ctx context.Context, draft Draft, base archive.Files) (archive.Files, error) {
	files, stored := archive.Files{}, &storedFiles{service: s, templateID: draft.TemplateID, base: base}
	for _, name := range slices.Sorted(maps.Keys(draft.Package)) {
		entry := draft.Package[name]
		sum, isStored := strings.CutPrefix(entry, storedMark)
		encoded, isBytes := strings.CutPrefix(entry, bytesMark)
		switch {
		case name == mainEntry:
		case isStored:
			content, found, err := stored.find(ctx, name, sum)
			if err != nil {
				return nil, err
			} else if !found {
				return nil, problem.Refuse(problem.Invalid, "package.file_gone", "path", name)
			}
			files[name] = content
		case isBytes:
			content, err := base64.StdEncoding.DecodeString(encoded)
			if err != nil {
				return nil, problem.Refuse(problem.Invalid, "package.file_damaged", "path", name)
			}
			files[name] = content
		case !utf8.ValidString(entry) || strings.ContainsRune(entry, 0):
			return nil, problem.Refuse(problem.Invalid, "package.file_damaged", "path", name)
		default:
			files[name] = tosca.EncodeLike(entry, base[name])
		}
	}
	return files, nil
}
