package monitor

import (
	"context"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"

	"stackwright/store"
)

var (
	databaseUp  = prometheus.NewDesc("stackwright_database_up", "Whether the database answered this scrape.", nil, nil)
	queuedRuns  = prometheus.NewDesc("stackwright_runs_queued", "Runs of the whole installation that wait for a worker.", []string{"queue"}, nil)
	runningRuns = prometheus.NewDesc("stackwright_runs_running", "Runs of the whole installation that a worker has taken.", []string{"queue"}, nil)
	longestWait = prometheus.NewDesc("stackwright_queue_wait_seconds", "How long the oldest queued run has waited.", []string{"queue"}, nil)
)

// queue reads its figures from the database at each scrape, as other processes change them too.
type queue struct {
	db  *store.Store
	log *slog.Logger
}

func (queue) Describe(out chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{databaseUp, queuedRuns, runningRuns, longestWait} {
		out <- description
	}
}

func (q queue) Collect(out chan<- prometheus.Metric) {
	gauge := func(description *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, value, labels...)
	}
	ctx, cancel := context.WithTimeout(context.Background(), databasePatience)
	defer cancel()
	runs, err := q.db.UnfinishedRuns(ctx)
	if err != nil {
		q.log.Warn("the database does not answer", "error", err)
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	for name, changes := range map[string]bool{"plans": false, "deployments": true} {
		var queued, running, wait float64
		for _, run := range runs {
			switch {
			case run.Changes() != changes:
			case run.Lease > 0:
				running++
			default:
				queued, wait = queued+1, max(wait, store.Now().Sub(run.CreatedAt).Seconds())
			}
		}
		gauge(queuedRuns, queued, name)
		gauge(runningRuns, running, name)
		gauge(longestWait, wait, name)
	}
}
