package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// Delivery is one notice for one webhook.
type Delivery struct {
	ID, WebhookID   string
	Kind, StackName string
	Payload         []byte
	Status          string
	// Outcome is that of the latest attempt to end.
	Outcome  Message `gorm:"serializer:json"`
	Attempts int
	// DueAt is when to try next, or nil if never.
	DueAt     *time.Time
	CreatedAt time.Time
}

const deliveriesTopic = "deliveries"

// SubscribeDeliveries signals after each commit that queues a delivery.
func (s *Store) SubscribeDeliveries() (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(deliveriesTopic)
}

// CreateDelivery adds a delivery to the outbox.
func (s *Store) CreateDelivery(ctx context.Context, delivery *Delivery) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Create(delivery).Error
	}, deliveriesTopic)
}

// Delivery finds one of a webhook's deliveries.
func (s *Store) Delivery(ctx context.Context, webhookID, id string) (Delivery, error) {
	return takeOne[Delivery](s.reader(ctx).Where("webhook_id = ? AND id = ?", webhookID, id))
}

// Deliveries returns one page of a webhook's deliveries, newest first, and how many there are.
func (s *Store) Deliveries(ctx context.Context, webhookID string, offset, limit int) ([]Delivery, int, error) {
	return takePage[Delivery](s.reader(ctx).Where("webhook_id = ?", webhookID), "created_at DESC, id", offset, limit)
}

// WebhooksWithWork returns the IDs of the enabled webhooks that have a delivery due.
func (s *Store) WebhooksWithWork(ctx context.Context) (ids []string, err error) {
	err = s.reader(ctx).Model(&Webhook{}).
		Where("enabled AND EXISTS (SELECT 1 FROM deliveries WHERE webhook_id = webhooks.id AND due_at <= ?)", Now()).Pluck("id", &ids).Error
	return ids, err
}

// DueDelivery returns the delivery that has been due longest, or ErrNotFound if none is or the webhook is disabled.
func (s *Store) DueDelivery(ctx context.Context, webhookID string) (Delivery, error) {
	return takeOne[Delivery](s.reader(ctx).Where("webhook_id = ? AND due_at <= ?", webhookID, Now()).
		Where("EXISTS (SELECT 1 FROM webhooks WHERE webhooks.id = webhook_id AND enabled)").Order("due_at, id"))
}

// AdvanceDelivery writes a delivery's progress if it has had as many attempts as the caller saw.
// ErrNotFound means that someone else has taken it since, or that it is gone.
func (s *Store) AdvanceDelivery(ctx context.Context, delivery Delivery, seenAttempts int) error {
	return mustAffect(s.writer(ctx).Model(&delivery).Where("attempts = ?", seenAttempts).
		Select("status", "outcome", "attempts", "due_at").Updates(&delivery))
}
