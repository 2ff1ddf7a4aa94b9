-- +goose Up
-- How the user proves who they are: 'password', 'oidc', or 'operator' for the holder of the command line's keys.
ALTER TABLE users ADD COLUMN kind TEXT NOT NULL DEFAULT 'password';
ALTER TABLE users ADD COLUMN disabled BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN issuer TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN email TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN signed_in_at TIMESTAMP;
CREATE UNIQUE INDEX users_by_identity ON users (issuer, subject) WHERE issuer <> '';

CREATE TABLE roles (
    user_id        TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    environment_id TEXT NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    role           TEXT NOT NULL,
    PRIMARY KEY (user_id, environment_id)
);
CREATE INDEX roles_by_environment ON roles (environment_id);

CREATE TABLE access_keys (
    id          TEXT PRIMARY KEY,
    user_id     TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    description TEXT NOT NULL,
    -- Sealed, and erased on revocation.
    secret      BLOB,
    created_at  TIMESTAMP NOT NULL,
    used_at     TIMESTAMP,
    revoked_at  TIMESTAMP
);
CREATE INDEX access_keys_by_user ON access_keys (user_id);

-- At most one row: the OpenID Connect issuer that people may sign in with.
CREATE TABLE identity_providers (
    id            TEXT PRIMARY KEY CHECK (id = 'oidc'),
    label         TEXT NOT NULL,
    issuer        TEXT NOT NULL,
    client_id     TEXT NOT NULL,
    -- Sealed.
    client_secret BLOB,
    updated_at    TIMESTAMP NOT NULL
);
