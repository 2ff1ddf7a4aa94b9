package model

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/mod/semver"

	"stackwright/server/problem"
)

// Module is a private module: a name with immutable versions. It may have none.
type Module struct {
	ID, Name, Description string
	// Versions are in SemVer's order, the highest first.
	Versions             []ModuleVersion
	CreatedAt, UpdatedAt time.Time
}

// Latest is the highest release, or else the highest pre-release. It is the zero version when there is none.
func (m Module) Latest() ModuleVersion {
	for _, version := range m.Versions {
		if semver.Prerelease("v"+version.Version) == "" {
			return version
		}
	}
	if len(m.Versions) == 0 {
		return ModuleVersion{}
	}
	return m.Versions[0]
}

// ModuleVersion is one archive of a module.
type ModuleVersion struct {
	ModuleRef
	ModuleID, Description string
	Size                  int
	SHA256                string
	CreatedBy             string
	CreatedAt             time.Time
}

// ModuleRef names a version of a private module.
type ModuleRef struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

const (
	// ModuleScheme starts the source of every private module.
	ModuleScheme = "rf://"
	// ModulesFolder is where a configuration has its private modules.
	ModulesFolder = "private-modules"
	// MaxModuleName is the limit on a module's name and on a version, in characters.
	MaxModuleName = 128

	moduleTypePrefix = "Module."
)

var (
	moduleName   = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z0-9\p{Han}_-]{0,127}$`)
	moduleSource = regexp.MustCompile(`^rf://rfs\.[^/?]+/private/[^/?]+/([^/?]+)\?version==?(.+)$`)
)

// IsModuleName reports whether a name follows RFS's rule.
func IsModuleName(name string) bool { return moduleName.MatchString(name) }

// IsModuleVersion reports whether a version is SemVer, with all three numbers.
func IsModuleVersion(version string) bool {
	tagged := "v" + version
	return len(version) <= MaxModuleName && semver.Canonical(tagged)+semver.Build(tagged) == tagged
}

func validModuleRef(name, version string) (ModuleRef, bool) {
	return ModuleRef{name, version}, IsModuleName(name) && IsModuleVersion(version)
}

// ParseModuleSource reads a module_source. Its region and account say nothing here, so any will do.
func ParseModuleSource(source string) (ModuleRef, bool) {
	unescaped, _ := url.PathUnescape(source)
	if parts := moduleSource.FindStringSubmatch(unescaped); parts != nil {
		return validModuleRef(parts[1], parts[2])
	}
	return ModuleRef{}, false
}

// ParseModuleType is the reverse of TypeName.
func ParseModuleType(typeName string) (ModuleRef, bool) {
	rest, isModule := strings.CutPrefix(typeName, moduleTypePrefix)
	if !isModule {
		return ModuleRef{}, false
	}
	name, version, _ := strings.Cut(rest, "@")
	return validModuleRef(name, version)
}

// SourceIn is the module_source as RFS writes it for a region and an account.
func (r ModuleRef) SourceIn(region, account string) string {
	return ModuleScheme + "rfs." + region + ".myhuaweicloud.com/private/" + account + "/" + r.Name + "?version=" + r.Version
}

// Source is SourceIn for no environment in particular.
func (r ModuleRef) Source() string { return r.SourceIn("local", "stackwright") }

// TypeName is the node type that calls the version in a blueprint.
func (r ModuleRef) TypeName() string { return moduleTypePrefix + r.Name + "@" + r.Version }

// Folder is where a configuration has the version's files. A name too long for a folder is cut in several.
func (r ModuleRef) Folder() string {
	const longest = 240 // bytes
	var folder strings.Builder
	folder.WriteString(ModulesFolder + "/")
	length := 0
	for _, char := range r.Name {
		if length += len(string(char)); length > longest {
			length = len(string(char))
			folder.WriteString("/")
		}
		folder.WriteRune(char)
	}
	return folder.String() + "/" + r.Version
}

// ModuleInterface is what a module asks of its caller and gives back, in file order.
type ModuleInterface struct {
	Variables []ModuleVariable
	Outputs   []ModuleOutput
	// Providers are source addresses, those of the modules that it calls included.
	Providers []string
	// Problems are in the module's own files. With errors, the rest may be incomplete.
	Problems problem.List
}

// ModuleVariable is one of a module's variables.
type ModuleVariable struct {
	Name        string
	Description problem.Text
	// Type is as HCL writes it.
	Type  string
	Shape cty.Type
	// Default is as it would be typed. A secret has no Default and no Choices.
	Default          string
	Choices          []string
	Required, Secret bool
}

// ModuleOutput is one of a module's outputs.
type ModuleOutput struct {
	Name        string
	Description problem.Text
	Secret      bool
	// Variables are those that the value is computed from, so that it is secret whenever one of them is.
	Variables []string
}

// ModuleContents is a version with what its archive holds.
type ModuleContents struct {
	ModuleVersion
	ModuleInterface
	// Files has the text files by path, and Binaries the paths of the others.
	Files    map[string]string
	Binaries []string
}
