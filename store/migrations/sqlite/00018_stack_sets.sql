-- +goose Up
-- template and variables are sealed. revision rises whenever either changes.
CREATE TABLE stack_sets (
    id                  TEXT PRIMARY KEY,
    name                TEXT NOT NULL UNIQUE,
    description         TEXT NOT NULL,
    stack_description   TEXT NOT NULL,
    permission_model    TEXT NOT NULL,
    agencies            TEXT NOT NULL,
    parallel_operations BOOLEAN NOT NULL,
    folders             TEXT,
    operations          INTEGER NOT NULL,
    revision            INTEGER NOT NULL,
    template_id         TEXT NOT NULL,
    template_name       TEXT NOT NULL,
    template_version    INTEGER NOT NULL,
    format              TEXT NOT NULL,
    file_name           TEXT NOT NULL,
    template            BLOB,
    variables           BLOB,
    created_by          TEXT NOT NULL,
    created_by_id       TEXT NOT NULL,
    created_at          TIMESTAMP NOT NULL,
    updated_at          TIMESTAMP NOT NULL
);

-- An environment can be deleted only once it has no stack.
CREATE TABLE set_instances (
    id                  TEXT PRIMARY KEY,
    set_id              TEXT NOT NULL REFERENCES stack_sets (id),
    environment_id      TEXT NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    stack_id            TEXT NOT NULL,
    status              TEXT NOT NULL,
    status_message      TEXT NOT NULL,
    latest_operation_id TEXT NOT NULL,
    revision            INTEGER NOT NULL,
    overridden          TEXT,
    overrides           BLOB,
    overrides_ahead     BOOLEAN NOT NULL,
    created_at          TIMESTAMP NOT NULL,
    updated_at          TIMESTAMP NOT NULL,
    UNIQUE (set_id, environment_id)
);
CREATE INDEX set_instances_by_environment ON set_instances (environment_id);

-- An operation has its own sealed copy of what it deploys, until it ends.
CREATE TABLE set_operations (
    id               TEXT PRIMARY KEY,
    set_id           TEXT NOT NULL REFERENCES stack_sets (id) ON DELETE CASCADE,
    number           INTEGER NOT NULL,
    action           TEXT NOT NULL,
    status           TEXT NOT NULL,
    status_message   TEXT NOT NULL,
    stage            TEXT NOT NULL,
    preview          BOOLEAN NOT NULL,
    keep_resources   BOOLEAN NOT NULL,
    recorded         BOOLEAN NOT NULL,
    targets          TEXT NOT NULL,
    preferences      TEXT NOT NULL,
    agencies         TEXT NOT NULL,
    revision         INTEGER NOT NULL,
    template_id      TEXT NOT NULL,
    template_name    TEXT NOT NULL,
    template_version INTEGER NOT NULL,
    format           TEXT NOT NULL,
    file_name        TEXT NOT NULL,
    template         BLOB,
    variables        BLOB,
    overrides        BLOB,
    lease            INTEGER NOT NULL,
    leased_until     TIMESTAMP,
    started_by       TEXT NOT NULL,
    started_by_id    TEXT NOT NULL,
    created_at       TIMESTAMP NOT NULL,
    queued_at        TIMESTAMP NOT NULL,
    updated_at       TIMESTAMP NOT NULL,
    finished_at      TIMESTAMP,
    UNIQUE (set_id, number)
);
CREATE INDEX set_operations_live ON set_operations (set_id) WHERE finished_at IS NULL;

-- A target outlives its instance and its environment: hence the copied names.
CREATE TABLE set_targets (
    operation_id     TEXT NOT NULL REFERENCES set_operations (id) ON DELETE CASCADE,
    instance_id      TEXT NOT NULL,
    environment_id   TEXT NOT NULL,
    environment_name TEXT NOT NULL,
    account          TEXT NOT NULL,
    region           TEXT NOT NULL,
    simulated        BOOLEAN NOT NULL,
    position         INTEGER NOT NULL,
    canary           BOOLEAN NOT NULL,
    status           TEXT NOT NULL,
    status_message   TEXT NOT NULL,
    step             TEXT NOT NULL,
    stack_id         TEXT NOT NULL,
    plan_id          TEXT NOT NULL,
    summary          TEXT NOT NULL,
    own_overrides    BOOLEAN NOT NULL,
    reviewed         BOOLEAN NOT NULL,
    reviewed_plan_id TEXT,
    cut_off_plan_id  TEXT NOT NULL,
    retries          INTEGER NOT NULL,
    started_at       TIMESTAMP,
    finished_at      TIMESTAMP,
    PRIMARY KEY (operation_id, instance_id)
);
