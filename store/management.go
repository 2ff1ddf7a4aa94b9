package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// ManagementCredential is the one row of management_credentials, with its keys opened.
type ManagementCredential struct {
	ID            string
	AccessKeyHint string
	Credentials   []byte
	UpdatedAt     time.Time
}

const (
	managementID          = "huawei"
	managementCredentials = "management_credentials.credentials"
)

// ManagementCredential returns ErrNotFound while there is none.
func (s *Store) ManagementCredential(ctx context.Context) (ManagementCredential, error) {
	row, err := takeOne[ManagementCredential](s.reader(ctx))
	if err == nil {
		row.Credentials, err = s.unseal(managementCredentials, managementID, row.Credentials)
	}
	return row, err
}

// SaveManagementCredential seals and stores the keys.
func (s *Store) SaveManagementCredential(ctx context.Context, hint string, credentials []byte) error {
	sealed, err := s.seal(managementCredentials, managementID, credentials)
	if err != nil {
		return err
	}
	row := ManagementCredential{ID: managementID, AccessKeyHint: hint, Credentials: sealed}
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error
}

// DeleteManagementCredential forgets the keys.
func (s *Store) DeleteManagementCredential(ctx context.Context) error {
	return s.writer(ctx).Delete(&ManagementCredential{ID: managementID}).Error
}

// EnvironmentsWithAgencies returns their names, in order.
func (s *Store) EnvironmentsWithAgencies(ctx context.Context) (names []string, err error) {
	err = s.reader(ctx).Model(&Environment{}).Where("agencies <> ''").Order("name").Pluck("name", &names).Error
	return names, err
}
