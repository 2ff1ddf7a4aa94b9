-- +goose Up
-- The audit trail. It refers to nothing, because it outlives what it tells of.
CREATE TABLE traces (
    seq              INTEGER PRIMARY KEY,
    id               TEXT NOT NULL,
    name             TEXT NOT NULL,
    rating           TEXT NOT NULL,
    channel          TEXT NOT NULL,
    resource_type    TEXT NOT NULL,
    resource_id      TEXT NOT NULL,
    resource_name    TEXT NOT NULL,
    environment_id   TEXT NOT NULL,
    environment_name TEXT NOT NULL,
    account          TEXT NOT NULL,
    user_id          TEXT NOT NULL,
    user_name        TEXT NOT NULL,
    access_key       TEXT NOT NULL,
    source_ip        TEXT NOT NULL,
    request_id       TEXT NOT NULL,
    request          TEXT NOT NULL,
    refusal          TEXT NOT NULL,
    message          TEXT NOT NULL,
    -- What a search by text reads, in lower case.
    words            TEXT NOT NULL,
    -- Microseconds since 1970.
    began            BIGINT NOT NULL,
    recorded         BIGINT NOT NULL
);
CREATE INDEX traces_by_time ON traces (began, seq);
CREATE INDEX traces_by_user ON traces (user_name, began, seq);
CREATE INDEX traces_by_name ON traces (name, began, seq);
CREATE INDEX traces_by_type ON traces (resource_type, began, seq);
CREATE INDEX traces_by_environment ON traces (environment_name, began, seq);
CREATE INDEX traces_by_rating ON traces (rating, began, seq);

-- +goose StatementBegin
CREATE TRIGGER traces_stay_as_written BEFORE UPDATE ON traces
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER traces_stay BEFORE DELETE ON traces
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
-- +goose StatementEnd

-- REPLACE removes a row without firing the trigger above.
-- +goose StatementBegin
CREATE TRIGGER traces_keep_their_place BEFORE INSERT ON traces WHEN EXISTS (SELECT 1 FROM traces WHERE seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
-- +goose StatementEnd
