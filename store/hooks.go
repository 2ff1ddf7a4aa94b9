package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// Hook is a row of hooks.
type Hook struct {
	ID             string
	Name           string
	Description    string
	DefaultVersion string
	TargetStacks   string
	FailureMode    string
	CreatedAt      time.Time
	UpdatedAt      time.Time
}

// HookVersion is a row of hook_versions.
type HookVersion struct {
	ID          string
	HookID      string
	Version     string
	Description string
	FileName    string
	Content     []byte
	CreatedBy   string
	CreatedAt   time.Time
}

// ActiveHook is a hook that is switched on, with the ID of its default version.
type ActiveHook struct {
	Hook
	VersionID string
}

// CreateHook returns ErrDuplicate when the name is taken.
func (s *Store) CreateHook(ctx context.Context, hook *Hook) error {
	return s.writer(ctx).Create(hook).Error
}

// SaveHook writes back a hook that was read in the same transaction.
func (s *Store) SaveHook(ctx context.Context, hook *Hook) error {
	return s.writer(ctx).Save(hook).Error
}

// DeleteHook removes a hook with its versions.
func (s *Store) DeleteHook(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Delete(&Hook{}, "id = ?", id))
}

// Hook finds a hook, and holds it until a transaction ends.
func (s *Store) Hook(ctx context.Context, id string) (Hook, error) {
	return takeOne[Hook](s.reader(ctx).Clauses(lockRows).Where("id = ?", id))
}

// HookNamed is Hook by name.
func (s *Store) HookNamed(ctx context.Context, name string) (Hook, error) {
	return takeOne[Hook](s.reader(ctx).Clauses(lockRows).Where("name = ?", name))
}

// Hooks returns every hook, by name.
func (s *Store) Hooks(ctx context.Context) (hooks []Hook, err error) {
	err = s.reader(ctx).Order("name").Find(&hooks).Error
	return hooks, err
}

// ActiveHooks returns the hooks that target all stacks, by name.
func (s *Store) ActiveHooks(ctx context.Context) (hooks []ActiveHook, err error) {
	err = s.reader(ctx).Table("hooks").Select("hooks.*, hook_versions.id AS version_id").
		Joins("JOIN hook_versions ON hook_versions.hook_id = hooks.id AND hook_versions.version = hooks.default_version").
		Where("target_stacks = 'ALL'").Order("hooks.name").Find(&hooks).Error
	return hooks, err
}

// CreateHookVersion returns ErrDuplicate when the hook has that version.
func (s *Store) CreateHookVersion(ctx context.Context, version *HookVersion) error {
	return s.writer(ctx).Create(version).Error
}

// DeleteHookVersion removes one version of a hook.
func (s *Store) DeleteHookVersion(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Delete(&HookVersion{}, "id = ?", id))
}

// HookVersion finds a version with its content.
func (s *Store) HookVersion(ctx context.Context, hookID, version string) (HookVersion, error) {
	return takeOne[HookVersion](s.reader(ctx).Where("hook_id = ? AND version = ?", hookID, version))
}

// HookVersions returns a hook's versions without their contents, newest first.
func (s *Store) HookVersions(ctx context.Context, hookID string) (versions []HookVersion, err error) {
	err = s.reader(ctx).Omit("content").Where("hook_id = ?", hookID).Order("created_at DESC, id").Find(&versions).Error
	return versions, err
}

// PlanVerdicts returns the JSON of what hooks made of a plan, which is empty if none has seen it.
func (s *Store) PlanVerdicts(ctx context.Context, planID string) ([]byte, error) {
	row, err := takeOne[struct{ Verdicts string }](s.reader(ctx).Table("plans").Select("verdicts").Where("id = ?", planID))
	return []byte(row.Verdicts), err
}

// SetPlanVerdicts replaces what hooks made of a plan.
func (s *Store) SetPlanVerdicts(ctx context.Context, plan *Plan, verdicts []byte) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Table("plans").Where("id = ?", plan.ID).Update("verdicts", string(verdicts)).Error
	}, plan.StackID)
}

// RecentPlans returns the newest plans of live stacks that have a masked plan. A nil environmentIDs means every environment.
func (s *Store) RecentPlans(ctx context.Context, environmentIDs []string, limit int) (plans []Plan, err error) {
	stacks := s.liveStacks(ctx).Select("id")
	if environmentIDs != nil {
		stacks = stacks.Where("environment_id IN ?", environmentIDs)
	}
	err = s.plans(ctx).Where("masked IS NOT NULL AND stack_id IN (?)", stacks).
		Order("created_at DESC, id").Limit(limit).Find(&plans).Error
	return plans, err
}
