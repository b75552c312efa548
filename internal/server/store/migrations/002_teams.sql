-- A team no longer is one account, and an account may have any type.
-- SQLite cannot drop a constraint, so each column that has one is replaced.

-- +goose Up
ALTER TABLE submissions RENAME COLUMN team TO old_team;
ALTER TABLE submissions ADD COLUMN team TEXT NOT NULL DEFAULT '';
UPDATE submissions SET team = old_team;
ALTER TABLE submissions DROP COLUMN old_team;

ALTER TABLE accounts RENAME COLUMN role TO old_role;
ALTER TABLE accounts ADD COLUMN role TEXT NOT NULL DEFAULT '';
UPDATE accounts SET role = old_role;
ALTER TABLE accounts DROP COLUMN old_role;

-- Each is empty where it is the username.
ALTER TABLE accounts ADD COLUMN id TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN team TEXT NOT NULL DEFAULT '';

-- The teams, groups and organisations of the contest's files, as JSON.
CREATE TABLE roster (
    one  INTEGER PRIMARY KEY CHECK (one = 1),
    json TEXT NOT NULL
) STRICT;
