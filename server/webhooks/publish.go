package webhooks

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"stackwright/server/model"
	"stackwright/store"
)

// The kinds of notice.
const (
	RunFinished     = model.NoticeRunFinished
	DriftFound      = model.NoticeDriftFound
	ApprovalWaiting = model.NoticeApprovalWaiting
)

// Notice is what a webhook is told of a stack. It holds no secret.
type Notice struct {
	Kind  string
	Stack *store.Stack
	// Run is set for RunFinished, and Plan for ApprovalWaiting.
	Run  *store.Run
	Plan *store.Plan
}

// Publish queues a notice for each webhook that wants it, in the transaction that stores what it tells of.
func Publish(ctx context.Context, tx *store.Store, notice Notice) error {
	all, err := tx.Webhooks(ctx)
	wanting := slices.DeleteFunc(all, func(webhook store.Webhook) bool { return !wants(webhook, notice) })
	if err != nil || len(wanting) == 0 {
		return err
	}
	environment, err := tx.Environment(ctx, notice.Stack.EnvironmentID)
	if err != nil {
		return err
	}
	content := payloadOf(notice, environment)
	for _, webhook := range wanting {
		delivery, err := newDelivery(webhook.ID, content)
		if err != nil {
			return err
		}
		delivery.StackName, delivery.DueAt = notice.Stack.Name, &content.Timestamp
		if err := tx.CreateDelivery(ctx, &delivery); err != nil {
			return err
		}
	}
	return nil
}

func wants(webhook store.Webhook, notice Notice) bool {
	return webhook.Enabled && slices.Contains(webhook.Kinds, notice.Kind) &&
		(len(webhook.EnvironmentIDs) == 0 || slices.Contains(webhook.EnvironmentIDs, notice.Stack.EnvironmentID))
}

func newDelivery(webhookID string, content payload) (store.Delivery, error) {
	encoded, err := json.Marshal(content)
	return store.Delivery{ID: uuid.NewString(), WebhookID: webhookID, Kind: content.Type, Payload: encoded, Status: string(model.DeliveryPending)}, err
}
