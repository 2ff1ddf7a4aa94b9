package webhooks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Deliveries returns one page of a webhook's deliveries, newest first.
func (s *Service) Deliveries(ctx context.Context, actor model.Actor, id string, paging model.Paging) (page model.Page[model.Delivery], err error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return page, err
	}
	page.Paging = paging.Normalized()
	rows, total, err := s.db.Deliveries(ctx, id, page.Offset(), page.Size)
	page.Total, page.Items = total, make([]model.Delivery, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		page.Items[i], err = s.deliveryModel(rows[i])
	}
	return page, err
}

// SendTest sends a test notice, once, and waits for the outcome. The webhook need not be enabled.
func (s *Service) SendTest(ctx context.Context, actor model.Actor, id string) (_ model.Delivery, err error) {
	defer s.trace(ctx, actor, "testWebhook", id).End(&err)
	if _, err := s.Get(ctx, actor, id); err != nil {
		return model.Delivery{}, err
	}
	delivery, err := newDelivery(id, payload{Type: model.NoticeTest, Timestamp: store.Now()})
	if err != nil {
		return model.Delivery{}, err
	}
	// Should this process die before it claims the test, another will find it due.
	delivery.DueAt = new(store.Now().Add(claimMargin))
	if err := s.db.CreateDelivery(ctx, &delivery); err != nil {
		return model.Delivery{}, err
	}
	return s.attemptNow(ctx, delivery)
}

// Redeliver makes one more attempt at a delivery, whatever became of it, and waits for the outcome.
func (s *Service) Redeliver(ctx context.Context, actor model.Actor, id, deliveryID string) (_ model.Delivery, err error) {
	defer s.trace(ctx, actor, "redeliverWebhook", id).With("delivery_id", deliveryID).End(&err)
	if _, err := s.Get(ctx, actor, id); err != nil {
		return model.Delivery{}, err
	}
	delivery, err := s.db.Delivery(ctx, id, deliveryID)
	if errors.Is(err, store.ErrNotFound) {
		return model.Delivery{}, problem.Refuse(problem.NotFound, "webhooks.delivery_not_found")
	} else if err != nil {
		return model.Delivery{}, err
	}
	return s.attemptNow(ctx, delivery)
}

func (s *Service) attemptNow(ctx context.Context, delivery store.Delivery) (model.Delivery, error) {
	delivery, err := s.attempt(ctx, delivery)
	if errors.Is(err, store.ErrNotFound) {
		return model.Delivery{}, problem.Refuse(problem.Conflict, "webhooks.being_sent")
	} else if err != nil {
		return model.Delivery{}, err
	}
	return s.deliveryModel(delivery)
}

func (s *Service) deliveryModel(row store.Delivery) (model.Delivery, error) {
	body, err := s.body(row)
	delivery := model.Delivery{
		ID: row.ID, Kind: row.Kind, StackName: row.StackName, Body: string(body), Status: model.DeliveryStatus(row.Status),
		Outcome: problem.Message(row.Outcome), Attempts: row.Attempts, CreatedAt: row.CreatedAt,
	}
	if row.DueAt != nil {
		delivery.DueAt = *row.DueAt
	}
	return delivery, err
}
