package webhooks

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	maxWebhooks   = 100
	maxNameLength = 64
)

// List returns every webhook, by name, with its latest delivery.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Webhook, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.Webhooks(ctx)
	if err != nil {
		return nil, err
	}
	list := make([]model.Webhook, len(rows))
	for i, row := range rows {
		latest, err := s.Deliveries(ctx, actor, row.ID, model.Paging{Size: 1})
		if err != nil {
			return nil, err
		}
		if list[i] = toModel(row); len(latest.Items) > 0 {
			list[i].Latest = &latest.Items[0]
		}
	}
	return list, nil
}

// Get finds a webhook.
func (s *Service) Get(ctx context.Context, actor model.Actor, id string) (model.Webhook, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Webhook{}, err
	}
	row, err := s.db.Webhook(ctx, id)
	return toModel(row), refusalFor(err)
}

// Create adds an enabled webhook, and returns its signing secret this once.
func (s *Service) Create(ctx context.Context, actor model.Actor, settings model.WebhookSettings) (_ model.Webhook, secret string, err error) {
	trace := s.trace(ctx, actor, "createWebhook", "").With(traceable(settings)...)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Webhook{}, "", err
	}
	row, secrets := store.Webhook{ID: uuid.NewString(), Enabled: true}, store.WebhookSecrets{Key: newKey()}
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		existing, err := tx.Webhooks(ctx)
		if err != nil {
			return err
		}
		if len(existing) >= maxWebhooks {
			return problem.Refuse(problem.TooMany, "webhooks.too_many", "max", strconv.Itoa(maxWebhooks))
		}
		if err := s.configure(ctx, tx, &row, &secrets, settings); err != nil {
			return err
		}
		return tx.SaveWebhook(ctx, &row, secrets)
	})
	if err != nil {
		return model.Webhook{}, "", refusalFor(err)
	}
	trace.About(row.ID, row.Name)
	return toModel(row), secretOf(secrets.Key), nil
}

// Update replaces a webhook's settings.
func (s *Service) Update(ctx context.Context, actor model.Actor, id string, settings model.WebhookSettings) (err error) {
	trace := s.trace(ctx, actor, "updateWebhook", id).With(traceable(settings)...).With("url_changed", strconv.FormatBool(strings.TrimSpace(settings.URL) != ""))
	defer trace.End(&err)
	row, err := s.change(ctx, actor, id, func(tx *store.Store, row *store.Webhook, secrets *store.WebhookSecrets) error {
		return s.configure(ctx, tx, row, secrets, settings)
	})
	if err == nil {
		trace.With("name", row.Name)
	}
	return err
}

// SetEnabled switches a webhook on or off. While it is off nothing is queued for it, and what was queued waits.
func (s *Service) SetEnabled(ctx context.Context, actor model.Actor, id string, enabled bool) (err error) {
	defer s.trace(ctx, actor, "updateWebhook", id).With("enabled", strconv.FormatBool(enabled)).End(&err)
	_, err = s.change(ctx, actor, id, func(_ *store.Store, row *store.Webhook, _ *store.WebhookSecrets) error {
		row.Enabled = enabled
		return nil
	})
	return err
}

// Delete removes a webhook with its deliveries.
func (s *Service) Delete(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.trace(ctx, actor, "deleteWebhook", id).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return refusalFor(s.db.DeleteWebhook(ctx, id))
}

// change edits a webhook and its secrets in one transaction.
func (s *Service) change(ctx context.Context, actor model.Actor, id string, edit func(*store.Store, *store.Webhook, *store.WebhookSecrets) error) (row store.Webhook, err error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return row, err
	}
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		if row, err = tx.LockWebhook(ctx, id); err != nil {
			return err
		}
		secrets, err := tx.OpenWebhook(row)
		if err != nil {
			return err
		}
		if err := edit(tx, &row, &secrets); err != nil {
			return err
		}
		return tx.SaveWebhook(ctx, &row, secrets)
	})
	return row, refusalFor(err)
}

// configure checks settings and puts them in a row.
func (s *Service) configure(ctx context.Context, tx *store.Store, row *store.Webhook, secrets *store.WebhookSecrets, settings model.WebhookSettings) (err error) {
	if row.Name = strings.TrimSpace(settings.Name); !isName(row.Name) {
		return problem.Refuse(problem.Invalid, "webhooks.name_invalid", "max", strconv.Itoa(maxNameLength)).At("name")
	}
	if address := strings.TrimSpace(settings.URL); address != "" || secrets.URL == "" {
		if row.Origin, err = checkURL(address, s.options.Offline); err != nil {
			return err
		}
		secrets.URL = address
	}
	if row.Kinds = knownKinds(settings); len(row.Kinds) == 0 || len(row.Kinds) != len(distinct(settings.Kinds)) {
		return problem.Refuse(problem.Invalid, "webhooks.kinds_invalid").At("kinds")
	}
	chosenBefore := row.EnvironmentIDs
	row.EnvironmentIDs = distinct(settings.EnvironmentIDs)
	for _, id := range row.EnvironmentIDs {
		if slices.Contains(chosenBefore, id) {
			continue // it may stay though it has been deleted, since an empty list means all
		}
		if _, err := tx.Environment(ctx, id); errors.Is(err, store.ErrNotFound) {
			return problem.Refuse(problem.Invalid, "webhooks.environment_gone").At("environments")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// isName keeps out a URL pasted into the wrong field: a name is shown and traced.
func isName(name string) bool {
	return name != "" && utf8.ValidString(name) && utf8.RuneCountInString(name) <= maxNameLength &&
		!strings.Contains(name, "://") && !strings.ContainsFunc(name, unicode.IsControl)
}

func knownKinds(settings model.WebhookSettings) []string {
	return slices.DeleteFunc(slices.Clone(model.NoticeKinds), func(kind string) bool { return !slices.Contains(settings.Kinds, kind) })
}

func distinct(values []string) []string {
	return append([]string{}, slices.Compact(slices.Sorted(slices.Values(values)))...)
}

// trace begins the audit trace of an operation on a webhook, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation, id string) *audit.Trace {
	trace := audit.Begin(ctx, s.db, actor, "webhook", operation).About(id, "")
	if row, err := s.db.Webhook(ctx, id); err == nil {
		trace.About("", row.Name)
	}
	return trace
}

// traceable leaves out the whole URL, since even its host can be a token.
func traceable(settings model.WebhookSettings) []string {
	return []string{"kinds", strings.Join(knownKinds(settings), ", "), "environment_ids", strings.Join(settings.EnvironmentIDs, ", ")}
}

func refusalFor(err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return problem.Refuse(problem.NotFound, "webhooks.not_found")
	case errors.Is(err, store.ErrDuplicate):
		return problem.Refuse(problem.Conflict, "webhooks.name_taken").At("name")
	}
	return err
}

func toModel(row store.Webhook) model.Webhook {
	return model.Webhook{
		ID: row.ID, Name: row.Name, Origin: row.Origin, Kinds: row.Kinds, EnvironmentIDs: row.EnvironmentIDs, Enabled: row.Enabled,
		Rotations: row.Rotations, OldSecretUntil: oldSecretUntil(row), CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
}
