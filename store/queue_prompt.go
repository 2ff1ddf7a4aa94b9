package store

import (
	"context"
	"database/sql"

	"github.com/riverqueue/river/riverdriver"
)

// promptDriver is a River driver whose listener also hears at once of the runs that this process queues.
// On SQLite it would otherwise find them at its next poll, up to 50 ms later.
type promptDriver struct {
	riverdriver.Driver[*sql.Tx]
	// queued carries the name of a queue that has a new job.
	queued chan string
}

func (d promptDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return promptListener{d.Driver.GetListener(params), d.queued}
}

type promptListener struct {
	riverdriver.Listener
	queued chan string
}

func (l promptListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	waiting, stop := context.WithCancel(ctx)
	heard := make(chan string, 1)
	go func() {
		defer close(heard)
		select {
		case queue := <-l.queued:
			heard <- queue
			stop()
		case <-waiting.Done():
		}
	}()
	notification, err := l.Listener.WaitForNotification(waiting)
	stop()
	if queue, woken := <-heard; woken && notification == nil && ctx.Err() == nil {
		return &riverdriver.Notification{Topic: "river_insert", Payload: `{"queue": "` + queue + `"}`}, nil
	}
	return notification, err
}
