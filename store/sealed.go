package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"
)

// sealedColumn says where sealed values are, so that all of them can be checked and given a new key.
type sealedColumn struct {
	table, column string
	// key is the table's primary key.
	key []string
	// owner is the column whose value is given to seal as the row's ID. When empty, that is the key, joined by slashes.
	owner string
}

var byID = []string{"id"}

// sealedColumns must list every column that is given to seal, which refuses any other.
var sealedColumns = []sealedColumn{
	{table: "access_keys", column: "secret", key: byID},
	{table: "configurations", column: "payload", key: byID},
	{table: "drafts", column: "files", key: []string{"user_id", "subject"}},
	{table: "environments", column: "credentials", key: byID},
	{table: "identity_providers", column: "client_secret", key: byID},
	{table: "journal_entries", column: "record", key: byID, owner: "run_id"},
	{table: "management_credentials", column: "credentials", key: byID},
	{table: "plans", column: "artifact", key: byID},
	{table: "plans", column: "masked", key: byID},
	{table: "plans", column: "request", key: byID},
	{table: "plans", column: "review", key: byID},
	{table: "set_instances", column: "overrides", key: byID},
	{table: "set_operations", column: "overrides", key: byID},
	{table: "set_operations", column: "template", key: byID},
	{table: "set_operations", column: "variables", key: byID},
	{table: "simulated_objects", column: "attributes", key: []string{"environment_id", "type", "id"}},
	{table: "stack_sets", column: "template", key: byID},
	{table: "stack_sets", column: "variables", key: byID},
	{table: "states", column: "content", key: byID},
	{table: "webhooks", column: "secrets", key: byID},
}

func (c sealedColumn) name() string { return c.table + "." + c.column }

func isSealedColumn(name string) bool {
	table, column, _ := strings.Cut(name, ".")
	return slices.ContainsFunc(sealedColumns, func(c sealedColumn) bool { return c.table == table && c.column == column })
}

// sealedValue is one row's value in a sealed column.
type sealedValue struct {
	sealedColumn
	keyValues []any
	rowID     string
}

func (v sealedValue) in(db *gorm.DB) *gorm.DB {
	query := db.Table(v.table)
	for i, column := range v.key {
		query = query.Where(column+" = ?", v.keyValues[i])
	}
	return query
}

func (s *Store) openValue(ctx context.Context, value sealedValue) ([]byte, error) {
	var row struct{ Content []byte }
	if err := value.in(s.reader(ctx)).Select(value.column + " AS content").Take(&row).Error; err != nil {
		return nil, err
	}
	return s.unseal(value.name(), value.rowID, row.Content)
}

const sealedBatch = 200

// eachSealed visits every sealed value, a batch at a time, and counts them. Values may be large, so a batch only names them.
func (s *Store) eachSealed(ctx context.Context, visit func([]sealedValue) error) (count int, err error) {
	for _, column := range sealedColumns {
		for after := []any(nil); ; {
			batch, err := s.sealedAfter(ctx, column, after)
			if err == nil && len(batch) > 0 {
				err = visit(batch)
			}
			if err != nil {
				return count, err
			}
			if count += len(batch); len(batch) < sealedBatch {
				break
			}
			after = batch[len(batch)-1].keyValues
		}
	}
	return count, nil
}

func (s *Store) sealedAfter(ctx context.Context, column sealedColumn, after []any) ([]sealedValue, error) {
	key, selected, naming := strings.Join(column.key, ", "), column.key, column.key
	if column.owner != "" {
		selected, naming = append(slices.Clone(selected), column.owner), []string{column.owner}
	}
	query := s.reader(ctx).Table(column.table).Select(selected).Where(column.column + " IS NOT NULL")
	if after != nil {
		query = query.Where("("+key+") > ?", after)
	}
	var rows []map[string]any
	err := query.Order(key).Limit(sealedBatch).Find(&rows).Error
	values := make([]sealedValue, len(rows))
	for i, row := range rows {
		values[i].sealedColumn = column
		for _, name := range column.key {
			values[i].keyValues = append(values[i].keyValues, row[name])
		}
		var parts []string
		for _, name := range naming {
			parts = append(parts, fmt.Sprint(row[name]))
		}
		values[i].rowID = strings.Join(parts, "/")
	}
	return values, err
}

// checkSealed opens every sealed value.
func (s *Store) checkSealed(ctx context.Context) error {
	_, err := s.eachSealed(ctx, func(batch []sealedValue) error {
		for _, value := range batch {
			if _, err := s.openValue(ctx, value); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}
