package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

// The queues. Plans have their own, so that long deployments never hold up a review.
const (
	planQueue   = "plans"
	deployQueue = "deployments"
)

// Queue hands runs to workers, through River's tables in the same database.
type Queue struct {
	client *river.Client[*sql.Tx]
	queued chan string
	works  bool
}

// QueueOptions configure NewQueue.
type QueueOptions struct {
	// Workers is how many plans, and how many deployments, run at once. With none, the queue only takes runs.
	Workers int
	// Work performs a run. It records its own outcome; the queue never retries it.
	Work   func(ctx context.Context, runID string) error
	Logger *slog.Logger
}

type runJob struct {
	RunID string `json:"run_id"`
}

func (runJob) Kind() string { return "run" }

// queueDatabase returns the pool that River and migrations use, and River's driver over it.
func (s *Store) queueDatabase() (*sql.DB, riverdriver.Driver[*sql.Tx], error) {
	if s.Shared() {
		return s.postgres.unlocked, riverdatabasesql.NewWithPgxListener(s.postgres.unlocked, s.postgres.listeners), nil
	}
	pool, err := s.write.DB()
	return pool, riversqlite.New(pool), err
}

// NewQueue makes a queue that can take runs at once, and works them after Start.
func (s *Store) NewQueue(options QueueOptions) (*Queue, error) {
	_, driver, err := s.queueDatabase()
	if err != nil {
		return nil, err
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[runJob]) error {
		return options.Work(ctx, job.Args.RunID)
	}))
	queued := make(chan string, 8)
	if !s.Shared() {
		driver = promptDriver{driver, queued}
	}
	var queues map[string]river.QueueConfig
	if options.Workers > 0 {
		queues = map[string]river.QueueConfig{planQueue: {MaxWorkers: options.Workers}, deployQueue: {MaxWorkers: options.Workers}}
	}
	client, err := river.NewClient(driver, &river.Config{
		Workers: workers,
		Queues:  queues,
		// River's defaults, a minute and 25 attempts, would cut an apply short and then repeat it.
		JobTimeout:    -1,
		MaxAttempts:   1,
		FetchCooldown: 5 * time.Millisecond,
		// DropOldJobs removes finished jobs.
		CompletedJobRetentionPeriod: -1,
		CancelledJobRetentionPeriod: -1,
		DiscardedJobRetentionPeriod: -1,

		Logger: slog.New(warningsOnly{options.Logger.Handler()}),
	})
	return &Queue{client: client, queued: queued, works: options.Workers > 0}, err
}

// Enqueue queues a run in the transaction that created it.
func (q *Queue) Enqueue(ctx context.Context, tx *Store, run *Run) error {
	sqlTx, ok := tx.write.Statement.ConnPool.(*sql.Tx)
	if !ok {
		return errors.New("a run must be queued inside a transaction")
	}
	options := &river.InsertOpts{Queue: deployQueue}
	if !run.Changes() {
		options.Queue = planQueue
	}
	_, err := q.client.InsertTx(ctx, sqlTx, runJob{RunID: run.ID}, options)
	tx.afterCommit(func() {
		select {
		case q.queued <- options.Queue:
		default: // River's own notice follows
		}
	})
	return err
}

// EnsureQueued is Enqueue, unless a job for the run is waiting.
func (q *Queue) EnsureQueued(ctx context.Context, tx *Store, run *Run) error {
	waiting, err := anyRow(tx.reader(ctx).Table("river_job").Where("state = 'available' AND args ->> 'run_id' = ?", run.ID))
	if waiting || err != nil {
		return err
	}
	return q.Enqueue(ctx, tx, run)
}

// Start begins working runs. Cancelling ctx later does not interrupt them: only Stop does.
func (q *Queue) Start(ctx context.Context) error {
	if !q.works {
		return nil
	}
	return q.client.Start(context.WithoutCancel(ctx))
}

// Stop takes no more runs and waits for the running ones. Once ctx ends it cancels their contexts, and waits on.
func (q *Queue) Stop(ctx context.Context) error {
	if !q.works || q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

// warningsOnly drops River's routine notes, which mean nothing to an operator.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
