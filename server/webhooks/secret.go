package webhooks

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// overlap is how long a replaced secret goes on signing, so that a receiver can change over without losing a notice.
const overlap = 24 * time.Hour

// Rotate replaces a webhook's secret, and returns the new one this once. It wants the count of rotations that the
// caller saw, so that a repeated request cannot push out the secret that the receiver still has.
func (s *Service) Rotate(ctx context.Context, actor model.Actor, id string, seenRotations int) (_ model.Webhook, secret string, err error) {
	defer s.trace(ctx, actor, "rotateWebhookSecret", id).End(&err)
	key := newKey()
	row, err := s.change(ctx, actor, id, func(_ *store.Store, row *store.Webhook, secrets *store.WebhookSecrets) error {
		if row.Rotations != seenRotations {
			return problem.Refuse(problem.Conflict, "webhooks.already_rotated")
		}
		row.Rotations, row.RotatedAt = row.Rotations+1, new(store.Now())
		secrets.PreviousKey, secrets.Key = secrets.Key, key
		return nil
	})
	if err != nil {
		return model.Webhook{}, "", err
	}
	return toModel(row), secretOf(key), nil
}

func newKey() []byte {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it cannot fail
	return key
}

// secretOf spells a key as the Standard Webhooks libraries take it.
func secretOf(key []byte) string { return "whsec_" + base64.StdEncoding.EncodeToString(key) }

// oldSecretUntil is zero unless the previous secret still signs.
func oldSecretUntil(row store.Webhook) time.Time {
	if row.RotatedAt == nil || time.Since(*row.RotatedAt) > overlap {
		return time.Time{}
	}
	return row.RotatedAt.Add(overlap)
}
