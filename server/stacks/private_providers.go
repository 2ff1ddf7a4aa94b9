package stacks

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/catalog"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// PrivateProviderUsers names, by version, the stacks that need a private provider: to be updated or deleted, to roll
// back, or to apply a plan that is waiting. Each is named as ENVIRONMENT/STACK. It checks no permission.
func PrivateProviderUsers(ctx context.Context, db *store.Store, source string) (map[string][]string, error) {
	deployed, deployedErr := db.StacksPinning(ctx, source)
	pending, pendingErr := db.PendingConfigurations(ctx, string(model.PlanCreating), string(model.PlanAvailable))
	if err := errors.Join(deployedErr, pendingErr); err != nil {
		return nil, err
	}
	planned := map[string][]string{}
	for _, id := range deployed {
		planned[id] = nil
	}
	for _, plan := range pending {
		planned[plan.StackID] = append(planned[plan.StackID], plan.ConfigurationID)
	}
	users := map[string][]string{}
	for id, configurations := range planned {
		stack, err := db.Stack(ctx, id)
		if err != nil {
			return nil, err
		}
		versions, err := privateVersionsOf(ctx, db, stack, source, configurations)
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			users[version] = append(users[version], stack.EnvironmentName+"/"+stack.Name)
		}
	}
	return users, nil
}

func privateVersionsOf(ctx context.Context, db *store.Store, stack *store.Stack, source string, planned []string) (versions []string, err error) {
	var state *engine.State
	if stack.Pins[source] != "" {
		content, err := db.CurrentState(ctx, stack.ID)
		if err != nil {
			return nil, err
		}
		if state, err = engine.ParseState(content); err != nil {
			return nil, err
		}
	}
	for _, id := range slices.Compact(append(planned, stack.ConfigurationID, stack.GoodConfigurationID)) {
		if id == "" {
			continue
		}
		stored, err := loadPayload(ctx, db, id)
		if err != nil {
			return nil, err
		}
		if version := execution.PrivateVersion(source, stored.Bundle, state, stack.Pins); version != "" && !slices.Contains(versions, version) {
			versions = append(versions, version)
		}
	}
	return versions, nil
}

// withPrivateVersions gives a compiled blueprint the versions of private providers that it was made with, which the
// palette may have left behind. For one that has been deleted since, the palette's stays.
func (s *Service) withPrivateVersions(ctx context.Context, types *catalog.Catalog, compiled execution.Bundle) (*catalog.Catalog, error) {
	for _, used := range compiled.Providers {
		name, private := engine.PrivateName(used.Source)
		superseded := func(offered catalog.ProviderName) bool {
			return offered.Source == used.Source && offered.Version != used.Version
		}
		if !private || used.Version == "" || !slices.ContainsFunc(types.ProviderNames(), superseded) {
			continue
		}
		release, err := s.runner.Private(ctx, name, used.Version)
		if problem.AsRefusal(err) != nil {
			continue
		} else if err != nil {
			return nil, err
		}
		described, err := release.Schema(ctx)
		if err != nil {
			return nil, err
		}
		types = types.WithVersion(used.Source, used.Version, &described.Provider)
	}
	return types, nil
}
