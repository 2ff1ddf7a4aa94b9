package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// The kinds of run that change nothing. A stack has at most one unfinished run of all the other kinds.
const (
	PlanRun  = "plan"
	DriftRun = "drift"
)

// The levels of Run.Cancel.
const (
	CancelPolitely = 1
	CancelByForce  = 2
)

// Run is one job of the engine on a stack.
type Run struct {
	ID              string
	StackID         string
	Kind            string
	Status          string
	Message         Message `gorm:"serializer:json"`
	PlanID          string
	ConfigurationID string
	TemplateName    string
	TemplateVersion int
	// CauseID is the failed run that this one continues or rolls back.
	CauseID string
	// The stack's state number and status when the run was asked for.
	PriorState   int64
	PriorStatus  string
	PriorMessage Message `gorm:"serializer:json"`
	Cancel       int
	// Lease is 0 until a worker takes the run, and rises each time one does.
	Lease int64
	// LeaseRenewedAt is by the database's clock. The lease lasts LeaseLifetime from then.
	LeaseRenewedAt *time.Time
	LeaseLifetime  time.Duration
	LeaseHolder    string
	Done, Total    int
	StartedBy      string
	// PlannedBy and ApprovedBy are those of the plan, if it was approved.
	PlannedBy, ApprovedBy string
	CreatedAt             time.Time
	FinishedAt            *time.Time
}

// Changes reports whether the run is one that changes its stack.
func (r *Run) Changes() bool { return r.Kind != PlanRun && r.Kind != DriftRun }

// CreateRun returns ErrDuplicate when the stack already has an unfinished run that changes it.
func (s *Store) CreateRun(ctx context.Context, run *Run) error {
	return s.writer(ctx).Create(run).Error
}

// SaveRun writes back a run that was read in the same transaction.
func (s *Store) SaveRun(ctx context.Context, run *Run) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(run).Error
	}, run.StackID, run.ID)
}

// Run finds a run.
func (s *Store) Run(ctx context.Context, id string) (*Run, error) {
	var run Run
	return &run, s.reader(ctx).Take(&run, "id = ?", id).Error
}

// Deployments returns one page of the runs that changed a stack, newest first.
func (s *Store) Deployments(ctx context.Context, stackID string, offset, limit int) ([]Run, error) {
	var runs []Run
	err := s.deployments(ctx, stackID).Order("created_at DESC, id").Offset(offset).Limit(limit).Find(&runs).Error
	return runs, err
}

// CountDeployments counts the runs that changed a stack.
func (s *Store) CountDeployments(ctx context.Context, stackID string) (int, error) {
	var total int64
	err := s.deployments(ctx, stackID).Count(&total).Error
	return int(total), err
}

func (s *Store) deployments(ctx context.Context, stackID string) *gorm.DB {
	return s.reader(ctx).Model(&Run{}).Where("stack_id = ? AND kind NOT IN ?", stackID, []string{PlanRun, DriftRun})
}

// LatestRun returns a stack's newest run of the given kinds, or nil.
func (s *Store) LatestRun(ctx context.Context, stackID string, kinds ...string) (*Run, error) {
	var runs []Run
	err := s.reader(ctx).Where("stack_id = ? AND kind IN ?", stackID, kinds).Order("created_at DESC").Limit(1).Find(&runs).Error
	if len(runs) == 0 {
		return nil, err
	}
	return &runs[0], err
}

// LatestAppliedRun returns a stack's newest run of one kind that got as far as applying its plan.
func (s *Store) LatestAppliedRun(ctx context.Context, stackID, kind string) (*Run, error) {
	var run Run
	return &run, s.reader(ctx).Where("stack_id = ? AND kind = ? AND status <> 'held'", stackID, kind).
		Where("EXISTS (SELECT 1 FROM plans WHERE plans.id = runs.plan_id AND applied_at IS NOT NULL)").Order("created_at DESC").Take(&run).Error
}

// DropOtherRuns removes a stack's finished runs of one kind, all but the given one.
func (s *Store) DropOtherRuns(ctx context.Context, kept *Run) error {
	return s.writer(ctx).Delete(&Run{}, "stack_id = ? AND kind = ? AND id <> ? AND finished_at IS NOT NULL", kept.StackID, kept.Kind, kept.ID).Error
}

// StacksBeingChanged names the stacks that a worker is deploying to.
func (s *Store) StacksBeingChanged(ctx context.Context) ([]StackName, error) {
	var names []StackName
	err := s.reader(ctx).Table("runs").Joins("JOIN stacks ON stacks.active_run_id = runs.id AND stacks.id = runs.stack_id").
		Where("runs.finished_at IS NULL AND runs.lease > 0").Order("stacks.name").Select("stacks.name", "stacks.environment_id").Scan(&names).Error
	return names, err
}

type runReport struct {
	RunID   string
	Content []byte
}

// CreateRunReport stores a run's masked account of what it found.
func (s *Store) CreateRunReport(ctx context.Context, runID string, content []byte) error {
	return s.writer(ctx).Create(&runReport{runID, content}).Error
}

// RunReport is nil for a run that has none.
func (s *Store) RunReport(ctx context.Context, runID string) ([]byte, error) {
	var report runReport
	err := s.reader(ctx).Where("run_id = ?", runID).Limit(1).Find(&report).Error
	return report.Content, err
}

// LatestReport returns the report of a stack's newest run of one kind that has any, or nil.
func (s *Store) LatestReport(ctx context.Context, stackID, kind string) ([]byte, error) {
	var report runReport
	err := s.reader(ctx).Joins("JOIN runs ON runs.id = run_reports.run_id").Where("stack_id = ? AND kind = ?", stackID, kind).
		Order("created_at DESC").Limit(1).Find(&report).Error
	return report.Content, err
}

// UnfinishedRuns returns every queued or running run, oldest first.
func (s *Store) UnfinishedRuns(ctx context.Context) ([]Run, error) {
	var runs []Run
	err := s.reader(ctx).Where("finished_at IS NULL").Order("created_at").Find(&runs).Error
	return runs, err
}

// AdvanceRun counts finished steps.
func (s *Store) AdvanceRun(ctx context.Context, runID string, steps int) error {
	return s.writer(ctx).Model(&Run{}).Where("id = ?", runID).Update("done", gorm.Expr("done + ?", steps)).Error
}
