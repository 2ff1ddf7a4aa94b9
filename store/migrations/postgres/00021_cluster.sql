-- +goose Up
-- Whoever took the lease, and for how many nanoseconds it lasts after each renewal.
ALTER TABLE runs ADD COLUMN lease_holder TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN lease_lifetime BIGINT NOT NULL DEFAULT 0;
-- The number of the holder's last write, so that one which is repeated takes effect once.
ALTER TABLE runs ADD COLUMN last_write BIGINT NOT NULL DEFAULT 0;

CREATE TABLE workers (
    id         TEXT COLLATE "C" PRIMARY KEY,
    slots      BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE password_guesses (
    id         TEXT COLLATE "C" PRIMARY KEY,
    guesser    TEXT COLLATE "C" NOT NULL,
    guessed_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX guesses_by_guesser ON password_guesses (guesser);
CREATE INDEX guesses_by_age ON password_guesses (guessed_at);

DROP TABLE setup_tokens;
CREATE TABLE setup_tokens (
    console    TEXT COLLATE "C" PRIMARY KEY,
    token_hash TEXT COLLATE "C" NOT NULL
);
