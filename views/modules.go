package views

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// NewModuleURL is the form for a new module. No module's name starts with an underscore.
const NewModuleURL = "/modules/_upload"

// ModuleURL is the page of a private module.
func ModuleURL(name string) string { return "/modules/" + url.PathEscape(name) }

// ModuleView is one version of a module. Contents is zero for a module that has none.
type ModuleView struct {
	Module   model.Module
	Contents model.ModuleContents
	// Tab is "files", "versions", or anything else for the variables and outputs.
	Tab    string
	file   string
	source model.Page[string]
}

// Open chooses the page of the file to show. For a file that the version lacks, that is main.tf or the first one.
func (v *ModuleView) Open(file string, page int) {
	for _, v.file = range append([]string{file, "main.tf"}, FileOrder(v.Contents.Files)...) {
		if text, found := v.Contents.Files[v.file]; found {
			v.source = SourcePage(text, page)
			return
		}
	}
}

func (v ModuleView) address(path string, namesAndValues ...string) string {
	return Address(ModuleURL(v.Module.Name)+path, append(namesAndValues, "version", v.Contents.Version)...)
}

func (v ModuleView) placeURL(p problem.Problem) string {
	line := p.Range.Start.Line
	return v.address("", "tab", "files", "file", p.File, "page", strconv.Itoa((line-1)/SourcePage("", 1).Size+1)) + "#L" + strconv.Itoa(line)
}

func moduleTrail(ctx context.Context, names ...string) []Link {
	trail := []Link{{t(ctx, "nav.modules"), string(SectionModules)}}
	for _, name := range names {
		trail = append(trail, Link{name, ModuleURL(name)})
	}
	return trail
}

func moduleFile(ctx context.Context, limit FileLimit) control {
	attributes := limit.attributes()
	attributes["accept"] = ".zip"
	return control{
		Name: "file", Label: t(ctx, "modules.file"), Type: "file", Attributes: attributes,
		Help: []string{t(ctx, "modules.file_help", "megabytes", strconv.Itoa(limit.Bytes>>20))},
	}
}

// callSnippet calls a version from HCL, with a blank for each variable that must be given.
func callSnippet(contents model.ModuleContents) string {
	text := fmt.Sprintf("module %q {\n  source = %q\n", contents.Name, contents.Source())
	if blanks := blanksOf(contents, "  %s = %s\n"); blanks != "" {
		text += "\n" + blanks
	}
	return text + "}"
}

// nodeSnippet is callSnippet for a blueprint.
func nodeSnippet(contents model.ModuleContents) string {
	text := fmt.Sprintf("node_templates:\n  %s:\n    type: %s\n", contents.Name, contents.TypeName())
	if blanks := blanksOf(contents, "      %s: %s\n"); blanks != "" {
		text += "    properties:\n" + blanks
	}
	return strings.TrimSuffix(text, "\n")
}

func blanksOf(contents model.ModuleContents, format string) string {
	var lines strings.Builder
	for _, variable := range contents.Variables {
		blank := `""`
		switch shape := variable.Shape; {
		case !variable.Required:
			continue
		case shape == cty.Number:
			blank = "0"
		case shape == cty.Bool:
			blank = "false"
		case shape.IsMapType() || shape.IsObjectType():
			blank = "{}"
		case shape.IsCollectionType() || shape.IsTupleType():
			blank = "[]"
		}
		fmt.Fprintf(&lines, format, variable.Name, blank)
	}
	return lines.String()
}
