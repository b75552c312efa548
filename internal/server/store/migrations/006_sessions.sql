-- Each login deletes the sessions that have expired, which must not read all the others.

-- +goose Up
CREATE INDEX sessions_by_expiry ON sessions (expires);
