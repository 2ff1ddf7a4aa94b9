-- +goose Up
CREATE TABLE modules (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL UNIQUE,
    description TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL,
    updated_at  TIMESTAMP NOT NULL
);

CREATE TABLE module_versions (
    module_id   TEXT NOT NULL REFERENCES modules (id) ON DELETE CASCADE,
    version     TEXT NOT NULL,
    description TEXT NOT NULL,
    size        INTEGER NOT NULL,
    sha256      TEXT NOT NULL,
    created_by  TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL,
    -- The zip as it was uploaded. It comes last, as lists do not read it.
    archive     BLOB NOT NULL,
    PRIMARY KEY (module_id, version)
);
