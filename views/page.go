package views

// Section is an entry of the main navigation, named by its address.
type Section string

// The sections.
const (
	SectionHome         Section = "/"
	SectionDesigner     Section = "/designer"
	SectionTemplates    Section = "/templates"
	SectionStacks       Section = "/stacks"
	SectionEnvironments Section = "/environments"
	SectionStackSets    Section = "/stack-sets"
	SectionModules      Section = "/modules"
	SectionProfiles     Section = "/profiles"
	SectionHooks        Section = "/hooks"
	SectionPrices       Section = "/prices"
	SectionPeople       Section = "/people"
	SectionAudit        Section = "/audit"
	SectionWebhooks     Section = "/webhooks"
	SectionAllowedHosts Section = "/allowed-hosts"
)

// Page describes the frame that Layout draws round a page's content.
type Page struct {
	Title   string
	Section Section
	// FullBleed shrinks the navigation to a rail, and makes the content's parent a flex column that fills the window.
	FullBleed bool
	// Narrow suits forms.
	Narrow bool
	// Scripts and Styles name the page's own files in package static, such as "viewer.js".
	Scripts []string
	Styles  []string
}

// withViewer adds what a page needs to show a diagram.
func (p Page) withViewer() Page {
	p.Scripts = append(p.Scripts, "viewer.js")
	p.Styles = append(p.Styles, "viewer.css")
	return p
}

// Link is a labelled address.
type Link struct {
	Label string
	URL   string
}

func initial(name string) string {
	for _, letter := range name {
		return string(letter)
	}
	return ""
}
