package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// Message is a stored message: a code and its arguments, worded when it is shown.
type Message struct {
	Code string            `json:"code"`
	Args map[string]string `json:"args,omitempty"`
}

// Stack is a row of stacks.
type Stack struct {
	ID              string
	EnvironmentID   string
	EnvironmentName string `gorm:"->"`
	Simulated       bool
	Name            string
	Description     string
	Status          string
	StatusMessage   Message `gorm:"serializer:json"`

	AutoRollback       bool
	DeletionProtection bool
	TimeLimit          time.Duration
	DriftEvery         time.Duration
	KeptNodes          []string `gorm:"serializer:json"`
	Agencies           []Agency `gorm:"serializer:json"`
	// KeepEmpty says that the stack was asked for itself, and was not made for a plan.
	KeepEmpty bool

	// ConfigurationID and the template are those of the latest deployment; GoodConfigurationID of the latest that succeeded.
	ConfigurationID     string
	GoodConfigurationID string
	TemplateID          string
	TemplateName        string
	TemplateVersion     int
	Format              string
	// Revision rises with each change that makes earlier plans stale, and LastChange says what that was.
	Revision    int64
	LastChange  Message `gorm:"serializer:json"`
	ActiveRunID string
	HeldPlanID  string
	// TookIn says that resources were imported or adopted since the last good deployment.
	TookIn bool
	// Moved maps the addresses that have changed since then to what they were.
	Moved map[string]string `gorm:"serializer:json"`
	Place Place             `gorm:"serializer:json"`
	// Pins maps provider sources to versions.
	Pins map[string]string `gorm:"serializer:json"`
	// Outdated says that one of the stack's feeds is.
	Outdated bool `gorm:"->"`
	// LastEvent is advanced by AppendEvents alone.
	LastEvent     int64 `gorm:"->"`
	ResourceCount int

	Drifted        int
	DriftCheckedAt *time.Time
	NextDriftCheck *time.Time

	CreatedBy   string
	CreatedByID string
	CreatedAt   time.Time
	// UpdatedAt is set by the caller, so that routine drift checks do not reorder the list.
	UpdatedAt time.Time `gorm:"autoUpdateTime:false"`
	// RemovedAt is set once the stack is deleted. Only its history is left, and its name is free.
	RemovedAt *time.Time
}

// Agency is one that a stack names.
type Agency struct {
	Provider string `json:"provider"`
	Name     string `json:"name,omitempty"`
	URN      string `json:"urn,omitempty"`
}

// Place is where a stack's resources are. A part that none of them depends on is empty.
type Place struct {
	Account string `json:"account,omitempty"`
	Project string `json:"project,omitempty"`
	Region  string `json:"region,omitempty"`
	Cluster string `json:"cluster,omitempty"`
}

const stackColumns = "stacks.*, (SELECT name FROM environments WHERE environments.id = stacks.environment_id) AS environment_name, " +
	"EXISTS (SELECT 1 FROM feeds WHERE feeds.consumer_id = stacks.id AND feeds.outdated) AS outdated"

// StackFilter narrows Stacks.
type StackFilter struct {
	Search        string
	EnvironmentID string
	// Within, unless it is nil, holds the only environments to look in.
	Within     []string
	TemplateID string
	// At most one of these is set.
	Failed, Busy, Removed bool
	Offset, Limit         int
}

// CreateStack returns ErrDuplicate when a live stack in the environment has the name.
func (s *Store) CreateStack(ctx context.Context, stack *Stack) error {
	stack.UpdatedAt = Now()
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Create(stack).Error
	}, stackListTopic)
}

// SaveStack writes back a stack that was read in the same transaction.
func (s *Store) SaveStack(ctx context.Context, stack *Stack) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(stack).Error
	}, stack.ID, stackListTopic)
}

// PurgeStack removes a stack with its whole history.
func (s *Store) PurgeStack(ctx context.Context, id string) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Delete(&Stack{ID: id}).Error
	}, id, stackListTopic)
}

// Stack finds a stack, live or deleted.
func (s *Store) Stack(ctx context.Context, id string) (*Stack, error) {
	var stack Stack
	return &stack, s.reader(ctx).Select(stackColumns).Take(&stack, "id = ?", id).Error
}

// StackNamed finds a live stack.
func (s *Store) StackNamed(ctx context.Context, environmentID, name string) (*Stack, error) {
	var stack Stack
	return &stack, s.liveStacks(ctx).Select(stackColumns).Take(&stack, "environment_id = ? AND name = ?", environmentID, name).Error
}

// StackAt is StackNamed, by the environment's name.
func (s *Store) StackAt(ctx context.Context, environment, name string) (*Stack, error) {
	var stack Stack
	const where = "environment_id IN (SELECT id FROM environments WHERE name = ?) AND name = ?"
	return &stack, s.liveStacks(ctx).Select(stackColumns).Take(&stack, where, environment, name).Error
}

// Stacks returns one page (failed stacks, then busy ones, then the most recently changed) and the number of stacks that match.
func (s *Store) Stacks(ctx context.Context, filter StackFilter) ([]Stack, int, error) {
	query, order := s.liveStacks(ctx), lastChangedFirst
	switch {
	case filter.Removed:
		query = s.reader(ctx).Model(&Stack{}).Where("removed_at IS NOT NULL")
	case filter.Failed:
		query = query.Where(attention + " = 0")
	case filter.Busy:
		query = query.Where(attention + " = 1")
	default:
		// The condition is always true. It leads SQLite to the index that has each environment's stacks in order.
		query, order = query.Where(attention+" >= 0"), attention+", "+lastChangedFirst
	}
	if filter.Search != "" {
		query = query.Where(`(LOWER(name) LIKE @text ESCAPE '\' OR LOWER(description) LIKE @text ESCAPE '\'
			OR LOWER(template_name) LIKE @text ESCAPE '\')`, map[string]any{"text": containing(lowerASCII(filter.Search))})
	}
	if filter.EnvironmentID != "" {
		query = query.Where("environment_id = ?", filter.EnvironmentID)
	}
	if filter.Within != nil {
		query = query.Where("environment_id IN ?", filter.Within)
	}
	if filter.TemplateID != "" {
		query = query.Where("template_id = ?", filter.TemplateID)
	}
	query = query.Session(&gorm.Session{})
	var stacks []Stack
	if err := query.Select(stackColumns).Order(order).Offset(filter.Offset).Limit(filter.Limit).Find(&stacks).Error; err != nil {
		return nil, 0, err
	}
	// The last page tells the total, which spares a search its second scan.
	if len(stacks) < filter.Limit && (len(stacks) > 0 || filter.Offset == 0) {
		return stacks, filter.Offset + len(stacks), nil
	}
	var total int64
	err := query.Count(&total).Error
	return stacks, int(total), err
}

// StacksInEnvironment returns an environment's live stacks, newest first.
func (s *Store) StacksInEnvironment(ctx context.Context, environmentID string) (stacks []Stack, err error) {
	err = s.liveStacks(ctx).Select(stackColumns).Where("environment_id = ?", environmentID).Order("created_at DESC, id").Find(&stacks).Error
	return stacks, err
}

// The indexes of the list of stacks spell these in the same way. Attention is 0 for a failed stack and 1 for a busy one.
const (
	attention        = `(CASE WHEN status LIKE '%FAILED' THEN 0 WHEN status LIKE '%PROGRESS' THEN 1 ELSE 2 END)`
	lastChangedFirst = "updated_at DESC, id"
)

// StacksDueForDriftCheck returns the ids of idle stacks whose next check is due.
func (s *Store) StacksDueForDriftCheck(ctx context.Context) ([]string, error) {
	var ids []string
	err := s.liveStacks(ctx).Where("next_drift_check <= ? AND active_run_id = ''", Now()).Pluck("id", &ids).Error
	return ids, err
}

func (s *Store) liveStacks(ctx context.Context) *gorm.DB {
	return s.reader(ctx).Model(&Stack{}).Where("removed_at IS NULL")
}

// StackNamesInEnvironment names the live stacks of an environment.
func (s *Store) StackNamesInEnvironment(ctx context.Context, environmentID string) ([]string, error) {
	var names []string
	err := s.liveStacks(ctx).Where("environment_id = ?", environmentID).Order("name").Pluck("name", &names).Error
	return names, err
}

// StackName is a stack's name, with the environment that decides who may be told it.
type StackName struct{ Name, EnvironmentID string }

// StackNamesUsingTemplate names the live stacks last deployed from a template's version, or from any when version is 0.
func (s *Store) StackNamesUsingTemplate(ctx context.Context, templateID string, version int) ([]StackName, error) {
	query := s.liveStacks(ctx).Where("template_id = ?", templateID)
	if version != 0 {
		query = query.Where("template_version = ?", version)
	}
	var names []StackName
	err := query.Order("name").Select("name", "environment_id").Scan(&names).Error
	return names, err
}

// StackCounts counts live stacks by environment id.
func (s *Store) StackCounts(ctx context.Context) (map[string]int, error) {
	var rows []struct {
		EnvironmentID string
		Stacks        int
	}
	err := s.liveStacks(ctx).Select("environment_id, COUNT(*) AS stacks").Group("environment_id").Scan(&rows).Error
	counts := make(map[string]int, len(rows))
	for _, row := range rows {
		counts[row.EnvironmentID] = row.Stacks
	}
	return counts, err
}
