// Command generate writes docs/elements.md from the built-in catalog. Run it in the repository's root.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"strings"

	"stackwright/server/catalog"
	"stackwright/server/elements"
	"stackwright/server/model"
	"stackwright/views"
	"stackwright/views/i18n"
)

const introduction = `# Element reference

<!-- Written by "make generate" from server/catalog/types. -->

There are %d built-in element types. Of their %d properties, %d are mapped and %d are not.
The mapping is checked against the provider's schema. It has not run against a live account.

The console has a page for each type at ` + "`/elements`" + `, with its properties, constraints, links, outputs and an example, in English
and Chinese. It also covers the types of [providers that an admin adds](any-provider.md). A type's full name starts with ` + "`HuaweiCloud.`" + `.
A blueprint in standard TOSCA has them once it imports [the catalog](tosca.md#the-catalog).

| Term | Means |
|---|---|
| Mapped | Properties that take part in what is deployed. An object counts as its fields, at any depth. |
| Unmapped | Properties with no counterpart in the provider. Setting one gives a warning that names it. |
| Open | The list of properties may be incomplete, so an unknown one is only a warning. |
| From provider | The properties follow the provider's resource, for want of Huawei's own list. |
`

func main() {
	text, err := markdown(catalog.Builtin())
	if err == nil {
		err = os.WriteFile("docs/elements.md", []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func markdown(types *catalog.Catalog) (string, error) {
	var out strings.Builder
	index := elements.Index(types, "")
	count, mapped, unmapped := index.Totals()
	fmt.Fprintf(&out, introduction, count, mapped+unmapped, mapped, unmapped)
	for _, group := range index.Groups {
		fmt.Fprintf(&out, "\n## %s: %s\n\n", group.Service, views.ServiceTitle(i18n.English, group.Service))
		out.WriteString("| Type | Is | Becomes | Mapped | Unmapped | Notes |\n|---|---|---|--:|--:|---|\n")
		for _, summary := range group.Elements {
			e, err := elements.Describe(types, summary.Name)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&out, "| `%s` | %s | %s | %d | %d | %s |\n", e.ShortName, cell(e.Title.En), cmp.Or(codes(e.Resources), "None of its own"), e.Mapped, e.Unmapped, cell(notes(e)))
		}
	}
	return out.String(), nil
}

func notes(e model.Element) string {
	var said, unmapped []string
	note := func(when bool, text string) {
		if when {
			said = append(said, text)
		}
	}
	for _, property := range e.Properties {
		within := len(unmapped) > 0 && strings.HasPrefix(property.Path, unmapped[len(unmapped)-1]+".")
		if property.Unmapped && !within {
			unmapped = append(unmapped, property.Path)
		}
	}
	note(e.Unrealised.En != "", "Not deployed. "+e.Unrealised.En)
	note(e.Deprecated.En != "", "Deprecated. "+e.Deprecated.En)
	note(len(e.Aliases) > 0, "Also "+strings.ReplaceAll(codes(e.Aliases), "HuaweiCloud.", "")+".")
	note(e.Open, "Open.")
	note(e.FromProvider, "From provider.")
	note(len(unmapped) > 0 && e.Unrealised.En == "", "Unmapped: "+codes(unmapped)+".")
	return strings.Join(said, " ")
}

func codes(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

var cell = strings.NewReplacer("|", `\|`, "\n", " ").Replace
