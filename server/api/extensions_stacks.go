package api

import (
	"context"
	"math"
	"slices"

	"stackwright/server/api/wire"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func registerOperating(in section) {
	route(in, operation{id: "SearchStacks", route: "GET /api/stacks", status: 200, summary: "Search the stacks of one environment or all"}, searchStacks)
	route(in, operation{id: "GetStackSummary", route: "GET " + ownStackPath, status: 200, summary: "Describe a stack, with its latest deployment and progress"}, onStack(summarizeStack))
	route(in, operation{id: "DiscardStack", route: "DELETE " + ownStackPath, status: 204, summary: "Remove a stack that was never deployed"}, onStack(discardStack))
	route(in, operation{id: "GetResources", route: "GET " + ownStackPath + "/resources", status: 200, summary: "List a stack's resources, also during a deployment"}, onStack(readResources))
	route(in, operation{id: "GetOutputs", route: "GET " + ownStackPath + "/outputs", status: 200, summary: "List a stack's outputs, secrets withheld"}, onStack(readOutputs))
	route(in, operation{id: "RevealOutput", route: "POST " + ownStackPath + "/outputs/{output_name}/reveal", status: 200, summary: "Get an output however secret, which the stack's history notes"}, revealOutput)
	route(in, operation{id: "CancelDeployment", route: "POST " + ownStackPath + "/cancel", status: 202, summary: "Cancel a stack's deployment, or force one that was cancelled"}, cancelDeployment)
	route(in, operation{id: "RollBack", route: "POST " + ownStackPath + "/rollback", status: 202, summary: "Undo a failed deployment, or continue a rollback that failed"}, onStack(rollBack))
	route(in, operation{id: "CheckDrift", route: "POST " + ownStackPath + "/drift", status: 202, summary: "Start to compare a stack's resources with its state"}, onStack(checkDrift))
	route(in, operation{id: "GetDrift", route: "GET " + ownStackPath + "/drift", status: 200, summary: "Get the outcome of the last drift check"}, getDrift)
}

// stackAt also sets the call's environment, whether or not it has the stack.
func (c *call) stackAt(ref wire.StackRef) (stack model.Stack, err error) {
	if c.environment, err = c.Environments.Named(c.ctx, c.actor, ref.Environment); err != nil {
		return stack, err
	}
	if ref.StackID == "" {
		return c.Stacks.Named(c.ctx, c.actor, c.environment.ID, ref.StackName)
	}
	stack, err = c.Stacks.Get(c.ctx, c.actor, ref.StackID)
	if err == nil && (stack.EnvironmentID != c.environment.ID || stack.Name != ref.StackName) {
		return model.Stack{}, problem.Refuse(problem.NotFound, "stacks.not_found")
	}
	return stack, err
}

// onStack makes an operation of what needs only a stack's ID.
func onStack[Reply any](handle func(c *call, stackID string) (Reply, error)) func(*call, wire.StackRef) (Reply, error) {
	return func(c *call, ref wire.StackRef) (reply Reply, err error) {
		stack, err := c.stackAt(ref)
		if err != nil {
			return reply, err
		}
		return handle(c, stack.ID)
	}
}

func searchStacks(c *call, request wire.StackQuery) (wire.Stacks, error) {
	asked, err := numberedPage(request.Paging)
	if err == nil && request.Environment != "" {
		c.environment, err = c.Environments.Named(c.ctx, c.actor, request.Environment)
	}
	if err != nil {
		return wire.Stacks{}, err
	}
	found, err := c.Stacks.List(c.ctx, c.actor, model.StackQuery{Search: request.Search, EnvironmentID: c.environment.ID, Show: request.Show, Paging: asked})
	return wire.Stacks{Stacks: each(found.Items, c.wireStack), More: moreAfter(found)}, err
}

func summarizeStack(c *call, stackID string) (wire.StackSummary, error) {
	snapshot, err := c.Stacks.Snapshot(c.ctx, c.actor, stackID)
	if err != nil {
		return wire.StackSummary{}, err
	}
	return c.wireSummary(snapshot)
}

func discardStack(c *call, stackID string) (nothing, error) {
	return nothing{}, c.Stacks.Discard(c.ctx, c.actor, stackID)
}

func readResources(c *call, stackID string) (wire.Resources, error) {
	var all []model.Resource
	for number, last := 1, 1; number <= last; number++ {
		part, err := c.Stacks.Resources(c.ctx, c.actor, stackID, model.Paging{Number: number, Size: math.MaxInt})
		if err != nil {
			return wire.Resources{}, err
		}
		all, last = append(all, part.Items...), part.Pages()
	}
	return wire.Resources{Resources: each(views.ResourcesInStepOrder(all), func(resource model.Resource) wire.Resource {
		return wire.Resource{
			Address: resource.Address, Type: resource.Type, Node: resource.NodeName, PhysicalID: resource.PhysicalID,
			PhysicalName: resource.PhysicalName, Status: string(resource.Status), StatusMessage: c.say(resource.StatusMessage),
		}
	})}, nil
}

func readOutputs(c *call, stackID string) (wire.Outputs, error) {
	outputs, err := c.Stacks.Outputs(c.ctx, c.actor, stackID)
	return wire.Outputs{Outputs: each(outputs, c.wireValue)}, err
}

func revealOutput(c *call, request wire.OutputRef) (wire.Value, error) {
	stack, err := c.stackAt(request.StackRef)
	if err != nil {
		return wire.Value{}, err
	}
	outputs, err := c.Stacks.Outputs(c.ctx, c.actor, stack.ID)
	if err != nil {
		return wire.Value{}, err
	}
	output := model.Value{Name: request.OutputName, Secret: true}
	if at := slices.IndexFunc(outputs, func(listed model.Value) bool { return listed.Name == output.Name }); at >= 0 {
		output = outputs[at]
	}
	output.Text, err = c.Stacks.RevealOutput(c.ctx, c.actor, stack.ID, output.Name)
	return c.wireValue(output), err
}

func cancelDeployment(c *call, request wire.Cancellation) (nothing, error) {
	stack, err := c.stackAt(request.StackRef)
	if err != nil {
		return nothing{}, err
	}
	if request.Force {
		return nothing{}, c.Stacks.ForceCancel(c.ctx, c.actor, stack.ID)
	}
	return nothing{}, c.Stacks.Cancel(c.ctx, c.actor, stack.ID)
}

func rollBack(c *call, stackID string) (wire.Applied, error) {
	before, err := c.Stacks.Snapshot(c.ctx, c.actor, stackID)
	if err != nil {
		return wire.Applied{}, err
	}
	deployment, err := c.Stacks.Rollback(c.ctx, c.actor, stackID)
	return wire.Applied{Deployment: c.wireDeployment(deployment), EventsAfter: before.LastEvent}, err
}

func checkDrift(c *call, stackID string) (nothing, error) {
	return nothing{}, c.Stacks.CheckDrift(c.ctx, c.actor, stackID)
}

func getDrift(c *call, request wire.DriftQuery) (wire.Drift, error) {
	stack, err := c.stackAt(request.StackRef)
	if err == nil {
		err = c.waitFor(request.Waiting, func(ctx context.Context) error { return c.Stacks.AwaitDriftCheck(ctx, c.actor, stack.ID) })
	}
	if err != nil {
		return wire.Drift{}, err
	}
	// In this order, a check that ends between the two reads is never reported as done with the outcome of the one before.
	snapshot, err := c.Stacks.Snapshot(c.ctx, c.actor, stack.ID)
	if err != nil {
		return wire.Drift{}, err
	}
	drift, err := c.Stacks.Drift(c.ctx, c.actor, stack.ID)
	return wire.Drift{Checking: snapshot.CheckingDrift, CheckedAt: drift.CheckedAt.UTC(), Error: c.say(drift.Error), Changes: each(drift.Changes, c.wireChange)}, err
}

func (c *call) wireStack(stack model.Stack) wire.Stack {
	return wire.Stack{
		ID: stack.ID, Name: stack.Name, Environment: stack.EnvironmentName, Description: stack.Description, Simulated: stack.Simulated,
		Status: string(stack.Status), StatusMessage: c.say(stack.StatusMessage), TemplateName: stack.TemplateName, TemplateVersion: stack.TemplateVersion,
		Resources: stack.Resources, Drifted: stack.Drifted, AutoRollback: stack.AutoRollback, DeletionProtection: stack.DeletionProtection,
		CreatedBy: stack.CreatedBy, CreatedAt: stack.CreatedAt.UTC(), UpdatedAt: stack.UpdatedAt.UTC(),
	}
}

func (c *call) wireSummary(snapshot model.Snapshot) (wire.StackSummary, error) {
	summary := wire.StackSummary{Stack: c.wireStack(snapshot.Stack), LastEvent: snapshot.LastEvent, HeldPlanID: snapshot.HeldPlanID, CheckingDrift: snapshot.CheckingDrift}
	if snapshot.Deployment != nil {
		summary.Deployment = new(c.wireDeployment(*snapshot.Deployment))
	}
	if snapshot.Stack.Status.Busy() {
		return summary, nil
	}
	failure, err := c.Stacks.Failure(c.ctx, c.actor, snapshot.Stack.ID)
	if failure != nil {
		summary.Failure = &wire.Failure{Deployment: c.wireDeployment(failure.Deployment), Errors: each(failure.Errors, c.problemOf)}
	}
	return summary, err
}

func (c *call) wireDeployment(run model.Deployment) wire.Deployment {
	return wire.Deployment{
		ID: run.ID, Kind: run.Kind, Status: run.Status, Message: c.say(run.Message), PlanID: run.PlanID,
		Cancelling: run.Cancelling, Waiting: c.say(run.Waiting), Done: run.Done, Total: run.Total,
		StartedBy: run.StartedBy, CreatedAt: run.CreatedAt.UTC(), FinishedAt: run.FinishedAt.UTC(),
	}
}

func (c *call) wireValue(value model.Value) wire.Value {
	return wire.Value{Name: value.Name, Value: value.Text, Secret: value.Secret, Description: c.lang.Pick(value.Description)}
}
