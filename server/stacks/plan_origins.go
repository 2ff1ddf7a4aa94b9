package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
)

// PlanOrigins returns what leads from an address in a plan to its node, also for a resource that does not change.
func (s *Service) PlanOrigins(ctx context.Context, actor model.Actor, planID string) (func(address string) language.Origin, error) {
	plan, _, err := planFor(ctx, s.db, actor, planID, auth.MayView)
	if err != nil {
		return nil, err
	}
	shown, summaryErr := loadSummary(ctx, s.db, plan.ConfigurationID)
	resources, resourcesErr := s.db.Resources(ctx, plan.StackID)
	return originsOf(shown, resources).of, errors.Join(summaryErr, resourcesErr)
}
