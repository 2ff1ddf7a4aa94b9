package console

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerStackActions(signedIn *echo.Group) {
	signedIn.POST("/stacks/:id/continue", c.continueStack, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/rollback", c.rollBack, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/cancel", c.cancelRun, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/force", c.forceStop, c.refusedOn("events"), confirmed)
	signedIn.POST("/stacks/:id/import", c.importInFlight, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/dismiss", c.dismissInFlight, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/delete", c.deleteStack, c.refusedOn("events"))
	signedIn.POST("/stacks/:id/redeploy", c.redeploy, c.refusedOn("history"))
	signedIn.POST("/stacks/:id/keep", c.keepOnDelete, c.refusedOn("resources"))
	signedIn.POST("/stacks/:id/drift/check", c.checkDrift, c.refusedOn("drift"))
	signedIn.POST("/stacks/:id/drift/accept", c.acceptDrift, c.refusedOn("drift"))
	signedIn.POST("/stacks/:id/drift/revert", c.revertDrift, c.refusedOn("drift"))
	signedIn.POST("/stacks/:id/states/:number/restore", c.restoreState, c.refusedOn("state"), confirmed)
	signedIn.POST("/stacks/:id/settings", c.configureStack)
}

// refusedOn shows an action's refusal on the stack's own page, open at a tab.
func (c *Console) refusedOn(tab string) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(e echo.Context) error {
			err := next(e)
			refusal := problem.AsRefusal(err)
			if refusal == nil || refusal.Kind == problem.Forbidden {
				return err
			}
			view := views.StackView{Tab: tab, Refused: views.Form{Refusal: refusal}}
			if view.Panel, err = c.stackPanel(e, tab); err != nil {
				return err
			}
			return c.renderStack(e, statusOf(refusal.Kind), view)
		}
	}
}

// confirmed refuses a form whose box of understanding was not ticked.
func confirmed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		if posted(e, "confirm") != "true" {
			return problem.Refuse(problem.Invalid, "operations.unconfirmed")
		}
		return next(e)
	}
}

// tabAddress is the stack's page, scrolled to a tab.
func tabAddress(e echo.Context, tab string) string {
	return views.Address(views.StackURL(e.Param("id")), "tab", tab, "page", e.QueryParam("page")) + "#details"
}

// onward leads to an address unless the action failed.
func onward(e echo.Context, err error, address string) error {
	if err != nil {
		return err
	}
	return seeOther(e, address)
}

func (c *Console) continueStack(e echo.Context) error {
	ctx, who := asking(e)
	_, err := c.services.Stacks.Continue(ctx, who, e.Param("id"))
	return onward(e, err, views.StackURL(e.Param("id")))
}

func (c *Console) rollBack(e echo.Context) error {
	ctx, who := asking(e)
	_, err := c.services.Stacks.Rollback(ctx, who, e.Param("id"))
	return onward(e, err, views.StackURL(e.Param("id")))
}

func (c *Console) cancelRun(e echo.Context) error {
	ctx, who := asking(e)
	return onward(e, c.services.Stacks.Cancel(ctx, who, e.Param("id")), views.StackURL(e.Param("id")))
}

func (c *Console) forceStop(e echo.Context) error {
	ctx, who := asking(e)
	return onward(e, c.services.Stacks.ForceCancel(ctx, who, e.Param("id")), views.StackURL(e.Param("id")))
}

// replan leads to the new plan.
func (c *Console) replan(e echo.Context, request model.Replan) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Replan(ctx, who, request)
	return onward(e, err, views.PlanURL(plan.ID))
}

// planImports is replan with the ids that a form gives.
func (c *Console) planImports(e echo.Context, request model.Replan) error {
	request.Imports = map[string]string{}
	for name := range e.Request().PostForm {
		address, isImport := strings.CutPrefix(name, views.ImportPrefix)
		if id := strings.TrimSpace(posted(e, name)); isImport && id != "" {
			request.Imports[address] = id
		}
	}
	if len(request.Imports) == 0 {
		return problem.Refuse(problem.Invalid, "operations.import.no_id")
	}
	return c.replan(e, request)
}

func (c *Console) importInFlight(e echo.Context) error {
	return c.planImports(e, model.Replan{StackID: e.Param("id")})
}

func (c *Console) redeploy(e echo.Context) error {
	return c.replan(e, model.Replan{StackID: e.Param("id"), DeploymentID: posted(e, "deployment")})
}

func (c *Console) revertDrift(e echo.Context) error {
	return c.replan(e, model.Replan{StackID: e.Param("id")})
}

func (c *Console) dismissInFlight(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Stacks.Dismiss(ctx, who, e.Param("id"), posted(e, "address")); err != nil {
		return err
	}
	return done(e, "console.done.dismissed", views.StackURL(e.Param("id")))
}

// deleteStack leads to the plan that destroys the stack, unless there is nothing to destroy.
func (c *Console) deleteStack(e echo.Context) error {
	ctx, who := asking(e)
	stack, err := c.services.Stacks.Get(ctx, who, e.Param("id"))
	switch {
	case err != nil:
		return err
	case stack.NeverDeployed:
		if err := c.services.Stacks.Discard(ctx, who, stack.ID); err != nil {
			return err
		}
		return done(e, "console.done.stack_deleted", "/stacks")
	case posted(e, "resources") == "keep":
		if err := c.services.Stacks.DeleteKeepingResources(ctx, who, stack.ID); err != nil {
			return err
		}
		return done(e, "console.done.stack_released", views.StackURL(stack.ID))
	}
	plan, err := c.services.Stacks.ProposeDeletion(ctx, who, stack.ID)
	return onward(e, err, views.PlanURL(plan.ID))
}

func (c *Console) keepOnDelete(e echo.Context) error {
	ctx, who := asking(e)
	err := c.services.Stacks.KeepOnDelete(ctx, who, e.Param("id"), posted(e, "node"), posted(e, "keep") == "true")
	return onward(e, err, tabAddress(e, "resources"))
}

func (c *Console) checkDrift(e echo.Context) error {
	ctx, who := asking(e)
	return onward(e, c.services.Stacks.CheckDrift(ctx, who, e.Param("id")), tabAddress(e, "drift"))
}

func (c *Console) acceptDrift(e echo.Context) error {
	ctx, who := asking(e)
	if _, err := c.services.Stacks.AcceptDrift(ctx, who, e.Param("id")); err != nil {
		return err
	}
	return done(e, "console.done.drift_kept", views.StackURL(e.Param("id")))
}

func (c *Console) restoreState(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Stacks.RestoreState(ctx, who, e.Param("id"), stateNumber(e)); err != nil {
		return err
	}
	return done(e, "console.done.state_restored", tabAddress(e, "state"))
}

// configureStack shows a refusal in the form, with what was typed.
func (c *Console) configureStack(e echo.Context) error {
	ctx, who := asking(e)
	snapshot, err := c.services.Stacks.Snapshot(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	form := views.Form{Values: e.Request().PostForm}
	settings, err := settingsOf(form.Values)
	if err == nil {
		err = c.services.Stacks.Configure(ctx, who, snapshot.Stack.ID, settings)
	}
	if err == nil {
		return done(e, "console.done.saved", tabAddress(e, "settings"))
	}
	if form.Refusal = problem.AsRefusal(err); form.Refusal == nil || form.Refusal.Kind == problem.Forbidden {
		return err
	}
	return c.renderStack(e, statusOf(form.Refusal.Kind), views.StackView{Tab: "settings", Panel: views.SettingsPanel(snapshot, form)})
}

func settingsOf(form url.Values) (settings model.StackSettings, err error) {
	settings.Description = form.Get("description")
	settings.AutoRollback = form.Get("autoRollback") == "true"
	settings.DeletionProtection = form.Get("deletionProtection") == "true"
	if settings.TimeLimit, err = minutesOf(form, "timeLimit"); err != nil {
		return settings, err
	}
	settings.DriftEvery, err = minutesOf(form, "driftEvery")
	return settings, err
}

// minutesOf is zero for an empty field.
func minutesOf(form url.Values, name string) (time.Duration, error) {
	typed := strings.TrimSpace(form.Get(name))
	if typed == "" {
		return 0, nil
	}
	// No number of 24 bits overflows a Duration.
	minutes, err := strconv.ParseUint(typed, 10, 24)
	if err != nil {
		return 0, problem.Refuse(problem.Invalid, "operations.settings.bad_minutes").At(name)
	}
	return time.Duration(minutes) * time.Minute, nil
}
