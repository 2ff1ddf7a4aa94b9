package stacks

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// planReview is the stored, masked account of a plan. Its JSON is a released format.
type planReview struct {
	Changes   []model.Change          `json:"changes,omitempty"`
	Drift     []model.Change          `json:"drift,omitempty"`
	Moves     []model.Move            `json:"moves,omitempty"`
	Renames   []model.Move            `json:"renames,omitempty"`
	Claims    []claim                 `json:"claims,omitempty"`
	Providers map[string]string       `json:"providers,omitempty"`
	Outputs   []model.AttributeChange `json:"outputs,omitempty"`
	Problems  problem.List            `json:"problems,omitempty"`
	// Place is where the plan acts.
	Place store.Place   `json:"place,omitzero"`
	Marks diagram.Marks `json:"marks,omitempty"`
}

func loadReview(ctx context.Context, db *store.Store, planID string) (planReview, error) {
	return loadPlanPart[planReview](ctx, db, planID, store.PlanReview)
}

func loadPlanPart[Part any](ctx context.Context, db *store.Store, planID string, part store.PlanPart) (Part, error) {
	content, err := db.PlanPart(ctx, planID, part)
	document, decodeErr := decode[Part](content)
	return document, errors.Join(err, decodeErr)
}

// planFor loads a plan and its stack on behalf of an actor who must have the given permission.
func planFor(ctx context.Context, db *store.Store, actor model.Actor, planID string, may permission) (*store.Plan, *store.Stack, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, nil, err
	}
	plan, err := db.Plan(ctx, planID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil, problem.Refuse(problem.NotFound, "stacks.plan_not_found")
	} else if err != nil {
		return nil, nil, err
	}
	stack, err := stackFor(ctx, db, actor, plan.StackID, may)
	return plan, stack, err
}

// planOfStack finds a plan that a request names beside its stack.
func planOfStack(ctx context.Context, db *store.Store, stack *store.Stack, planID string) (*store.Plan, error) {
	plan, err := db.Plan(ctx, planID)
	if errors.Is(err, store.ErrNotFound) || (err == nil && plan.StackID != stack.ID) {
		return nil, problem.Refuse(problem.NotFound, "stacks.plan_not_found")
	}
	return plan, err
}

// staleness says why an available plan can no longer be applied. The engine's own check is not relied on.
func staleness(ctx context.Context, db *store.Store, plan *store.Plan, stack *store.Stack) (problem.Message, error) {
	switch {
	case plan.Status != string(model.PlanAvailable):
		return problem.Message{}, nil
	case stack.RemovedAt != nil:
		return problem.Say("stacks.deleted", "name", stack.Name), nil
	case plan.StackRevision != stack.Revision:
		return problem.Message(stack.LastChange), nil
	case plan.SupersededBy != "":
		return problem.Say("stacks.stale_superseded", "name", plan.SupersededBy), nil
	}
	environment, err := db.Environment(ctx, stack.EnvironmentID)
	if err == nil && plan.EnvironmentRevision != environment.Revision {
		return problem.Say("stacks.stale_environment", "name", environment.Name), nil
	}
	if err == nil && plan.VersionID != "" {
		if _, err = db.TemplateVersionByID(ctx, plan.VersionID); errors.Is(err, store.ErrNotFound) {
			return problem.Say("stacks.stale_version", "template", plan.TemplateName, "version", strconv.Itoa(plan.TemplateVersion)), nil
		}
	}
	if err != nil {
		return problem.Message{}, err
	}
	return outrunBy(ctx, db, plan)
}

// standingOf is a plan with what stands in the way of applying it.
func standingOf(ctx context.Context, db *store.Store, row *store.Plan, stack *store.Stack) (plan model.Plan, err error) {
	plan = planOf(row)
	if plan.Stale, err = staleness(ctx, db, row, stack); err == nil {
		err = addVerdicts(ctx, db, &plan)
	}
	if err == nil && plan.Current() && plan.Blocked.IsZero() {
		plan.Approval.Awaited, err = awaitsApproval(ctx, db, row, stack)
	}
	return plan, err
}

// Plan returns everything that a reviewer needs of a plan.
func (s *Service) Plan(ctx context.Context, actor model.Actor, planID string) (model.PlanDetail, error) {
	var detail model.PlanDetail
	if err := s.recheck(ctx, actor, planID, auth.MayView); err != nil {
		return detail, err
	}
	err := s.db.Consistently(ctx, func(view *store.Store) error {
		plan, stack, err := planFor(ctx, view, actor, planID, auth.MayView)
		if err != nil {
			return err
		}
		standing, standingErr := standingOf(ctx, view, plan, stack)
		reviewed, reviewErr := loadReview(ctx, view, planID)
		shown, summaryErr := loadSummary(ctx, view, plan.ConfigurationID)
		drawn, picturesErr := loadPictures(ctx, view, plan.ConfigurationID)
		detail = model.PlanDetail{
			Plan:      standing,
			Stack:     stackOf(stack),
			Changes:   reviewed.Changes,
			Drift:     reviewed.Drift,
			Moves:     slices.Concat(reviewed.Renames, reviewed.Moves),
			Providers: reviewed.Providers,
			Outputs:   reviewed.Outputs,
			Inputs:    shown.Inputs,
			Problems:  reviewed.Problems,
			Diagram:   drawn.Own,
			Marks:     reviewed.Marks,
		}
		for _, id := range drawn.Leaving {
			if state := reviewed.Marks[id].State; state == diagram.Remove || state == diagram.Keep {
				detail.Diagram = drawn.WithLeaving
			}
		}
		detail.Waiting, err = s.planWaitingFor(ctx, view, standing)
		return errors.Join(err, standingErr, reviewErr, summaryErr, picturesErr)
	})
	return detail, err
}

// AwaitPlan is Plan, once the plan is no longer being made. It returns ctx's error if that ends first.
func (s *Service) AwaitPlan(ctx context.Context, actor model.Actor, planID string) (model.PlanDetail, error) {
	plan, _, err := planFor(ctx, s.db, actor, planID, auth.MayView)
	if err != nil {
		return model.PlanDetail{}, err
	}
	changed, stop := s.db.SubscribeStack(plan.StackID)
	defer stop()
	for {
		detail, err := s.Plan(ctx, actor, planID)
		if err != nil || detail.Status != model.PlanCreating {
			return detail, err
		}
		if err := await(ctx, changed); err != nil {
			return detail, err
		}
	}
}

// Plans returns one page of a stack's plans, newest first.
func (s *Service) Plans(ctx context.Context, actor model.Actor, stackID string, paging model.Paging) (model.Page[model.Plan], error) {
	page := model.Page[model.Plan]{Paging: paging.Normalized()}
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return page, err
	}
	rows, total, err := s.db.Plans(ctx, stackID, page.Offset(), page.Size)
	page.Total, page.Items = total, make([]model.Plan, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		page.Items[i], err = standingOf(ctx, s.db, &rows[i], stack)
	}
	return page, err
}

// DiscardPlan deletes a plan that has not been applied. A stack that was made only for that plan goes with it,
// and stackGone says so.
func (s *Service) DiscardPlan(ctx context.Context, actor model.Actor, planID string) (stackGone bool, err error) {
	defer s.tracePlan(ctx, actor, "deleteExecutionPlan", planID).End(&err)
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		plan, stack, err := planFor(ctx, tx, actor, planID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if status := model.PlanStatus(plan.Status); status == model.PlanApplying || status == model.PlanApplied {
			return problem.Refuse(problem.WrongState, "stacks.plan_applied")
		}
		// The plan of a run that was started without one belongs to that run.
		if stack.ActiveRunID != "" && plan.StackRevision == stack.Revision {
			return mustBeIdle(stack)
		}
		if err := dropPlan(ctx, tx, actor, plan, stack); err != nil {
			return err
		}
		_, others, err := tx.Plans(ctx, stack.ID, 0, 1)
		if stackGone = others == 0 && stack.ConfigurationID == "" && !stack.KeepEmpty; err != nil || !stackGone {
			return err
		}
		return tx.PurgeStack(ctx, stack.ID)
	})
	return stackGone, err
}

func dropPlan(ctx context.Context, tx *store.Store, actor model.Actor, plan *store.Plan, stack *store.Stack) error {
	if err := tx.DeletePlan(ctx, plan); err != nil || stack.HeldPlanID != plan.ID {
		return err
	}
	stack.HeldPlanID = ""
	return tell(ctx, tx, stack, problem.Say("stacks.event.held_discarded", "user", actor.Name))
}

// Discard removes a stack that was never deployed, with its plans.
func (s *Service) Discard(ctx context.Context, actor model.Actor, stackID string) (err error) {
	defer s.traceStack(ctx, actor, "deleteStack", stackID).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := stackFor(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		if stack.ConfigurationID != "" {
			return problem.Refuse(problem.WrongState, "stacks.was_deployed", "name", stack.Name)
		}
		if err := mustBeIdle(stack); err != nil {
			return err
		}
		if err := mustBeDeletable(ctx, tx, actor, stack); err != nil {
			return err
		}
		return tx.PurgeStack(ctx, stackID)
	})
}
