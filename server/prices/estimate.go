package prices

import (
	"cmp"
	"context"
	"slices"

	"stackwright/server/model"
)

// pricing is a plan, ready to be priced.
type pricing struct {
	environment model.Environment
	resources   []plannedResource
	book        book
}

func (s *Service) prepare(ctx context.Context, actor model.Actor, plan model.PlanDetail) (ready pricing, err error) {
	masked, err := s.options.Stacks.MaskedPlan(ctx, actor, plan.ID)
	if err != nil {
		return ready, err
	}
	if ready.environment, err = s.options.Environments.Get(ctx, actor, plan.Stack.EnvironmentID); err != nil {
		return ready, err
	}
	if ready.resources, err = readPlan(masked); err != nil {
		return ready, err
	}
	types := make([]string, len(ready.resources))
	for i, resource := range ready.resources {
		types[i] = resource.Type
	}
	slices.Sort(types)
	ready.book, err = s.stored(ctx, slices.Compact(types))
	return ready, err
}

func (p pricing) run() (model.Estimate, blanks) {
	work := costing{index: indexOf(p.book.prices), region: p.environment.Region, toFill: blanks{}}
	estimate := work.estimate(p.resources)
	estimate.Currency, estimate.Illustrative, estimate.NoBook = p.book.currency, p.book.illustrative, p.book.rows == 0
	return estimate, work.toFill
}

// bookFor gives a simulated environment the sample while the installation's own book is empty. The two never mix.
func bookFor(environment model.Environment, own book) book {
	if environment.Simulated && own.rows == 0 {
		return sample()
	}
	return own
}

// Estimate prices a plan, as Stacks.Plan returned it, with today's book.
func (s *Service) Estimate(ctx context.Context, actor model.Actor, plan model.PlanDetail) (model.Estimate, error) {
	ready, err := s.prepare(ctx, actor, plan)
	if err != nil {
		return model.Estimate{}, err
	}
	originOf, err := s.options.Stacks.PlanOrigins(ctx, actor, plan.ID)
	if err != nil {
		return model.Estimate{}, err
	}
	ready.book = bookFor(ready.environment, ready.book)
	estimate, _ := ready.run()
	changes := make(map[string]model.Change, len(plan.Changes))
	for _, change := range plan.Changes {
		changes[change.Address] = change
	}
	for i := range estimate.Items {
		// Once a plan is applied, only its own changes remember the nodes that it removed.
		item := &estimate.Items[i]
		origin, change := originOf(item.Address), changes[item.Address]
		item.NodeID, item.NodeName = cmp.Or(change.NodeID, origin.NodeID), cmp.Or(change.NodeName, origin.NodeName)
	}
	return estimate, nil
}

// RowsToFill returns, with their prices blank, the rows that the installation's book lacks for a plan.
func (s *Service) RowsToFill(ctx context.Context, actor model.Actor, plan model.PlanDetail) (model.File, error) {
	ready, err := s.prepare(ctx, actor, plan)
	if err != nil {
		return model.File{}, err
	}
	_, toFill := ready.run()
	return writeBook("prices-to-fill-in.csv", toFill.texts(), ready.book.currency)
}
