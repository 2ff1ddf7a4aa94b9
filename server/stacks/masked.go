package stacks

import (
	"context"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// MaskedPlan returns OpenTofu's JSON plan with review.Hidden in place of each secret, also once the plan is stale or
// applied. Its configuration has no literal values, and what it lets go of has the action "forget".
func (s *Service) MaskedPlan(ctx context.Context, actor model.Actor, planID string) ([]byte, error) {
	plan, _, err := planFor(ctx, s.db, actor, planID, auth.MayView)
	if err != nil {
		return nil, err
	}
	return s.maskedPlan(ctx, plan)
}

func (s *Service) maskedPlan(ctx context.Context, plan *store.Plan) ([]byte, error) {
	if masked, err := s.db.PlanPart(ctx, plan.ID, store.PlanMasked); err != nil || masked != nil {
		return masked, err
	}
	// A plan that an earlier release made has only its artifact.
	reader, err := s.reading(ctx, &store.Run{StackID: plan.StackID, ConfigurationID: plan.ConfigurationID, PlanID: plan.ID})
	if err != nil {
		return nil, err
	}
	if reader.artifact.JSON == nil {
		return nil, problem.Refuse(problem.WrongState, "stacks.plan_not_available")
	}
	return reader.maskPlan()
}

// reading loads what a run would work on, without taking it.
func (s *Service) reading(ctx context.Context, run *store.Run) (*job, error) {
	reader := &job{Service: s, db: s.db, tenure: &tenure{db: s.db}, run: run, masker: review.NewMasker()}
	return reader, reader.load(ctx)
}

// maskPlan is the job's plan as hooks and prices read it.
func (j *job) maskPlan() ([]byte, error) {
	document, err := j.masker.Document(j.artifact.JSON, j.summary.Map.KnowsSecrets())
	if err != nil {
		return nil, err
	}
	var kept []engine.Instance
	if len(j.artifact.Kept) > 0 {
		if kept, err = j.storedInstances(); err != nil {
			return nil, err
		}
		isKept := map[string]bool{}
		for _, address := range j.artifact.Kept {
			isKept[address] = true
		}
		kept = slices.DeleteFunc(kept, func(instance engine.Instance) bool { return !isKept[instance.Address] })
	}
	j.masker.Forget(document, kept)
	return encode(document), nil
}

// storedInstances lists the resources in the stack's state.
func (j *job) storedInstances() ([]engine.Instance, error) {
	state, err := engine.ParseState(j.stored)
	if err != nil {
		return nil, err
	}
	j.masker.LearnState(state)
	return slices.DeleteFunc(state.Instances, func(instance engine.Instance) bool { return instance.Data || instance.Deposed != "" }), nil
}
