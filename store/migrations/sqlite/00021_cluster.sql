-- +goose Up
-- Whoever took the lease, and for how many nanoseconds it lasts after each renewal.
ALTER TABLE runs ADD COLUMN lease_holder TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN lease_lifetime INTEGER NOT NULL DEFAULT 0;
-- The number of the holder's last write, so that one which is repeated takes effect once.
ALTER TABLE runs ADD COLUMN last_write INTEGER NOT NULL DEFAULT 0;

CREATE TABLE workers (
    id         TEXT PRIMARY KEY,
    slots      INTEGER NOT NULL,
    expires_at TIMESTAMP NOT NULL
);

CREATE TABLE password_guesses (
    id         TEXT PRIMARY KEY,
    guesser    TEXT NOT NULL,
    guessed_at TIMESTAMP NOT NULL
);
CREATE INDEX guesses_by_guesser ON password_guesses (guesser);
CREATE INDEX guesses_by_age ON password_guesses (guessed_at);

DROP TABLE setup_tokens;
CREATE TABLE setup_tokens (
    console    TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL
);
