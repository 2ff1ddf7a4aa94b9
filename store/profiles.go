package store

import (
	"context"
	"time"
)

// Profile is a row of profiles.
type Profile struct {
	Name         string `gorm:"primaryKey"`
	Description  string
	ToscaVersion string
	FileName     string
	SHA256       string `gorm:"column:sha256"`
	CreatedBy    string
	CreatedAt    time.Time
	Content      []byte
}

type profileImport struct{ Importer, Profile string }

type templateProfile struct{ VersionID, Profile string }

// Profiles lists the profiles by name, without their content.
func (s *Store) Profiles(ctx context.Context) (rows []Profile, err error) {
	err = s.reader(ctx).Omit("content").Order("name").Find(&rows).Error
	return rows, err
}

// Profile returns a whole row, or ErrNotFound.
func (s *Store) Profile(ctx context.Context, name string) (Profile, error) {
	return takeOne[Profile](s.reader(ctx).Where("name = ?", name))
}

// LockProfile holds a profile until the transaction ends, or returns ErrNotFound.
func (s *Store) LockProfile(ctx context.Context, name string) error {
	_, err := takeOne[Profile](s.writer(ctx).Clauses(lockRows).Omit("content").Where("name = ?", name))
	return err
}

// CreateProfile stores a profile that imports others. It returns ErrDuplicate when the name is taken.
func (s *Store) CreateProfile(ctx context.Context, row *Profile, imports []string) error {
	return s.Transaction(ctx, func(tx *Store) error {
		err := tx.writer(ctx).Create(row).Error
		for _, imported := range imports {
			if err == nil {
				err = tx.writer(ctx).Create(&profileImport{row.Name, imported}).Error
			}
		}
		return err
	})
}

// DeleteProfile removes a profile that no other imports.
func (s *Store) DeleteProfile(ctx context.Context, name string) error {
	return mustAffect(s.writer(ctx).Where("name = ?", name).Delete(&Profile{}))
}

// ProfilesImporting names the profiles that import one.
func (s *Store) ProfilesImporting(ctx context.Context, name string) (names []string, err error) {
	err = s.reader(ctx).Model(&profileImport{}).Where("profile = ?", name).Order("importer").Pluck("importer", &names).Error
	return names, err
}

// VersionsImporting names the template versions, as NAME@V2, that import a profile.
func (s *Store) VersionsImporting(ctx context.Context, name string) (names []string, err error) {
	err = s.reader(ctx).Raw(`SELECT t.name || '@V' || CAST(v.number AS TEXT) FROM template_profiles p
		JOIN template_versions v ON v.id = p.version_id JOIN templates t ON t.id = v.template_id
		WHERE p.profile = ? ORDER BY t.name, v.number`, name).Scan(&names).Error
	return names, err
}

// StackNamesImporting names the live stacks that import a profile: in their configuration, in the one that they would
// roll back to, or in a plan that was made since they last changed.
func (s *Store) StackNamesImporting(ctx context.Context, name string) (names []StackName, err error) {
	err = s.liveStacks(ctx).Where(`EXISTS (SELECT 1 FROM configurations c CROSS JOIN `+s.mapList("profiles")+` imported
		WHERE imported.value = ? AND c.id IN (SELECT stacks.configuration_id UNION SELECT stacks.good_configuration_id
			UNION SELECT p.configuration_id FROM plans p WHERE p.stack_id = stacks.id AND p.stack_revision = stacks.revision))`,
		name).Order("name").Select("name", "environment_id").Scan(&names).Error
	return names, err
}
