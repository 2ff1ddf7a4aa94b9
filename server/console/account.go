package console

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerAccount(public, signedIn *echo.Group) {
	public.GET("/setup", c.showSetUp)
	public.POST("/setup", c.setUp)
	public.GET("/signin", c.showSignIn)
	public.POST("/signin", c.signIn)
	public.POST("/preferences", c.savePreferences)
	signedIn.POST("/signout", c.signOut)
	signedIn.GET("/account/password", c.showChangePassword)
	signedIn.POST("/account/password", c.changePassword)
}

func (c *Console) showSetUp(e echo.Context) error {
	token := e.QueryParam("token")
	err := c.services.Auth.CheckSetupToken(e.Request().Context(), token)
	if problem.Is(err, problem.WrongState) {
		return seeOther(e, "/signin")
	} else if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.SetUp(views.Form{}, token, auth.MinPasswordLength))
}

func (c *Console) setUp(e echo.Context) error {
	token := e.QueryParam("token")
	var session auth.Session
	password, err := newPassword(e)
	if err == nil {
		session, err = c.services.Auth.SetUp(e.Request().Context(), actor(e).Origin, token, posted(e, "name"), password)
	}
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component {
			return views.SetUp(form, token, auth.MinPasswordLength)
		})
	}
	return c.switchSession(e, session, "/")
}

func newPassword(e echo.Context) (string, error) {
	password := posted(e, "password")
	if password != posted(e, "repeat") {
		return "", problem.Refuse(problem.Invalid, "console.password.differs").At("repeat")
	}
	return password, nil
}

func (c *Console) showSignIn(e echo.Context) error {
	next := localAddress(e.QueryParam("next"))
	if actor(e).ID != "" {
		return seeOther(e, next)
	}
	waiting, err := c.services.Auth.NeedsSetup(e.Request().Context())
	if err != nil {
		return err
	}
	if waiting {
		return c.render(e, http.StatusOK, views.AwaitingSetup())
	}
	link, err := c.singleSignOnLink(e, next)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.SignIn(views.Form{}, next, link))
}

func (c *Console) refuseSignIn(e echo.Context, refusal error, next string) error {
	link, err := c.singleSignOnLink(e, next)
	if err != nil {
		return err
	}
	return c.renderRefused(e, refusal, func(form views.Form) templ.Component { return views.SignIn(form, next, link) })
}

func (c *Console) signIn(e echo.Context) error {
	next := localAddress(e.QueryParam("next"))
	session, err := c.services.Auth.SignIn(e.Request().Context(), actor(e).Origin, posted(e, "name"), posted(e, "password"))
	if err != nil {
		return c.refuseSignIn(e, err, next)
	}
	return c.switchSession(e, session, next)
}

// switchSession ends the browser's present session and gives it another, which may be none.
func (c *Console) switchSession(e echo.Context, session auth.Session, next string) error {
	if err := c.services.Auth.SignOut(e.Request().Context(), sessionOf(e)); err != nil {
		return err
	}
	setCookie(e, sessionCookie, session.Cookie, session.ExpiresAt)
	return seeOther(e, next)
}

func (c *Console) signOut(e echo.Context) error {
	return c.switchSession(e, auth.Session{}, "/signin")
}

func changePasswordPage(form views.Form) templ.Component {
	return views.ChangePassword(form, auth.MinPasswordLength)
}

func (c *Console) showChangePassword(e echo.Context) error {
	return c.render(e, http.StatusOK, changePasswordPage(views.Form{}))
}

func (c *Console) changePassword(e echo.Context) error {
	password, err := newPassword(e)
	if err == nil {
		err = c.services.Auth.ChangePassword(e.Request().Context(), sessionOf(e), posted(e, "current"), password)
	}
	if err != nil {
		return c.renderRefused(e, err, changePasswordPage)
	}
	return done(e, "console.done.password", "/")
}
