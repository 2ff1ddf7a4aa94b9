package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// Plan is a row of plans, without its sealed columns.
type Plan struct {
	ID              string
	StackID         string
	ConfigurationID string
	Name            string
	Description     string
	// Purpose is the kind of run that applies the plan. Destroy says that it is a plan to remove everything.
	Purpose string
	Destroy bool
	// CauseID is the failed run that the plan continues or rolls back.
	CauseID string
	// Bound says that some inputs come from other stacks.
	Bound bool
	// Named says that the name was given. A plan without one is superseded by the next, which SupersededBy names.
	Named        bool
	SupersededBy string
	// Unlisted says that the plan is only a deployment's record: its run made it, or it was deleted after being applied.
	Unlisted bool
	// VersionID is the library's version, for a plan that was made from the library.
	VersionID       string
	Status          string
	StatusMessage   Message `gorm:"serializer:json"`
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	// The plan is stale once either revision has moved on.
	StackRevision       int64
	EnvironmentRevision int64

	Adds, Changes, Replaces, Removes, Imports, Keeps int

	CreatedBy   string
	CreatedByID string
	CreatedAt   time.Time
	ApprovedBy  string
	ApprovedAt  *time.Time
	AppliedAt   *time.Time
}

// A PlanPart is a sealed column of a plan.
type PlanPart string

// The sealed columns of a plan: what was asked beyond its configuration, what pages show, and what the engine made.
const (
	PlanRequest  PlanPart = "request"
	PlanReview   PlanPart = "review"
	PlanArtifact PlanPart = "artifact"
	// PlanMasked is the engine's JSON plan without its secrets. Unlike the artifact, it is kept for good.
	PlanMasked PlanPart = "masked"
)

// CreatePlan returns ErrDuplicate when the stack has a plan of that name.
func (s *Store) CreatePlan(ctx context.Context, plan *Plan) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Create(plan).Error
	}, plan.StackID)
}

// SavePlan writes back a plan that was read in the same transaction.
func (s *Store) SavePlan(ctx context.Context, plan *Plan) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(plan).Error
	}, plan.StackID)
}

// SupersedePlans marks the stack's other unnamed, unapplied plans of the same purpose as superseded by a plan.
func (s *Store) SupersedePlans(ctx context.Context, by *Plan) error {
	return s.writer(ctx).Model(&Plan{}).
		Where("stack_id = ? AND purpose = ? AND id <> ? AND NOT named AND applied_at IS NULL AND superseded_by = ''", by.StackID, by.Purpose, by.ID).
		Update("superseded_by", by.Name).Error
}

// DeletePlan removes a plan, the run that made it and, unless something else uses it, its configuration.
func (s *Store) DeletePlan(ctx context.Context, plan *Plan) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.writer(ctx).Delete(plan).Error; err != nil {
			return err
		}
		if err := tx.writer(ctx).Delete(&Run{}, "plan_id = ? AND stack_id = ? AND kind = ?", plan.ID, plan.StackID, PlanRun).Error; err != nil {
			return err
		}
		tx.announce(plan.StackID)
		return tx.writer(ctx).Exec(`DELETE FROM configurations WHERE id = @id
			AND NOT EXISTS (SELECT 1 FROM plans WHERE configuration_id = @id)
			AND NOT EXISTS (SELECT 1 FROM runs WHERE stack_id = @stack AND configuration_id = @id)
			AND NOT EXISTS (SELECT 1 FROM stacks WHERE id = @stack AND configuration_id = @id)`,
			map[string]any{"id": plan.ConfigurationID, "stack": plan.StackID}).Error
	})
}

// Plan finds a plan.
func (s *Store) Plan(ctx context.Context, id string) (*Plan, error) {
	var plan Plan
	return &plan, s.plans(ctx).Take(&plan, "id = ?", id).Error
}

// PlanNamed finds one of a stack's listed plans.
func (s *Store) PlanNamed(ctx context.Context, stackID, name string) (*Plan, error) {
	var plan Plan
	return &plan, s.plans(ctx).Take(&plan, "stack_id = ? AND name = ? AND NOT unlisted", stackID, name).Error
}

// ListedPlans returns a stack's listed plans, newest first.
func (s *Store) ListedPlans(ctx context.Context, stackID string) (plans []Plan, err error) {
	err = s.plans(ctx).Where("stack_id = ? AND NOT unlisted", stackID).Order("created_at DESC, id").Find(&plans).Error
	return plans, err
}

// plans reads the columns that Plan has fields for, and so none of the large, sealed ones.
func (s *Store) plans(ctx context.Context) *gorm.DB {
	return s.reader(ctx).Session(&gorm.Session{QueryFields: true}).Model(&Plan{})
}

// Plans returns one page of a stack's plans, newest first, and their number.
func (s *Store) Plans(ctx context.Context, stackID string, offset, limit int) ([]Plan, int, error) {
	var total int64
	if err := s.reader(ctx).Model(&Plan{}).Where("stack_id = ?", stackID).Count(&total).Error; err != nil {
		return nil, 0, err
	}
	var plans []Plan
	err := s.plans(ctx).Where("stack_id = ?", stackID).
		Order("created_at DESC, id").Offset(offset).Limit(limit).Find(&plans).Error
	return plans, int(total), err
}

// SetPlanPart seals and stores one part of a plan; nil removes it.
func (s *Store) SetPlanPart(ctx context.Context, planID string, part PlanPart, content []byte) error {
	sealed, err := s.seal("plans."+string(part), planID, content)
	if err != nil {
		return err
	}
	return s.setSealed(ctx, "plans", string(part), planID, sealed)
}

// PlanPart opens one part of a plan. It is nil when the plan has none.
func (s *Store) PlanPart(ctx context.Context, planID string, part PlanPart) ([]byte, error) {
	var row struct{ Content []byte }
	if err := s.reader(ctx).Table("plans").Select(string(part)+" AS content").Take(&row, "id = ?", planID).Error; err != nil {
		return nil, err
	}
	return s.unseal("plans."+string(part), planID, row.Content)
}

// DropStaleArtifacts frees the engine's files of plans made before a stack's revision, which can never be applied.
func (s *Store) DropStaleArtifacts(ctx context.Context, stackID string, revision int64) error {
	return s.writer(ctx).Exec("UPDATE plans SET artifact = NULL WHERE stack_id = ? AND stack_revision < ? AND artifact IS NOT NULL",
		stackID, revision).Error
}

// UnapprovedPlans returns the newest current plans in environments that want approval, but for one user's own.
// A nil environmentIDs means every environment.
func (s *Store) UnapprovedPlans(ctx context.Context, environmentIDs []string, exceptUserID string, limit int) (plans []Plan, err error) {
	environments := s.reader(ctx).Model(&Environment{}).Select("id").Where("requires_approval")
	if environmentIDs != nil {
		environments = environments.Where("id IN ?", environmentIDs)
	}
	current := s.liveStacks(ctx).Select("1").
		Where("stacks.id = plans.stack_id AND stacks.revision = plans.stack_revision AND environment_id IN (?)", environments)
	err = s.plans(ctx).
		Where("EXISTS (?)", current).
		Where("status = 'AVAILABLE' AND approved_at IS NULL AND superseded_by = '' AND created_by_id <> ?", exceptUserID).
		Order("created_at DESC").Limit(limit).Find(&plans).Error
	return plans, err
}
