package stacksets

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// The messages of a plan that failed only because the server ended.
var interruptions = []string{"stacks.plan_interrupted", "stacks.stopped"}

// plan returns the target's plan once it can be applied, making one if need be. It is nil when there is nothing to destroy.
func (l *leg) plan(ctx context.Context) (*model.PlanDetail, error) {
	for {
		actor, err := l.actor(ctx)
		if err != nil {
			return nil, err
		}
		if l.target.PlanID == "" {
			if err := l.propose(ctx, actor); err != nil || l.target.PlanID == "" {
				return nil, err
			}
		}
		plan, err := l.stacks.AwaitPlan(ctx, actor, l.target.PlanID)
		why := obstacle(plan)
		spoiled := !plan.Stale.IsZero() || slices.Contains(interruptions, why.Code) || problem.Is(err, problem.NotFound)
		switch {
		case spoiled && l.target.Retries < maxRetries && (!l.target.Reviewed || l.target.CutOffPlanID != ""):
			l.target.PlanID, l.target.Retries = "", l.target.Retries+1
			continue
		case err != nil:
			return nil, err
		case l.target.CutOffPlanID == "" && plan.Status != model.PlanFailed:
			l.target.Summary = encode(plan.Summary)
		}
		if !why.IsZero() {
			return nil, failure(why)
		}
		return &plan, nil
	}
}

// propose asks for the target's plan, and stores its ID.
func (l *leg) propose(ctx context.Context, actor model.Actor) error {
	if err := l.enter(ctx, model.StepPlanning, problem.Message{}); err != nil {
		return err
	}
	stack, err := l.stack(ctx)
	var plan model.Plan
	switch deleting := does(&l.operation, model.DeleteInstances); {
	case err != nil:
	case deleting && (stack == nil || stack.ConfigurationID == ""):
		return nil
	case deleting && l.target.Reviewed && l.target.CutOffPlanID == "": // the preview showed nothing to destroy
		err = problem.Refuse(problem.Conflict, "stacks.changed_meanwhile")
	case deleting:
		plan, err = l.stacks.ProposeDeletion(ctx, actor, stack.ID)
	case l.target.CutOffPlanID != "":
		plan, err = l.proposeRemainder(ctx, actor)
	default:
		plan, err = l.proposeDeployment(ctx, actor, stack)
	}
	if err != nil {
		return err
	}
	l.target.StackID, l.target.PlanID = plan.StackID, plan.ID
	_, err = l.save(ctx)
	return err
}

func (l *leg) proposeDeployment(ctx context.Context, actor model.Actor, stack *store.Stack) (model.Plan, error) {
	present, presentErr := openVariables(ctx, l.db, store.InstanceOverrides, l.target.InstanceID)
	pending, pendingErr := pendingOverrides(ctx, l.db, l.operation.ID)
	if errors.Is(presentErr, store.ErrNotFound) {
		return model.Plan{}, instanceNotFound()
	} else if err := errors.Join(presentErr, pendingErr); err != nil {
		return model.Plan{}, err
	}
	inputs, err := merge(l.content.variables, pending.of(&l.target).over(present))
	if err != nil {
		return model.Plan{}, err
	}
	proposal := model.Proposal{
		Name: stackName(l.set), Description: l.set.StackDescription, EnvironmentID: l.target.EnvironmentID, Inputs: inputs,
		Source: new(l.content.file()), TemplateID: l.content.TemplateID, TemplateName: l.content.TemplateName, TemplateVersion: l.content.TemplateVersion,
	}
	if stack != nil {
		proposal.StackID = stack.ID
	}
	return l.stacks.Propose(ctx, actor, proposal)
}

// proposeRemainder plans what an interrupted deployment left undone. A creation that got no answer is imported where its
// ID is known. Where it is not, the stack refuses to deploy until a person has looked.
func (l *leg) proposeRemainder(ctx context.Context, actor model.Actor) (model.Plan, error) {
	snapshot, err := l.stacks.Snapshot(ctx, actor, l.target.StackID)
	request := model.Replan{StackID: l.target.StackID, PlanID: l.target.CutOffPlanID, Imports: map[string]string{}}
	for _, change := range snapshot.InFlight {
		switch {
		case change.Action != "create":
		case change.ImportID != "":
			request.Imports[change.Address] = change.ImportID
		case snapshot.Stack.Simulated: // recovery has searched the sandbox, and it is not there
			err = errors.Join(err, l.stacks.Dismiss(ctx, actor, l.target.StackID, change.Address))
		}
	}
	if err != nil {
		return model.Plan{}, err
	}
	return l.stacks.Replan(ctx, actor, request)
}

// mustKeepToReview refuses a plan, made after a restart or a resumption, that destroys something which the reviewed
// plan did not make or destroy.
func (l *leg) mustKeepToReview(ctx context.Context, plan *model.PlanDetail) error {
	reviewedID := l.target.ReviewedPlanID
	if reviewedID == nil || *reviewedID == plan.ID {
		return nil
	}
	actor, err := l.actor(ctx)
	if err != nil {
		return err
	}
	reviewed, err := l.stacks.Plan(ctx, actor, *reviewedID)
	if err != nil && !problem.Is(err, problem.NotFound) {
		return err
	}
	destroys := func(change model.Change) bool {
		return change.Action == diagram.Remove || change.Action == diagram.Replace
	}
	accepted := map[string]bool{}
	for _, change := range reviewed.Changes {
		accepted[change.Address] = destroys(change) || change.Action == diagram.Add
	}
	if slices.ContainsFunc(plan.Changes, func(change model.Change) bool { return destroys(change) && !accepted[change.Address] }) {
		return problem.Refuse(problem.WrongState, "stacksets.beyond_review")
	}
	return nil
}

// stack finds the instance's live stack. It is nil when there is none.
func (l *leg) stack(ctx context.Context) (*store.Stack, error) {
	instance, err := l.db.SetInstance(ctx, l.target.InstanceID)
	var stack *store.Stack
	if err == nil {
		stack, err = l.db.StackNamed(ctx, l.target.EnvironmentID, stackName(l.set))
	}
	// An empty stack of this name was made just before a crash. One with resources is somebody else's.
	if errors.Is(err, store.ErrNotFound) || (err == nil && stack.ID != instance.StackID && stack.ConfigurationID != "") {
		return nil, nil
	}
	return stack, err
}

// stackName is the same in every environment, so that plans which mention it are alike.
func stackName(set *store.StackSet) string {
	const longest = 128 - len("StackSet--") - 8
	name := []rune(set.Name)
	return "StackSet-" + string(name[:min(len(name), longest)]) + "-" + set.ID[:8]
}
