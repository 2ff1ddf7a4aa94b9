package store

import (
	"context"
	"sync"

	"gorm.io/gorm"
)

// notifier wakes readers when something they follow has been committed. It carries no data and never waits:
// a woken reader queries the database, so a slow one falls behind without losing anything or holding up a writer.
type notifier struct {
	mu        sync.Mutex
	followers map[string]map[chan struct{}]struct{}
}

func newNotifier() *notifier {
	return &notifier{followers: map[string]map[chan struct{}]struct{}{}}
}

func (n *notifier) subscribe(topic string) (<-chan struct{}, func()) {
	wake := make(chan struct{}, 1)
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.followers[topic] == nil {
		n.followers[topic] = map[chan struct{}]struct{}{}
	}
	n.followers[topic][wake] = struct{}{}
	return wake, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.followers[topic], wake)
		if len(n.followers[topic]) == 0 {
			delete(n.followers, topic)
		}
	}
}

func (n *notifier) publish(topics ...string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, topic := range topics {
		n.wake(topic)
	}
}

func (n *notifier) publishAll() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for topic := range n.followers {
		n.wake(topic)
	}
}

func (n *notifier) wake(topic string) {
	for wake := range n.followers[topic] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

const stackListTopic = "stacks"

// SubscribeStack signals after each commit that touches the stack, its events or its plans. Call stop when done.
func (s *Store) SubscribeStack(stackID string) (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(stackID)
}

// SubscribeRun signals after each commit that saves the run.
func (s *Store) SubscribeRun(runID string) (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(runID)
}

// SubscribeStackList signals after each commit that adds or removes a stack or changes its status.
func (s *Store) SubscribeStackList() (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(stackListTopic)
}

// announce wakes the topics' followers, in every process, when the transaction that s is commits.
// Outside one it does so at once, which a crash after the write could prevent: announcing has no such gap.
func (s *Store) announce(topics ...string) {
	if s.announced != nil {
		*s.announced = append(*s.announced, topics...)
		return
	}
	s.changes.publish(topics...)
	_ = s.notifyOthers(context.Background(), topics) // listeners that lose the database wake everyone
}

// announcing makes one write and announces it, in one transaction.
func (s *Store) announcing(ctx context.Context, write func(db *gorm.DB) error, topics ...string) error {
	return s.Transaction(ctx, func(tx *Store) error {
		tx.announce(topics...)
		return write(tx.writer(ctx))
	})
}
