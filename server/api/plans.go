package api

import (
	"stackwright/server/model"
	"stackwright/server/stacks"
)

func registerPlans(in section) {
	const plans = "/v1/{project_id}/stacks/{stack_name}/execution-plans"
	const plan = plans + "/{execution_plan_name}"
	route(in, operation{id: "CreateExecutionPlan", route: "POST " + plans, status: 202, summary: "Start making a plan"}, createExecutionPlan)
	route(in, operation{id: "ListExecutionPlans", route: "GET " + plans, status: 200, summary: "List a stack's plans"}, listExecutionPlans)
	route(in, operation{id: "GetExecutionPlanMetadata", route: "GET " + plan + "/metadata", status: 200, summary: "Describe a plan"}, getExecutionPlanMetadata)
	route(in, operation{id: "GetExecutionPlan", route: "GET " + plan, status: 200, summary: "List what a plan changes"}, getExecutionPlan)
	route(in, operation{id: "ApplyExecutionPlan", route: "POST " + plan, status: 202, summary: "Apply a plan"}, applyExecutionPlan)
	route(in, operation{id: "DeleteExecutionPlan", route: "DELETE " + plan, status: 204, summary: "Delete a plan"}, deleteExecutionPlan)
	route(in, operation{id: "EstimateExecutionPlanPrice", route: "GET " + plan + "/prices", status: 200, summary: "Price what a plan adds"}, estimateExecutionPlanPrice)
}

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

type createPlanRequest struct {
	stackRef
	PlanName    string `json:"execution_plan_name" required:"true"`
	Description string `json:"description"`
	templateFields
	variableFields
}

type createPlanReply struct {
	PlanID string `json:"execution_plan_id"`
}

func createExecutionPlan(c *call, request createPlanRequest) (createPlanReply, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return createPlanReply{}, err
	}
	source, variables, err := c.content(request.templateFields, request.variableFields)
	if err != nil {
		return createPlanReply{}, err
	}
	plan, err := c.Stacks.Propose(c.ctx, c.actor, model.Proposal{
		StackID: stack.ID, PlanName: request.PlanName, PlanDescription: request.Description, Source: &source, Variables: &variables,
	})
	return createPlanReply{plan.ID}, err
}

type planSummary struct {
	StackName     string  `json:"stack_name"`
	StackID       string  `json:"stack_id"`
	Name          string  `json:"execution_plan_name"`
	ID            string  `json:"execution_plan_id"`
	Description   string  `json:"description,omitempty"`
	Status        string  `json:"status" enum:"CREATION_IN_PROGRESS,CREATION_FAILED,AVAILABLE,APPLY_IN_PROGRESS,APPLIED"`
	StatusMessage string  `json:"status_message,omitempty"`
	Created       seconds `json:"create_time"`
	Applied       seconds `json:"apply_time,omitempty"`
}

func (c *call) planSummaryOf(stack model.Stack, plan model.Plan) planSummary {
	return planSummary{
		stack.Name, stack.ID, plan.Name, plan.ID, plan.Description, string(plan.Status), c.say(plan.StatusMessage),
		inSeconds(plan.CreatedAt), inSeconds(plan.AppliedAt),
	}
}

type planList struct {
	Plans []planSummary `json:"execution_plans"`
	Page  pageInfo      `json:"page_info"`
}

func listExecutionPlans(c *call, request stackPageRequest) (planList, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return planList{}, err
	}
	plans, err := c.Stacks.ListedPlans(c.ctx, c.actor, stack.ID)
	if err != nil {
		return planList{}, err
	}
	plans, info, err := page(plans, request.paging, func(plan model.Plan) string { return plan.ID })
	return planList{each(plans, func(plan model.Plan) planSummary { return c.planSummaryOf(stack, plan) }), info}, err
}

type planMetadata struct {
	planSummary
	variablesReply
	Counts *planCounts `json:"summary,omitempty" doc:"There once the plan is made. A replacement counts as an addition and a deletion."`
}

type planCounts struct {
	Add    int `json:"resource_add"`
	Update int `json:"resource_update"`
	Delete int `json:"resource_delete"`
	Import int `json:"resource_import"`
}

func isMade(plan model.Plan) bool {
	return plan.Status != model.PlanCreating && plan.Status != model.PlanFailed
}

func getExecutionPlanMetadata(c *call, request planRef) (planMetadata, error) {
	stack, plan, err := c.plan(request)
	if err != nil {
		return planMetadata{}, err
	}
	variables, err := c.Stacks.PlanVariables(c.ctx, c.actor, plan.ID)
	metadata := planMetadata{planSummary: c.planSummaryOf(stack, plan), variablesReply: variablesReplyOf(variables)}
	if counts := plan.Summary; isMade(plan) {
		metadata.Counts = &planCounts{counts.Add + counts.Replace, counts.Change, counts.Remove + counts.Replace, counts.Import}
	}
	return metadata, err
}

const stalePlan = "RF.10012545"

var applyCodes = codes{
	"stacks.busy": "RF.10012542", "stacks.plan_applied": "RF.10012543", "stacks.plan_not_available": "RF.10012543",
	"feeds.stale": stalePlan, "stacks.stale_deletion": stalePlan, "stacks.stale_environment": stalePlan,
	"stacks.stale_marks": stalePlan, "stacks.stale_rolled_back": stalePlan, "stacks.stale_stack": stalePlan,
	"stacks.stale_state": stalePlan, "stacks.stale_superseded": stalePlan, "stacks.stale_version": stalePlan,
}

func applyExecutionPlan(c *call, request planRef) (deploymentReply, error) {
	_, plan, err := c.plan(request)
	if err != nil {
		return deploymentReply{}, err
	}
	deployment, err := c.Stacks.Apply(c.ctx, c.actor, plan.ID, stacks.ApplyOptions{ConfirmDestructive: true})
	return deploymentReply{deployment.ID}, applyCodes.apply(err)
}

func deleteExecutionPlan(c *call, request planRef) (nothing, error) {
	_, plan, err := c.plan(request)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Stacks.DeletePlan(c.ctx, c.actor, plan.ID)
}
