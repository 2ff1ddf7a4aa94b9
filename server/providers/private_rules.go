package providers

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/Masterminds/semver/v3"

	"stackwright/server/problem"
)

const (
	longestVersion     = 128
	longestDescription = 1024
	longestURN         = 512
)

var (
	privateNamePattern = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`)
	// The region, the project, the application, the function and, optionally, its version or alias.
	functionPattern = regexp.MustCompile(`^urn:fss:[a-z0-9-]+:[0-9A-Za-z-]+:function:[\w.-]+:[\w-]+(:!?[\w.-]+)?$`)
	agencyPattern   = regexp.MustCompile(`^\PC*$`)
)

func invalid(field, code string, namesAndValues ...string) error {
	return problem.Refuse(problem.Invalid, code, namesAndValues...).At(field)
}

func (r PrivateRequest) check() error {
	switch agency := r.AgencyName + r.AgencyURN; {
	case !privateNamePattern.MatchString(r.Name) || len(r.Name) > longestName:
		return invalid("name", "private_providers.name_invalid", "max", strconv.Itoa(longestName))
	case strings.Contains(r.Name, "--") || strings.HasPrefix(r.Name, "terraform-") || strings.HasPrefix(r.Name, "opentofu-"):
		return invalid("name", "private_providers.name_unusable")
	case r.AgencyName != "" && r.AgencyURN != "":
		return invalid("agency", "private_providers.two_agencies")
	case len(agency) > longestURN || !utf8.ValidString(agency) || !agencyPattern.MatchString(agency):
		return invalid("agency", "private_providers.agency_invalid", "max", strconv.Itoa(longestURN))
	case r.First.isEmpty():
		return checkDescription(r.Description, "description")
	}
	return cmp.Or(checkDescription(r.Description, "description"), r.First.check())
}

func (r VersionRequest) check() error {
	switch _, err := semver.StrictNewVersion(r.Version); {
	case r.Version == "":
		return invalid("version", "private_providers.version_missing")
	case err != nil || len(r.Version) > longestVersion:
		return invalid("version", "private_providers.version_invalid")
	case r.FunctionGraphURN == "" && r.Binary == nil:
		return invalid("file", "private_providers.nothing_to_run")
	case r.FunctionGraphURN != "" && (len(r.FunctionGraphURN) > longestURN || !functionPattern.MatchString(r.FunctionGraphURN)):
		return invalid("function_graph_urn", "private_providers.urn_invalid")
	}
	return checkDescription(r.Description, "version_description")
}

func checkDescription(text, field string) error {
	if utf8.RuneCountInString(text) > longestDescription || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return invalid(field, "private_providers.description_invalid", "max", strconv.Itoa(longestDescription))
	}
	return nil
}
