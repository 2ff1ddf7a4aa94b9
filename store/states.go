package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// State is one version of a stack's OpenTofu state. Content is sealed at rest; Outputs are what pages may show.
type State struct {
	ID              string
	StackID         string
	Number          int64
	RunID           string
	ConfigurationID string
	ResourceCount   int
	CreatedAt       time.Time
	Outputs         []byte
	Content         []byte
}

// AppendState stores a stack's next state, while the lease is held.
func (s *Store) AppendState(ctx context.Context, lease Lease, state State) (err error) {
	state.ID, state.RunID = uuid.NewString(), lease.RunID
	if state.Content, err = s.seal("states.content", state.ID, state.Content); err != nil {
		return err
	}
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.RenewLease(ctx, lease); err != nil {
			return err
		}
		current, err := tx.CurrentStateNumber(ctx, state.StackID)
		if err != nil {
			return err
		}
		state.Number = current + 1
		return tx.writer(ctx).Create(&state).Error
	})
}

// CurrentState returns a stack's latest state file, or nil when it has none.
func (s *Store) CurrentState(ctx context.Context, stackID string) ([]byte, error) {
	state, err := s.latestState(ctx, stackID, "id, content")
	if err != nil {
		return nil, err
	}
	return s.unseal("states.content", state.ID, state.Content)
}

// CurrentOutputs returns the outputs stored with a stack's latest state, or nil when it has none.
func (s *Store) CurrentOutputs(ctx context.Context, stackID string) ([]byte, error) {
	state, err := s.latestState(ctx, stackID, "outputs")
	return state.Outputs, err
}

// CurrentStateNumber is 0 for a stack that has no state.
func (s *Store) CurrentStateNumber(ctx context.Context, stackID string) (int64, error) {
	state, err := s.latestState(ctx, stackID, "number")
	return state.Number, err
}

// CountStates counts the states that a stack still has.
func (s *Store) CountStates(ctx context.Context, stackID string) (int, error) {
	var total int64
	err := s.reader(ctx).Model(&State{}).Where("stack_id = ?", stackID).Count(&total).Error
	return int(total), err
}

// State opens one version of a stack's state.
func (s *Store) State(ctx context.Context, stackID string, number int64) (State, error) {
	state, err := takeOne[State](s.reader(ctx).Where("stack_id = ? AND number = ?", stackID, number))
	if err == nil {
		state.Content, err = s.unseal("states.content", state.ID, state.Content)
	}
	return state, err
}

// ListedState is a state without its content, and the run that wrote it.
type ListedState struct {
	Number          int64
	ResourceCount   int
	CreatedAt       time.Time
	Kind            string
	StartedBy       string
	TemplateName    string
	TemplateVersion int
}

// States returns one page of a stack's states, newest first.
func (s *Store) States(ctx context.Context, stackID string, offset, limit int) ([]ListedState, error) {
	var states []ListedState
	err := s.reader(ctx).Table("states").Joins("JOIN runs ON runs.id = states.run_id").
		Select("number, resource_count, states.created_at, kind, started_by, template_name, template_version").
		Where("states.stack_id = ?", stackID).Order("number DESC").Offset(offset).Limit(limit).Find(&states).Error
	return states, err
}

func (s *Store) latestState(ctx context.Context, stackID, columns string) (State, error) {
	var state State
	err := s.reader(ctx).Select(columns).Where("stack_id = ?", stackID).Order("number DESC").Limit(1).Find(&state).Error
	return state, err
}
