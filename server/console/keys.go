package console

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/views"
)

func (c *Console) registerKeys(signedIn *echo.Group) {
	signedIn.GET(views.KeysURL, c.listKeys)
	signedIn.POST(views.KeysURL, c.createKey)
	signedIn.POST(views.KeysURL+"/:id/revoke", c.revokeKey)
}

func (c *Console) listKeys(e echo.Context) error {
	keys, err := c.services.Auth.Keys(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.Keys(keys, views.Form{}))
}

// createKey answers with the secret itself: a redirect would have to keep it somewhere.
func (c *Console) createKey(e echo.Context) error {
	ctx, who := asking(e)
	keys, err := c.services.Auth.Keys(ctx, who)
	if err != nil {
		return err
	}
	key, err := c.services.Auth.CreateKey(ctx, who, posted(e, "description"))
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.Keys(keys, form) })
	}
	return c.render(e, http.StatusCreated, views.KeyCreated(key))
}

func (c *Console) revokeKey(e echo.Context) error {
	if err := c.services.Auth.RevokeKey(e.Request().Context(), actor(e), e.Param("id")); err != nil {
		return err
	}
	return done(e, "console.done.key_revoked", here(e))
}
