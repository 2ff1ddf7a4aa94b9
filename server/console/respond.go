package console

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"stackwright/server/problem"
	"stackwright/views"
)

// render answers with a page or a fragment. Nothing is sent if rendering fails.
func (c *Console) render(e echo.Context, status int, component templ.Component) error {
	visit := c.visit(e)
	if isNavigation(e) {
		visit.Flash = takeFlash(e)
	}
	var page bytes.Buffer
	if err := component.Render(views.WithVisit(e.Request().Context(), visit), &page); err != nil {
		return err
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.HTMLBlob(status, page.Bytes())
}

// renderPart answers a fragment request with part, and any other with the whole page.
func (c *Console) renderPart(e echo.Context, part, whole templ.Component) error {
	if isFragment(e) {
		return c.render(e, http.StatusOK, part)
	}
	return c.render(e, http.StatusOK, whole)
}

// renderRefused shows a form again with the refusal in err. Anything else, nil included, is returned as it is.
func (c *Console) renderRefused(e echo.Context, err error, page func(views.Form) templ.Component) error {
	refusal := problem.AsRefusal(err)
	if refusal == nil || refusal.Kind == problem.Forbidden {
		return err
	}
	return c.render(e, statusOf(refusal.Kind), page(views.Form{Values: e.Request().PostForm, Refusal: refusal}))
}

func seeOther(e echo.Context, address string) error {
	return e.Redirect(http.StatusSeeOther, address)
}

var statuses = map[problem.Kind]int{
	problem.Invalid:         http.StatusUnprocessableEntity,
	problem.NotFound:        http.StatusNotFound,
	problem.Conflict:        http.StatusConflict,
	problem.WrongState:      http.StatusConflict,
	problem.Unauthenticated: http.StatusUnauthorized,
	problem.Forbidden:       http.StatusForbidden,
	problem.TooLarge:        http.StatusRequestEntityTooLarge,
	problem.TooMany:         http.StatusTooManyRequests,
	problem.Unavailable:     http.StatusServiceUnavailable,
}

func statusOf(kind problem.Kind) int {
	if status, ok := statuses[kind]; ok {
		return status
	}
	return http.StatusBadRequest
}

// errorReply is the JSON of a refusal, worded in the visitor's language.
type errorReply struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Field   string `json:"field,omitempty"`
}

// handleError answers for a handler that returned an error: as an errorReply when the request wants JSON,
// else as a page. Only a refusal is shown; any other error is logged.
func (c *Console) handleError(err error, e echo.Context) {
	request := e.Request()
	if errors.Is(request.Context().Err(), context.Canceled) {
		return
	}
	status, refusal := explain(err)
	if status == http.StatusInternalServerError {
		c.logFailure(e, err)
	}
	if e.Response().Committed {
		return
	}
	switch {
	case wantsJSON(e):
		err = e.JSON(status, errorReply{Code: refusal.Message.Code, Message: lang(e).Say(refusal.Message), Field: refusal.Field})
	case status == http.StatusUnauthorized && isNavigation(e):
		err = seeOther(e, "/signin?next="+url.QueryEscape(here(e)))
	case status == http.StatusUnauthorized:
		e.Response().Header().Set("HX-Refresh", "true")
		err = e.NoContent(status)
	default:
		// The error may come from middleware that ran before the visitor was identified.
		_ = c.loadSession(e)
		err = c.render(e, status, views.ErrorPage(status, refusal))
	}
	if err != nil {
		c.logFailure(e, err)
	}
}

// logFailure leaves out the query, which may hold the set-up token.
func (c *Console) logFailure(e echo.Context, err error) {
	c.services.Log.Error("request failed", "request_id", requestID(e), "method", e.Request().Method, "path", e.Request().URL.Path, "error", err)
}

func explain(err error) (int, *problem.Refusal) {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return statusOf(refusal.Kind), refusal
	}
	status := http.StatusInternalServerError
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
	} else if httpError, ok := errors.AsType[*echo.HTTPError](err); ok {
		status = httpError.Code
	}
	switch {
	case status == http.StatusNotFound:
		return status, problem.Refuse(problem.NotFound, "console.error.no_page")
	case status == http.StatusRequestEntityTooLarge:
		return status, problem.Refuse(problem.TooLarge, "console.error.too_large")
	case status < http.StatusInternalServerError:
		return status, problem.Refuse(problem.Invalid, "console.error.bad_request")
	}
	return http.StatusInternalServerError, problem.Refuse(problem.Unavailable, "internal")
}

func wantsJSON(e echo.Context) bool {
	request := e.Request()
	return strings.Contains(request.URL.Path, "/api/") ||
		strings.HasPrefix(request.Header.Get(echo.HeaderAccept), echo.MIMEApplicationJSON)
}

func isFragment(e echo.Context) bool { return e.Request().Header.Get("HX-Request") == "true" }

// isNavigation reports whether the answer will be a whole page in the browser's window.
func isNavigation(e echo.Context) bool {
	return !isFragment(e) && !websocket.IsWebSocketUpgrade(e.Request())
}
