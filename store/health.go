package store

import "context"

// Answers reads from a table, which proves more than an open connection does.
func (s *Store) Answers(ctx context.Context) error {
	_, err := anyRow(s.reader(ctx).Model(&Run{}).Where("id = ?", "00000000-0000-0000-0000-000000000000"))
	return err
}

// AfterCommit runs do once the transaction that s is has been committed, and at once outside any.
func (s *Store) AfterCommit(do func()) { s.afterCommit(do) }
