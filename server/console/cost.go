package console

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/views"
)

// withCost adds the estimate to a plan that is made. A failure to price it must not keep anyone from reviewing it.
func (c *Console) withCost(e echo.Context, plan model.PlanDetail) model.PlanDetail {
	if plan.Status == model.PlanCreating || plan.Status == model.PlanFailed {
		return plan
	}
	ctx, who := asking(e)
	if estimate, err := c.services.Prices.Estimate(ctx, who, plan); err == nil {
		plan.Cost = &estimate
	} else if ctx.Err() == nil {
		c.logFailure(e, err)
	}
	return plan
}

func (c *Console) showCost(e echo.Context) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	estimate, err := c.services.Prices.Estimate(ctx, who, plan)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.CostPage(plan, estimate, pagingOf(e, 0).Number))
}

func (c *Console) downloadRowsToFill(e echo.Context) error {
	ctx, who := asking(e)
	plan, err := c.services.Stacks.Plan(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	file, err := c.services.Prices.RowsToFill(ctx, who, plan)
	if err != nil {
		return err
	}
	return sendFile(e, file)
}
