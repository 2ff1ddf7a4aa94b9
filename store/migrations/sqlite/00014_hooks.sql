-- +goose Up
CREATE TABLE hooks (
    id              TEXT PRIMARY KEY,
    name            TEXT NOT NULL UNIQUE,
    description     TEXT NOT NULL,
    default_version TEXT NOT NULL,
    target_stacks   TEXT NOT NULL,
    failure_mode    TEXT NOT NULL,
    created_at      TIMESTAMP NOT NULL,
    updated_at      TIMESTAMP NOT NULL
);

CREATE TABLE hook_versions (
    id          TEXT PRIMARY KEY,
    hook_id     TEXT NOT NULL REFERENCES hooks (id) ON DELETE CASCADE,
    version     TEXT NOT NULL,
    description TEXT NOT NULL,
    file_name   TEXT NOT NULL,
    content     BLOB NOT NULL,
    created_by  TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL,
    UNIQUE (hook_id, version)
);

-- The engine's JSON plan without its secrets, which outlives the artifact, and what hooks made of it.
ALTER TABLE plans ADD COLUMN masked BLOB;
ALTER TABLE plans ADD COLUMN verdicts TEXT NOT NULL DEFAULT '';
CREATE INDEX plans_by_age ON plans (created_at);
