-- The balloon queue and the print queue.

-- +goose Up
-- Which balloons are due follows from the board. A row records only what runners have done with one.
CREATE TABLE balloons (
    team    TEXT NOT NULL,
    problem TEXT NOT NULL,
    status  TEXT NOT NULL,
    actor   TEXT NOT NULL,
    changed INTEGER NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (team, problem)
) STRICT;

CREATE TABLE printouts (
    id       INTEGER PRIMARY KEY,
    team     TEXT NOT NULL,
    at       INTEGER NOT NULL,
    name     TEXT NOT NULL,
    pages    INTEGER NOT NULL,
    status   TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    failure  TEXT NOT NULL,
    version  INTEGER NOT NULL,
    -- The numbered lines, without the pages' headers.
    body     TEXT NOT NULL
) STRICT;
