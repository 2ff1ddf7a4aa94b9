package stacks

import (
	"context"
	"slices"

	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// object tells one physical resource from its successor at the same address.
type object struct{ address, id string }

// guard says why a plan that nobody has reviewed must not be applied, or nothing if it may.
func (j *job) guard(ctx context.Context, changes []model.Change) (problem.Message, error) {
	if j.plan.CauseID == "" && j.run.Kind != refreshRun {
		// It is a direct run, and approvals may have been switched on while it waited.
		return problem.Message{}, mayGoDirectly(ctx, j.db, j.stack, j.run.Kind)
	}
	destructive := slices.DeleteFunc(slices.Clone(changes), func(change model.Change) bool { return !destroys(change) })
	if len(destructive) == 0 {
		return problem.Message{}, nil
	}
	cause, err := j.db.Run(ctx, j.plan.CauseID)
	if err != nil {
		return problem.Message{}, err
	}
	code, allowance := "stacks.held_continue", j.mayContinueWith
	if j.run.Kind == rollbackRun {
		code, allowance = "stacks.held_rollback", j.mayRollBackWith
	}
	allowed, err := allowance(ctx, cause)
	if err != nil {
		return problem.Message{}, err
	}
	var names []string
	for _, change := range destructive {
		if !allowed(change) {
			names = append(names, change.NodeName)
		}
	}
	if len(names) == 0 {
		return problem.Message{}, nil
	}
	slices.Sort(names)
	return problem.Say(code, "names", listed(slices.Compact(names))), nil
}

func destroys(change model.Change) bool {
	return change.Action == diagram.Remove || change.Action == diagram.Replace
}

// mayContinueWith allows what the failed deployment's own plan was to destroy, and what it left half made.
func (j *job) mayContinueWith(ctx context.Context, cause *store.Run) (func(model.Change) bool, error) {
	confirmed, err := loadReview(ctx, j.db, cause.PlanID)
	doomed, made := map[object]bool{}, map[string]bool{}
	for _, change := range confirmed.Changes {
		doomed[object{change.Address, change.PhysicalID}] = destroys(change)
		made[change.Address] = change.Action == diagram.Add || change.Action == diagram.Replace
	}
	return func(change model.Change) bool {
		return doomed[object{change.Address, change.PhysicalID}] || (made[change.Address] && review.IsTainted(change.Reason))
	}, err
}

// mayRollBackWith allows all but destroying data that was there before the failed deployment.
// Once something has been taken in, there is no telling what was, and it allows nothing.
func (j *job) mayRollBackWith(ctx context.Context, cause *store.Run) (func(model.Change) bool, error) {
	// By type, as the failed deployment may have moved a resource to another address.
	type physical struct{ resourceType, id string }
	existed := map[physical]bool{}
	if cause.PriorState > 0 {
		stored, err := j.db.State(ctx, j.run.StackID, cause.PriorState)
		if err != nil {
			return nil, err
		}
		prior, err := engine.ParseState(stored.Content)
		if err != nil {
			return nil, err
		}
		for _, instance := range prior.Instances {
			existed[physical{instance.Type, j.masker.Text(instance.ID())}] = true
		}
	}
	return func(change model.Change) bool {
		return !j.stack.TookIn && (!change.HoldsData || !existed[physical{change.Type, change.PhysicalID}])
	}, nil
}
