package gateway

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// Journal stores a run's records.
type Journal interface {
	// Append stores the records durably, all or none, after those of earlier calls. Calls do not overlap, and the
	// context is never cancelled. Records hold secrets in clear. After an error, such as a lost lease, the
	// gateway forwards no further change.
	Append(ctx context.Context, records [][]byte) error
}

// journalWriter commits concurrent writes in groups, and counts the changes in flight.
type journalWriter struct {
	ctx      context.Context
	journal  Journal
	inFlight sync.WaitGroup
	// turn is full during Append. Writes that arrive meanwhile gather in next.
	turn chan struct{}

	mu      sync.Mutex
	next    *batch
	closed  bool
	failure error
}

type batch struct {
	records [][]byte
	done    chan struct{}
	err     error
}

func newJournalWriter(ctx context.Context, journal Journal) *journalWriter {
	return &journalWriter{ctx: ctx, journal: journal, turn: make(chan struct{}, 1)}
}

// use replaces the journal, while no change is in flight.
func (w *journalWriter) use(journal Journal) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.journal = journal
}

// admit lets a change begin. The caller must release it.
func (w *journalWriter) admit() (release func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.journal == nil:
		return nil, errors.New("this run may only plan")
	case w.closed:
		return nil, errors.New("the run has ended")
	case w.failure != nil:
		return nil, w.failure
	}
	w.inFlight.Add(1)
	return w.inFlight.Done, nil
}

// write returns once the record is stored. The first writer of a batch commits it for all.
func (w *journalWriter) write(record []byte) error {
	w.mu.Lock()
	leads := w.next == nil
	if leads {
		w.next = &batch{done: make(chan struct{})}
	}
	b := w.next
	b.records = append(b.records, record)
	w.mu.Unlock()
	if leads {
		w.commit(b)
	}
	<-b.done
	return b.err
}

func (w *journalWriter) commit(b *batch) {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	defer close(b.done)
	w.mu.Lock()
	w.next = nil
	w.mu.Unlock()
	if b.err = w.append(b.records); b.err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.failure == nil {
			w.failure = b.err
		}
	}
}

func (w *journalWriter) append(records [][]byte) (err error) {
	defer recoverAs("the journal", &err)
	if err := w.journal.Append(w.ctx, records); err != nil {
		return fmt.Errorf("write the journal: %w", err)
	}
	return nil
}

// err is the first failure to write.
func (w *journalWriter) err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.failure
}

// drain admits no more changes and waits for the admitted ones.
func (w *journalWriter) drain() error {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.inFlight.Wait()
	return w.err()
}
