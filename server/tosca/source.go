package tosca

import (
	"encoding/base64"
	"io/fs"
	"path"
	"strings"

	"stackwright/server/problem"
)

// Source is a blueprint's text and its surroundings.
type Source struct {
	// File is the name that problems carry. It ends with Path.
	File    string
	Content []byte
	// Package, if there is one, holds the blueprint at Path.
	Package Package
	Path    string
	// Unpacked is the memory that a nested template's package takes, which counts against the limit on text.
	Unpacked int
	// Version is set for what came from the library to be nested.
	Version Version
}

// Package is the files that came with a blueprint.
type Package interface {
	// Read returns a file's content, or a folder's as a tar.gz. Any error but a refusal means that there is neither.
	Read(path string) ([]byte, error)
}

// Version identifies a version in the library.
type Version struct {
	ID, TemplateID, Name string
	Number               int
}

// Reference is a templateId that names something in the library. Number is 0 when it has none.
type Reference struct {
	Target string
	Number int
}

// Library finds a version by its id, or by its template's name or id and its number, where 0 is the latest.
type Library func(Reference) (Source, *problem.Refusal)

// Profiles finds an uploaded profile by the name that an import gives.
type Profiles func(name string) (Source, *problem.Refusal)

// The profiles that are built in.
const (
	// CatalogProfile has the types of the catalog, of added providers and of private modules.
	CatalogProfile = "stackwright.catalog"
	// SimpleProfile has the Simple Profile's normative types, for TOSCA 2.0.
	SimpleProfile = "org.oasis-open.simple:2.0"
	// simpleProfileInStandard is how the examples of TOSCA 2.0 spell it.
	simpleProfileInStandard = "org.oasis-open.tosca.simple:2.0"
)

// IsBuiltinProfile reports whether a name is taken by a profile that needs no upload.
func IsBuiltinProfile(name string) bool {
	return name == CatalogProfile || name == SimpleProfile || name == simpleProfileInStandard
}

// beside reads what a path leads to from the blueprint's folder, or else says why it cannot.
func (s Source) beside(name *Value) (found Source, fault, hint problem.Message) {
	written := strings.ReplaceAll(name.Text, `\`, "/")
	found = Source{Package: s.Package, Path: path.Join(path.Dir(s.Path), written), Version: s.Version}
	found.File = strings.TrimSuffix(s.File, s.Path) + found.Path
	switch {
	case s.Package == nil:
		return found, problem.Say("tosca.package.none", "path", shown(name)), problem.Say("tosca.hint.pack")
	case path.IsAbs(written) || !fs.ValidPath(found.Path):
		return found, problem.Say("tosca.package.outside", "path", shown(name)), problem.Say("tosca.hint.relative_path")
	}
	var err error
	if found.Content, err = s.Package.Read(found.Path); problem.AsRefusal(err) != nil {
		return found, problem.AsRefusal(err).Message, noHint
	} else if err != nil {
		return found, problem.Say("tosca.package.missing", "path", shown(name)), problem.Say("tosca.hint.relative_path")
	}
	return found, noHint, noHint
}

// packaged gives the content that a path stands for, in base64.
func (e *Evaluator) packaged(name *Value) *Value {
	if name.IsDeferred() {
		return e.reject(name, e.say("tosca.deferred.shape"), problem.Say("tosca.hint.known_early"))
	}
	if e.exhausted() {
		return unknown(name.Range)
	}
	found, fault, hint := e.here().blueprint.source.beside(name)
	if !fault.IsZero() {
		return e.reject(name, fault, hint)
	}
	if !e.charge(name.Range, 1, base64.StdEncoding.EncodedLen(len(found.Content))) {
		return unknown(name.Range)
	}
	return name.With(String, base64.StdEncoding.EncodeToString(found.Content))
}
