package webhooks

import (
	"context"
	"errors"
	"sync"
	"time"

	"stackwright/server/model"
	"stackwright/store"
)

const (
	// lookEvery finds the retries that have come due, and what other processes have queued.
	lookEvery = time.Second
	// claimMargin is how long after an attempt's time limit its maker is taken to have crashed.
	claimMargin = 20 * time.Second
)

// Start begins the background work.
func (s *Service) Start(ctx context.Context) error {
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.working.Go(func() { s.dispatch(ctx) })
	return nil
}

// Stop ends the background work. An attempt that it cuts short is made again at the next start.
func (s *Service) Stop(context.Context) error {
	s.stop()
	s.working.Wait()
	return nil
}

// dispatch gives each webhook a sender of its own, so that a slow receiver holds up no other.
func (s *Service) dispatch(ctx context.Context) {
	queued, unsubscribe := s.db.SubscribeDeliveries()
	defer unsubscribe()
	look := time.Tick(lookEvery)
	var busy sync.Map
	for {
		ids, err := s.db.WebhooksWithWork(ctx)
		s.logFailure(ctx, err)
		for _, id := range ids {
			if _, taken := busy.LoadOrStore(id, true); !taken {
				s.working.Go(func() {
					defer busy.Delete(id)
					s.logFailure(ctx, s.drain(ctx, id))
				})
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-queued:
		case <-look:
		}
	}
}

// drain sends what is due, and ends with ErrNotFound when nothing is or another process has got there first.
func (s *Service) drain(ctx context.Context, webhookID string) error {
	for {
		delivery, err := s.db.DueDelivery(ctx, webhookID)
		if err == nil {
			_, err = s.attempt(ctx, delivery)
		}
		if err != nil {
			return err
		}
	}
}

// attempt claims a delivery, sends it and records the outcome. ErrNotFound means that someone else has claimed it.
func (s *Service) attempt(ctx context.Context, delivery store.Delivery) (store.Delivery, error) {
	now := store.Now()
	// A redelivery of what has ended is one attempt, and so is a test.
	retried := delivery.Status == string(model.DeliveryPending) && delivery.Kind != model.NoticeTest
	delivery.Attempts++
	delivery.Status, delivery.DueAt = string(model.DeliveryPending), new(now.Add(s.options.TimeLimit+claimMargin))
	if err := s.db.AdvanceDelivery(ctx, delivery, delivery.Attempts-1); err != nil {
		return delivery, err
	}
	accepted, outcome := s.send(ctx, delivery)
	switch {
	case accepted:
		delivery.Status, delivery.DueAt, delivery.Outcome = string(model.DeliveryDone), nil, store.Message(outcome)
	case ctx.Err() != nil:
		delivery.DueAt = &now
	case retried && delivery.Attempts <= len(s.options.Backoff):
		delivery.DueAt, delivery.Outcome = new(store.Now().Add(s.options.Backoff[delivery.Attempts-1])), store.Message(outcome)
	default:
		delivery.Status, delivery.DueAt, delivery.Outcome = string(model.DeliveryFailed), nil, store.Message(outcome)
		s.options.Log.Warn("a webhook's delivery was given up", "webhook", delivery.WebhookID, "delivery", delivery.ID, "reason", s.options.Say(outcome))
	}
	return delivery, s.db.AdvanceDelivery(context.WithoutCancel(ctx), delivery, delivery.Attempts)
}

func (s *Service) logFailure(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrNotFound) {
		s.options.Log.Error("webhooks could not be delivered", "error", err)
	}
}
