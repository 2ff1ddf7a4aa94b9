package views

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// NewProfileURL is the form for a new profile. No profile's name starts with an underscore.
const NewProfileURL = "/profiles/_upload"

// ProfileURL is the page of a profile.
func ProfileURL(name string) string { return "/profiles/" + url.PathEscape(name) }

// ProfileView is a profile's page. It shows a Page of the text of File if the profile has that file, and else the types.
type ProfileView struct {
	model.ProfileContents
	File string
	Page int
	// Form holds the refusal of a deletion.
	Form Form
}

func (v ProfileView) showsFile() bool {
	_, found := v.Files[v.File]
	return found
}

func (v ProfileView) fileURL(file string) string { return Address(ProfileURL(v.Name), "file", file) }

func (v ProfileView) lineURL(file string, line int) string {
	return withPage(v.fileURL(file), (line-1)/SourcePage("", 1).Size+1) + "#L" + strconv.Itoa(line)
}

func (v ProfileView) placeURL(p problem.Problem) string { return v.lineURL(p.File, p.Range.Start.Line) }

func (v ProfileView) typesOf(kind string) []model.ProfileType {
	return slices.DeleteFunc(slices.Clone(v.Types), func(defined model.ProfileType) bool { return defined.Kind != kind })
}

func profileTrail(ctx context.Context) []Link {
	return []Link{{t(ctx, "profiles.nav"), string(SectionProfiles)}}
}

var toscaNumber = regexp.MustCompile(`(\d)[_.](\d)(?:_\d)?$`)

// profileVersion is the version of TOSCA as people say it.
func profileVersion(ctx context.Context, profile model.Profile) string {
	if parts := toscaNumber.FindStringSubmatch(profile.Version); parts != nil {
		return "TOSCA " + parts[1] + "." + parts[2]
	}
	return t(ctx, "profiles.any_version")
}

func isTOSCA2(profile model.Profile) bool { return strings.HasPrefix(profile.Version, "tosca_2") }

// plainName matches what YAML reads as the same string without quotes.
var plainName = regexp.MustCompile(`^\p{L}.*[.:_-].*[^:]$`)

// importSnippet imports a profile under a key: "profile" in TOSCA 2.0, and "file" before.
func importSnippet(key, name string) string {
	if !plainName.MatchString(name) {
		name = strconv.Quote(name)
	}
	return "imports:\n  - " + key + ": " + name
}

func profileFile(ctx context.Context, limit FileLimit) control {
	return control{
		Name: "file", Label: t(ctx, "profiles.file"), Type: "file", Attributes: limit.attributes(),
		Help: []string{t(ctx, "profiles.file_help", "megabytes", strconv.Itoa(limit.Bytes>>20))},
	}
}
