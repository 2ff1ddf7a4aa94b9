package server

import (
	"crypto/rand"
	"log/slog"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"stackwright/server/console"
	"stackwright/server/templates"
)

// maxRequestBytes leaves room for the largest template, which JSON or a form can spell in three times its size.
const maxRequestBytes = 3*templates.MaxFileSize + 1<<20

func newEcho(log *slog.Logger) *echo.Echo {
	e := echo.New()
	// A forwarded-for header is the client's own claim, and would defeat the limit on failed sign-ins.
	e.IPExtractor = echo.ExtractIPDirect()
	e.Use(
		middleware.RecoverWithConfig(middleware.RecoverConfig{
			DisableStackAll: true,
			LogErrorFunc: func(c echo.Context, err error, stack []byte) error {
				log.Error("a handler panicked", "route", c.Path(), "error", err, "stack", string(stack))
				return err
			},
		}),
		securityHeaders,
		limitBody,
	)
	e.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", func(c echo.Context) error {
		return c.String(http.StatusOK, "ok\n")
	})
	return e
}

// securityHeaders lets a page run only our script files. The nonce is for the styles that the text editor adds.
func securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		nonce := rand.Text()
		header := c.Response().Header()
		header.Set("Content-Security-Policy", strings.Join([]string{
			"default-src 'none'",
			"script-src 'self'",
			"style-src 'self' 'nonce-" + nonce + "'",
			"img-src 'self' data:",
			"font-src 'self'",
			"connect-src 'self'",
			"form-action 'self'",
			"base-uri 'none'",
			"frame-ancestors 'none'",
		}, "; "))
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		c.SetRequest(c.Request().WithContext(templ.WithNonce(c.Request().Context(), nonce)))
		return next(c)
	}
}

// limitBody is the outer bound. Each route words its own, tighter limit.
func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !console.StreamsFile(c) {
			c.Request().Body = http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxRequestBytes)
		}
		return next(c)
	}
}
