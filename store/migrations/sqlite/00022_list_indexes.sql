-- +goose Up
-- A page of stacks is read in its order from an index, whichever environments and statuses it shows.
DROP INDEX stacks_by_status;
CREATE INDEX stacks_by_environment ON stacks
    (environment_id, (CASE WHEN status LIKE '%FAILED' THEN 0 WHEN status LIKE '%PROGRESS' THEN 1 ELSE 2 END), updated_at DESC, id)
    WHERE removed_at IS NULL;
CREATE INDEX stacks_removed ON stacks (updated_at DESC, id) WHERE removed_at IS NOT NULL;

-- A stack's page finds its newest run of a kind, and its newest plan, however long its history.
CREATE INDEX runs_by_kind ON runs (stack_id, kind, created_at DESC);
CREATE INDEX plans_by_stack ON plans (stack_id, created_at DESC, id);

CREATE INDEX plans_unapproved ON plans (created_at) WHERE status = 'AVAILABLE' AND approved_at IS NULL AND superseded_by = '';
