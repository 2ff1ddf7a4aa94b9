package store

import (
	"context"
	"strings"
)

// Each table, once for each table that it refers to, or once with none.
const (
	sqliteReferences = `SELECT t.name, COALESCE(k."table", '') AS parent FROM sqlite_schema t LEFT JOIN pragma_foreign_key_list(t.name) k
		WHERE t.type = 'table' ORDER BY 1, 2`
	postgresReferences = `SELECT t.relname AS name, COALESCE(p.relname, '') AS parent FROM pg_class t
		JOIN pg_namespace n ON n.oid = t.relnamespace AND n.nspname = current_schema()
		LEFT JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype = 'f' LEFT JOIN pg_class p ON p.oid = k.confrelid
		WHERE t.relkind = 'r' ORDER BY 1, 2`
)

// tables names our own tables, each after those that it refers to.
func (s *Store) tables(ctx context.Context) ([]string, error) {
	query := sqliteReferences
	if s.Shared() {
		query = postgresReferences
	}
	var references []struct{ Name, Parent string }
	if err := s.reader(ctx).Raw(query).Scan(&references).Error; err != nil {
		return nil, err
	}
	var ordered []string
	seen := map[string]bool{"": true}
	var visit func(table string)
	visit = func(table string) {
		if owner, _, _ := strings.Cut(table, "_"); seen[table] || owner == "sqlite" || owner == "goose" || owner == "river" {
			return
		}
		seen[table] = true
		for _, reference := range references {
			if reference.Name == table {
				visit(reference.Parent)
			}
		}
		ordered = append(ordered, table)
	}
	for _, reference := range references {
		visit(reference.Name)
	}
	return ordered, nil
}
