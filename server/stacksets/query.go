package stacksets

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// List returns every set, newest first.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.StackSet, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.StackSets(ctx)
	sets := make([]model.StackSet, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		sets[i], err = s.describe(ctx, actor, &rows[i])
	}
	return sets, err
}

// Get returns a set.
func (s *Service) Get(ctx context.Context, actor model.Actor, setID string) (model.StackSet, error) {
	set, err := setFor(ctx, actor, setID, s.db.StackSet)
	if err != nil {
		return model.StackSet{}, err
	}
	return s.describe(ctx, actor, set)
}

// Named is Get, by the set's name.
func (s *Service) Named(ctx context.Context, actor model.Actor, name string) (model.StackSet, error) {
	set, err := setFor(ctx, actor, name, s.db.StackSetNamed)
	if err != nil {
		return model.StackSet{}, err
	}
	return s.describe(ctx, actor, set)
}

func (s *Service) describe(ctx context.Context, actor model.Actor, set *store.StackSet) (model.StackSet, error) {
	instances, err := s.db.SetInstances(ctx, set.ID)
	if err != nil {
		return model.StackSet{}, err
	}
	return stackSetOf(actor, set, instances)
}

// Instances returns those of a set's instances that the actor may see, by account and region.
func (s *Service) Instances(ctx context.Context, actor model.Actor, setID string) ([]model.StackInstance, error) {
	set, err := setFor(ctx, actor, setID, s.db.StackSet)
	if err != nil {
		return nil, err
	}
	rows, err := s.db.SetInstances(ctx, setID)
	return visibleInstances(actor, set, rows), err
}

// Instance returns a set's instance in an environment, with its effective values.
func (s *Service) Instance(ctx context.Context, actor model.Actor, setID, environmentID string) (model.InstanceDetail, error) {
	if err := auth.MayView(actor, environmentID); err != nil {
		return model.InstanceDetail{}, err
	}
	return s.findInstance(ctx, actor, setID, func(instance model.StackInstance) bool { return instance.EnvironmentID == environmentID })
}

// InstanceAt is Instance, by RFS's address.
func (s *Service) InstanceAt(ctx context.Context, actor model.Actor, setID, region, account string) (model.InstanceDetail, error) {
	return s.findInstance(ctx, actor, setID, func(instance model.StackInstance) bool {
		return instance.Region == region && instance.Account == account
	})
}

func (s *Service) findInstance(ctx context.Context, actor model.Actor, setID string, matches func(model.StackInstance) bool) (model.InstanceDetail, error) {
	instances, err := s.Instances(ctx, actor, setID)
	if err != nil {
		return model.InstanceDetail{}, err
	}
	at := slices.IndexFunc(instances, matches)
	if at < 0 {
		return model.InstanceDetail{}, instanceNotFound()
	}
	recorded, setErr := openVariables(ctx, s.db, store.SetVariables, setID)
	overrides, overridesErr := openVariables(ctx, s.db, store.InstanceOverrides, instances[at].ID)
	return model.InstanceDetail{StackInstance: instances[at], Variables: shown(recorded, overrides, overrides)}, errors.Join(setErr, overridesErr)
}

func instanceNotFound() error {
	return problem.Refuse(problem.NotFound, "stacksets.instance_not_found")
}

// Operations returns a set's operations, newest first.
func (s *Service) Operations(ctx context.Context, actor model.Actor, setID string) (operations []model.SetOperation, err error) {
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		set, err := setFor(ctx, actor, setID, view.StackSet)
		if err != nil {
			return err
		}
		rows, rowsErr := view.SetOperations(ctx, setID)
		statuses, statusesErr := view.SetTargetStatuses(ctx, setID)
		targets := map[string][]store.SetTarget{}
		for _, target := range statuses {
			targets[target.OperationID] = append(targets[target.OperationID], target)
		}
		operations, err = make([]model.SetOperation, len(rows)), errors.Join(rowsErr, statusesErr)
		for i := 0; i < len(rows) && err == nil; i++ {
			operations[i], err = operationOf(actor, set, &rows[i], targets[rows[i].ID])
		}
		return err
	})
	return operations, err
}

// Operation returns an operation with its targets, all as of one moment.
func (s *Service) Operation(ctx context.Context, actor model.Actor, operationID string) (detail model.OperationDetail, err error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return detail, err
	}
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		read, err := readOperation(ctx, view, operationID, view.StackSet)
		if err != nil {
			return err
		}
		if detail.SetOperation, err = operationOf(actor, read.set, read.SetOperation, read.targets); err != nil {
			return err
		}
		for _, row := range filtered(read.targets, func(target store.SetTarget) bool { return actor.Views(target.EnvironmentID) }) {
			target, err := targetOf(&row)
			if err != nil {
				return err
			}
			detail.Items, detail.Regions = append(detail.Items, target), append(detail.Regions, target.Region)
		}
		detail.PlansDigest = plansDigest(read.targets)
		detail.Regions, detail.Hidden = slices.Compact(detail.Regions), len(read.targets)-len(detail.Items)
		detail.Accounts = distinct(detail.Items, func(target model.OperationTarget) string { return target.Account })
		return nil
	})
	return detail, err
}

// Watch calls notify at once, and again whenever a set or its stacks may have changed, until ctx ends or notify fails.
// An empty setID means any set. Changes that happen during a call are folded into the next one.
func (s *Service) Watch(ctx context.Context, actor model.Actor, setID string, notify func() error) error {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return err
	}
	setChanged, stopSet := s.db.SubscribeStackSet(setID)
	defer stopSet()
	stacksChanged, stopStacks := s.db.SubscribeStackList()
	defer stopStacks()
	for {
		if err := notify(); err != nil {
			return err
		}
		if err := await(ctx, setChanged, stacksChanged); err != nil {
			return err
		}
	}
}
