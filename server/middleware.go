package server

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"stackwright/server/console"
	"stackwright/server/limits"
	"stackwright/server/monitor"
)

// maxRequestBytes leaves room for the largest template, which JSON or a form can spell in three times its size.
func maxRequestBytes() int64 { return int64(3*limits.FileBytes.Value() + 1<<20) }

func newEcho(config Config, watcher *monitor.Monitor) *echo.Echo {
	e, trusted := echo.New(), proxies(config.TrustedProxies)
	e.IPExtractor = trusted.clientAddress()
	e.Use(
		trusted.restore(config.PublicURL),
		watcher.Observe,
		middleware.RecoverWithConfig(middleware.RecoverConfig{
			DisableStackAll: true,
			LogErrorFunc: func(c echo.Context, err error, stack []byte) error {
				config.Log.Error("a handler panicked", "request_id", c.Response().Header().Get(echo.HeaderXRequestID),
					"route", c.Path(), "error", err, "stack", string(stack))
				return err
			},
		}),
		securityHeaders,
		limitBody,
	)
	for _, probe := range []string{"/healthz", "/readyz"} {
		e.Match([]string{http.MethodGet, http.MethodHead}, probe, echo.WrapHandler(watcher.Handler()))
	}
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
			c.Request().Body = http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxRequestBytes())
		}
		return next(c)
	}
}
