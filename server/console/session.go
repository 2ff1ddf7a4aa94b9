package console

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"mime"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
)

const (
	sessionCookie = "stackwright_session"
	// strangerCookie holds the CSRF token of someone who has no session yet.
	strangerCookie = "stackwright_csrf"

	sessionKey  = "session"
	strangerKey = "strangerToken"

	// The largest form is a template's file with its fields. Before signing in there is no call for more than a few words.
	fieldsLimit       = 1 << 20
	strangerFormLimit = 64 << 10
)

// actor is who makes the request; a stranger has only an origin.
func actor(e echo.Context) model.Actor { return sessionOf(e).Actor }

func sessionOf(e echo.Context) auth.Session {
	session, _ := e.Get(sessionKey).(auth.Session)
	return session
}

func (c *Console) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		if err := c.loadSession(e); err != nil {
			return err
		}
		return next(e)
	}
}

func (c *Console) loadSession(e echo.Context) error {
	if e.Get(sessionKey) != nil {
		return nil
	}
	session, err := c.services.Auth.Authenticate(e.Request().Context(), cookieValue(e, sessionCookie))
	if err != nil && !problem.Is(err, problem.Unauthenticated) {
		return err
	}
	session.Actor.Origin = originOf(e)
	e.Set(sessionKey, session)
	return nil
}

func originOf(e echo.Context) model.Origin {
	// Without an extractor, Echo's RealIP believes headers that any client can send.
	extract := e.Echo().IPExtractor
	if extract == nil {
		extract = echo.ExtractIPDirect()
	}
	return model.Origin{Channel: model.ByConsole, SourceIP: extract(e.Request()), RequestID: requestID(e)}
}

func requestID(e echo.Context) string { return e.Response().Header().Get(echo.HeaderXRequestID) }

func (c *Console) requireSession(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		if err := auth.MustBeSignedIn(actor(e)); err != nil {
			return err
		}
		return next(e)
	}
}

// forAuthors keeps a page from those who could not save what it is for.
func forAuthors(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		if err := auth.MayAuthor(actor(e)); err != nil {
			return err
		}
		return next(e)
	}
}

// checkCSRF wants the token in the X-CSRF-Token header or the _csrf field of every unsafe request.
// It also heeds the browser's own word on the origin, because a sibling host or port can plant a stranger's cookie.
func (c *Console) checkCSRF(next echo.HandlerFunc) echo.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	return func(e echo.Context) error {
		request := e.Request()
		if request.Method == http.MethodGet || request.Method == http.MethodHead {
			return next(e)
		}
		if origins.Check(request) != nil {
			return problem.Refuse(problem.Forbidden, "console.error.origin")
		}
		if err := parseForm(e); err != nil {
			return err
		}
		token := request.Header.Get(echo.HeaderXCSRFToken)
		if token == "" {
			token = posted(e, "_csrf")
		}
		if subtle.ConstantTimeCompare([]byte(token), []byte(csrfToken(e))) != 1 {
			return problem.Refuse(problem.Forbidden, "console.error.csrf")
		}
		return next(e)
	}
}

// posted is a field of the request's body. Unlike FormValue it never reads the address, where no secret belongs.
func posted(e echo.Context, name string) string { return e.Request().PostForm.Get(name) }

// parseForm reads a form's body, and leaves any other body alone. A form that announces too much is refused unread.
func parseForm(e echo.Context) error {
	request := e.Request()
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType))
	limit, tooLarge := int64(limits.FileBytes.Value()+fieldsLimit), error(echo.ErrStatusRequestEntityTooLarge)
	switch {
	case mediaType != echo.MIMEMultipartForm && mediaType != echo.MIMEApplicationForm:
		return nil
	case actor(e).ID == "":
		limit = strangerFormLimit
	case mediaType == echo.MIMEMultipartForm && StreamsFile(e):
		return parseUpToFile(e)
	case mediaType == echo.MIMEMultipartForm:
		tooLarge = templates.TooLarge()
	}
	if request.ContentLength > limit {
		return tooLarge
	}
	request.Body = http.MaxBytesReader(e.Response().Writer, request.Body, limit)
	err := request.ParseForm()
	if mediaType == echo.MIMEMultipartForm {
		// All of it stays in memory, because a file may be a kubeconfig.
		err = request.ParseMultipartForm(limit)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	} else if err != nil {
		return echo.ErrBadRequest
	}
	return nil
}

// csrfToken is the session's token or, for a stranger, a random one that is also set as a cookie. It is never empty.
func csrfToken(e echo.Context) string {
	if token := sessionOf(e).CSRFToken; token != "" {
		return token
	}
	if token := cookieValue(e, strangerCookie); token != "" {
		return token
	}
	token, ok := e.Get(strangerKey).(string)
	if !ok {
		token = rand.Text()
		e.Set(strangerKey, token)
		setCookie(e, strangerCookie, token, time.Time{})
	}
	return token
}

func cookieValue(e echo.Context, name string) string {
	cookie, err := e.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie sets a cookie that scripts cannot read. An empty value removes it; a zero time ends it with the browser.
func setCookie(e echo.Context, name, value string, expires time.Time) {
	cookie := &http.Cookie{
		Name: name, Value: value, Path: "/", Expires: expires,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: e.Scheme() == "https",
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	e.SetCookie(cookie)
}
