package console

import (
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/views"
)

const (
	singleSignOnPath = "/signin/oidc"
	callbackPath     = singleSignOnPath + "/callback"
	// singleSignOnCookie holds the secret of a sign-in that is under way, and the page that it leads to.
	singleSignOnCookie = "stackwright_oidc"
)

func (c *Console) registerSingleSignOn(public, signedIn *echo.Group) {
	public.GET(singleSignOnPath, c.beginSingleSignOn)
	public.GET(callbackPath, c.finishSingleSignOn)
	signedIn.GET(views.SingleSignOnURL, c.showIdentityProvider)
	signedIn.POST(views.SingleSignOnURL, c.setIdentityProvider)
	signedIn.POST(views.SingleSignOnURL+"/delete", c.removeIdentityProvider)
}

func (c *Console) callbackURL() string { return c.services.PublicURL + callbackPath }

// singleSignOnLink starts at the public address, since that is where the cookie must be on the way back.
func (c *Console) singleSignOnLink(e echo.Context, next string) (views.Link, error) {
	label, err := c.services.Auth.SingleSignOnLabel(e.Request().Context())
	return views.Link{Label: label, URL: views.Address(c.services.PublicURL+singleSignOnPath, "next", next)}, err
}

func (c *Console) beginSingleSignOn(e echo.Context) error {
	next := localAddress(e.QueryParam("next"))
	address, secret, err := c.services.Auth.BeginSingleSignOn(e.Request().Context(), c.callbackURL())
	if err != nil {
		return c.refuseSignIn(e, err, next)
	}
	setCookie(e, singleSignOnCookie, url.Values{"secret": {secret}, "next": {next}}.Encode(), time.Now().Add(auth.SingleSignOnLifetime))
	return seeOther(e, address)
}

func (c *Console) finishSingleSignOn(e echo.Context) error {
	kept, _ := url.ParseQuery(cookieValue(e, singleSignOnCookie))
	setCookie(e, singleSignOnCookie, "", time.Time{})
	next := localAddress(kept.Get("next"))
	session, err := c.services.Auth.FinishSingleSignOn(e.Request().Context(), actor(e).Origin, c.callbackURL(), kept.Get("secret"), e.QueryParams())
	if err != nil {
		return c.refuseSignIn(e, err, next)
	}
	return c.switchSession(e, session, next)
}

func (c *Console) showIdentityProvider(e echo.Context) error {
	provider, err := c.services.Auth.IdentityProvider(asking(e))
	if err != nil {
		return err
	}
	form := views.Form{Values: url.Values{"label": {provider.Label}, "issuer": {provider.Issuer}, "clientId": {provider.ClientID}}}
	return c.render(e, http.StatusOK, views.SingleSignOn(provider, form, c.callbackURL()))
}

func (c *Console) setIdentityProvider(e echo.Context) error {
	ctx, who := asking(e)
	settings := model.IdentityProvider{Label: posted(e, "label"), Issuer: posted(e, "issuer"), ClientID: posted(e, "clientId")}
	refusal := c.services.Auth.SetIdentityProvider(ctx, who, settings, posted(e, "clientSecret"))
	if refusal == nil {
		return done(e, "console.done.sso_saved", views.SingleSignOnURL)
	}
	provider, err := c.services.Auth.IdentityProvider(ctx, who)
	if err != nil {
		return err
	}
	return c.renderRefused(e, refusal, func(form views.Form) templ.Component { return views.SingleSignOn(provider, form, c.callbackURL()) })
}

func (c *Console) removeIdentityProvider(e echo.Context) error {
	if err := c.services.Auth.RemoveIdentityProvider(asking(e)); err != nil {
		return err
	}
	return done(e, "console.done.sso_removed", views.SingleSignOnURL)
}
