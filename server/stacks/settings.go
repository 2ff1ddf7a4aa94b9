package stacks

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	minTimeLimit  = time.Second
	maxTimeLimit  = 7 * 24 * time.Hour
	minDriftEvery = 5 * time.Minute
	maxDriftEvery = 31 * 24 * time.Hour
)

// Configure replaces a stack's settings. A refusal may name the field "description", "timeLimit" or "driftEvery".
func (s *Service) Configure(ctx context.Context, actor model.Actor, stackID string, settings model.StackSettings) (err error) {
	defer s.traceStack(ctx, actor, "updateStack", stackID).With(
		"enable_auto_rollback", strconv.FormatBool(settings.AutoRollback), "enable_deletion_protection", strconv.FormatBool(settings.DeletionProtection),
	).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := idleStack(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		settings.Description = strings.TrimSpace(settings.Description)
		if err := checkSettings(stack, settings); err != nil || settings == stackOf(stack).StackSettings {
			return err
		}
		return saveSettings(ctx, tx, actor, stack, settings)
	})
}

// Update changes some of a stack's settings, exactly as they are given.
func (s *Service) Update(ctx context.Context, actor model.Actor, stackID string, change model.StackChange) (err error) {
	trace := s.traceStack(ctx, actor, "updateStack", stackID)
	defer trace.End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := idleStack(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		settings := stackOf(stack).StackSettings
		settings.Description = *cmp.Or(change.Description, &settings.Description)
		settings.AutoRollback = *cmp.Or(change.AutoRollback, &settings.AutoRollback)
		settings.DeletionProtection = *cmp.Or(change.DeletionProtection, &settings.DeletionProtection)
		trace.With("enable_auto_rollback", strconv.FormatBool(settings.AutoRollback), "enable_deletion_protection", strconv.FormatBool(settings.DeletionProtection))
		if err = checkSettings(stack, settings); err == nil && change.Agencies != nil {
			stack.Agencies, err = checkedAgencies(ctx, tx, stack, *change.Agencies)
		}
		if err != nil {
			return err
		}
		return saveSettings(ctx, tx, actor, stack, settings)
	})
}

func saveSettings(ctx context.Context, tx *store.Store, actor model.Actor, stack *store.Stack, settings model.StackSettings) error {
	if settings.DriftEvery == 0 {
		stack.NextDriftCheck = nil
	} else if settings.DriftEvery != stack.DriftEvery {
		stack.NextDriftCheck = new(store.Now())
	}
	stack.Description, stack.AutoRollback, stack.DeletionProtection = settings.Description, settings.AutoRollback, settings.DeletionProtection
	stack.TimeLimit, stack.DriftEvery, stack.UpdatedAt = settings.TimeLimit, settings.DriftEvery, store.Now()
	return tell(ctx, tx, stack, problem.Say("stacks.event.configured", "user", actor.Name))
}

func checkSettings(stack *store.Stack, settings model.StackSettings) error {
	outside := func(value, least, most time.Duration) bool { return value != 0 && (value < least || value > most) }
	switch refusal := checkDescription(settings.Description); {
	case refusal != nil:
		return refusal.At("description")
	case outside(settings.TimeLimit, minTimeLimit, maxTimeLimit):
		return problem.Refuse(problem.Invalid, "stacks.bad_time_limit").At("timeLimit")
	case outside(settings.DriftEvery, minDriftEvery, maxDriftEvery):
		return problem.Refuse(problem.Invalid, "stacks.bad_drift_every").At("driftEvery")
	case settings.AutoRollback && !stack.AutoRollback && model.StackStatus(stack.Status).Failed():
		return problem.Refuse(problem.WrongState, "stacks.rollback_while_failed")
	}
	return nil
}
