package console

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerHome(signedIn *echo.Group) {
	signedIn.GET("/", c.showHome)
	signedIn.GET("/engine", c.showEngine)
	signedIn.POST("/engine/retry", c.retryEngine)
}

func (c *Console) showHome(e echo.Context) error {
	ctx, who := asking(e)
	if !who.HasRole() {
		return c.showNoRole(e)
	}
	few := model.Paging{Size: 6}
	failed, failedErr := c.services.Stacks.List(ctx, who, model.StackQuery{Show: "failed", Paging: few})
	busy, busyErr := c.services.Stacks.List(ctx, who, model.StackQuery{Show: "busy", Paging: few})
	recent, recentErr := c.services.Stacks.List(ctx, who, model.StackQuery{Paging: few})
	waiting, waitingErr := c.services.Stacks.AwaitingApproval(ctx, who)
	if err := errors.Join(failedErr, busyErr, recentErr, waitingErr); err != nil {
		return err
	}
	overview := views.Overview{Failed: failed, Busy: busy, Recent: recent, Waiting: waiting}
	if isFragment(e) {
		return c.render(e, http.StatusOK, views.HomeStacks(overview))
	}
	suggestions, err := c.services.Templates.List(ctx, who, model.TemplateQuery{Paging: model.Paging{Size: 3}})
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.Home(overview, suggestions.Items))
}

func (c *Console) showNoRole(e echo.Context) error {
	admins, err := c.services.Auth.AdminNames(asking(e))
	if err != nil {
		return err
	}
	return c.renderPart(e, views.NoRoleNotice(admins), views.NoRole(admins))
}

func (c *Console) showEngine(e echo.Context) error {
	return c.render(e, http.StatusOK, views.EngineBanner(c.services.Engine.Status()))
}

func (c *Console) retryEngine(e echo.Context) error {
	if err := auth.MustBeAdmin(actor(e)); err != nil {
		return err
	}
	c.services.Engine.Retry()
	return c.showEngine(e)
}
