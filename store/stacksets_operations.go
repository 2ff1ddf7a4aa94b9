package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// SetOperation is a row of set_operations, without its sealed columns.
type SetOperation struct {
	ID            string
	SetID         string
	Number        int
	Action        string
	Status        string
	StatusMessage Message `gorm:"serializer:json"`
	Stage         string
	Preview       bool
	KeepResources bool
	// Recorded says that its template, variables and overrides have become the set's and the instances'.
	Recorded bool
	// The next three are JSON.
	Targets     string
	Preferences string
	Agencies    string
	SetContent
	// Lease rises each time that a worker takes the operation or gives it up.
	Lease       int64
	LeasedUntil *time.Time
	StartedBy   string
	StartedByID string
	CreatedAt   time.Time
	// QueuedAt is its place in the queue, which a resumed operation joins anew.
	QueuedAt   time.Time
	UpdatedAt  time.Time
	FinishedAt *time.Time
}

// SetTarget is one instance's part in an operation.
type SetTarget struct {
	OperationID     string `gorm:"primaryKey"`
	InstanceID      string `gorm:"primaryKey"`
	EnvironmentID   string
	EnvironmentName string
	Account         string
	Region          string
	Simulated       bool
	Position        int
	Canary          bool
	Status          string
	StatusMessage   Message `gorm:"serializer:json"`
	Step            string
	StackID         string
	PlanID          string
	// Summary is the plan's, as JSON.
	Summary string
	// OwnOverrides says that the instance was given overrides during the preview, which outrank the operation's.
	OwnOverrides bool
	// Reviewed says that someone has accepted this very plan, so that no other may take its place.
	Reviewed bool
	// ReviewedPlanID outlasts a resumption, and bounds what a later plan may destroy. It is nil for a target that was
	// never reviewed, and empty for one that had no plan to show.
	ReviewedPlanID *string
	// CutOffPlanID is the plan whose deployment a restart interrupted. PlanID then holds what was left of it.
	CutOffPlanID string
	Retries      int
	StartedAt    *time.Time
	FinishedAt   *time.Time
}

const setOperationsTopic = "set-operations"

// SubscribeSetOperations signals after each commit that saves an operation. Changes to targets do not count.
func (s *Store) SubscribeSetOperations() (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(setOperationsTopic)
}

// SaveSetOperation inserts an operation, or writes back one that was read under its set's lock.
func (s *Store) SaveSetOperation(ctx context.Context, operation *SetOperation) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(operation).Error
	}, setOperationsTopic, stackSetsTopic, stackSetsTopic+operation.SetID)
}

func (s *Store) setOperations(ctx context.Context) *gorm.DB {
	return s.reader(ctx).Session(&gorm.Session{QueryFields: true})
}

// SetOperation finds an operation.
func (s *Store) SetOperation(ctx context.Context, id string) (*SetOperation, error) {
	var operation SetOperation
	return &operation, s.setOperations(ctx).Take(&operation, "id = ?", id).Error
}

// SetOperations returns a set's operations, newest first.
func (s *Store) SetOperations(ctx context.Context, setID string) (operations []SetOperation, err error) {
	err = s.setOperations(ctx).Where("set_id = ?", setID).Order("number DESC").Find(&operations).Error
	return operations, err
}

// LiveSetOperations returns the operations that have not ended, in the order of the queue. An empty setID means every set.
func (s *Store) LiveSetOperations(ctx context.Context, setID string) (operations []SetOperation, err error) {
	err = s.setOperations(ctx).Where("finished_at IS NULL").Where(&SetOperation{SetID: setID}).Order("queued_at, number").Find(&operations).Error
	return operations, err
}

// LeaseSetOperation moves a live operation's lease from one number to another, which renews it when they are the same.
// A lifetime of zero gives it up. It returns ErrNotFound when the lease is no longer at from.
func (s *Store) LeaseSetOperation(ctx context.Context, operation *SetOperation, from, to int64, lifetime time.Duration) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if _, err := tx.LockStackSet(ctx, operation.SetID); err != nil {
			return err
		}
		var until *time.Time
		if lifetime > 0 {
			now, err := tx.clock(ctx)
			if err != nil {
				return err
			}
			until = new(now.Add(lifetime))
		}
		return mustAffect(tx.writer(ctx).Model(&SetOperation{}).Where("id = ? AND lease = ? AND finished_at IS NULL", operation.ID, from).
			UpdateColumns(map[string]any{"lease": to, "leased_until": until}))
	})
}

// SetTargets returns an operation's targets in the order of the rollout.
func (s *Store) SetTargets(ctx context.Context, operationID string) (targets []SetTarget, err error) {
	err = s.reader(ctx).Where("operation_id = ?", operationID).Order("position").Find(&targets).Error
	return targets, err
}

// SetTargetStatuses returns the operation, environment and status of the targets of all a set's operations.
func (s *Store) SetTargetStatuses(ctx context.Context, setID string) (targets []SetTarget, err error) {
	err = s.reader(ctx).Select("operation_id, environment_id, status").
		Where("operation_id IN (SELECT id FROM set_operations WHERE set_id = ?)", setID).Find(&targets).Error
	return targets, err
}

// SaveSetTargets inserts or replaces targets of a set's operation.
func (s *Store) SaveSetTargets(ctx context.Context, setID string, targets ...SetTarget) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Clauses(clause.OnConflict{UpdateAll: true}).CreateInBatches(targets, batchSize).Error
	}, stackSetsTopic, stackSetsTopic+setID)
}

// DeploymentOfPlan finds the run that applies, or applied, a plan.
func (s *Store) DeploymentOfPlan(ctx context.Context, stackID, planID string) (*Run, error) {
	var run Run
	return &run, s.deployments(ctx, stackID).Order("created_at DESC").Take(&run, "plan_id = ?", planID).Error
}
