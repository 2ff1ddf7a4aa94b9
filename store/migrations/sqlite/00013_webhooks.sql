-- +goose Up
CREATE TABLE webhooks (
    id              TEXT PRIMARY KEY,
    name            TEXT NOT NULL UNIQUE,
    origin          TEXT NOT NULL,
    kinds           TEXT NOT NULL,
    environment_ids TEXT NOT NULL,
    enabled         BOOLEAN NOT NULL,
    secrets         BLOB NOT NULL,
    rotations       INTEGER NOT NULL,
    rotated_at      TIMESTAMP,
    created_at      TIMESTAMP NOT NULL,
    updated_at      TIMESTAMP NOT NULL
);

-- The outbox: one notice for one webhook.
CREATE TABLE deliveries (
    id           TEXT PRIMARY KEY,
    webhook_id   TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    stack_name   TEXT NOT NULL,
    payload      BLOB NOT NULL,
    status       TEXT NOT NULL,
    outcome      TEXT NOT NULL,
    attempts     INTEGER NOT NULL,
    -- NULL once there is nothing more to try.
    due_at       TIMESTAMP,
    created_at   TIMESTAMP NOT NULL
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, created_at);
CREATE INDEX deliveries_due ON deliveries (webhook_id, due_at) WHERE due_at IS NOT NULL;
