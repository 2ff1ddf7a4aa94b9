package environments

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	allowedProvidersSetting = "allowed_providers"
	maxAllowedProviders     = 500
)

// AllowedProviders lists, by canonical source and in order, the providers that untrusted environments may use.
// The built-in ones are always allowed, and not listed.
func (s *Service) AllowedProviders(ctx context.Context) ([]string, error) {
	stored, err := s.store.Setting(ctx, allowedProvidersSetting)
	if errors.Is(err, store.ErrNotFound) {
		return execution.DefaultAllowedProviders(), nil
	} else if err != nil {
		return nil, err
	}
	var sources []string
	err = decode(stored, &sources)
	return sources, err
}

// SetAllowedProviders replaces the list. Sources may be short, such as "local"; blank ones are passed over.
// It holds for every run that starts afterwards, also of a plan made before. Refusals name the field "providers".
func (s *Service) SetAllowedProviders(ctx context.Context, actor model.Actor, sources []string) (err error) {
	defer s.trace(ctx, actor, "updateAllowedProviders", "").With("providers", strings.Join(sources, " ")).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	allowed := []string{}
	for _, source := range sources {
		if source = strings.TrimSpace(source); source == "" {
			continue
		}
		if _, err := engine.FullSource(source); err != nil {
			return problem.AsRefusal(err).At("providers")
		}
		allowed = append(allowed, engine.CanonicalSource(source))
	}
	slices.Sort(allowed)
	if allowed = slices.Compact(allowed); len(allowed) > maxAllowedProviders {
		return problem.Refuse(problem.TooLarge, "execution.too_many_allowed", "max", strconv.Itoa(maxAllowedProviders)).At("providers")
	}
	return s.store.SaveSetting(ctx, allowedProvidersSetting, encode(allowed))
}

// AllowProviders adds to the list.
func (s *Service) AllowProviders(ctx context.Context, actor model.Actor, sources ...string) error {
	if err := auth.MustBeAdmin(actor); err != nil {
		return s.SetAllowedProviders(ctx, actor, sources) // which records the refusal, as a transaction would not
	}
	return s.store.Transaction(ctx, func(tx *store.Store) error {
		within := New(tx, s.options)
		allowed, err := within.AllowedProviders(ctx)
		if err != nil {
			return err
		}
		return within.SetAllowedProviders(ctx, actor, append(allowed, sources...))
	})
}
