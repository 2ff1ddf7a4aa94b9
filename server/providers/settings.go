package providers

import (
	"context"
	"maps"
	"slices"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/schema"
)

// SettingsIn lists the providers that an environment can give settings to, and any other that it has some for.
// Only admins may ask. It decodes no schema.
func (s *Service) SettingsIn(ctx context.Context, actor model.Actor, environmentID string) ([]model.ProviderSettings, error) {
	stored, err := s.environments.StoredProviderSettings(ctx, actor, environmentID)
	if err != nil {
		return nil, err
	}
	now, err := s.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	var list []model.ProviderSettings
	for _, provider := range now.providers {
		if takesSettings(provider.Source) {
			list = append(list, model.ProviderSettings{Name: provider.Name, Source: provider.Source, Stored: stored[provider.Source]})
			delete(stored, provider.Source)
		}
	}
	for _, source := range slices.Sorted(maps.Keys(stored)) {
		list = append(list, model.ProviderSettings{Source: source, Stored: stored[source]})
	}
	return list, nil
}

// takesSettings is false for a provider that has a connection of its own, or nothing to connect to.
func takesSettings(source string) bool { return execution.Touches(source) == execution.TouchesOther }

// Settings describes the form of one provider's settings in an environment.
func (s *Service) Settings(ctx context.Context, actor model.Actor, environmentID, name string) (model.ProviderSettings, error) {
	provider, block, err := s.configurable(ctx, actor, name)
	if err != nil {
		return model.ProviderSettings{}, err
	}
	stored, err := s.environments.StoredProviderSettings(ctx, actor, environmentID)
	settings := model.ProviderSettings{Name: name, Source: provider.Source, Stored: stored[provider.Source]}
	settings.Fields = fieldsOf(block, settings.Stored)
	return settings, err
}

// SetSettings checks what was typed against the provider's schema, and seals it. A blank value keeps the stored one,
// unless its name is among those to unset. Refusals name the field "setting." and the setting's name.
func (s *Service) SetSettings(ctx context.Context, actor model.Actor, environmentID, name string, typed map[string]string, unset []string) error {
	provider, block, err := s.configurable(ctx, actor, name)
	if err != nil { // the environment traces whatever gets as far as it
		audit.Begin(ctx, s.store, actor, "environment", "updateConnection").About(environmentID, "").In(environmentID).With("connection", name).End(&err)
		return err
	}
	return s.environments.ChangeProviderSettings(ctx, actor, environmentID, provider.Source, func(values execution.ProviderSettings) error {
		return edit(values, block, typed, unset)
	})
}

func (s *Service) configurable(ctx context.Context, actor model.Actor, name string) (*loaded, *schema.Block, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, nil, err
	}
	now, err := s.snapshot(ctx)
	if err != nil {
		return nil, nil, err
	}
	provider := now.find(func(p *loaded) bool { return p.Name == name })
	switch {
	case provider == nil:
		return nil, nil, notFound(name)
	case !takesSettings(provider.Source):
		return nil, nil, problem.Refuse(problem.WrongState, "providers.takes_no_settings", "name", name)
	case provider.schema().Settings == nil:
		return provider, &schema.Block{}, nil
	}
	return provider, provider.schema().Settings.Block, nil
}
