package store

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// lockRows marks rows that must not change until the transaction ends. It is left out of the SQL: there is only one writer.
var lockRows = clause.Locking{Strength: clause.LockingStrengthUpdate}

func takeOne[Row any](query *gorm.DB) (Row, error) {
	var row Row
	err := query.Take(&row).Error
	return row, err
}

func anyRow(query *gorm.DB) (bool, error) {
	var count int64
	err := query.Count(&count).Error
	return count > 0, err
}

// mustAffect turns a statement that matched no row into ErrNotFound.
func mustAffect(result *gorm.DB) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrNotFound
	}
	return result.Error
}

// takePage returns one page of a query's rows in the given order, and the number of rows on all pages.
func takePage[Row any](query *gorm.DB, order string, offset, limit int) ([]Row, int, error) {
	query = query.Model(new(Row)).Session(&gorm.Session{})
	var total int64
	if err := query.Count(&total).Error; err != nil {
		return nil, 0, err
	}
	var rows []Row
	err := query.Order(order).Offset(offset).Limit(limit).Find(&rows).Error
	return rows, int(total), err
}

// lastOfEach keeps the last row of each key, as PostgreSQL lets no statement replace a row twice.
func lastOfEach[Row any, Key comparable](rows []Row, key func(Row) Key) []Row {
	kept, places := make([]Row, 0, len(rows)), make(map[Key]int, len(rows))
	for _, row := range rows {
		if place, seen := places[key(row)]; seen {
			kept[place] = row
		} else {
			places[key(row)], kept = len(kept), append(kept, row)
		}
	}
	return kept
}
