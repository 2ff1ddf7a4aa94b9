package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm/clause"
)

// One insert of Copy stays under both of these, but for its last row.
const (
	copyValues = 5000
	copyBytes  = 4 << 20
)

// ErrNotEmpty is Copy's refusal of a target that has been used.
var ErrNotEmpty = errors.New("the target database is not empty")

// Copy fills an empty store with all that another held at one moment, in one transaction. Both must have been opened
// with the same key. Runs that were waiting are queued again.
func Copy(ctx context.Context, from, to *Store) error {
	queue, err := to.NewQueue(QueueOptions{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	return from.Consistently(ctx, func(source *Store) error {
		mark, err := source.Setting(ctx, keyMark)
		if err != nil {
			return err
		}
		tables, err := source.tables(ctx)
		if err != nil {
			return err
		}
		return to.Transaction(ctx, func(target *Store) error {
			if err := target.prepareForCopy(ctx, tables); err != nil {
				return err
			}
			if !target.opensMark(mark) {
				return errors.New("the two databases have different keys")
			}
			for _, table := range tables {
				if err := copyTable(ctx, source, target, table); err != nil {
					return fmt.Errorf("copy %s: %w", table, err)
				}
			}
			return target.finishCopy(ctx, queue)
		})
	})
}

func (s *Store) prepareForCopy(ctx context.Context, tables []string) error {
	if s.Shared() { // the source may be slow
		if err := s.writer(ctx).Exec("SET LOCAL idle_in_transaction_session_timeout = 0").Error; err != nil {
			return err
		}
	}
	if err := s.writer(ctx).Delete(&setting{Name: keyMark}).Error; err != nil {
		return err
	}
	for _, table := range tables {
		var used bool
		if err := s.reader(ctx).Raw("SELECT EXISTS (SELECT 1 FROM ?)", clause.Table{Name: table}).Scan(&used).Error; err != nil {
			return err
		}
		if used {
			return fmt.Errorf("%w: it has %s", ErrNotEmpty, table)
		}
	}
	return nil
}

func copyTable(ctx context.Context, from, to *Store, table string) error {
	rows, err := from.reader(ctx).Table(table).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	var values []any
	var size int
	row, places := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		places[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(places...); err != nil {
			return err
		}
		for _, value := range row {
			switch content := value.(type) {
			case []byte:
				size += len(content)
			case string:
				size += len(content)
			}
		}
		if values = append(values, row...); len(values) >= copyValues || size >= copyBytes {
			if err := to.insertRows(ctx, table, columns, values); err != nil {
				return err
			}
			values, size = values[:0], 0
		}
	}
	if err := rows.Err(); err != nil || len(values) == 0 {
		return err
	}
	return to.insertRows(ctx, table, columns, values)
}

// insertRows takes the values of one row after another.
func (s *Store) insertRows(ctx context.Context, table string, columns []string, values []any) error {
	var tuples []string
	for first := 0; first < len(values); first += len(columns) {
		marks := slices.Repeat([]string{"?"}, len(columns))
		if s.Shared() {
			for i := range marks {
				marks[i] = "$" + strconv.Itoa(first+i+1)
			}
		}
		tuples = append(tuples, "("+strings.Join(marks, ",")+")")
	}
	statement := `INSERT INTO "` + table + `" ("` + strings.Join(columns, `","`) + `") VALUES ` + strings.Join(tuples, ",")
	_, err := s.write.Statement.ConnPool.ExecContext(ctx, statement, values...)
	return err
}

// finishCopy makes what rows do not carry: PostgreSQL's counters, and the queue's jobs.
func (s *Store) finishCopy(ctx context.Context, queue *Queue) error {
	if s.Shared() {
		var counted []struct{ TableName, ColumnName string }
		err := s.reader(ctx).Raw(`SELECT table_name, column_name FROM information_schema.columns
			WHERE table_schema = current_schema() AND is_identity = 'YES'`).Scan(&counted).Error
		for _, c := range counted {
			err = cmp.Or(err, s.writer(ctx).Exec("SELECT setval(pg_get_serial_sequence(?, ?), MAX(?)) FROM ?",
				c.TableName, c.ColumnName, clause.Column{Name: c.ColumnName}, clause.Table{Name: c.TableName}).Error)
		}
		if err != nil {
			return err
		}
	}
	runs, err := s.UnfinishedRuns(ctx)
	for _, run := range runs {
		if err == nil && run.Lease == 0 {
			err = queue.Enqueue(ctx, s, &run)
		}
	}
	return err
}
