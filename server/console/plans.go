package console

import (
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacks"
	"stackwright/views"
)

func (c *Console) registerPlans(signedIn *echo.Group) {
	signedIn.GET("/plans/:id", c.showPlan)
	signedIn.GET("/plans/:id/live", c.followPlan)
	signedIn.POST("/plans/:id/apply", c.applyPlan)
	signedIn.POST("/plans/:id/approve", c.approvePlan)
	signedIn.POST("/plans/:id/discard", c.discardPlan)
	signedIn.POST("/plans/:id/import", c.importIntoPlan)
	signedIn.POST("/plans/:id/again", c.planAgain)
}

// newestPlan is zero for a stack that has none.
func (c *Console) newestPlan(ctx context.Context, who model.Actor, stackID string) (model.Plan, error) {
	plans, err := c.services.Stacks.Plans(ctx, who, stackID, model.Paging{Size: 1})
	if len(plans.Items) == 0 {
		return model.Plan{}, err
	}
	return plans.Items[0], err
}

func (c *Console) showPlan(e echo.Context) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.PlanPage(c.withCost(e, plan), pagingOf(e, 0).Number, views.Form{}))
}

func (c *Console) applyPlan(e echo.Context) error {
	ctx, who := asking(e)
	_, applyErr := c.services.Stacks.Apply(ctx, who, e.Param("id"), stacks.ApplyOptions{ConfirmDestructive: posted(e, "confirm") == "true"})
	refusal := problem.AsRefusal(applyErr)
	if applyErr != nil && refusal == nil {
		return applyErr
	}
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	if refusal != nil {
		return c.render(e, statusOf(refusal.Kind), views.PlanPage(c.withCost(e, plan), 1, views.Form{Refusal: refusal}))
	}
	return seeOther(e, views.StackURL(plan.StackID))
}

func (c *Console) approvePlan(e echo.Context) error {
	return c.fromPlan(e, func(e echo.Context, shown model.Replan) error {
		ctx, who := asking(e)
		if err := c.services.Stacks.Approve(ctx, who, shown.PlanID); err != nil {
			return err
		}
		return done(e, "console.done.approved", views.PlanURL(shown.PlanID))
	})
}

func (c *Console) importIntoPlan(e echo.Context) error { return c.fromPlan(e, c.planImports) }

func (c *Console) planAgain(e echo.Context) error { return c.fromPlan(e, c.replan) }

// fromPlan asks for something that starts from a plan, and shows a refusal on that plan's page.
func (c *Console) fromPlan(e echo.Context, ask func(echo.Context, model.Replan) error) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	return c.renderRefused(e, ask(e, model.Replan{StackID: plan.StackID, PlanID: plan.ID}), func(form views.Form) templ.Component {
		return views.PlanPage(c.withCost(e, plan), pagingOf(e, 0).Number, form)
	})
}

func (c *Console) discardPlan(e echo.Context) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	stackGone, err := c.services.Stacks.DiscardPlan(ctx, who, plan.ID)
	if err != nil {
		return err
	}
	if stackGone {
		return done(e, "console.done.discarded", "/stacks")
	}
	return done(e, "console.done.discarded", views.StackURL(plan.StackID))
}
