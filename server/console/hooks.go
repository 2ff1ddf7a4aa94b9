package console

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerHooks(signedIn *echo.Group) {
	signedIn.GET("/hooks", c.listHooks)
	signedIn.GET("/hooks/new", c.showNewHook)
	signedIn.POST("/hooks/new", c.createHook)
	signedIn.GET("/hooks/:id", c.showHook)
	signedIn.GET("/hooks/:id/download", c.downloadPolicy)
	signedIn.POST("/hooks/:id/settings", c.saveHookSettings)
	signedIn.POST("/hooks/:id/delete", c.deleteHook)
	signedIn.GET("/hooks/:id/versions/new", c.showNewHookVersion)
	signedIn.POST("/hooks/:id/versions/new", c.addHookVersion)
	signedIn.POST("/hooks/:id/versions/default", c.makeHookVersionDefault)
	signedIn.POST("/hooks/:id/versions/delete", c.deleteHookVersion)
}

func hookRef(e echo.Context) model.HookRef { return model.HookRef{ID: e.Param("id")} }

func (c *Console) listHooks(e echo.Context) error {
	hooks, err := c.services.Hooks.List(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.HookList(hooks))
}

// loadHook returns the hook that a request names, at the version in its query.
func (c *Console) loadHook(e echo.Context) (view views.HookView, err error) {
	ctx, who := asking(e)
	if view.Hook, err = c.services.Hooks.Get(ctx, who, hookRef(e)); err != nil {
		return view, err
	}
	if view.Versions, err = c.services.Hooks.Versions(ctx, who, hookRef(e)); err != nil {
		return view, err
	}
	view.Policy, err = c.services.Hooks.Policy(ctx, who, hookRef(e), e.QueryParam("version"))
	return view, err
}

func (c *Console) showHook(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.loadHook(e)
	if err == nil && e.QueryParam("try") != "" {
		view.Trials, err = c.services.Stacks.TryHook(ctx, who, view.Policy)
	}
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.HookPage(view, views.Form{Values: hookSettings(view.Hook)}))
}

func hookSettings(hook model.Hook) url.Values {
	return url.Values{"effect": {views.HookEffect(hook)}, "description": {hook.Description}}
}

func (c *Console) downloadPolicy(e echo.Context) error {
	ctx, who := asking(e)
	policy, err := c.services.Hooks.Policy(ctx, who, hookRef(e), e.QueryParam("version"))
	if err != nil {
		return err
	}
	return sendFile(e, policy.File)
}

// afterHookChange confirms a change on the hook's page, or shows there why it was refused.
func (c *Console) afterHookChange(e echo.Context, code string, changeErr error) error {
	if changeErr == nil {
		return done(e, code, views.HookURL(e.Param("id"), ""))
	}
	if problem.Is(changeErr, problem.Forbidden) {
		return changeErr
	}
	view, err := c.loadHook(e)
	if err != nil {
		return err
	}
	return c.renderRefused(e, changeErr, func(form views.Form) templ.Component {
		if !form.Values.Has("effect") {
			form.Values = hookSettings(view.Hook)
		}
		return views.HookPage(view, form)
	})
}

func (c *Console) saveHookSettings(e echo.Context) error {
	ctx, who := asking(e)
	change := model.HookChange{Description: new(strings.TrimSpace(posted(e, "description"))), Target: model.TargetNone}
	if effect := posted(e, "effect"); effect != string(model.TargetNone) {
		change.Target, change.Mode = model.TargetAll, model.FailureMode(effect)
	}
	return c.afterHookChange(e, "console.done.hook_saved", c.services.Hooks.Update(ctx, who, hookRef(e), change))
}

func (c *Console) makeHookVersionDefault(e echo.Context) error {
	ctx, who := asking(e)
	err := c.services.Hooks.Update(ctx, who, hookRef(e), model.HookChange{DefaultVersion: posted(e, "version")})
	return c.afterHookChange(e, "console.done.hook_default", err)
}

func (c *Console) deleteHookVersion(e echo.Context) error {
	ctx, who := asking(e)
	return c.afterHookChange(e, "console.done.hook_version_deleted", c.services.Hooks.DeleteVersion(ctx, who, hookRef(e), posted(e, "version")))
}

func (c *Console) deleteHook(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Hooks.Delete(ctx, who, hookRef(e)); err != nil {
		return err
	}
	return done(e, "console.done.hook_deleted", "/hooks")
}
