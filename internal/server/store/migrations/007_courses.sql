-- The tables of a course. Each program of a hand-in is a row of submissions, whose problem is ASSIGNMENT/PROBLEM.

-- +goose Up
ALTER TABLE judgements ADD COLUMN max_score REAL NOT NULL DEFAULT 0;

CREATE TABLE hand_ins (
    id         TEXT PRIMARY KEY,
    assignment TEXT NOT NULL,
    student    TEXT NOT NULL,
    at         INTEGER NOT NULL,
    -- The teacher who uploaded it for the student, or empty.
    uploader   TEXT NOT NULL,
    -- These three are JSON.
    files      TEXT NOT NULL,
    programs   TEXT NOT NULL,
    ignored    TEXT NOT NULL,
    -- 1 for an upload that the teacher has taken back. Its files are kept.
    withdrawn  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE hand_in_files (
    hand_in TEXT NOT NULL REFERENCES hand_ins,
    name    TEXT NOT NULL,
    data    BLOB NOT NULL,
    PRIMARY KEY (hand_in, name)
) STRICT;

-- What the staff have decided on one student's assignment, as JSON.
CREATE TABLE markings (
    assignment TEXT NOT NULL,
    student    TEXT NOT NULL,
    json       TEXT NOT NULL,
    PRIMARY KEY (assignment, student)
) STRICT;

CREATE TABLE remarks (
    assignment TEXT NOT NULL,
    id         INTEGER NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (assignment, id)
) STRICT;

CREATE TABLE releases (
    assignment TEXT PRIMARY KEY,
    at         INTEGER NOT NULL
) STRICT;

CREATE TABLE editions (
    assignment TEXT NOT NULL,
    problem    TEXT NOT NULL,
    edition    TEXT NOT NULL,
    PRIMARY KEY (assignment, problem)
) STRICT;

CREATE TABLE course_messages (
    id         INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    student    TEXT NOT NULL,
    at         INTEGER NOT NULL,
    author     TEXT NOT NULL,
    kind       TEXT NOT NULL,
    text       TEXT NOT NULL
) STRICT;

CREATE TABLE mark_changes (
    id         INTEGER PRIMARY KEY,
    at         INTEGER NOT NULL,
    actor      TEXT NOT NULL,
    assignment TEXT NOT NULL,
    student    TEXT NOT NULL,
    text       TEXT NOT NULL,
    -- The student's points. NULL is no mark.
    old_points REAL,
    new_points REAL
) STRICT;

CREATE INDEX mark_changes_by_student ON mark_changes (assignment, student, id);

-- A row says that a search has ended. Its JSON is null if that found nothing.
CREATE TABLE counterexamples (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    search_key TEXT NOT NULL,
    json       TEXT NOT NULL
) STRICT;
