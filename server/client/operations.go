package client

import (
	"context"
	"slices"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

const stackPath = "/api/environments/{environment}/stacks/{stack_name}"

// waiting stays below the time after which proxies give up on a silent request.
var waiting = wire.Waiting{Wait: 20}

// gather reads every page of a list.
func gather[Item any](page func(wire.Paging) ([]Item, wire.More, error)) ([]Item, error) {
	all, paging := []Item{}, wire.Paging{Limit: 200}
	for {
		items, more, err := page(paging)
		if all = append(all, items...); err != nil || more.NextMarker == "" {
			return all, err
		}
		paging.Marker = more.NextMarker
	}
}

// await asks again and again until the reply is final.
func await[Reply any](ctx context.Context, c *Client, route string, request any, final func(Reply) bool) (reply Reply, err error) {
	err = c.persist(ctx, func(reached func()) (err error) {
		for {
			if reply, err = call[Reply](ctx, c, route, request); err != nil || final(reply) {
				return err
			}
			reached()
		}
	})
	return reply, err
}

// CreateKey makes another key for the caller.
func (c *Client) CreateKey(ctx context.Context, description string) (wire.CreatedKey, error) {
	return call[wire.CreatedKey](ctx, c, "POST /api/keys", wire.NewKey{Description: description})
}

// Environments lists those that the caller may view.
func (c *Client) Environments(ctx context.Context) ([]wire.Environment, error) {
	reply, err := call[wire.Environments](ctx, c, "GET /api/environments", nothing{})
	return reply.Environments, err
}

// Environment describes one environment.
func (c *Client) Environment(ctx context.Context, name string) (wire.Environment, error) {
	return call[wire.Environment](ctx, c, "GET /api/environments/{environment}", wire.EnvironmentRef{Environment: name})
}

// Templates lists all that match.
func (c *Client) Templates(ctx context.Context, query wire.TemplateQuery) ([]wire.Template, error) {
	return gather(func(paging wire.Paging) ([]wire.Template, wire.More, error) {
		query.Paging = paging
		page, err := call[wire.Templates](ctx, c, "GET /api/templates", query)
		return page.Templates, page.More, err
	})
}

// Push saves a template's next version.
func (c *Client) Push(ctx context.Context, push wire.Push) (wire.Pushed, error) {
	return call[wire.Pushed](ctx, c, "POST /api/templates/{template_name}/versions", push)
}

// Pull returns a version's file.
func (c *Client) Pull(ctx context.Context, ref wire.TemplateRef) (wire.TemplateContent, error) {
	return call[wire.TemplateContent](ctx, c, "GET /api/templates/{template_name}/content", ref)
}

// Stacks lists all that match.
func (c *Client) Stacks(ctx context.Context, query wire.StackQuery) ([]wire.Stack, error) {
	return gather(func(paging wire.Paging) ([]wire.Stack, wire.More, error) {
		query.Paging = paging
		page, err := call[wire.Stacks](ctx, c, "GET /api/stacks", query)
		return page.Stacks, page.More, err
	})
}

// Stack describes a stack.
func (c *Client) Stack(ctx context.Context, ref wire.StackRef) (wire.StackSummary, error) {
	return call[wire.StackSummary](ctx, c, "GET "+stackPath, ref)
}

// DiscardStack removes a stack that was never deployed.
func (c *Client) DiscardStack(ctx context.Context, ref wire.StackRef) error {
	return c.do(ctx, "DELETE "+stackPath, ref)
}

// Resources lists a stack's resources.
func (c *Client) Resources(ctx context.Context, ref wire.StackRef) ([]wire.Resource, error) {
	reply, err := call[wire.Resources](ctx, c, "GET "+stackPath+"/resources", ref)
	return reply.Resources, err
}

// Outputs lists a stack's outputs, secrets withheld.
func (c *Client) Outputs(ctx context.Context, ref wire.StackRef) ([]wire.Value, error) {
	reply, err := call[wire.Outputs](ctx, c, "GET "+stackPath+"/outputs", ref)
	return reply.Outputs, err
}

// Reveal returns an output, however secret. The server records who asked.
func (c *Client) Reveal(ctx context.Context, ref wire.StackRef, name string) (wire.Value, error) {
	return call[wire.Value](ctx, c, "POST "+stackPath+"/outputs/{output_name}/reveal", wire.OutputRef{StackRef: ref, OutputName: name})
}

// Events returns the stored events numbered above after, oldest first.
func (c *Client) Events(ctx context.Context, ref wire.StackRef, after int64) ([]wire.Event, error) {
	events, err := gather(func(paging wire.Paging) ([]wire.Event, wire.More, error) {
		page, err := call[wire.Events](ctx, c, "GET "+stackPath+"/events", wire.EventQuery{StackRef: ref, Paging: paging})
		if older := slices.IndexFunc(page.Events, func(event wire.Event) bool { return event.Number <= after }); older >= 0 {
			return page.Events[:older], wire.More{}, err
		}
		return page.Events, page.More, err
	})
	slices.Reverse(events)
	return events, err
}

// Cancel interrupts a stack's deployment.
func (c *Client) Cancel(ctx context.Context, cancellation wire.Cancellation) error {
	return c.do(ctx, "POST "+stackPath+"/cancel", cancellation)
}

// CheckDrift starts a drift check.
func (c *Client) CheckDrift(ctx context.Context, ref wire.StackRef) error {
	return c.do(ctx, "POST "+stackPath+"/drift", ref)
}

// AwaitDrift returns the outcome of the last drift check, once none is under way.
func (c *Client) AwaitDrift(ctx context.Context, ref wire.StackRef) (wire.Drift, error) {
	return await(ctx, c, "GET "+stackPath+"/drift", wire.DriftQuery{StackRef: ref, Waiting: waiting}, func(drift wire.Drift) bool { return !drift.Checking })
}

// Propose starts a plan.
func (c *Client) Propose(ctx context.Context, proposal wire.Proposal) (wire.Plan, error) {
	return call[wire.Plan](ctx, c, "POST "+stackPath+"/plans", proposal)
}

// Plans lists a stack's plans, newest first.
func (c *Client) Plans(ctx context.Context, ref wire.StackRef) ([]wire.Plan, error) {
	return gather(func(paging wire.Paging) ([]wire.Plan, wire.More, error) {
		page, err := call[wire.Plans](ctx, c, "GET "+stackPath+"/plans", wire.PlanQuery{StackRef: ref, Paging: paging})
		return page.Plans, page.More, err
	})
}

// Plan returns a plan as it stands.
func (c *Client) Plan(ctx context.Context, id string) (wire.PlanDetail, error) {
	return call[wire.PlanDetail](ctx, c, "GET /api/plans/{plan_id}", wire.PlanRef{PlanID: id})
}

// AwaitPlan returns a plan once it is no longer being made.
func (c *Client) AwaitPlan(ctx context.Context, id string) (wire.PlanDetail, error) {
	query := wire.PlanDetailQuery{PlanRef: wire.PlanRef{PlanID: id}, Waiting: waiting}
	return await(ctx, c, "GET /api/plans/{plan_id}", query, func(plan wire.PlanDetail) bool { return plan.Status != string(model.PlanCreating) })
}

// Approve approves someone else's plan.
func (c *Client) Approve(ctx context.Context, id string) error {
	return c.do(ctx, "POST /api/plans/{plan_id}/approve", wire.PlanRef{PlanID: id})
}

// Apply queues a plan's deployment.
func (c *Client) Apply(ctx context.Context, application wire.Application) (wire.Applied, error) {
	return call[wire.Applied](ctx, c, "POST /api/plans/{plan_id}/apply", application)
}

// DiscardPlan deletes a plan, and with it a stack that has nothing else.
func (c *Client) DiscardPlan(ctx context.Context, id string) error {
	return c.do(ctx, "DELETE /api/plans/{plan_id}", wire.PlanRef{PlanID: id})
}
