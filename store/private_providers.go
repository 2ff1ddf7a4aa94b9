package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// PrivateProvider is a row of private_providers.
type PrivateProvider struct {
	ID          string
	Name        string
	Description string
	AgencyName  string
	AgencyURN   string `gorm:"column:agency_urn"`
	CreatedBy   string
	CreatedAt   time.Time
	UpdatedAt   time.Time
	// Versions are read newest first.
	Versions []PrivateProviderVersion `gorm:"foreignKey:ProviderID"`
}

// PrivateProviderVersion is a row of private_provider_versions.
type PrivateProviderVersion struct {
	ID               string
	ProviderID       string
	Version          string
	Description      string
	FunctionGraphURN string `gorm:"column:function_graph_urn"`
	CreatedBy        string
	CreatedAt        time.Time
	// Binary is nil until one is attached. It is read without TypeNames and Packed.
	Binary *ProviderBinary `gorm:"foreignKey:VersionID"`
}

func (s *Store) withProviderVersions(ctx context.Context) *gorm.DB {
	return s.reader(ctx).
		Preload("Versions", func(db *gorm.DB) *gorm.DB { return db.Order("created_at DESC, id") }).
		Preload("Versions.Binary", func(db *gorm.DB) *gorm.DB { return db.Omit("type_names", "packed") })
}

// PrivateProviders lists the private providers with their versions, newest first.
func (s *Store) PrivateProviders(ctx context.Context) (rows []PrivateProvider, err error) {
	err = s.withProviderVersions(ctx).Order("created_at DESC, id").Find(&rows).Error
	return rows, err
}

// PrivateProvider returns one with its versions, or ErrNotFound.
func (s *Store) PrivateProvider(ctx context.Context, name string) (PrivateProvider, error) {
	return takeOne[PrivateProvider](s.withProviderVersions(ctx).Where("name = ?", name))
}

// CreatePrivateProvider inserts a provider without its versions, or returns ErrDuplicate.
func (s *Store) CreatePrivateProvider(ctx context.Context, row *PrivateProvider) error {
	return s.writer(ctx).Omit(clause.Associations).Create(row).Error
}

// DescribePrivateProvider sets a description, or returns ErrNotFound.
func (s *Store) DescribePrivateProvider(ctx context.Context, id, description string) error {
	return mustAffect(s.writer(ctx).Model(&PrivateProvider{}).Where("id = ?", id).
		Updates(map[string]any{"description": description, "updated_at": Now()}))
}

// DeletePrivateProvider removes a provider with its versions and their binaries.
func (s *Store) DeletePrivateProvider(ctx context.Context, id string) error {
	return s.writer(ctx).Where("id = ?", id).Delete(&PrivateProvider{}).Error
}

// CreatePrivateProviderVersion inserts a version without its binary, or returns ErrDuplicate.
func (s *Store) CreatePrivateProviderVersion(ctx context.Context, row *PrivateProviderVersion) error {
	return s.writer(ctx).Omit(clause.Associations).Create(row).Error
}

// DeletePrivateProviderVersion removes a version with its binary.
func (s *Store) DeletePrivateProviderVersion(ctx context.Context, id string) error {
	return s.writer(ctx).Where("id = ?", id).Delete(&PrivateProviderVersion{}).Error
}

// StacksPinning lists the live stacks that have ever deployed with a provider. The source must hold none of LIKE's wildcards.
func (s *Store) StacksPinning(ctx context.Context, source string) (ids []string, err error) {
	err = s.reader(ctx).Table("stacks").Where("removed_at IS NULL AND pins LIKE ?", `%"`+source+`"%`).Pluck("id", &ids).Error
	return ids, err
}

// PendingConfiguration is what a plan would give its stack.
type PendingConfiguration struct{ StackID, ConfigurationID string }

// PendingConfigurations lists those of the plans that have one of the statuses, and are neither stale nor superseded.
func (s *Store) PendingConfigurations(ctx context.Context, statuses ...string) (rows []PendingConfiguration, err error) {
	err = s.reader(ctx).Table("plans AS p").Select("p.stack_id, p.configuration_id").
		Joins("JOIN stacks AS s ON s.id = p.stack_id").Joins("JOIN environments AS e ON e.id = s.environment_id").
		Where("s.removed_at IS NULL AND p.status IN ? AND p.superseded_by = ''", statuses).
		Where("p.stack_revision = s.revision AND p.environment_revision = e.revision").Scan(&rows).Error
	return rows, err
}
