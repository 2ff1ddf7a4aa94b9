-- +goose Up
-- What SQLite's first twenty migrations make; they explain the columns. Text has the "C" collation, so that both sort alike.
CREATE TABLE users (
    id            TEXT COLLATE "C" PRIMARY KEY,
    name          TEXT COLLATE "C" NOT NULL,
    sign_in_name  TEXT COLLATE "C" NOT NULL UNIQUE,
    password_hash TEXT COLLATE "C" NOT NULL,
    admin         BOOLEAN NOT NULL,
    created_at    TIMESTAMPTZ NOT NULL,
    updated_at    TIMESTAMPTZ NOT NULL,
    kind          TEXT COLLATE "C" NOT NULL DEFAULT 'password',
    disabled      BOOLEAN NOT NULL DEFAULT FALSE,
    issuer        TEXT COLLATE "C" NOT NULL DEFAULT '',
    subject       TEXT COLLATE "C" NOT NULL DEFAULT '',
    email         TEXT COLLATE "C" NOT NULL DEFAULT '',
    signed_in_at  TIMESTAMPTZ
);
CREATE UNIQUE INDEX users_by_identity ON users (issuer, subject) WHERE issuer <> '';

CREATE TABLE sessions (
    cookie_hash TEXT COLLATE "C" PRIMARY KEY,
    user_id     TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    created_at  TIMESTAMPTZ NOT NULL,
    expires_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE setup_tokens (
    id         BIGINT PRIMARY KEY CHECK (id = 1),
    token_hash TEXT COLLATE "C" NOT NULL
);

CREATE TABLE environments (
    id                TEXT COLLATE "C" PRIMARY KEY,
    name              TEXT COLLATE "C" NOT NULL UNIQUE,
    description       TEXT COLLATE "C" NOT NULL,
    project_id        TEXT COLLATE "C" NOT NULL UNIQUE,
    project_id_given  BOOLEAN NOT NULL,
    account           TEXT COLLATE "C" NOT NULL,
    region            TEXT COLLATE "C" NOT NULL,
    folder            TEXT COLLATE "C" NOT NULL,
    simulated         BOOLEAN NOT NULL,
    trusted           BOOLEAN NOT NULL,
    revision          BIGINT NOT NULL,
    simulation        TEXT COLLATE "C" NOT NULL,
    kubernetes        TEXT COLLATE "C" NOT NULL,
    huawei            TEXT COLLATE "C" NOT NULL,
    credentials       BYTEA,
    created_at        TIMESTAMPTZ NOT NULL,
    updated_at        TIMESTAMPTZ NOT NULL,
    requires_approval BOOLEAN NOT NULL DEFAULT FALSE,
    agencies          TEXT COLLATE "C" NOT NULL DEFAULT ''
);

CREATE TABLE simulated_schemas (
    environment_id TEXT COLLATE "C" NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    type           TEXT COLLATE "C" NOT NULL,
    definition     TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (environment_id, type)
);

CREATE TABLE seeds (
    name TEXT COLLATE "C" PRIMARY KEY
);

CREATE TABLE templates (
    id             TEXT COLLATE "C" PRIMARY KEY,
    name           TEXT COLLATE "C" NOT NULL,
    public         BOOLEAN NOT NULL,
    position       BIGINT NOT NULL,
    title_en       TEXT COLLATE "C" NOT NULL,
    title_zh       TEXT COLLATE "C" NOT NULL,
    description_en TEXT COLLATE "C" NOT NULL,
    description_zh TEXT COLLATE "C" NOT NULL,
    search_text    TEXT COLLATE "C" NOT NULL,
    latest_number  BIGINT NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    updated_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (public, name)
);
CREATE INDEX templates_in_order ON templates (public, position, updated_at DESC, id);

CREATE TABLE template_versions (
    id          TEXT COLLATE "C" PRIMARY KEY,
    template_id TEXT COLLATE "C" NOT NULL REFERENCES templates (id) ON DELETE CASCADE,
    number      BIGINT NOT NULL,
    note        TEXT COLLATE "C" NOT NULL,
    format      TEXT COLLATE "C" NOT NULL,
    file_name   TEXT COLLATE "C" NOT NULL,
    size        BIGINT NOT NULL,
    sha256      TEXT COLLATE "C" NOT NULL,
    errors      BIGINT NOT NULL,
    nodes       BIGINT NOT NULL,
    created_by  TEXT COLLATE "C" NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    thumbnail   TEXT COLLATE "C" NOT NULL,
    UNIQUE (template_id, number)
);

CREATE TABLE template_contents (
    version_id TEXT COLLATE "C" PRIMARY KEY REFERENCES template_versions (id) ON DELETE CASCADE,
    diagram    TEXT COLLATE "C" NOT NULL,
    source     BYTEA NOT NULL
);

CREATE TABLE stacks (
    id                    TEXT COLLATE "C" PRIMARY KEY,
    environment_id        TEXT COLLATE "C" NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    simulated             BOOLEAN NOT NULL,
    name                  TEXT COLLATE "C" NOT NULL,
    description           TEXT COLLATE "C" NOT NULL,
    status                TEXT COLLATE "C" NOT NULL,
    status_message        TEXT COLLATE "C" NOT NULL,
    auto_rollback         BOOLEAN NOT NULL,
    deletion_protection   BOOLEAN NOT NULL,
    time_limit            BIGINT NOT NULL,
    drift_every           BIGINT NOT NULL,
    kept_nodes            TEXT COLLATE "C",
    configuration_id      TEXT COLLATE "C" NOT NULL,
    good_configuration_id TEXT COLLATE "C" NOT NULL,
    template_id           TEXT COLLATE "C" NOT NULL,
    template_name         TEXT COLLATE "C" NOT NULL,
    template_version      BIGINT NOT NULL,
    format                TEXT COLLATE "C" NOT NULL,
    revision              BIGINT NOT NULL,
    last_change           TEXT COLLATE "C" NOT NULL,
    active_run_id         TEXT COLLATE "C" NOT NULL,
    held_plan_id          TEXT COLLATE "C" NOT NULL,
    took_in               BOOLEAN NOT NULL,
    place                 TEXT COLLATE "C" NOT NULL,
    moved                 TEXT COLLATE "C",
    pins                  TEXT COLLATE "C",
    last_event            BIGINT NOT NULL DEFAULT 0,
    resource_count        BIGINT NOT NULL,
    drifted               BIGINT NOT NULL,
    drift_checked_at      TIMESTAMPTZ,
    next_drift_check      TIMESTAMPTZ,
    created_by            TEXT COLLATE "C" NOT NULL,
    created_by_id         TEXT COLLATE "C" NOT NULL,
    created_at            TIMESTAMPTZ NOT NULL,
    updated_at            TIMESTAMPTZ NOT NULL,
    removed_at            TIMESTAMPTZ,
    keep_empty            BOOLEAN NOT NULL DEFAULT FALSE,
    agencies              TEXT COLLATE "C"
);
CREATE INDEX stacks_by_drift_check ON stacks (next_drift_check) WHERE next_drift_check IS NOT NULL;
CREATE UNIQUE INDEX stacks_by_name ON stacks (environment_id, name) WHERE removed_at IS NULL;
CREATE INDEX stacks_by_attention ON stacks
    ((CASE WHEN status LIKE '%FAILED' THEN 0 WHEN status LIKE '%PROGRESS' THEN 1 ELSE 2 END), updated_at DESC, id)
    WHERE removed_at IS NULL;
CREATE INDEX stacks_by_status ON stacks (status, updated_at DESC);
CREATE INDEX stacks_by_template ON stacks (template_id) WHERE removed_at IS NULL;

CREATE TABLE configurations (
    id               TEXT COLLATE "C" PRIMARY KEY,
    stack_id         TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    template_id      TEXT COLLATE "C" NOT NULL,
    template_name    TEXT COLLATE "C" NOT NULL,
    template_version BIGINT NOT NULL,
    format           TEXT COLLATE "C" NOT NULL,
    file_name        TEXT COLLATE "C" NOT NULL,
    source           BYTEA,
    diagram          BYTEA,
    summary          BYTEA,
    payload          BYTEA,
    created_at       TIMESTAMPTZ NOT NULL
);
CREATE INDEX configurations_by_stack ON configurations (stack_id);

CREATE TABLE plans (
    id                   TEXT COLLATE "C" PRIMARY KEY,
    stack_id             TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    configuration_id     TEXT COLLATE "C" NOT NULL REFERENCES configurations (id),
    name                 TEXT COLLATE "C" NOT NULL,
    description          TEXT COLLATE "C" NOT NULL,
    purpose              TEXT COLLATE "C" NOT NULL,
    destroy              BOOLEAN NOT NULL,
    cause_id             TEXT COLLATE "C" NOT NULL,
    bound                BOOLEAN NOT NULL,
    named                BOOLEAN NOT NULL,
    superseded_by        TEXT COLLATE "C" NOT NULL,
    version_id           TEXT COLLATE "C" NOT NULL,
    status               TEXT COLLATE "C" NOT NULL,
    status_message       TEXT COLLATE "C" NOT NULL,
    template_id          TEXT COLLATE "C" NOT NULL,
    template_name        TEXT COLLATE "C" NOT NULL,
    template_version     BIGINT NOT NULL,
    stack_revision       BIGINT NOT NULL,
    environment_revision BIGINT NOT NULL,
    adds                 BIGINT NOT NULL,
    changes              BIGINT NOT NULL,
    replaces             BIGINT NOT NULL,
    removes              BIGINT NOT NULL,
    imports              BIGINT NOT NULL,
    keeps                BIGINT NOT NULL,
    created_by           TEXT COLLATE "C" NOT NULL,
    created_at           TIMESTAMPTZ NOT NULL,
    applied_at           TIMESTAMPTZ,
    request              BYTEA,
    review               BYTEA,
    artifact             BYTEA,
    masked               BYTEA,
    verdicts             TEXT COLLATE "C" NOT NULL DEFAULT '',
    created_by_id        TEXT COLLATE "C" NOT NULL DEFAULT '',
    approved_by          TEXT COLLATE "C" NOT NULL DEFAULT '',
    approved_at          TIMESTAMPTZ,
    unlisted             BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE UNIQUE INDEX plans_by_name ON plans (stack_id, name);
CREATE INDEX plans_by_configuration ON plans (configuration_id);
CREATE INDEX plans_by_age ON plans (created_at);

CREATE TABLE runs (
    id               TEXT COLLATE "C" PRIMARY KEY,
    stack_id         TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    kind             TEXT COLLATE "C" NOT NULL,
    status           TEXT COLLATE "C" NOT NULL,
    message          TEXT COLLATE "C" NOT NULL,
    plan_id          TEXT COLLATE "C" NOT NULL,
    configuration_id TEXT COLLATE "C" NOT NULL,
    template_name    TEXT COLLATE "C" NOT NULL,
    template_version BIGINT NOT NULL,
    cause_id         TEXT COLLATE "C" NOT NULL,
    prior_state      BIGINT NOT NULL,
    prior_status     TEXT COLLATE "C" NOT NULL,
    prior_message    TEXT COLLATE "C" NOT NULL,
    cancel           BIGINT NOT NULL,
    lease            BIGINT NOT NULL,
    lease_renewed_at TIMESTAMPTZ,
    done             BIGINT NOT NULL,
    total            BIGINT NOT NULL,
    started_by       TEXT COLLATE "C" NOT NULL,
    created_at       TIMESTAMPTZ NOT NULL,
    finished_at      TIMESTAMPTZ,
    planned_by       TEXT COLLATE "C" NOT NULL DEFAULT '',
    approved_by      TEXT COLLATE "C" NOT NULL DEFAULT ''
);
CREATE INDEX runs_by_stack ON runs (stack_id, created_at DESC);
CREATE INDEX runs_unfinished ON runs (created_at) WHERE finished_at IS NULL;
CREATE UNIQUE INDEX runs_one_change_per_stack ON runs (stack_id) WHERE finished_at IS NULL AND kind NOT IN ('plan', 'drift');
CREATE UNIQUE INDEX runs_one_drift_check_per_stack ON runs (stack_id) WHERE finished_at IS NULL AND kind = 'drift';

CREATE TABLE run_reports (
    run_id  TEXT COLLATE "C" PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    content BYTEA NOT NULL
);

CREATE TABLE in_flight_changes (
    stack_id  TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    address   TEXT COLLATE "C" NOT NULL,
    action    TEXT COLLATE "C" NOT NULL,
    type      TEXT COLLATE "C" NOT NULL,
    provider  TEXT COLLATE "C" NOT NULL,
    node_id   TEXT COLLATE "C" NOT NULL,
    node_name TEXT COLLATE "C" NOT NULL,
    name      TEXT COLLATE "C" NOT NULL,
    import_id TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (stack_id, address, action)
);

CREATE TABLE journal_entries (
    id     BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    run_id TEXT COLLATE "C" NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    record BYTEA NOT NULL
);
CREATE INDEX journal_by_run ON journal_entries (run_id, id);

CREATE TABLE states (
    id               TEXT COLLATE "C" PRIMARY KEY,
    stack_id         TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    number           BIGINT NOT NULL,
    run_id           TEXT COLLATE "C" NOT NULL,
    configuration_id TEXT COLLATE "C" NOT NULL,
    resource_count   BIGINT NOT NULL,
    created_at       TIMESTAMPTZ NOT NULL,
    outputs          BYTEA,
    content          BYTEA NOT NULL
);
CREATE UNIQUE INDEX states_by_stack ON states (stack_id, number);

CREATE TABLE resources (
    stack_id       TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    address        TEXT COLLATE "C" NOT NULL,
    type           TEXT COLLATE "C" NOT NULL,
    node_id        TEXT COLLATE "C" NOT NULL,
    node_name      TEXT COLLATE "C" NOT NULL,
    physical_id    TEXT COLLATE "C" NOT NULL,
    physical_name  TEXT COLLATE "C" NOT NULL,
    status         TEXT COLLATE "C" NOT NULL,
    status_message TEXT COLLATE "C" NOT NULL,
    in_state       BOOLEAN NOT NULL,
    pending        BIGINT NOT NULL,
    started_at     TIMESTAMPTZ,
    finished_at    TIMESTAMPTZ,
    attributes     BYTEA,
    PRIMARY KEY (stack_id, address)
);
-- A provider may give an id that is too long for a B-tree.
CREATE INDEX resources_by_physical_id ON resources USING hash (physical_id);

CREATE TABLE events (
    stack_id      TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    run_id        TEXT COLLATE "C" NOT NULL,
    type          TEXT COLLATE "C" NOT NULL,
    time          TIMESTAMPTZ NOT NULL,
    message       TEXT COLLATE "C" NOT NULL,
    address       TEXT COLLATE "C" NOT NULL,
    resource_type TEXT COLLATE "C" NOT NULL,
    physical_id   TEXT COLLATE "C" NOT NULL,
    node_id       TEXT COLLATE "C" NOT NULL,
    node_name     TEXT COLLATE "C" NOT NULL,
    elapsed_ms    BIGINT NOT NULL,
    PRIMARY KEY (stack_id, number)
);
CREATE INDEX events_by_run ON events (run_id, number);

CREATE TABLE simulated_objects (
    environment_id TEXT COLLATE "C" NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    type           TEXT COLLATE "C" NOT NULL,
    id             TEXT COLLATE "C" NOT NULL,
    name           TEXT COLLATE "C" NOT NULL,
    stack_id       TEXT COLLATE "C" NOT NULL,
    created_at     TIMESTAMPTZ NOT NULL,
    attributes     BYTEA,
    PRIMARY KEY (environment_id, type, id)
);
CREATE INDEX simulated_objects_by_age ON simulated_objects (environment_id, created_at DESC);

CREATE TABLE simulated_entries (
    environment_id TEXT COLLATE "C" NOT NULL,
    entry_key      BYTEA NOT NULL,
    entry_value    BYTEA NOT NULL,
    object_type    TEXT COLLATE "C" NOT NULL,
    object_id      TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (environment_id, entry_key, entry_value, object_type, object_id),
    FOREIGN KEY (environment_id, object_type, object_id) REFERENCES simulated_objects (environment_id, type, id) ON DELETE CASCADE
);
CREATE INDEX simulated_entries_by_object ON simulated_entries (environment_id, object_type, object_id);

CREATE TABLE settings (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value TEXT COLLATE "C" NOT NULL
);

CREATE TABLE drafts (
    user_id      TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    subject      TEXT COLLATE "C" NOT NULL,
    id           TEXT COLLATE "C" NOT NULL,
    revision     BIGINT NOT NULL,
    tab          TEXT COLLATE "C" NOT NULL,
    format       TEXT COLLATE "C" NOT NULL,
    base_version BIGINT NOT NULL,
    files        BYTEA NOT NULL,
    updated_at   TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (user_id, subject)
);

CREATE TABLE presences (
    template_id TEXT COLLATE "C" NOT NULL REFERENCES templates (id) ON DELETE CASCADE,
    user_id     TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    tab         TEXT COLLATE "C" NOT NULL,
    expires_at  TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (template_id, user_id, tab)
);
CREATE INDEX presences_by_expiry ON presences (expires_at);

CREATE TABLE template_nests (
    version_id TEXT COLLATE "C" NOT NULL REFERENCES template_versions (id) ON DELETE CASCADE,
    target     TEXT COLLATE "C" NOT NULL,
    number     BIGINT NOT NULL,
    PRIMARY KEY (version_id, target, number)
);
CREATE INDEX template_nests_by_target ON template_nests (target, number);

CREATE TABLE providers (
    name         TEXT COLLATE "C" PRIMARY KEY,
    source       TEXT COLLATE "C" NOT NULL UNIQUE,
    version      TEXT COLLATE "C" NOT NULL,
    origin       TEXT COLLATE "C" NOT NULL,
    revision     TEXT COLLATE "C" NOT NULL,
    resources    BIGINT NOT NULL,
    data_sources BIGINT NOT NULL,
    updated_by   TEXT COLLATE "C" NOT NULL,
    updated_at   TIMESTAMPTZ NOT NULL,
    type_names   BYTEA NOT NULL,
    packed       BYTEA NOT NULL
);

CREATE TABLE feeds (
    consumer_id TEXT COLLATE "C" NOT NULL REFERENCES stacks (id) ON DELETE CASCADE,
    input       TEXT COLLATE "C" NOT NULL,
    producer_id TEXT COLLATE "C" NOT NULL REFERENCES stacks (id),
    output      TEXT COLLATE "C" NOT NULL,
    outdated    BOOLEAN NOT NULL,
    PRIMARY KEY (consumer_id, input, producer_id, output)
);
CREATE INDEX feeds_by_producer ON feeds (producer_id);

CREATE TABLE roles (
    user_id        TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    environment_id TEXT COLLATE "C" NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    role           TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (user_id, environment_id)
);
CREATE INDEX roles_by_environment ON roles (environment_id);

CREATE TABLE access_keys (
    id          TEXT COLLATE "C" PRIMARY KEY,
    user_id     TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    description TEXT COLLATE "C" NOT NULL,
    secret      BYTEA,
    created_at  TIMESTAMPTZ NOT NULL,
    used_at     TIMESTAMPTZ,
    revoked_at  TIMESTAMPTZ
);
CREATE INDEX access_keys_by_user ON access_keys (user_id);

CREATE TABLE identity_providers (
    id            TEXT COLLATE "C" PRIMARY KEY CHECK (id = 'oidc'),
    label         TEXT COLLATE "C" NOT NULL,
    issuer        TEXT COLLATE "C" NOT NULL,
    client_id     TEXT COLLATE "C" NOT NULL,
    client_secret BYTEA,
    updated_at    TIMESTAMPTZ NOT NULL
);

CREATE TABLE traces (
    seq              BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    id               TEXT COLLATE "C" NOT NULL,
    name             TEXT COLLATE "C" NOT NULL,
    rating           TEXT COLLATE "C" NOT NULL,
    channel          TEXT COLLATE "C" NOT NULL,
    resource_type    TEXT COLLATE "C" NOT NULL,
    resource_id      TEXT COLLATE "C" NOT NULL,
    resource_name    TEXT COLLATE "C" NOT NULL,
    environment_id   TEXT COLLATE "C" NOT NULL,
    environment_name TEXT COLLATE "C" NOT NULL,
    account          TEXT COLLATE "C" NOT NULL,
    user_id          TEXT COLLATE "C" NOT NULL,
    user_name        TEXT COLLATE "C" NOT NULL,
    access_key       TEXT COLLATE "C" NOT NULL,
    source_ip        TEXT COLLATE "C" NOT NULL,
    request_id       TEXT COLLATE "C" NOT NULL,
    request          TEXT COLLATE "C" NOT NULL,
    refusal          TEXT COLLATE "C" NOT NULL,
    message          TEXT COLLATE "C" NOT NULL,
    words            TEXT COLLATE "C" NOT NULL,
    began            BIGINT NOT NULL,
    recorded         BIGINT NOT NULL
);
CREATE INDEX traces_by_time ON traces (began, seq);
CREATE INDEX traces_by_user ON traces (user_name, began, seq);
CREATE INDEX traces_by_name ON traces (name, began, seq);
CREATE INDEX traces_by_type ON traces (resource_type, began, seq);
CREATE INDEX traces_by_environment ON traces (environment_name, began, seq);
CREATE INDEX traces_by_rating ON traces (rating, began, seq);

CREATE TABLE webhooks (
    id              TEXT COLLATE "C" PRIMARY KEY,
    name            TEXT COLLATE "C" NOT NULL UNIQUE,
    origin          TEXT COLLATE "C" NOT NULL,
    kinds           TEXT COLLATE "C" NOT NULL,
    environment_ids TEXT COLLATE "C" NOT NULL,
    enabled         BOOLEAN NOT NULL,
    secrets         BYTEA NOT NULL,
    rotations       BIGINT NOT NULL,
    rotated_at      TIMESTAMPTZ,
    created_at      TIMESTAMPTZ NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);

CREATE TABLE deliveries (
    id         TEXT COLLATE "C" PRIMARY KEY,
    webhook_id TEXT COLLATE "C" NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    kind       TEXT COLLATE "C" NOT NULL,
    stack_name TEXT COLLATE "C" NOT NULL,
    payload    BYTEA NOT NULL,
    status     TEXT COLLATE "C" NOT NULL,
    outcome    TEXT COLLATE "C" NOT NULL,
    attempts   BIGINT NOT NULL,
    due_at     TIMESTAMPTZ,
    created_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, created_at);
CREATE INDEX deliveries_due ON deliveries (webhook_id, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE hooks (
    id              TEXT COLLATE "C" PRIMARY KEY,
    name            TEXT COLLATE "C" NOT NULL UNIQUE,
    description     TEXT COLLATE "C" NOT NULL,
    default_version TEXT COLLATE "C" NOT NULL,
    target_stacks   TEXT COLLATE "C" NOT NULL,
    failure_mode    TEXT COLLATE "C" NOT NULL,
    created_at      TIMESTAMPTZ NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);

CREATE TABLE hook_versions (
    id          TEXT COLLATE "C" PRIMARY KEY,
    hook_id     TEXT COLLATE "C" NOT NULL REFERENCES hooks (id) ON DELETE CASCADE,
    version     TEXT COLLATE "C" NOT NULL,
    description TEXT COLLATE "C" NOT NULL,
    file_name   TEXT COLLATE "C" NOT NULL,
    content     BYTEA NOT NULL,
    created_by  TEXT COLLATE "C" NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    UNIQUE (hook_id, version)
);

CREATE TABLE modules (
    id          TEXT COLLATE "C" PRIMARY KEY,
    name        TEXT COLLATE "C" NOT NULL UNIQUE,
    description TEXT COLLATE "C" NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    updated_at  TIMESTAMPTZ NOT NULL
);

CREATE TABLE module_versions (
    module_id   TEXT COLLATE "C" NOT NULL REFERENCES modules (id) ON DELETE CASCADE,
    version     TEXT COLLATE "C" NOT NULL,
    description TEXT COLLATE "C" NOT NULL,
    size        BIGINT NOT NULL,
    sha256      TEXT COLLATE "C" NOT NULL,
    created_by  TEXT COLLATE "C" NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    archive     BYTEA NOT NULL,
    PRIMARY KEY (module_id, version)
);

CREATE TABLE private_providers (
    id          TEXT COLLATE "C" PRIMARY KEY,
    name        TEXT COLLATE "C" NOT NULL UNIQUE,
    description TEXT COLLATE "C" NOT NULL,
    agency_name TEXT COLLATE "C" NOT NULL,
    agency_urn  TEXT COLLATE "C" NOT NULL,
    created_by  TEXT COLLATE "C" NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL,
    updated_at  TIMESTAMPTZ NOT NULL
);

CREATE TABLE private_provider_versions (
    id                 TEXT COLLATE "C" PRIMARY KEY,
    provider_id        TEXT COLLATE "C" NOT NULL REFERENCES private_providers (id) ON DELETE CASCADE,
    version            TEXT COLLATE "C" NOT NULL,
    description        TEXT COLLATE "C" NOT NULL,
    function_graph_urn TEXT COLLATE "C" NOT NULL,
    created_by         TEXT COLLATE "C" NOT NULL,
    created_at         TIMESTAMPTZ NOT NULL
);
CREATE UNIQUE INDEX private_provider_versions_by_version ON private_provider_versions (provider_id, version);

CREATE TABLE provider_binaries (
    id           TEXT COLLATE "C" PRIMARY KEY,
    version_id   TEXT COLLATE "C" UNIQUE REFERENCES private_provider_versions (id) ON DELETE CASCADE,
    file_name    TEXT COLLATE "C" NOT NULL,
    size         BIGINT NOT NULL,
    checksum     TEXT COLLATE "C" NOT NULL,
    zip_checksum TEXT COLLATE "C" NOT NULL,
    platform     TEXT COLLATE "C" NOT NULL,
    resources    BIGINT NOT NULL,
    data_sources BIGINT NOT NULL,
    created_by   TEXT COLLATE "C" NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL,
    type_names   BYTEA NOT NULL,
    packed       BYTEA NOT NULL
);

CREATE TABLE provider_binary_chunks (
    binary_id TEXT COLLATE "C" NOT NULL REFERENCES provider_binaries (id) ON DELETE CASCADE,
    number    BIGINT NOT NULL,
    content   BYTEA NOT NULL,
    PRIMARY KEY (binary_id, number)
);

CREATE TABLE prices (
    id            TEXT COLLATE "C" PRIMARY KEY,
    scope         TEXT COLLATE "C" NOT NULL UNIQUE,
    resource_type TEXT COLLATE "C" NOT NULL,
    region        TEXT COLLATE "C" NOT NULL,
    component     TEXT COLLATE "C" NOT NULL,
    conditions    TEXT COLLATE "C" NOT NULL,
    quantity      TEXT COLLATE "C" NOT NULL,
    mode          TEXT COLLATE "C" NOT NULL,
    period        TEXT COLLATE "C" NOT NULL,
    amount        TEXT COLLATE "C" NOT NULL,
    discount      TEXT COLLATE "C" NOT NULL,
    note          TEXT COLLATE "C" NOT NULL,
    updated_at    TIMESTAMPTZ NOT NULL
);
CREATE INDEX prices_by_type ON prices (resource_type);

CREATE TABLE stack_sets (
    id                  TEXT COLLATE "C" PRIMARY KEY,
    name                TEXT COLLATE "C" NOT NULL UNIQUE,
    description         TEXT COLLATE "C" NOT NULL,
    stack_description   TEXT COLLATE "C" NOT NULL,
    permission_model    TEXT COLLATE "C" NOT NULL,
    agencies            TEXT COLLATE "C" NOT NULL,
    parallel_operations BOOLEAN NOT NULL,
    folders             TEXT COLLATE "C",
    operations          BIGINT NOT NULL,
    revision            BIGINT NOT NULL,
    template_id         TEXT COLLATE "C" NOT NULL,
    template_name       TEXT COLLATE "C" NOT NULL,
    template_version    BIGINT NOT NULL,
    format              TEXT COLLATE "C" NOT NULL,
    file_name           TEXT COLLATE "C" NOT NULL,
    template            BYTEA,
    variables           BYTEA,
    created_by          TEXT COLLATE "C" NOT NULL,
    created_by_id       TEXT COLLATE "C" NOT NULL,
    created_at          TIMESTAMPTZ NOT NULL,
    updated_at          TIMESTAMPTZ NOT NULL
);

CREATE TABLE set_instances (
    id                  TEXT COLLATE "C" PRIMARY KEY,
    set_id              TEXT COLLATE "C" NOT NULL REFERENCES stack_sets (id),
    environment_id      TEXT COLLATE "C" NOT NULL REFERENCES environments (id) ON DELETE CASCADE,
    stack_id            TEXT COLLATE "C" NOT NULL,
    status              TEXT COLLATE "C" NOT NULL,
    status_message      TEXT COLLATE "C" NOT NULL,
    latest_operation_id TEXT COLLATE "C" NOT NULL,
    revision            BIGINT NOT NULL,
    overridden          TEXT COLLATE "C",
    overrides           BYTEA,
    overrides_ahead     BOOLEAN NOT NULL,
    created_at          TIMESTAMPTZ NOT NULL,
    updated_at          TIMESTAMPTZ NOT NULL,
    UNIQUE (set_id, environment_id)
);
CREATE INDEX set_instances_by_environment ON set_instances (environment_id);

CREATE TABLE set_operations (
    id               TEXT COLLATE "C" PRIMARY KEY,
    set_id           TEXT COLLATE "C" NOT NULL REFERENCES stack_sets (id) ON DELETE CASCADE,
    number           BIGINT NOT NULL,
    action           TEXT COLLATE "C" NOT NULL,
    status           TEXT COLLATE "C" NOT NULL,
    status_message   TEXT COLLATE "C" NOT NULL,
    stage            TEXT COLLATE "C" NOT NULL,
    preview          BOOLEAN NOT NULL,
    keep_resources   BOOLEAN NOT NULL,
    recorded         BOOLEAN NOT NULL,
    targets          TEXT COLLATE "C" NOT NULL,
    preferences      TEXT COLLATE "C" NOT NULL,
    agencies         TEXT COLLATE "C" NOT NULL,
    revision         BIGINT NOT NULL,
    template_id      TEXT COLLATE "C" NOT NULL,
    template_name    TEXT COLLATE "C" NOT NULL,
    template_version BIGINT NOT NULL,
    format           TEXT COLLATE "C" NOT NULL,
    file_name        TEXT COLLATE "C" NOT NULL,
    template         BYTEA,
    variables        BYTEA,
    overrides        BYTEA,
    lease            BIGINT NOT NULL,
    leased_until     TIMESTAMPTZ,
    started_by       TEXT COLLATE "C" NOT NULL,
    started_by_id    TEXT COLLATE "C" NOT NULL,
    created_at       TIMESTAMPTZ NOT NULL,
    queued_at        TIMESTAMPTZ NOT NULL,
    updated_at       TIMESTAMPTZ NOT NULL,
    finished_at      TIMESTAMPTZ,
    UNIQUE (set_id, number)
);
CREATE INDEX set_operations_live ON set_operations (set_id) WHERE finished_at IS NULL;

CREATE TABLE set_targets (
    operation_id     TEXT COLLATE "C" NOT NULL REFERENCES set_operations (id) ON DELETE CASCADE,
    instance_id      TEXT COLLATE "C" NOT NULL,
    environment_id   TEXT COLLATE "C" NOT NULL,
    environment_name TEXT COLLATE "C" NOT NULL,
    account          TEXT COLLATE "C" NOT NULL,
    region           TEXT COLLATE "C" NOT NULL,
    simulated        BOOLEAN NOT NULL,
    position         BIGINT NOT NULL,
    canary           BOOLEAN NOT NULL,
    status           TEXT COLLATE "C" NOT NULL,
    status_message   TEXT COLLATE "C" NOT NULL,
    step             TEXT COLLATE "C" NOT NULL,
    stack_id         TEXT COLLATE "C" NOT NULL,
    plan_id          TEXT COLLATE "C" NOT NULL,
    summary          TEXT COLLATE "C" NOT NULL,
    own_overrides    BOOLEAN NOT NULL,
    reviewed         BOOLEAN NOT NULL,
    reviewed_plan_id TEXT COLLATE "C",
    cut_off_plan_id  TEXT COLLATE "C" NOT NULL,
    retries          BIGINT NOT NULL,
    started_at       TIMESTAMPTZ,
    finished_at      TIMESTAMPTZ,
    PRIMARY KEY (operation_id, instance_id)
);

CREATE TABLE management_credentials (
    id              TEXT COLLATE "C" PRIMARY KEY CHECK (id = 'huawei'),
    access_key_hint TEXT COLLATE "C" NOT NULL,
    credentials     BYTEA NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION refuse_to_change_traces() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION 'the audit trail is append-only'; END
$$;
-- +goose StatementEnd
CREATE TRIGGER traces_stay_as_written BEFORE UPDATE ON traces FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_traces();
CREATE TRIGGER traces_stay BEFORE DELETE OR TRUNCATE ON traces FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_traces();
