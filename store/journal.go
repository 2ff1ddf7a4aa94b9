package store

import "context"

// batchSize keeps an insert of many rows under the databases' limits on parameters.
const batchSize = 500

type journalEntry struct {
	ID     int64
	RunID  string
	Record []byte
}

// AppendJournal seals and commits records together, in order, as one write under the lease.
func (s *Store) AppendJournal(ctx context.Context, lease Lease, write int64, records [][]byte) error {
	entries := make([]journalEntry, len(records))
	for i, record := range records {
		sealed, err := s.seal("journal_entries.record", lease.RunID, record)
		if err != nil {
			return err
		}
		entries[i] = journalEntry{RunID: lease.RunID, Record: sealed}
	}
	return s.UnderLease(ctx, lease, write, func(tx *Store) error {
		return tx.writer(ctx).CreateInBatches(entries, batchSize).Error
	})
}

// Journal returns a run's records in the order they were written.
func (s *Store) Journal(ctx context.Context, runID string) ([][]byte, error) {
	var entries []journalEntry
	err := s.reader(ctx).Where("run_id = ?", runID).Order("id").Find(&entries).Error
	if err != nil {
		return nil, err
	}
	records := make([][]byte, len(entries))
	for i, entry := range entries {
		if records[i], err = s.unseal("journal_entries.record", runID, entry.Record); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// DropJournal removes a run's records once the state holds all that they say.
func (s *Store) DropJournal(ctx context.Context, runID string) error {
	return s.writer(ctx).Delete(&journalEntry{}, "run_id = ?", runID).Error
}
