-- Times are milliseconds since 1970, or 0 for none. Lengths are milliseconds.

-- +goose Up
CREATE TABLE contest (
    one             INTEGER PRIMARY KEY CHECK (one = 1),
    id              TEXT NOT NULL,
    start           INTEGER NOT NULL,
    duration        INTEGER NOT NULL,
    freeze          INTEGER NOT NULL,
    -- What contest.yaml said when it was last read, to tell an edit of it from the jury's changes.
    file_start      INTEGER NOT NULL,
    file_duration   INTEGER NOT NULL,
    file_freeze     INTEGER NOT NULL,
    thawed          INTEGER NOT NULL,
    finalized       INTEGER NOT NULL,
    accounts_digest TEXT NOT NULL
) STRICT;

CREATE TABLE accounts (
    number        INTEGER PRIMARY KEY,
    username      TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role          TEXT NOT NULL CHECK (role IN ('team', 'judge', 'admin')),
    name          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    -- The hash of the password in accounts.yaml; empty for an account that the jury added.
    file_hash     TEXT NOT NULL,
    removed       INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    username   TEXT NOT NULL REFERENCES accounts (username),
    expires    INTEGER NOT NULL
) STRICT;

CREATE TABLE submissions (
    id       INTEGER PRIMARY KEY,
    team     TEXT NOT NULL REFERENCES accounts (username),
    problem  TEXT NOT NULL,
    language TEXT NOT NULL,
    entry    TEXT NOT NULL,
    at       INTEGER NOT NULL,
    ignored  INTEGER NOT NULL,
    -- The attempt whose verdict counts; 0 while there is none.
    standing INTEGER NOT NULL
) STRICT;

CREATE TABLE files (
    submission INTEGER NOT NULL REFERENCES submissions,
    name       TEXT NOT NULL,
    data       BLOB NOT NULL,
    PRIMARY KEY (submission, name)
) STRICT;

CREATE TABLE rejudges (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL,
    subject TEXT NOT NULL,
    status  TEXT NOT NULL CHECK (status IN ('open', 'applied', 'discarded'))
) STRICT;

CREATE TABLE rejudged (
    rejudge    INTEGER NOT NULL REFERENCES rejudges,
    submission INTEGER NOT NULL REFERENCES submissions,
    PRIMARY KEY (rejudge, submission)
) STRICT;

CREATE TABLE judgements (
    submission INTEGER NOT NULL REFERENCES submissions,
    attempt    INTEGER NOT NULL,
    -- 0 for the first judging.
    rejudge    INTEGER NOT NULL,
    -- 0 for a judge error that is tried again.
    final      INTEGER NOT NULL,
    started    INTEGER NOT NULL,
    ended      INTEGER NOT NULL,
    verdict    TEXT NOT NULL,
    score      REAL NOT NULL,
    slowest    INTEGER NOT NULL,
    edition    TEXT NOT NULL,
    failure    TEXT NOT NULL,
    report     TEXT NOT NULL,
    PRIMARY KEY (submission, attempt)
) STRICT;

CREATE UNIQUE INDEX judged_once ON judgements (submission, rejudge) WHERE final;

CREATE TABLE clarifications (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    from_team TEXT NOT NULL,
    to_team   TEXT NOT NULL,
    reply_to  INTEGER NOT NULL,
    problem   TEXT NOT NULL,
    text      TEXT NOT NULL
) STRICT;

CREATE TABLE revealed (
    step    INTEGER PRIMARY KEY,
    team    TEXT NOT NULL,
    problem TEXT NOT NULL
) STRICT;

CREATE TABLE actions (
    id    INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL,
    actor TEXT NOT NULL,
    text  TEXT NOT NULL
) STRICT;
