package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// Resource is what is known of one instance: from the state, or from the run that is changing it.
type Resource struct {
	StackID      string `gorm:"primaryKey"`
	Address      string `gorm:"primaryKey"`
	Type         string
	NodeID       string
	NodeName     string
	PhysicalID   string
	PhysicalName string
	// Status is empty for a resource that a run will create and has not reached.
	Status        string
	StatusMessage Message `gorm:"serializer:json"`
	InState       bool
	// Pending counts the operations that the current run has yet to finish on it.
	Pending    int
	StartedAt  *time.Time
	FinishedAt *time.Time
	Attributes []byte
}

// SaveResources inserts or replaces resources.
func (s *Store) SaveResources(ctx context.Context, resources []Resource) error {
	resources = lastOfEach(resources, func(r Resource) [2]string { return [2]string{r.StackID, r.Address} })
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).CreateInBatches(resources, batchSize).Error
}

// ReplaceResources makes resources the stack's whole list.
func (s *Store) ReplaceResources(ctx context.Context, stackID string, resources []Resource) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.writer(ctx).Delete(&Resource{}, "stack_id = ?", stackID).Error; err != nil {
			return err
		}
		return tx.SaveResources(ctx, resources)
	})
}

// Resources returns all of a stack's resources.
func (s *Store) Resources(ctx context.Context, stackID string) ([]Resource, error) {
	var resources []Resource
	err := s.reader(ctx).Where("stack_id = ?", stackID).Order("address").Find(&resources).Error
	return resources, err
}

// ResourceProgress returns all of a stack's resources with only their node, status and times.
func (s *Store) ResourceProgress(ctx context.Context, stackID string) ([]Resource, error) {
	var resources []Resource
	err := s.reader(ctx).Select("node_id, status, in_state, pending, started_at, finished_at").
		Where("stack_id = ?", stackID).Find(&resources).Error
	return resources, err
}

// ResourcePage returns one page of the resources that exist or have been worked on, and their number.
func (s *Store) ResourcePage(ctx context.Context, stackID string, offset, limit int) ([]Resource, int, error) {
	const started = "stack_id = ? AND status <> ''"
	var total int64
	if err := s.reader(ctx).Model(&Resource{}).Where(started, stackID).Count(&total).Error; err != nil {
		return nil, 0, err
	}
	var resources []Resource
	err := s.reader(ctx).Where(started, stackID).Order("node_name, address").Offset(offset).Limit(limit).Find(&resources).Error
	return resources, int(total), err
}

// OtherOwner names another stack of the same environment whose state holds a resource, or is empty.
func (s *Store) OtherOwner(ctx context.Context, stack *Stack, resourceType, physicalID string) (name string, err error) {
	err = s.reader(ctx).Model(&Resource{}).Select("stacks.name").Joins("JOIN stacks ON stacks.id = resources.stack_id").
		Where("physical_id = ? AND type = ? AND in_state", physicalID, resourceType).
		Where("stacks.environment_id = ? AND stacks.id <> ?", stack.EnvironmentID, stack.ID).Limit(1).Scan(&name).Error
	return name, err
}
