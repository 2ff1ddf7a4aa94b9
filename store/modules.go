package store

import (
	"context"
	"time"
)

// Module is a row of modules.
type Module struct {
	ID          string
	Name        string
	Description string
	CreatedAt   time.Time
	UpdatedAt   time.Time
}

// ModuleVersion is a row of module_versions.
type ModuleVersion struct {
	ModuleID    string `gorm:"primaryKey"`
	Version     string `gorm:"primaryKey"`
	Description string
	Size        int
	SHA256      string `gorm:"column:sha256"`
	CreatedBy   string
	CreatedAt   time.Time
	Archive     []byte
}

// Modules lists the modules by name.
func (s *Store) Modules(ctx context.Context) (rows []Module, err error) {
	err = s.reader(ctx).Order("name").Find(&rows).Error
	return rows, err
}

// Module finds a module by name.
func (s *Store) Module(ctx context.Context, name string) (Module, error) {
	return takeOne[Module](s.reader(ctx).Where("name = ?", name))
}

// LockModule finds a module by name and holds it until the transaction ends.
func (s *Store) LockModule(ctx context.Context, name string) (Module, error) {
	return takeOne[Module](s.writer(ctx).Clauses(lockRows).Where("name = ?", name))
}

// CreateModule returns ErrDuplicate when the name is taken.
func (s *Store) CreateModule(ctx context.Context, row *Module) error {
	return s.writer(ctx).Create(row).Error
}

// DescribeModule sets a module's description, and its time of change.
func (s *Store) DescribeModule(ctx context.Context, id, description string) error {
	return mustAffect(s.writer(ctx).Model(&Module{}).Where("id = ?", id).Update("description", description))
}

// DeleteModule removes a module with its versions.
func (s *Store) DeleteModule(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Where("id = ?", id).Delete(&Module{}))
}

// ModuleVersions lists the versions of one module, or with "" of all, without their archives.
func (s *Store) ModuleVersions(ctx context.Context, moduleID string) (rows []ModuleVersion, err error) {
	err = s.reader(ctx).Omit("archive").Where(&ModuleVersion{ModuleID: moduleID}).Find(&rows).Error
	return rows, err
}

// ModuleVersion returns a whole row, or ErrNotFound.
func (s *Store) ModuleVersion(ctx context.Context, moduleID, version string) (ModuleVersion, error) {
	return takeOne[ModuleVersion](s.reader(ctx).Where("module_id = ? AND version = ?", moduleID, version))
}

// AddModuleVersion returns ErrDuplicate when the module has that version.
func (s *Store) AddModuleVersion(ctx context.Context, row *ModuleVersion) error {
	return s.writer(ctx).Create(row).Error
}

// DeleteModuleVersion removes a version, or returns ErrNotFound.
func (s *Store) DeleteModuleVersion(ctx context.Context, moduleID, version string) error {
	return mustAffect(s.writer(ctx).Where("module_id = ? AND version = ?", moduleID, version).Delete(&ModuleVersion{}))
}
