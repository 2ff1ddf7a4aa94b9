package console

import (
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
	"stackwright/views/i18n"
)

const (
	langCookie  = "stackwright_lang"
	themeCookie = "stackwright_theme"
	flashCookie = "stackwright_flash"
)

func (c *Console) visit(e echo.Context) views.Visit {
	return views.Visit{
		Lang:        lang(e),
		Theme:       knownTheme(cookieValue(e, themeCookie)),
		Actor:       actor(e),
		HasPassword: sessionOf(e).Kind == model.PasswordUser,
		CSRF:        csrfToken(e),
		Here:        here(e),
		Engine:      c.services.Engine.Status(),
	}
}

// lang is the language that the visitor chose, else the one that the browser asks for.
func lang(e echo.Context) i18n.Lang {
	return i18n.Match(cookieValue(e, langCookie), e.Request().Header.Get("Accept-Language"))
}

func knownTheme(name string) string {
	if name == "light" || name == "dark" {
		return name
	}
	return ""
}

// here is the address of the page that the visitor is on: for a form, the one that it was sent from.
func here(e echo.Context) string {
	request := e.Request()
	if request.Method == http.MethodGet {
		return localAddress(request.URL.RequestURI())
	}
	if from, err := url.Parse(request.Referer()); err == nil && from.Host == request.Host {
		return localAddress(from.RequestURI())
	}
	return "/"
}

// localAddress returns address if it stays on this server, else "/".
// Browsers read a backslash as a slash and drop control characters, so either could smuggle in a host.
func localAddress(address string) string {
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") ||
		strings.ContainsFunc(address, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return "/"
	}
	return address
}

func (c *Console) savePreferences(e echo.Context) error {
	expires := time.Now().AddDate(1, 0, 0)
	if chosen := posted(e, "lang"); chosen != "" {
		setCookie(e, langCookie, string(i18n.Match(chosen)), expires)
	}
	if chosen := posted(e, "theme"); chosen != "" {
		setCookie(e, themeCookie, knownTheme(chosen), expires)
	}
	if isFragment(e) {
		return e.NoContent(http.StatusNoContent)
	}
	return seeOther(e, localAddress(posted(e, "next")))
}

// done redirects to a page that confirms what happened. The code starts with "console.done." and has no blanks.
func done(e echo.Context, code, address string) error {
	setCookie(e, flashCookie, code, time.Now().Add(time.Minute))
	return seeOther(e, address)
}

func takeFlash(e echo.Context) problem.Message {
	code := cookieValue(e, flashCookie)
	if code == "" {
		return problem.Message{}
	}
	setCookie(e, flashCookie, "", time.Time{})
	if !strings.HasPrefix(code, "console.done.") || lang(e).T(code) == code {
		return problem.Message{}
	}
	return problem.Say(code)
}
