package console

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/spreadsheet"
	"stackwright/server/trail"
	"stackwright/views"
)

const tracesAPage = 50

func (c *Console) registerTrail(signedIn *echo.Group) {
	signedIn.GET("/audit", c.showTrail)
	signedIn.GET("/audit/export", c.exportTrail)
}

func askedTraces(e echo.Context) (model.TraceFilter, error) {
	from, fromErr := queryTime(e, "from")
	until, untilErr := queryTime(e, "until")
	return model.TraceFilter{
		Text: e.QueryParam("q"), User: e.QueryParam("user"), Operation: e.QueryParam("operation"), ResourceType: e.QueryParam("type"),
		Environment: e.QueryParam("environment"), Rating: model.Rating(e.QueryParam("show")), From: from, Until: until,
	}, cmp.Or(fromErr, untilErr)
}

// queryTime reads what a datetime-local control sends, as UTC.
func queryTime(e echo.Context, name string) (time.Time, error) {
	if e.QueryParam(name) == "" {
		return time.Time{}, nil
	}
	at, err := time.Parse("2006-01-02T15:04", e.QueryParam(name))
	if err != nil {
		return at, problem.Refuse(problem.Invalid, "audit.time_invalid")
	}
	return at, nil
}

func (c *Console) showTrail(e echo.Context) error {
	ctx, who := asking(e)
	facets, err := c.services.Trail.Facets(ctx, who)
	if err != nil {
		return err
	}
	view := views.Trail{Query: e.QueryParams(), Facets: facets}
	filter, err := askedTraces(e)
	if err == nil {
		view.Page, err = c.services.Trail.Search(ctx, who, filter, int64(queryNumber(e, "after")), tracesAPage)
	}
	if view.Refusal = problem.AsRefusal(err); view.Refusal == nil && err != nil {
		return err
	}
	return c.renderPart(e, views.TrailResults(view), views.TrailPage(view))
}

func (c *Console) exportTrail(e echo.Context) error {
	ctx, who := asking(e)
	filter, err := askedTraces(e)
	if err != nil {
		return cmp.Or(auth.MustBeAdmin(who), err)
	}
	format := trail.Format(cmp.Or(e.QueryParam("format"), string(trail.JSON)))
	err = c.services.Trail.Export(ctx, who, filter, format, func() io.Writer {
		name := "audit-" + time.Now().UTC().Format("20060102-150405") + "." + string(format)
		header := e.Response().Header()
		header.Set(echo.HeaderContentType, map[trail.Format]string{trail.JSON: echo.MIMEApplicationJSON, trail.CSV: spreadsheet.ContentType}[format])
		header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		header.Set(echo.HeaderCacheControl, "no-store")
		return e.Response()
	})
	if err != nil && e.Response().Committed {
		// Breaking the connection keeps half a trail from passing for the whole.
		c.handleError(err, e)
		panic(http.ErrAbortHandler)
	}
	return err
}
