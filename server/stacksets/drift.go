package stacksets

import (
	"cmp"
	"context"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// CheckDrift queues a drift check of each instance that the actor may deploy, and counts them.
// One whose stack is busy or was never deployed is left out.
func (s *Service) CheckDrift(ctx context.Context, actor model.Actor, setID string) (queued int, err error) {
	defer s.trace(ctx, actor, "detectStackSetDrift", setID).End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return 0, err
	}
	instances, err := s.Instances(ctx, actor, setID)
	if err != nil {
		return 0, err
	}
	instances = filtered(instances, func(instance model.StackInstance) bool { return actor.Deploys(instance.EnvironmentID) })
	if len(instances) == 0 && !actor.Admin {
		return 0, auth.MayDeploy(actor, "")
	}
	for _, instance := range filtered(instances, func(instance model.StackInstance) bool { return instance.TemplateName != "" }) {
		if err := s.stacks.CheckDrift(ctx, actor, instance.StackID); err == nil {
			queued++
		} else if !problem.Is(err, problem.WrongState) {
			return queued, err
		}
	}
	return queued, nil
}

// Drift returns each visible instance with its last drift check: the most drifted first, then those whose check failed.
func (s *Service) Drift(ctx context.Context, actor model.Actor, setID string) ([]model.InstanceDrift, error) {
	instances, err := s.Instances(ctx, actor, setID)
	found := make([]model.InstanceDrift, len(instances))
	for i := 0; i < len(instances) && err == nil; i++ {
		if found[i].StackInstance = instances[i]; !instances[i].DriftCheckedAt.IsZero() {
			found[i].Drift, err = s.stacks.Drift(ctx, actor, instances[i].StackID)
		}
	}
	slices.SortStableFunc(found, func(a, b model.InstanceDrift) int {
		return cmp.Or(cmp.Compare(len(b.Drift.Changes), len(a.Drift.Changes)), cmp.Compare(b.Drift.Error.Code, a.Drift.Error.Code))
	})
	return found, err
}
