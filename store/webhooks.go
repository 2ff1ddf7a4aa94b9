package store

import (
	"context"
	"encoding/json"
	"time"
)

// Webhook is a row of webhooks.
type Webhook struct {
	ID   string
	Name string
	// Origin is the scheme and host of the URL.
	Origin string
	Kinds  []string `gorm:"serializer:json"`
	// EnvironmentIDs is empty for all environments. A deleted one stays listed, so that the list never widens by itself.
	EnvironmentIDs []string `gorm:"serializer:json"`
	Enabled        bool
	// Secrets is sealed.
	Secrets              []byte
	Rotations            int
	RotatedAt            *time.Time
	CreatedAt, UpdatedAt time.Time
}

// WebhookSecrets is what Webhook.Secrets holds. The URL is among them because many carry a token.
type WebhookSecrets struct {
	URL         string `json:"url"`
	Key         []byte `json:"key"`
	PreviousKey []byte `json:"previousKey,omitempty"`
}

const webhookSecrets = "webhooks.secrets"

// SaveWebhook adds or replaces a webhook. It returns ErrDuplicate for a name that is taken.
func (s *Store) SaveWebhook(ctx context.Context, webhook *Webhook, secrets WebhookSecrets) error {
	plain, err := json.Marshal(secrets)
	if err != nil {
		return err
	}
	if webhook.Secrets, err = s.seal(webhookSecrets, webhook.ID, plain); err != nil {
		return err
	}
	if webhook.CreatedAt.IsZero() {
		return s.writer(ctx).Create(webhook).Error
	}
	return s.writer(ctx).Save(webhook).Error
}

// OpenWebhook unseals a webhook's secrets.
func (s *Store) OpenWebhook(webhook Webhook) (secrets WebhookSecrets, err error) {
	plain, err := s.unseal(webhookSecrets, webhook.ID, webhook.Secrets)
	if err == nil {
		err = json.Unmarshal(plain, &secrets)
	}
	return secrets, err
}

// Webhook finds a webhook.
func (s *Store) Webhook(ctx context.Context, id string) (Webhook, error) {
	return takeOne[Webhook](s.reader(ctx).Where("id = ?", id))
}

// LockWebhook is Webhook for a transaction that will save it.
func (s *Store) LockWebhook(ctx context.Context, id string) (Webhook, error) {
	return takeOne[Webhook](s.writer(ctx).Clauses(lockRows).Where("id = ?", id))
}

// Webhooks returns them all, by name.
func (s *Store) Webhooks(ctx context.Context) (webhooks []Webhook, err error) {
	err = s.reader(ctx).Order("name").Find(&webhooks).Error
	return webhooks, err
}

// DeleteWebhook removes a webhook with its deliveries.
func (s *Store) DeleteWebhook(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Delete(&Webhook{}, "id = ?", id))
}
