package environments

import (
	"context"
	"maps"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/store"
)

// StoredProviderSettings tells an admin, by source, the names of the settings that have a value.
func (s *Service) StoredProviderSettings(ctx context.Context, actor model.Actor, id string) (map[string][]string, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	secrets, err := openCredentials(ctx, s.store, id)
	names := map[string][]string{}
	for source, values := range secrets.Providers {
		names[source] = slices.Sorted(maps.Keys(values))
	}
	return names, refusalFor(err, "")
}

// ChangeProviderSettings lets edit change what a real environment gives the provider of a canonical source.
func (s *Service) ChangeProviderSettings(ctx context.Context, actor model.Actor, id, source string, edit func(execution.ProviderSettings) error) (err error) {
	defer s.trace(ctx, actor, "updateConnection", id).With("connection", source).End(&err)
	_, err = s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		if err := mustBeReal(row); err != nil {
			return err
		}
		values := execution.ProviderSettings{}
		maps.Copy(values, secrets.Providers[source])
		if err := edit(values); err != nil {
			return err
		}
		if secrets.Providers == nil {
			secrets.Providers = map[string]execution.ProviderSettings{}
		}
		if secrets.Providers[source] = values; len(values) == 0 {
			delete(secrets.Providers, source)
		}
		return nil
	})
	return err
}

// RemoveProviderSettings forgets all that an environment gives one provider.
func (s *Service) RemoveProviderSettings(ctx context.Context, actor model.Actor, id, source string) error {
	return s.ChangeProviderSettings(ctx, actor, id, source, func(values execution.ProviderSettings) error {
		clear(values)
		return nil
	})
}
