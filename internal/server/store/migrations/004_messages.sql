-- Corrections of clarifications, changes to problems, and what each account has read of both.

-- +goose Up
-- The judge who wrote it; empty for a question, and for an older message.
ALTER TABLE clarifications ADD COLUMN author TEXT NOT NULL DEFAULT '';
-- The message that this one corrects, or sends to everyone; 0 for none.
ALTER TABLE clarifications ADD COLUMN corrects INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clarifications ADD COLUMN publishes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clarifications ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

CREATE TABLE problem_versions (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    problem TEXT NOT NULL,
    -- JSON: the hash of each part of the problem, and the parts whose change teams are told of.
    hashes  TEXT NOT NULL,
    changed TEXT NOT NULL
) STRICT;

CREATE TABLE read_marks (
    username TEXT NOT NULL,
    topic    TEXT NOT NULL,
    last     INTEGER NOT NULL,
    PRIMARY KEY (username, topic)
) STRICT;
