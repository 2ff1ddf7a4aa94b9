package console_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/servertest"
)

var parameter = regexp.MustCompile(`:\w+`)

// eachRoute visits every route of the console, with a made-up value for each parameter.
func eachRoute(t *testing.T, server *servertest.Server, visit func(method, address string)) {
	routes := secondConsole(server, io.Discard).Routes()
	require.Greater(t, len(routes), 40)
	for _, route := range routes {
		if route.Method != echo.RouteNotFound && route.Path != "/static/*" {
			visit(route.Method, parameter.ReplaceAllString(route.Path, "some-id"))
		}
	}
}

func TestEveryUnsafeRouteNeedsTheCSRFToken(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	admin, otherSession := newAdmin(t, server), newAdmin(t, server)
	eachRoute(t, server, func(method, address string) {
		if method == http.MethodGet {
			return
		}
		for _, token := range []string{"", "guess", otherSession.csrf} {
			got := admin.send(method, address, echo.MIMEApplicationForm, strings.NewReader("_csrf="+url.QueryEscape(token)))
			assert.Equal(t, http.StatusForbidden, got.status, "%s with the token %q", address, token)
		}
	})

	got := newStranger(t, server).post("/signin", "name", servertest.AdminName, "password", servertest.AdminPassword)
	assert.Equal(t, http.StatusForbidden, got.status, "a stranger with neither cookie nor token")

	admin.header.Set("Sec-Fetch-Site", "same-site")
	assert.Equal(t, http.StatusForbidden, admin.post("/signout").status, "the right token from another origin")
}

func TestSetUpLinkWorksOnce(t *testing.T) {
	t.Parallel()
	server := servertest.StartFresh(t)
	link := strings.TrimPrefix(server.SetupURL, server.URL)
	first, second := newStranger(t, server), newStranger(t, server)
	assert.Contains(t, first.page("/signin"), "one-time set-up link")
	assert.Equal(t, http.StatusForbidden, first.get("/setup?token=guess").status)
	second.page(link)

	refused := first.post(link, "name", "root", "password", "long enough 1", "repeat", "long enough 2")
	assert.Equal(t, http.StatusUnprocessableEntity, refused.status)
	assert.Contains(t, controlOf(t, refused.body, "name"), `value="root"`)
	assert.Contains(t, controlOf(t, refused.body, "repeat"), `aria-invalid="true"`)
	assert.NotContains(t, refused.body, "long enough")

	accepted := first.post(link, "name", "root", "password", "long enough 1", "repeat", "long enough 1")
	assert.Regexp(t, `^stackwright_session=.*HttpOnly; SameSite=Lax$`, accepted.header.Get("Set-Cookie"))
	assert.Contains(t, first.page(accepted.location()), "Draw a blueprint")

	assert.Equal(t, http.StatusConflict, second.post(link, "name", "late", "password", "long enough 3", "repeat", "long enough 3").status)
	assert.Equal(t, "/signin", second.get(link).location())
}

func TestSignInLeadsOnlyToThisServer(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	for next, want := range map[string]string{
		"/stacks?q=a":               "/stacks?q=a",
		"":                          "/",
		"https://elsewhere.invalid": "/",
		"//elsewhere.invalid":       "/",
		`/\elsewhere.invalid`:       "/",
		"/\t/elsewhere.invalid":     "/",
	} {
		got := newStranger(t, server).signIn("/signin?next="+url.QueryEscape(next), servertest.AdminPassword)
		assert.Equal(t, want, got.location(), "%q", next)
	}
	assert.Equal(t, "/signin?next=%2Fstacks%3Fq%3Dweb", newStranger(t, server).get("/stacks?q=web").location())
	wrong := newStranger(t, server).signIn("/signin", "not the password")
	assert.Equal(t, http.StatusUnauthorized, wrong.status)
	assert.NotContains(t, wrong.body, "not the password")
}

func TestChangingThePasswordEndsOtherSessions(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	admin, other := newAdmin(t, server), newAdmin(t, server)
	refused := admin.post("/account/password", "current", "wrong", "password", "a new password", "repeat", "a new password")
	assert.Contains(t, controlOf(t, refused.body, "current"), `aria-invalid="true"`)

	next := admin.submit("/account/password", "current", servertest.AdminPassword, "password", "a new password", "repeat", "a new password")
	assert.Contains(t, admin.page(next), "Password changed")
	assert.NotContains(t, admin.page(next), "Password changed", "a confirmation shows once")
	assert.Equal(t, http.StatusSeeOther, other.get("/").status)

	admin.submit("/signout")
	assert.Equal(t, http.StatusSeeOther, admin.get("/").status)
	assert.Equal(t, http.StatusSeeOther, admin.signIn("/signin", "a new password").status)
}

func TestCookiesAreSecureOverTLS(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	secure := httptest.NewTLSServer(secondConsole(server, io.Discard))
	defer secure.Close()
	v := newStranger(t, server)
	v.base, v.client.Transport = secure.URL, secure.Client().Transport
	assert.Contains(t, v.signIn("/signin", servertest.AdminPassword).header.Get("Set-Cookie"), "; Secure")
}

func TestLanguageAndTheme(t *testing.T) {
	t.Parallel()
	v := newStranger(t, servertest.Start(t))
	assert.Contains(t, v.page("/signin"), `<html lang="en">`)
	v.header.Set("Accept-Language", "zh-CN,zh;q=0.9,en;q=0.8")
	assert.Contains(t, v.page("/signin"), "用户名")

	assert.Equal(t, "/signin", v.submit("/preferences", "lang", "en", "theme", "dark", "next", "/signin"))
	assert.Contains(t, v.page("/signin"), `<html lang="en" data-theme="dark">`)
	v.submit("/preferences", "theme", "system")
	assert.Contains(t, v.page("/signin"), `<html lang="en">`)
}

func TestErrorPages(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	admin := newAdmin(t, server)
	for _, address := range []string{"/nowhere", "/stacks/none", "/stacks/none?tab=outputs", "/plans/none", "/templates/none", "/environments/none", "/deploy?template=none"} {
		got := admin.get(address)
		assert.Equal(t, http.StatusNotFound, got.status, address)
		assert.Contains(t, got.body, "<h1>Not found</h1>", address)
	}

	var log strings.Builder
	e := secondConsole(server, &log)
	e.GET("/broken", func(echo.Context) error { return errors.New("disk on fire") })
	for _, accept := range []string{"text/html", "application/json"} {
		request, recorder := httptest.NewRequest(http.MethodGet, "/broken?token=private", nil), httptest.NewRecorder()
		request.Header.Set("Accept", accept)
		e.ServeHTTP(recorder, request)
		assert.Equal(t, http.StatusInternalServerError, recorder.Code)
		assert.Contains(t, recorder.Header().Get("Content-Type"), accept)
		assert.NotContains(t, recorder.Body.String(), "disk on fire")
	}
	assert.Contains(t, log.String(), "disk on fire")
	assert.NotContains(t, log.String(), "private")
}
