package cli

import (
	"os"
	"strings"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// givenProfiles stand in for the profiles that were uploaded to a server.
type givenProfiles map[string]language.Opened

// readProfiles takes each as PATH, or as NAME=PATH for one that does not name itself.
func readProfiles(given []string) (givenProfiles, error) {
	profiles := givenProfiles{}
	for _, location := range given {
		name := ""
		if before, after, named := strings.Cut(location, "="); named && model.IsProfileName(before) && !exists(location) {
			name, location = before, after
		}
		found, err := readSource(location)
		if err != nil {
			return nil, err
		}
		if template, problems := found.read(new(libraryFlags).library()); template == nil {
			return nil, problem.Refuse(problem.Invalid, "profiles.unreadable", "path", location).With(problems)
		}
		if !found.IsStandard() {
			return nil, usage("--profile: %s is not in standard TOSCA", location)
		}
		if name == "" {
			name = found.Head().Name
		}
		if name == "" {
			return nil, usage("no profile keyname can be read in %s: give it as --profile NAME=%[1]s", location)
		}
		if _, repeated := profiles[name]; repeated {
			return nil, usage("--profile gives %s twice", name)
		}
		profiles[name] = found.Opened
	}
	return profiles, nil
}

func exists(location string) bool {
	_, err := os.Stat(location)
	return err == nil
}

func (g givenProfiles) find(name string) (language.Opened, *problem.Refusal) {
	if profile, found := g[name]; found {
		return profile, nil
	}
	return language.Opened{}, problem.Refuse(problem.NotFound, "profiles.not_given", "name", name[:min(len(name), 4*model.MaxProfileName)])
}
