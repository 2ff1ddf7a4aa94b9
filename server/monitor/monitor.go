// Package monitor tells an operator's tools how one process is doing: health, readiness, metrics and a log of requests.
package monitor

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stackwright/server/release"
	"stackwright/store"
)

// databasePatience is how long a probe or a scrape waits for the database.
const databasePatience = 3 * time.Second

// Monitor holds one process's figures. Every label's values come from the code, and none from a user.
type Monitor struct {
	db      *store.Store
	log     *slog.Logger
	metrics http.Handler
	ready   atomic.Bool

	requests, runs       *prometheus.CounterVec
	requestTime, runTime *prometheus.HistogramVec
	viewers              *prometheus.GaugeVec
}

// New returns the monitor of a process that is not yet ready.
func New(db *store.Store, log *slog.Logger) *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), queue{db, log})
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "stackwright_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": release.Version()},
	}).Set(1)
	m := &Monitor{
		db: db, log: log,
		metrics: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "stackwright_http_requests_total", Help: "Requests that have ended.",
		}, []string{"method", "route", "status"}),
		requestTime: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stackwright_http_request_duration_seconds", Help: "Time to answer a request that is no stream.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.25, 1, 2.5, 10},
		}, []string{"method", "route"}),
		runs: add.NewCounterVec(prometheus.CounterOpts{
			Name: "stackwright_runs_total", Help: "Runs that this process has ended.",
		}, []string{"kind", "outcome"}),
		runTime: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stackwright_run_duration_seconds", Help: "Time from queueing a run to its end.",
			Buckets: []float64{0.25, 1, 2.5, 10, 30, 60, 180, 600, 1800, 3600},
		}, []string{"kind"}),
		viewers: add.NewGaugeVec(prometheus.GaugeOpts{
			Name: "stackwright_viewers", Help: "Live streams that are open to this process.",
		}, []string{"transport"}),
	}
	m.viewers.WithLabelValues(byWebsocket)
	m.viewers.WithLabelValues(byEvents)
	return m
}

// SetReady says whether the process wants work. It does not while it starts or drains.
func (m *Monitor) SetReady(ready bool) { m.ready.Store(ready) }

// RunEnded counts and logs a run whose end has been committed.
func (m *Monitor) RunEnded(run store.Run) {
	took := run.FinishedAt.Sub(run.CreatedAt)
	m.runs.WithLabelValues(run.Kind, run.Status).Inc()
	m.runTime.WithLabelValues(run.Kind).Observe(took.Seconds())
	m.log.Info("run ended", "run", run.ID, "stack", run.StackID, "kind", run.Kind, "outcome", run.Status, "seconds", seconds(took))
}

func seconds(took time.Duration) float64 { return float64(took.Milliseconds()) / 1000 }

// Handler serves /healthz, /readyz and /metrics to whoever reaches it.
func (m *Monitor) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", m.readiness)
	mux.Handle("GET /metrics", m.metrics)
	return mux
}

func (m *Monitor) readiness(w http.ResponseWriter, request *http.Request) {
	ctx, cancel := context.WithTimeout(request.Context(), databasePatience)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	if !m.ready.Load() {
		http.Error(w, "starting or draining", http.StatusServiceUnavailable)
	} else if err := m.db.Answers(ctx); err != nil {
		m.log.Warn("the database does not answer", "error", err)
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
	} else {
		fmt.Fprintln(w, "ok")
	}
}
