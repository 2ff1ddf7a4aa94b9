-- +goose Up
-- Before a stack's plans are pruned, the rollouts that name them are looked up.
CREATE INDEX set_targets_by_stack ON set_targets (stack_id);
