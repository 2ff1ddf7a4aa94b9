-- +goose Up
ALTER TABLE environments ADD COLUMN requires_approval BOOLEAN NOT NULL DEFAULT FALSE;
-- JSON that holds no secret, or empty.
ALTER TABLE environments ADD COLUMN agencies TEXT NOT NULL DEFAULT '';

ALTER TABLE plans ADD COLUMN created_by_id TEXT NOT NULL DEFAULT '';
ALTER TABLE plans ADD COLUMN approved_by TEXT NOT NULL DEFAULT '';
ALTER TABLE plans ADD COLUMN approved_at TIMESTAMP;

ALTER TABLE runs ADD COLUMN planned_by TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN approved_by TEXT NOT NULL DEFAULT '';

-- At most one row: the keys with which environments assume their agencies.
CREATE TABLE management_credentials (
    id              TEXT PRIMARY KEY CHECK (id = 'huawei'),
    access_key_hint TEXT NOT NULL,
    -- Sealed.
    credentials     BLOB NOT NULL,
    updated_at      TIMESTAMP NOT NULL
);
