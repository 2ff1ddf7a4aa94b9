package api

import "stackwright/server/model"

func registerPlans(section) {}

// planRef names one of a stack's plans.
type planRef struct {
	stackRef
	PlanName string `json:"execution_plan_name"`
	PlanID   string `json:"execution_plan_id" doc:"If given, it must be the plan's."`
}

func (c *call) plan(ref planRef) (model.Stack, model.Plan, error) {
	stack, err := c.stack(ref.stackRef)
	if err != nil {
		return stack, model.Plan{}, err
	}
	plan, err := c.Stacks.PlanNamed(c.ctx, c.actor, stack.ID, ref.PlanName)
	if err != nil {
		return stack, plan, err
	}
	return stack, plan, guard("execution_plan_id", ref.PlanID, plan.ID)
}
