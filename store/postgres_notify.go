package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// changesChannel carries a sender and a topic, with a space between.
	changesChannel = "stackwright_changes"
	relistenPause  = 250 * time.Millisecond
)

// notifyOthers has PostgreSQL tell the other processes of the topics, if and when the transaction commits.
func (s *Store) notifyOthers(ctx context.Context, topics []string) error {
	if !s.Shared() || len(topics) == 0 {
		return nil
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(topics)))
	return s.writer(ctx).Exec("SELECT pg_notify(?, ? || topic) FROM unnest(string_to_array(?, ' ')) AS topic",
		changesChannel, s.postgres.sender+" ", strings.Join(distinct, " ")).Error
}

// listen wakes this process's followers for the commits of others, until the store is closed.
func (s *Store) listen(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := dialListener(ctx, config)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	s.postgres.stopListening = func() { cancel(); <-stopped }
	go func() {
		defer close(stopped)
		for {
			if conn != nil {
				s.relay(ctx, conn)
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(relistenPause):
			}
			if conn, _ = dialListener(ctx, config); conn != nil {
				s.changes.publishAll() // anything may have been committed while nobody listened
			}
		}
	}()
	return nil
}

func dialListener(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, takePresenceLock+"; LISTEN "+changesChannel); err != nil {
		_ = conn.Close(ctx)
		return nil, err
	}
	return conn, nil
}

// relay publishes what a connection hears until it fails, and closes it.
func (s *Store) relay(ctx context.Context, conn *pgx.Conn) {
	defer conn.Close(context.WithoutCancel(ctx))
	for {
		heard, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if sender, topic, _ := strings.Cut(heard.Payload, " "); sender != s.postgres.sender {
			s.changes.publish(topic)
		}
	}
}
