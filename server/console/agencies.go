package console

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerAgencies(signedIn *echo.Group) {
	signedIn.GET(views.ManagementURL, c.showManagement)
	signedIn.POST(views.ManagementURL, c.saveManagement)
	signedIn.POST(views.ManagementURL+"/remove", c.removeManagement)
	signedIn.POST("/environments/:id/agencies", c.saveAgency)
	signedIn.POST("/environments/:id/agencies/remove", c.removeAgency)
	signedIn.POST("/environments/:id/agencies/check", c.checkConnection(c.services.Environments.CheckHuawei))
}

func (c *Console) showManagement(e echo.Context) error {
	credential, err := c.services.Environments.Management(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ManagementPage(credential, views.Form{}))
}

func (c *Console) saveManagement(e echo.Context) error {
	ctx, who := asking(e)
	return c.managementSettled(e, c.services.Environments.SetManagement(ctx, who, posted(e, "accessKey"), posted(e, "secretKey")))
}

func (c *Console) removeManagement(e echo.Context) error {
	return c.managementSettled(e, c.services.Environments.RemoveManagement(asking(e)))
}

func (c *Console) managementSettled(e echo.Context, outcome error) error {
	if outcome == nil {
		return done(e, "console.done.saved", views.ManagementURL)
	}
	credential, err := c.services.Environments.Management(asking(e))
	if err != nil {
		return err
	}
	return c.renderRefused(e, outcome, func(form views.Form) templ.Component { return views.ManagementPage(credential, form) })
}

func (c *Console) saveAgency(e echo.Context) error {
	ctx, who := asking(e)
	agency := model.Agency{Provider: posted(e, "provider"), Name: posted(e, "agency"), AccountName: posted(e, "accountName")}
	_, err := c.services.Environments.SetAgency(ctx, who, e.Param("id"), agency)
	return c.settled(e, "agencies", err)
}

func (c *Console) removeAgency(e echo.Context) error {
	ctx, who := asking(e)
	_, err := c.services.Environments.RemoveAgency(ctx, who, e.Param("id"), e.QueryParam("provider"))
	return c.settled(e, "agencies", err)
}
