package console

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/views"
)

// setCoalesce is longer than coalesce, because a rollout changes all the time and its page is drawn whole.
const setCoalesce = 500 * time.Millisecond

func (c *Console) registerStackSets(signedIn *echo.Group) {
	signedIn.GET("/stack-sets", c.listSets)
	signedIn.GET("/stack-sets/live", c.watchSet)
	signedIn.GET("/stack-sets/new", c.showNewSet)
	signedIn.POST("/stack-sets/new", c.createSet)

	signedIn.GET("/stack-sets/:id", c.showSet)
	signedIn.GET("/stack-sets/:id/live", c.watchSet)
	signedIn.GET("/stack-sets/:id/instances/:environment", c.showSetInstance)
	signedIn.POST("/stack-sets/:id/drift", c.checkSetDrift)
	signedIn.GET("/stack-sets/:id/settings", c.showSetSettings)
	signedIn.POST("/stack-sets/:id/settings", c.configureSet)
	signedIn.POST("/stack-sets/:id/delete", c.deleteSet)

	signedIn.GET("/stack-sets/:id/update", c.showSetUpdate)
	signedIn.POST("/stack-sets/:id/update", c.updateSet)
	signedIn.GET("/stack-sets/:id/add", c.showAddTargets)
	signedIn.POST("/stack-sets/:id/add", c.addTargets)
	signedIn.POST("/stack-sets/:id/check", c.checkTargets)
	signedIn.GET("/stack-sets/:id/overrides", c.showOverrides)
	signedIn.POST("/stack-sets/:id/overrides", c.overrideValues)
	signedIn.GET("/stack-sets/:id/remove", c.showRemoveTargets)
	signedIn.POST("/stack-sets/:id/remove", c.removeTargets)
	signedIn.POST("/stack-sets/:id/catch-up", c.catchUpTargets)

	signedIn.GET("/rollouts/:id", c.showRollout)
	signedIn.GET("/rollouts/:id/live", c.watchRollout)
	signedIn.POST("/rollouts/:id/start", c.startRollout)
	signedIn.POST("/rollouts/:id/replan", c.replanRollout)
	signedIn.POST("/rollouts/:id/stop", c.stopRollout)
	signedIn.POST("/rollouts/:id/resume", c.resumeRollout)
}

func (c *Console) listSets(e echo.Context) error {
	sets, err := c.services.StackSets.List(asking(e))
	if err != nil {
		return err
	}
	search := strings.TrimSpace(e.QueryParam("q"))
	list := views.SetList{Search: search, None: len(sets) == 0, PageNumber: queryNumber(e, "page")}
	list.Sets = slices.DeleteFunc(sets, func(set model.StackSet) bool {
		return !strings.Contains(strings.ToLower(set.Name+"\n"+set.Description+"\n"+set.TemplateName), strings.ToLower(search))
	})
	return c.renderPart(e, views.SetResults(list), views.SetListPage(list))
}

// watchSet tells a set's page, or with no id the list of sets, when to fetch itself again.
func (c *Console) watchSet(e echo.Context) error {
	who, id := actor(e), e.Param("id")
	return c.stream(e, func(ctx context.Context, s *socket) error {
		if id != "" {
			if _, err := c.services.StackSets.Get(ctx, who, id); err != nil {
				return err
			}
		}
		return c.services.StackSets.Watch(ctx, who, id, func() error { return signalSetChange(ctx, s) })
	})
}

func signalSetChange(ctx context.Context, s *socket) error {
	if err := s.send(ctx, signal{"changed"}); err != nil {
		return err
	}
	return pause(ctx, setCoalesce)
}

// setView loads the set that the address names, with its instances and operations.
func (c *Console) setView(e echo.Context) (view views.SetView, err error) {
	ctx, who := asking(e)
	if view.Set, err = c.services.StackSets.Get(ctx, who, e.Param("id")); err != nil {
		return view, err
	}
	if view.Instances, err = c.services.StackSets.Instances(ctx, who, view.Set.ID); err != nil {
		return view, err
	}
	view.Operations, err = c.services.StackSets.Operations(ctx, who, view.Set.ID)
	return view, err
}

func (c *Console) showSet(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.setView(e)
	if err != nil {
		return err
	}
	view.Tab, view.PageNumber = e.QueryParam("tab"), queryNumber(e, "page")
	switch view.Tab {
	case "values":
		err = c.loadSetValues(e, &view)
	case "drift":
		view.Drift, err = c.services.StackSets.Drift(ctx, who, view.Set.ID)
	case "operations":
	default:
		view.Tab = ""
	}
	if err != nil {
		return err
	}
	return c.renderPart(e, views.SetLive(view), views.SetPage(view))
}

func (c *Console) loadSetValues(e echo.Context, view *views.SetView) (err error) {
	ctx, who := asking(e)
	if view.Variables, err = c.services.StackSets.Variables(ctx, who, view.Set.ID); err != nil {
		return err
	}
	for _, instance := range view.Overriding().Items {
		detail, err := c.services.StackSets.Instance(ctx, who, view.Set.ID, instance.EnvironmentID)
		if err != nil {
			return err
		}
		view.Details = append(view.Details, detail)
	}
	return nil
}

func (c *Console) showSetInstance(e echo.Context) error {
	ctx, who := asking(e)
	set, setErr := c.services.StackSets.Get(ctx, who, e.Param("id"))
	instance, instanceErr := c.services.StackSets.Instance(ctx, who, e.Param("id"), e.Param("environment"))
	if err := errors.Join(setErr, instanceErr); err != nil {
		return err
	}
	return c.renderPart(e, views.SetInstanceLive(set, instance), views.SetInstancePage(set, instance))
}

func (c *Console) checkSetDrift(e echo.Context) error {
	ctx, who := asking(e)
	queued, err := c.services.StackSets.CheckDrift(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	if queued == 0 {
		return done(e, "console.done.no_drift_checks", views.SetTabURL(e.Param("id"), "drift"))
	}
	return seeOther(e, views.SetTabURL(e.Param("id"), "drift"))
}

func (c *Console) showSetSettings(e echo.Context) error {
	view, err := c.setToChange(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.SetSettingsPage(view, views.SetSettingsForm(view.Set)))
}

func (c *Console) configureSet(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.setView(e)
	if err != nil {
		return err
	}
	settings := view.Set.SetSettings
	settings.Description, settings.StackDescription = postedProse(e, "description"), postedProse(e, "stackDescription")
	settings.ParallelOperations = posted(e, "parallel") == "true"
	if err = c.services.StackSets.Configure(ctx, who, view.Set.ID, settings); err == nil {
		return done(e, "console.done.saved", views.SetURL(view.Set.ID)+"/settings")
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component { return views.SetSettingsPage(view, refused) })
}

func (c *Console) deleteSet(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.setView(e)
	if err != nil {
		return err
	}
	if err = c.services.StackSets.Delete(ctx, who, view.Set.ID); err == nil {
		return done(e, "console.done.set_deleted", "/stack-sets")
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component {
		refused.Values = views.SetSettingsForm(view.Set).Values
		return views.SetSettingsPage(view, refused)
	})
}
