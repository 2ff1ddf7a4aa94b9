package console

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/fetch"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerAllowedHosts(signedIn *echo.Group) {
	signedIn.GET(string(views.SectionAllowedHosts), c.showAllowedHosts)
	signedIn.POST(string(views.SectionAllowedHosts), c.saveAllowedHosts)
}

func (c *Console) allowedHostsPage(form views.Form) templ.Component {
	return views.AllowedHosts(form, c.services.Fetch.Offline())
}

func (c *Console) showAllowedHosts(e echo.Context) error {
	hosts, err := c.services.Fetch.AllowedHosts(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, c.allowedHostsPage(views.Form{Values: url.Values{"hosts": {strings.Join(hosts, "\n")}}}))
}

func (c *Console) saveAllowedHosts(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Fetch.SetAllowedHosts(ctx, who, strings.Split(posted(e, "hosts"), "\n")...); err != nil {
		return c.renderRefused(e, err, c.allowedHostsPage)
	}
	return done(e, "console.done.saved", string(views.SectionAllowedHosts))
}

// chosenFile returns the file that a form carries in "file" or names in "url", or nil.
func (c *Console) chosenFile(e echo.Context, maxBytes int64, extensions ...string) (*model.File, error) {
	ctx, who := asking(e)
	file, err := postedFile(e, "file")
	address := strings.TrimSpace(posted(e, "url"))
	switch {
	case err != nil || address == "":
		return file, err
	case file != nil:
		return nil, problem.Refuse(problem.Invalid, "fetch.file_and_url").At("url")
	}
	fetched, err := c.services.Fetch.Get(ctx, who, fetch.Request{Field: "url", URL: address, MaxBytes: maxBytes, Extensions: extensions})
	return &fetched, err
}

func noFileChosen() *problem.Refusal { return problem.Refuse(problem.Invalid, "fetch.no_file") }
