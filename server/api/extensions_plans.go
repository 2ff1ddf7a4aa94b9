package api

import (
	"context"

	"stackwright/server/api/wire"
	"stackwright/server/model"
	"stackwright/server/stacks"
	"stackwright/views"
)

func registerReview(in section) {
	const planPath = "/api/plans/{plan_id}"
	route(in, operation{id: "ProposePlan", route: "POST " + ownStackPath + "/plans", status: 202, summary: "Start a plan that creates, updates or deletes a stack"}, proposePlan)
	route(in, operation{id: "GetPlans", route: "GET " + ownStackPath + "/plans", status: 200, summary: "List a stack's plans, newest first"}, readPlans)
	route(in, operation{id: "ListApprovals", route: "GET /api/approvals", status: 200, summary: "List the 50 newest plans that the caller could approve"}, listApprovals)
	route(in, operation{id: "GetPlan", route: "GET " + planPath, status: 200, summary: "Get all that a reviewer needs of a plan"}, reviewPlan)
	route(in, operation{id: "ApprovePlan", route: "POST " + planPath + "/approve", status: 204, summary: "Approve someone else's plan"}, approvePlan)
	route(in, operation{id: "ApplyPlan", route: "POST " + planPath + "/apply", status: 202, summary: "Deploy a plan exactly as it was reviewed"}, applyReviewed)
	route(in, operation{id: "DiscardPlan", route: "DELETE " + planPath, status: 204, summary: "Discard a plan, and a stack that was made only for it"}, discardPlan)
}

func readPlans(c *call, request wire.PlanQuery) (wire.Plans, error) {
	stack, err := c.stackAt(request.StackRef)
	if err != nil {
		return wire.Plans{}, err
	}
	asked, err := numberedPage(request.Paging)
	if err != nil {
		return wire.Plans{}, err
	}
	found, err := c.Stacks.Plans(c.ctx, c.actor, stack.ID, asked)
	return wire.Plans{Plans: each(found.Items, func(plan model.Plan) wire.Plan { return c.wirePlan(plan, stack) }), More: moreAfter(found)}, err
}

func listApprovals(c *call, _ nothing) (wire.Plans, error) {
	waiting, err := c.Stacks.AwaitingApproval(c.ctx, c.actor)
	return wire.Plans{Plans: each(waiting, func(plan model.WaitingPlan) wire.Plan { return c.wirePlan(plan.Plan, plan.Stack) })}, err
}

func reviewPlan(c *call, request wire.PlanDetailQuery) (wire.PlanDetail, error) {
	if err := c.waitFor(request.Waiting, func(ctx context.Context) error {
		_, err := c.Stacks.AwaitPlan(ctx, c.actor, request.PlanID)
		return err
	}); err != nil {
		return wire.PlanDetail{}, err
	}
	plan, err := c.Stacks.Plan(c.ctx, c.actor, request.PlanID)
	if err != nil {
		return wire.PlanDetail{}, err
	}
	return wire.PlanDetail{
		Plan: c.wirePlan(plan.Plan, plan.Stack), Changes: each(views.ChangesInStepOrder(plan.Changes), c.wireChange), Drift: each(plan.Drift, c.wireChange),
		Moves:  each(plan.Moves, func(move model.Move) wire.Move { return wire.Move{From: move.From, To: move.To} }),
		Inputs: each(plan.Inputs, c.wireValue), Outputs: each(plan.Outputs, wireAttribute),
		Problems: each(plan.Problems, c.problemOf), Verdicts: each(plan.Verdicts, c.wireVerdict), Cost: c.wireCost(plan),
	}, nil
}

func approvePlan(c *call, request wire.PlanRef) (nothing, error) {
	return nothing{}, c.Stacks.Approve(c.ctx, c.actor, request.PlanID)
}

func applyReviewed(c *call, request wire.Application) (wire.Applied, error) {
	// Whoever may not view the plan is left to Apply, which traces its refusals.
	var before model.Snapshot
	if plan, err := c.Stacks.Plan(c.ctx, c.actor, request.PlanID); err == nil {
		if before, err = c.Stacks.Snapshot(c.ctx, c.actor, plan.StackID); err != nil {
			return wire.Applied{}, err
		}
	}
	deployment, err := c.Stacks.Apply(c.ctx, c.actor, request.PlanID, stacks.ApplyOptions{ConfirmDestructive: request.ConfirmDestructive})
	return wire.Applied{Deployment: c.wireDeployment(deployment), EventsAfter: before.LastEvent}, err
}

func discardPlan(c *call, request wire.PlanRef) (nothing, error) {
	_, err := c.Stacks.DiscardPlan(c.ctx, c.actor, request.PlanID)
	return nothing{}, err
}

func (c *call) wirePlan(plan model.Plan, stack model.Stack) wire.Plan {
	return wire.Plan{
		ID: plan.ID, Name: plan.Name, Description: plan.Description, Stack: c.wireStack(stack),
		Status: string(plan.Status), StatusMessage: c.say(plan.StatusMessage),
		Destroy: plan.Destroy, Destructive: plan.Destroy || plan.Summary.Destructive(),
		Applicable: plan.Applicable(), Stale: c.say(plan.Stale), Blocked: c.say(plan.Blocked),
		Approval: wire.Approval{Awaited: plan.Approval.Awaited, By: plan.Approval.By, At: plan.Approval.At.UTC()},
		Summary:  wire.PlanSummary(plan.Summary), TemplateName: plan.TemplateName, TemplateVersion: plan.TemplateVersion,
		CreatedBy: plan.CreatedBy, CreatedAt: plan.CreatedAt.UTC(), AppliedAt: plan.AppliedAt.UTC(),
	}
}

func (c *call) wireChange(change model.Change) wire.Change {
	return wire.Change{
		Address: change.Address, Type: change.Type, Node: change.NodeName, PhysicalID: change.PhysicalID, Action: string(change.Action),
		Imported: change.Imported, Reason: c.say(change.Reason), HoldsData: change.HoldsData, Attributes: each(change.Attributes, wireAttribute),
	}
}

func wireAttribute(change model.AttributeChange) wire.AttributeChange {
	return wire.AttributeChange(change)
}

func (c *call) wireVerdict(verdict model.Verdict) wire.Verdict {
	return wire.Verdict{
		Hook: verdict.HookName, Version: verdict.Version, Outcome: string(verdict.Outcome), Blocks: verdict.Blocks(),
		Message: c.say(verdict.Message), MoreFindings: verdict.More,
		Findings: each(verdict.Findings, func(finding model.HookFinding) wire.Finding {
			return wire.Finding{Address: finding.Address, Node: finding.NodeName, Message: c.say(verdict.About(finding))}
		}),
	}
}

// wireCost only logs a failure to price a plan, which must not keep anyone from reviewing it.
func (c *call) wireCost(plan model.PlanDetail) *wire.Cost {
	if plan.Status == model.PlanCreating || plan.Status == model.PlanFailed {
		return nil
	}
	estimate, err := c.Prices.Estimate(c.ctx, c.actor, plan)
	if err != nil && c.ctx.Err() == nil {
		c.Log.Error("a plan was not priced", "plan", plan.ID, "error", err)
	}
	if err != nil || estimate.NoBook {
		return nil
	}
	const cents = 2
	return &wire.Cost{
		Currency: estimate.Currency, Illustrative: estimate.Illustrative, Unpriced: estimate.Unpriced, Metered: estimate.Metered,
		Before: estimate.Total.Before.StringFixed(cents), After: estimate.Total.After.StringFixed(cents), Difference: estimate.Total.Difference.StringFixed(cents),
	}
}
