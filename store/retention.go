package store

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
)

// Each Drop method here removes at most one batch and returns its size, so that no write holds up a run.
// Removing the same rows twice does no harm, and so several processes may do it at once.

const (
	dropBatch = 500
	// largeDropBatch is for plans and states, of which one may fill megabytes.
	largeDropBatch = 20
)

// StackIDsAfter returns a batch of the IDs of all stacks, deleted ones included, in order.
func (s *Store) StackIDsAfter(ctx context.Context, after string) (ids []string, err error) {
	err = s.reader(ctx).Table("stacks").Where("id > ?", after).Order("id").Limit(dropBatch).Pluck("id", &ids).Error
	return ids, err
}

// DropOldEvents removes a stack's oldest events from before a time, so that those left have no gap. It stops at the
// first event of an unfinished run or of the latest deployment, and leaves the last event.
func (s *Store) DropOldEvents(ctx context.Context, stackID string, before time.Time) (int, error) {
	var oldest []Event
	var spared []string
	err := s.Consistently(ctx, func(view *Store) error {
		err := view.reader(ctx).Select("number", "run_id", "time").
			Where("stack_id = ? AND number < (SELECT last_event FROM stacks WHERE id = ?)", stackID, stackID).
			Order("number").Limit(dropBatch).Find(&oldest).Error
		if err != nil || len(oldest) == 0 || !oldest[0].Time.Before(before) {
			return err
		}
		latest := view.deployments(ctx, stackID).Select("id").Order("created_at DESC").Limit(1)
		return view.reader(ctx).Model(&Run{}).Where("stack_id = ? AND (finished_at IS NULL OR id IN (?))", stackID, latest).Pluck("id", &spared).Error
	})
	if end := slices.IndexFunc(oldest, func(event Event) bool { return !event.Time.Before(before) || slices.Contains(spared, event.RunID) }); end >= 0 {
		oldest = oldest[:end]
	}
	if err != nil || len(oldest) == 0 {
		return 0, err
	}
	return affected(s.writer(ctx).Delete(&Event{}, "stack_id = ? AND number <= ?", stackID, oldest[len(oldest)-1].Number))
}

// atRest holds for a stack whose past nothing will ask for: no run is under way, and there is no failure to
// continue or roll back. A run that starts later looks no further back than the state that is current now.
const atRest = `stacks.status NOT LIKE '%FAILED' AND stacks.held_plan_id = ''
	AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.stack_id = stacks.id AND finished_at IS NULL)`

// DropOldStates removes those states of a stack at rest that a newer one had replaced before a time.
func (s *Store) DropOldStates(ctx context.Context, stackID string, before time.Time) (int, error) {
	var ids []string
	err := s.reader(ctx).Raw(`SELECT id FROM states WHERE stack_id = @stack
		AND number < (SELECT number FROM states WHERE stack_id = @stack AND created_at < @before ORDER BY number DESC LIMIT 1)
		AND EXISTS (SELECT 1 FROM stacks WHERE id = @stack AND `+atRest+`)
		ORDER BY number LIMIT @limit`,
		map[string]any{"stack": stackID, "before": before, "limit": largeDropBatch}).Scan(&ids).Error
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return affected(s.writer(ctx).Delete(&State{}, "id IN ?", ids))
}

// DropOldPlans removes those plans of a stack at rest that were last used before a time. It spares the newest, those
// that could still be applied, those of the present configuration and the latest runs, and those a rollout may return to.
func (s *Store) DropOldPlans(ctx context.Context, stackID string, before time.Time) (int, error) {
	var plans []Plan
	err := s.reader(ctx).Raw(`SELECT plans.id, plans.stack_id, plans.configuration_id FROM plans JOIN stacks ON stacks.id = plans.stack_id
		WHERE stacks.id = @stack AND `+atRest+` AND COALESCE(plans.applied_at, plans.created_at) < @before
		AND plans.id <> (SELECT id FROM plans WHERE stack_id = @stack ORDER BY created_at DESC, id LIMIT 1)
		AND NOT (plans.status = 'AVAILABLE' AND plans.stack_revision = stacks.revision AND plans.superseded_by = '')
		AND plans.configuration_id NOT IN (stacks.configuration_id, stacks.good_configuration_id)
		AND plans.id NOT IN (SELECT plan_id FROM runs WHERE stack_id = @stack AND kind <> @planning AND created_at IN
			(SELECT MAX(created_at) FROM runs WHERE stack_id = @stack AND kind <> @planning GROUP BY kind))
		AND NOT EXISTS (SELECT 1 FROM set_targets JOIN set_operations ON set_operations.id = set_targets.operation_id
			WHERE set_targets.stack_id = @stack AND plans.id IN (set_targets.plan_id, reviewed_plan_id, cut_off_plan_id)
			AND (set_operations.finished_at IS NULL OR set_targets.status <> 'OPERATION_COMPLETE'))
		ORDER BY plans.id LIMIT @limit`,
		map[string]any{"stack": stackID, "before": before, "planning": PlanRun, "limit": largeDropBatch}).Scan(&plans).Error
	if err != nil || len(plans) == 0 {
		return 0, err
	}
	return len(plans), s.Transaction(ctx, func(tx *Store) error {
		for i := range plans {
			if err := tx.DeletePlan(ctx, &plans[i]); err != nil {
				return err
			}
			// The history keeps the deployment, without its link.
			for _, table := range []string{"runs", "set_targets"} {
				if err := tx.writer(ctx).Table(table).Where("stack_id = ? AND plan_id = ?", stackID, plans[i].ID).Update("plan_id", "").Error; err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// DropOldDeliveries removes webhook deliveries that were made before a time and have nothing more to try.
func (s *Store) DropOldDeliveries(ctx context.Context, before time.Time) (int, error) {
	return affected(s.writer(ctx).Exec(
		"DELETE FROM deliveries WHERE due_at IS NULL AND id IN (SELECT id FROM deliveries WHERE created_at < ? AND due_at IS NULL LIMIT ?)", before, dropBatch))
}

// DropOldJobs removes the queue's jobs of runs that ended before a time or are gone, those of killed workers included.
func (s *Store) DropOldJobs(ctx context.Context, before time.Time) (int, error) {
	return affected(s.writer(ctx).Exec(`DELETE FROM river_job WHERE id IN (SELECT id FROM river_job WHERE kind = ? AND NOT EXISTS
		(SELECT 1 FROM runs WHERE runs.id = river_job.args ->> 'run_id' AND (finished_at IS NULL OR finished_at >= ?)) LIMIT ?)`,
		runJob{}.Kind(), before, dropBatch))
}

func affected(result *gorm.DB) (int, error) { return int(result.RowsAffected), result.Error }
