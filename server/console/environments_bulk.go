package console

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerBulkEnvironments(signedIn *echo.Group) {
	signedIn.GET(views.BulkURL, c.showBulk, forAdmins)
	signedIn.GET(views.BulkURL+"/example.csv", showBulkExample, forAdmins)
	signedIn.POST(views.BulkURL+"/simulated", c.createGrid, forAdmins)
	signedIn.POST(views.BulkURL+"/import", c.importEnvironments, forAdmins)
}

func defaultGrid() views.Form {
	return views.Form{Values: url.Values{"prefix": {"sim"}, "accounts": {"4"}, "regions": {"cn-north-4, cn-east-3, cn-south-1"}, "pace": {"1"}}}
}

func (c *Console) showBulk(e echo.Context) error {
	return c.render(e, http.StatusOK, views.BulkPage(defaultGrid(), views.Form{}))
}

func showBulkExample(e echo.Context) error {
	return sendFile(e, model.File{Name: "environments.csv", Content: []byte(environments.ImportExample)})
}

func (c *Console) createGrid(e echo.Context) error {
	ctx, who := asking(e)
	accounts, _ := strconv.Atoi(posted(e, "accounts")) // 0 is refused
	_, err := c.services.Environments.CreateSimulatedGrid(ctx, who, model.Grid{
		Prefix: hyphenated(posted(e, "prefix")), Accounts: accounts, Folder: posted(e, "folder"), Pace: postedPace(e),
		Regions: strings.FieldsFunc(posted(e, "regions"), func(r rune) bool { return strings.ContainsRune(",，;；、", r) }),
	})
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.BulkPage(form, views.Form{}) })
	}
	return done(e, "console.done.environments_created", "/environments")
}

func (c *Console) importEnvironments(e echo.Context) error {
	ctx, who := asking(e)
	file, err := postedFile(e, "file")
	if err == nil && file == nil {
		err = problem.Refuse(problem.Invalid, "console.upload.no_file").At("file")
	}
	if err == nil {
		_, err = c.services.Environments.Import(ctx, who, *file)
	}
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.BulkPage(defaultGrid(), form) })
	}
	return done(e, "console.done.environments_created", "/environments")
}
