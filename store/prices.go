package store

import (
	"context"
	"slices"
	"time"

	"github.com/shopspring/decimal"
)

const priceBatch = 500

// Price is a row of the price book. No two have the same Scope.
type Price struct {
	ID           string
	Scope        string
	ResourceType string
	Region       string
	Component    string
	Conditions   string
	Quantity     string
	Mode         string
	Period       string
	Amount       decimal.Decimal
	Discount     decimal.Decimal
	Note         string
	UpdatedAt    time.Time
}

// Prices returns the whole book, in no order.
func (s *Store) Prices(ctx context.Context) (rows []Price, err error) {
	err = s.reader(ctx).Find(&rows).Error
	return rows, err
}

// PricesOf returns the rows for some resource types.
func (s *Store) PricesOf(ctx context.Context, resourceTypes []string) (rows []Price, err error) {
	err = s.reader(ctx).Where("resource_type IN ?", resourceTypes).Find(&rows).Error
	return rows, err
}

// CountPrices returns the number of rows in the book.
func (s *Store) CountPrices(ctx context.Context) (int, error) {
	var count int64
	err := s.reader(ctx).Model(&Price{}).Count(&count).Error
	return int(count), err
}

// Price returns one row, or ErrNotFound.
func (s *Store) Price(ctx context.Context, id string) (Price, error) {
	return takeOne[Price](s.reader(ctx).Where("id = ?", id))
}

// CreatePrices returns ErrDuplicate when a scope is taken.
func (s *Store) CreatePrices(ctx context.Context, rows ...Price) error {
	if len(rows) == 0 {
		return nil
	}
	return s.writer(ctx).CreateInBatches(rows, priceBatch).Error
}

// UpdatePrice returns ErrNotFound, or ErrDuplicate when the scope is another row's.
func (s *Store) UpdatePrice(ctx context.Context, row Price) error {
	return mustAffect(s.writer(ctx).Select("*").Updates(&row))
}

// DeletePrices removes the rows that have these IDs.
func (s *Store) DeletePrices(ctx context.Context, ids ...string) error {
	for batch := range slices.Chunk(ids, priceBatch) {
		if err := s.writer(ctx).Where("id IN ?", batch).Delete(&Price{}).Error; err != nil {
			return err
		}
	}
	return nil
}
