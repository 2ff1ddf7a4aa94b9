-- +goose Up
-- The price book. Amounts are decimal text, so that they stay exact. scope is a digest of what a row applies to.
CREATE TABLE prices (
    id            TEXT PRIMARY KEY,
    scope         TEXT NOT NULL UNIQUE,
    resource_type TEXT NOT NULL,
    region        TEXT NOT NULL,
    component     TEXT NOT NULL,
    conditions    TEXT NOT NULL,
    quantity      TEXT NOT NULL,
    mode          TEXT NOT NULL,
    period        TEXT NOT NULL,
    amount        TEXT NOT NULL,
    discount      TEXT NOT NULL,
    note          TEXT NOT NULL,
    updated_at    TIMESTAMP NOT NULL
);
CREATE INDEX prices_by_type ON prices (resource_type);
