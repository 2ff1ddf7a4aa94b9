-- +goose Up
CREATE TABLE private_providers (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL UNIQUE,
    description TEXT NOT NULL,
    agency_name TEXT NOT NULL,
    agency_urn  TEXT NOT NULL,
    created_by  TEXT NOT NULL,
    created_at  TIMESTAMP NOT NULL,
    updated_at  TIMESTAMP NOT NULL
);

CREATE TABLE private_provider_versions (
    id                 TEXT PRIMARY KEY,
    provider_id        TEXT NOT NULL REFERENCES private_providers (id) ON DELETE CASCADE,
    version            TEXT NOT NULL,
    description        TEXT NOT NULL,
    function_graph_urn TEXT NOT NULL,
    created_by         TEXT NOT NULL,
    created_at         TIMESTAMP NOT NULL
);
CREATE UNIQUE INDEX private_provider_versions_by_version ON private_provider_versions (provider_id, version);

-- A binary has no version until all its chunks are stored, so that no transaction lasts as long as an upload.
CREATE TABLE provider_binaries (
    id           TEXT PRIMARY KEY,
    version_id   TEXT UNIQUE REFERENCES private_provider_versions (id) ON DELETE CASCADE,
    file_name    TEXT NOT NULL,
    size         BIGINT NOT NULL,
    checksum     TEXT NOT NULL,
    zip_checksum TEXT NOT NULL,
    platform     TEXT NOT NULL,
    resources    INTEGER NOT NULL,
    data_sources INTEGER NOT NULL,
    created_by   TEXT NOT NULL,
    created_at   TIMESTAMP NOT NULL,
    -- As in providers.
    type_names   BLOB NOT NULL,
    packed       BLOB NOT NULL
);

CREATE TABLE provider_binary_chunks (
    binary_id TEXT NOT NULL REFERENCES provider_binaries (id) ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    content   BLOB NOT NULL,
    PRIMARY KEY (binary_id, number)
);
