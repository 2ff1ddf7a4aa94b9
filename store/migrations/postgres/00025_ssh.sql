-- +goose Up
-- JSON that holds no secret, or empty. The key itself is among the sealed credentials.
ALTER TABLE environments ADD COLUMN ssh TEXT COLLATE "C" NOT NULL DEFAULT '';
