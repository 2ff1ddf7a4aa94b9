package cli

import (
	"os"

	"github.com/spf13/pflag"

	"stackwright/server/catalog"
	"stackwright/server/language"
	"stackwright/server/providers"
	"stackwright/server/schema"
)

// libraryFlags name the files whose types a blueprint may use: providers' schemas, and profiles.
type libraryFlags struct {
	file         string
	described    map[string]*schema.Complete
	profilePaths []string
	profiles     givenProfiles
}

func (s *libraryFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&s.file, "schema", "", "provider schema `file`, as 'tofu providers schema -json' prints it; may be gzipped")
	flags.StringArrayVar(&s.profilePaths, "profile", nil, "`file`, folder or CSAR of a TOSCA profile to import, or NAME=FILE; may be repeated")
}

func (s *libraryFlags) read() (err error) {
	if s.profiles, err = readProfiles(s.profilePaths); err != nil || s.file == "" {
		return err
	}
	file, err := os.Open(s.file)
	if err != nil {
		return usageError{err}
	}
	defer file.Close()
	s.described, err = schema.Read(file)
	return err
}

// library is the catalog with what read found.
func (s *libraryFlags) library() language.Library {
	return language.Library{Types: catalog.Builtin().With(providers.FromFile(s.described)...), Profiles: s.profiles.find}
}
