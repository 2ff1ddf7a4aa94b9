package console

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
	"stackwright/views"
)

const (
	templatesPerPage = 12
	// versionChoices is how many of the newest versions a select offers.
	versionChoices = 200
	// stacksInPassing is how many stacks the page of a template or an environment lists.
	stacksInPassing = 10
)

func (c *Console) registerTemplates(signedIn *echo.Group) {
	signedIn.GET("/templates", c.listTemplates)
	signedIn.GET("/templates/upload", c.showUpload, forAuthors)
	signedIn.POST("/templates/upload", c.uploadTemplate)
	signedIn.GET("/templates/:id", c.showTemplate)
	signedIn.GET("/templates/:id/download", c.downloadTemplate)
	signedIn.GET("/templates/:id/diff", c.compareVersions)
	signedIn.GET("/templates/:id/upload", c.showUploadVersion, forAuthors)
	signedIn.POST("/templates/:id/upload", c.uploadVersion)
	signedIn.GET("/templates/:id/description", c.showDescription, forAuthors)
	signedIn.POST("/templates/:id/description", c.saveDescription)
	signedIn.POST("/templates/:id/delete", c.deleteTemplate)
	signedIn.POST("/templates/:id/delete-version", c.deleteVersion)
}

func (c *Console) templateOf(e echo.Context) (model.Template, error) {
	return c.services.Templates.Get(e.Request().Context(), actor(e), e.Param("id"))
}

func (c *Console) listTemplates(e echo.Context) error {
	ctx, who := asking(e)
	query := model.TemplateQuery{Search: e.QueryParam("q"), Show: e.QueryParam("show"), Paging: pagingOf(e, templatesPerPage)}
	page, err := c.services.Templates.List(ctx, who, query)
	if err != nil {
		return err
	}
	drafts, err := c.services.Templates.KeptDrafts(ctx, who)
	if err != nil {
		return err
	}
	return c.renderPart(e, views.LibraryResults(query, page), views.Library(query, page, drafts))
}

// someStacks returns the live stacks that another page lists.
func (c *Console) someStacks(e echo.Context, query model.StackQuery) (model.Page[model.Stack], error) {
	ctx, who := asking(e)
	query.Size = stacksInPassing
	return c.services.Stacks.List(ctx, who, query)
}

func (c *Console) showTemplate(e echo.Context) error {
	view, err := c.templateView(e, e.QueryParam("tab"))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.TemplatePage(view))
}

func (c *Console) templateView(e echo.Context, tab string) (view views.TemplateView, err error) {
	ctx, who := asking(e)
	document, err := c.services.Templates.Open(ctx, who, e.Param("id"), queryNumber(e, "version"))
	if err != nil {
		return view, err
	}
	view.Template, view.Version = document.Template, document.Version
	view.Files, view.File = document.Files, chosenFile(e, document)
	view.Standard = document.Version.Format == model.Blueprint && language.StandardVersion(document.Text) != ""
	if document.Version.Errors > 0 {
		if view.Problems, err = c.problemsOf(e, document); err != nil {
			return view, err
		}
	}
	if view.Stacks, err = c.someStacks(e, model.StackQuery{TemplateID: view.Template.ID}); err != nil {
		return view, err
	}
	if tab == "versions" {
		versions, err := c.services.Templates.Versions(ctx, who, document.Template.ID, pagingOf(e, 0))
		view.Versions = &versions
		return view, err
	}
	view.Source = views.SourcePage(view.Files[view.File], pagingOf(e, 0).Number)
	return view, nil
}

func (c *Console) problemsOf(e echo.Context, document templates.Document) (problem.List, error) {
	ctx, who := asking(e)
	if document.Version.Format == model.HCL {
		analysis, err := c.services.Templates.AnalyzeFiles(ctx, who, document.Files)
		return analysis.Problems, err
	}
	analysis, err := c.services.Templates.AnalyzeDraft(ctx, who, templates.Draft{
		Text: document.Text, TemplateID: document.Template.ID, BaseVersion: document.Version.Number,
	})
	for i, found := range analysis.Problems {
		// A text by itself was judged under another name. The files of profiles are named with a slash.
		if _, isPackaged := document.Files[found.File]; !isPackaged && !strings.Contains(found.File, "/") {
			analysis.Problems[i].File = document.Main
		}
	}
	return analysis.Problems, err
}

func (c *Console) downloadTemplate(e echo.Context) error {
	ctx, who := asking(e)
	load := c.services.Templates.Load
	if e.QueryParam("format") == "csar" {
		load = c.services.Templates.LoadCSAR
	}
	_, source, err := load(ctx, who, e.Param("id"), queryNumber(e, "version"))
	if err != nil {
		return err
	}
	return sendFile(e, model.File{Name: source.FileName, Content: source.Content})
}

// compareVersions compares the latest version unless "to" names one, with the one before it unless "from" does.
func (c *Console) compareVersions(e echo.Context) error {
	ctx, who := asking(e)
	template, err := c.templateOf(e)
	if err != nil {
		return err
	}
	versions, err := c.services.Templates.Versions(ctx, who, template.ID, model.Paging{Size: versionChoices})
	if err != nil {
		return err
	}
	from, to := queryNumber(e, "from"), queryNumber(e, "to")
	if to == 0 {
		to = template.Latest.Number
	}
	if from == 0 {
		from = versionBefore(versions.Items, to)
	}
	hunks, err := c.services.Templates.Diff(ctx, who, template.ID, from, to)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ComparisonPage(views.Comparison{
		Template: template, Versions: versions.Items, From: from, To: to, Lines: views.DiffPage(hunks, pagingOf(e, 0).Number),
	}))
}

func versionBefore(newestFirst []model.TemplateVersion, number int) int {
	for _, version := range newestFirst {
		if version.Number < number {
			return version.Number
		}
	}
	return number
}

func (c *Console) showDescription(e echo.Context) error {
	template, err := c.templateOf(e)
	if err != nil {
		return err
	}
	form := views.Form{Values: url.Values{"description": {lang(e).Pick(template.Description)}}}
	return c.render(e, http.StatusOK, views.DescribeTemplate(template, form))
}

func (c *Console) saveDescription(e echo.Context) error {
	ctx, who := asking(e)
	template, err := c.templateOf(e)
	if err != nil {
		return err
	}
	if err := c.services.Templates.SetDescription(ctx, who, template.ID, posted(e, "description")); err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.DescribeTemplate(template, form) })
	}
	return done(e, "console.done.saved", views.TemplateURL(template.ID, 0))
}

func (c *Console) deleteTemplate(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Templates.Delete(ctx, who, e.Param("id")); err != nil {
		return c.refuseDeletion(e, "", err)
	}
	return done(e, "console.done.template_deleted", "/templates")
}

func (c *Console) deleteVersion(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Templates.DeleteVersion(ctx, who, e.Param("id"), queryNumber(e, "version")); err != nil {
		return c.refuseDeletion(e, "versions", err)
	}
	return done(e, "console.done.version_deleted", views.Address(views.TemplateURL(e.Param("id"), 0), "tab", "versions"))
}

// refuseDeletion shows on the template's own page why it, or a version, has to stay.
func (c *Console) refuseDeletion(e echo.Context, tab string, outcome error) error {
	view, err := c.templateView(e, tab)
	if err != nil {
		return outcome
	}
	return c.renderRefused(e, outcome, func(form views.Form) templ.Component {
		view.Refusal = form.Refusal
		return views.TemplatePage(view)
	})
}
