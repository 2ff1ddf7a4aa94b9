package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// SetContent labels the template and variables that a set or an operation holds sealed.
type SetContent struct {
	// Revision rises whenever either changes.
	Revision        int
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	Format          string
	FileName        string
}

// StackSet is a row of stack_sets, without its sealed columns.
type StackSet struct {
	ID               string
	Name             string
	Description      string
	StackDescription string
	PermissionModel  string
	// Agencies is JSON.
	Agencies           string
	ParallelOperations bool
	Folders            []string `gorm:"serializer:json"`
	// Operations is the number of the latest operation.
	Operations int
	SetContent
	// Busy says that an operation has yet to end.
	Busy        bool `gorm:"->"`
	CreatedBy   string
	CreatedByID string
	CreatedAt   time.Time
	UpdatedAt   time.Time
}

const stackSetColumns = `id, name, description, stack_description, permission_model, agencies, parallel_operations, folders, operations,
	revision, template_id, template_name, template_version, format, file_name, created_by, created_by_id, created_at, updated_at,
	EXISTS (SELECT 1 FROM set_operations WHERE set_id = stack_sets.id AND finished_at IS NULL) AS busy`

// A SetPart is a sealed column of a set, an instance or an operation.
type SetPart struct{ table, column string }

// The sealed columns.
var (
	SetTemplate        = SetPart{"stack_sets", "template"}
	SetVariables       = SetPart{"stack_sets", "variables"}
	InstanceOverrides  = SetPart{"set_instances", "overrides"}
	OperationTemplate  = SetPart{"set_operations", "template"}
	OperationVariables = SetPart{"set_operations", "variables"}
	OperationOverrides = SetPart{"set_operations", "overrides"}
)

// SaveSetPart seals and stores one part of a row; nil removes it.
func (s *Store) SaveSetPart(ctx context.Context, part SetPart, rowID string, content []byte) error {
	sealed, err := s.seal(part.table+"."+part.column, rowID, content)
	if err != nil {
		return err
	}
	return s.setSealed(ctx, part.table, part.column, rowID, sealed)
}

// OpenSetPart opens one part of a row. It is nil when the row has none.
func (s *Store) OpenSetPart(ctx context.Context, part SetPart, rowID string) ([]byte, error) {
	row, err := takeOne[struct{ Content []byte }](s.reader(ctx).Table(part.table).Select(part.column+" AS content").Where("id = ?", rowID))
	if err != nil {
		return nil, err
	}
	return s.unseal(part.table+"."+part.column, rowID, row.Content)
}

const stackSetsTopic = "stack-sets"

// SubscribeStackSet signals after each commit that touches a set, its instances or its operations. An empty id means any set.
func (s *Store) SubscribeStackSet(id string) (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(stackSetsTopic + id)
}

// CreateStackSet returns ErrDuplicate when the name is taken.
func (s *Store) CreateStackSet(ctx context.Context, set *StackSet) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Create(set).Error
	}, stackSetsTopic, stackSetsTopic+set.ID)
}

// SaveStackSet writes back a set that was locked in the same transaction.
func (s *Store) SaveStackSet(ctx context.Context, set *StackSet) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(set).Error
	}, stackSetsTopic, stackSetsTopic+set.ID)
}

// DeleteStackSet removes a set that has no instances, with its operations.
func (s *Store) DeleteStackSet(ctx context.Context, id string) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return mustAffect(db.Delete(&StackSet{}, "id = ?", id))
	}, stackSetsTopic, stackSetsTopic+id)
}

func (s *Store) stackSets(ctx context.Context) *gorm.DB { return s.reader(ctx).Select(stackSetColumns) }

// StackSet finds a set.
func (s *Store) StackSet(ctx context.Context, id string) (*StackSet, error) {
	var set StackSet
	return &set, s.stackSets(ctx).Take(&set, "id = ?", id).Error
}

// LockStackSet finds a set and holds it until the transaction ends. That guards its instances and operations too.
func (s *Store) LockStackSet(ctx context.Context, id string) (*StackSet, error) {
	if _, err := takeOne[StackSet](s.writer(ctx).Clauses(lockRows).Select("id").Where("id = ?", id)); err != nil {
		return nil, err
	}
	return s.StackSet(ctx, id)
}

// StackSetNamed finds a set by its name.
func (s *Store) StackSetNamed(ctx context.Context, name string) (*StackSet, error) {
	var set StackSet
	return &set, s.stackSets(ctx).Take(&set, "name = ?", name).Error
}

// StackSets returns every set, newest first.
func (s *Store) StackSets(ctx context.Context) (sets []StackSet, err error) {
	err = s.stackSets(ctx).Order("created_at DESC, id").Find(&sets).Error
	return sets, err
}

// SetInstance is a row of set_instances, with what its environment and its live stack say.
type SetInstance struct {
	ID                string
	SetID             string
	EnvironmentID     string
	StackID           string
	Status            string
	StatusMessage     Message `gorm:"serializer:json"`
	LatestOperationID string
	// Revision is the set's, as of the instance's last good deployment.
	Revision   int
	Overridden []string `gorm:"serializer:json"`
	// OverridesAhead says that overrides were recorded since then, outside any operation.
	OverridesAhead bool
	CreatedAt      time.Time
	UpdatedAt      time.Time

	EnvironmentName string `gorm:"->"`
	Account         string `gorm:"->"`
	Region          string `gorm:"->"`
	Folder          string `gorm:"->"`
	Simulated       bool   `gorm:"->"`
	// StackName is empty while there is no live stack.
	StackName       string     `gorm:"->"`
	TemplateName    string     `gorm:"->"`
	TemplateVersion int        `gorm:"->"`
	Drifted         int        `gorm:"->"`
	DriftCheckedAt  *time.Time `gorm:"->"`
	CheckingDrift   bool       `gorm:"->"`
}

func (s *Store) setInstances(ctx context.Context) *gorm.DB {
	return s.reader(ctx).Table("set_instances AS i").
		Joins("JOIN environments e ON e.id = i.environment_id").
		Joins("LEFT JOIN stacks k ON k.id = i.stack_id AND k.removed_at IS NULL").
		Select(`i.id, i.set_id, i.environment_id, i.stack_id, i.status, i.status_message, i.latest_operation_id, i.revision, i.overridden,
			i.overrides_ahead, i.created_at, i.updated_at, e.name AS environment_name, e.account, e.region, e.folder, e.simulated,
			k.name AS stack_name, k.template_name, k.template_version, k.drifted, k.drift_checked_at,
			EXISTS (SELECT 1 FROM runs WHERE runs.stack_id = k.id AND runs.kind = ? AND runs.finished_at IS NULL) AS checking_drift`, DriftRun)
}

// SetInstances returns a set's instances, by account and region.
func (s *Store) SetInstances(ctx context.Context, setID string) (instances []SetInstance, err error) {
	err = s.setInstances(ctx).Where("i.set_id = ?", setID).Order("e.account, e.region, e.name").Find(&instances).Error
	return instances, err
}

// SetInstance finds an instance.
func (s *Store) SetInstance(ctx context.Context, id string) (*SetInstance, error) {
	var instance SetInstance
	return &instance, s.setInstances(ctx).Take(&instance, "i.id = ?", id).Error
}

// CreateSetInstances adds instances. The caller saves their set.
func (s *Store) CreateSetInstances(ctx context.Context, instances []SetInstance) error {
	return s.writer(ctx).CreateInBatches(instances, batchSize).Error
}

// SaveSetInstance writes back an instance that was read under its set's lock.
func (s *Store) SaveSetInstance(ctx context.Context, instance *SetInstance) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(instance).Error
	}, stackSetsTopic, stackSetsTopic+instance.SetID)
}

// DeleteSetInstance removes an instance.
func (s *Store) DeleteSetInstance(ctx context.Context, instance *SetInstance) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Delete(&SetInstance{}, "id = ?", instance.ID).Error
	}, stackSetsTopic, stackSetsTopic+instance.SetID)
}
