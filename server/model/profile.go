package model

import (
	"regexp"
	"time"
	"unicode/utf8"

	"stackwright/server/problem"
)

// MaxProfileName is the limit on a profile's name, in characters.
const MaxProfileName = 128

var profileName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{N}._:-]*$`)

// IsProfileName reports whether a profile may be called so.
func IsProfileName(name string) bool {
	return utf8.RuneCountInString(name) <= MaxProfileName && profileName.MatchString(name)
}

// Profile is a named set of TOSCA types that blueprints import. It never changes.
type Profile struct {
	Name        string
	Description problem.Message
	// Version is its tosca_definitions_version. It is empty for a profile that suits every version.
	Version string
	// A BuiltIn profile has none of the fields below.
	BuiltIn   bool
	FileName  string
	SHA256    string
	CreatedBy string
	CreatedAt time.Time
}

// ProfileContents is a profile with what it holds.
type ProfileContents struct {
	Profile
	Types    []ProfileType
	Problems problem.List
	// Files are its texts by path, and Main is the one that an import reads.
	Files map[string]string
	Main  string
}

// ProfileType is a type as a profile's file defines it.
type ProfileType struct {
	// Kind is one of ProfileTypeKinds.
	Kind, Name, Parent string
	Description        problem.Text
	// File is empty in a built-in profile.
	File string
	Line int
}

// ProfileTypeKinds lists the kinds of type, each as its section's name starts.
func ProfileTypeKinds() []string {
	return []string{"node", "relationship", "capability", "interface", "data", "artifact", "group", "policy"}
}
