package stacks

import (
	"context"
	"errors"
	"maps"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// ApplyOptions are the choices of whoever applies a plan.
type ApplyOptions struct {
	// ConfirmDestructive must be set for a plan that deletes the stack, or removes or replaces a resource.
	ConfirmDestructive bool
}

// Apply queues the deployment of a plan exactly as it was reviewed. A plan is applied once: of two calls at the
// same time, one is refused. A missing confirmation is refused at the field "confirm".
func (s *Service) Apply(ctx context.Context, actor model.Actor, planID string, options ApplyOptions) (_ model.Deployment, err error) {
	defer s.tracePlan(ctx, actor, "applyExecutionPlan", planID).End(&err)
	if err := s.recheck(ctx, actor, planID, auth.MayDeploy); err != nil {
		return model.Deployment{}, err
	}
	var run *store.Run
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		plan, stack, err := planFor(ctx, tx, actor, planID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if err := mustBeApplicable(ctx, tx, actor, plan, stack); err != nil {
			return err
		}
		if err := mustBeApproved(ctx, tx, plan, stack); err != nil {
			return err
		}
		changes := planOf(plan).Summary
		if (plan.Purpose == deleteRun || changes.Destructive()) && !options.ConfirmDestructive {
			return problem.Refuse(problem.Invalid, "stacks.confirm_destructive").At("confirm")
		}
		run = newRunOf(actor.Name, stack, plan.Purpose, plan)
		run.Total = changes.Steps()
		if err := beginApplying(ctx, tx, stack, plan); err != nil {
			return err
		}
		if plan.Purpose == deleteRun {
			err = traceWithin(ctx, tx, actor, "deleteStack", stack)
		}
		return errors.Join(err, occupy(ctx, tx, stack, run), s.handOver(ctx, tx, run))
	})
	if err != nil {
		return model.Deployment{}, err
	}
	return deploymentOf(run), nil
}

func mustBeApplicable(ctx context.Context, tx *store.Store, actor model.Actor, plan *store.Plan, stack *store.Stack) error {
	switch model.PlanStatus(plan.Status) {
	case model.PlanApplying, model.PlanApplied:
		return problem.Refuse(problem.WrongState, "stacks.plan_applied")
	case model.PlanCreating, model.PlanFailed:
		return problem.Refuse(problem.WrongState, "stacks.plan_not_available")
	}
	if err := mustBeIdle(stack); err != nil {
		return err
	}
	if why, err := staleness(ctx, tx, plan, stack); err != nil {
		return err
	} else if !why.IsZero() {
		return &problem.Refusal{Kind: problem.WrongState, Message: why}
	}
	if plan.Purpose == deleteRun {
		if err := mustBeDeletable(ctx, tx, actor, stack); err != nil {
			return err
		}
	}
	if err := planMustPass(ctx, tx, plan); err != nil {
		return err
	}
	request, err := loadPlanPart[planRequest](ctx, tx, plan.ID, store.PlanRequest)
	if err != nil {
		return err
	}
	if err := mayTakeIn(ctx, tx, stack, importsByBlock(plan, request), request); err != nil {
		return err
	}
	return mustBeSettled(ctx, tx, stack, request.Imports)
}

// importsByBlock reports whether the template's own import blocks take something in.
func importsByBlock(plan *store.Plan, request planRequest) bool {
	return plan.Imports > len(request.Imports)
}

// beginApplying makes a plan's configuration the stack's. Every plan passes through here before the engine applies it.
// The caller saves the stack.
func beginApplying(ctx context.Context, tx *store.Store, stack *store.Stack, plan *store.Plan) error {
	reviewed, reviewErr := loadReview(ctx, tx, plan.ID)
	request, requestErr := loadPlanPart[planRequest](ctx, tx, plan.ID, store.PlanRequest)
	foreign, foreignErr := takesInForeign(ctx, tx, stack, request)
	row, configurationErr := tx.Configuration(ctx, plan.ConfigurationID)
	if err := errors.Join(reviewErr, requestErr, foreignErr, configurationErr); err != nil {
		return err
	}
	if err := mustBeUnclaimed(ctx, tx, stack, reviewed.Claims); err != nil {
		return err
	}
	followMoves(stack, plan, reviewed.Moves)
	stack.ConfigurationID, stack.Format = row.ID, row.Format
	stack.TemplateID, stack.TemplateName, stack.TemplateVersion = row.TemplateID, row.TemplateName, row.TemplateVersion
	stack.TookIn = stack.TookIn || foreign || importsByBlock(plan, request)
	stack.Place = widened(stack.Place, reviewed.Place)
	if stack.Pins == nil {
		stack.Pins = map[string]string{}
	}
	maps.Copy(stack.Pins, reviewed.Providers)
	plan.Status, plan.AppliedAt = string(model.PlanApplying), new(store.Now())
	return errors.Join(tx.SavePlan(ctx, plan), recordFeeds(ctx, tx, stack, false), expectChanges(ctx, tx, plan, reviewed))
}

// expectChanges resets the resource list for a new run: what the plan touches is waiting, the rest is at rest.
func expectChanges(ctx context.Context, tx *store.Store, plan *store.Plan, reviewed planReview) error {
	existing, resourcesErr := tx.Resources(ctx, plan.StackID)
	shown, summaryErr := loadSummary(ctx, tx, plan.ConfigurationID)
	if err := errors.Join(resourcesErr, summaryErr); err != nil {
		return err
	}
	known := originsOf(shown, existing)
	var resources []store.Resource
	position := map[string]int{}
	for _, resource := range existing {
		if !resource.InState {
			continue
		}
		origin := known.of(resource.Address)
		resource.NodeID, resource.NodeName, resource.StartedAt, resource.FinishedAt = origin.NodeID, origin.NodeName, nil, nil
		if model.ResourceStatus(resource.Status).Failed() {
			resource.Status, resource.StatusMessage = string(model.ResourceCreated), store.Message{}
		}
		position[resource.Address] = len(resources)
		resources = append(resources, resource)
	}
	for _, change := range reviewed.Changes {
		if change.Action == diagram.Import || change.Action == diagram.Keep {
			continue
		}
		at, exists := position[change.Address]
		if !exists {
			at, position[change.Address] = len(resources), len(resources)
			resources = append(resources, store.Resource{
				StackID: plan.StackID, Address: change.Address, Type: change.Type, NodeID: change.NodeID, NodeName: change.NodeName,
			})
		}
		resources[at].Pending++
		if change.Action == diagram.Replace {
			resources[at].Pending++
		}
	}
	return tx.ReplaceResources(ctx, plan.StackID, resources)
}
