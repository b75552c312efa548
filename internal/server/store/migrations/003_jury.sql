-- The jury's decisions on the clock, on verdicts and on teams.

-- +goose Up
-- When an admin froze the board or ended the contest, if one did.
ALTER TABLE contest ADD COLUMN frozen_by_admin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contest ADD COLUMN ended_by_admin INTEGER NOT NULL DEFAULT 0;
-- The rule for points where contest.yaml names none. Older contests keep the one that they began with.
ALTER TABLE contest ADD COLUMN score_rule TEXT NOT NULL DEFAULT 'best-submission';
-- What the contest's files said when the results were finalized, as JSON; empty while they are not final.
ALTER TABLE contest ADD COLUMN final_terms TEXT NOT NULL DEFAULT '';

CREATE TABLE breaks (
    id     INTEGER PRIMARY KEY,
    start  INTEGER NOT NULL,
    -- 0 while a pause lasts.
    finish INTEGER NOT NULL,
    status TEXT NOT NULL
) STRICT;

-- When the server was last known to be running.
CREATE TABLE heartbeat (
    one INTEGER PRIMARY KEY CHECK (one = 1),
    at  INTEGER NOT NULL
) STRICT;

CREATE TABLE team_changes (
    team        TEXT PRIMARY KEY COLLATE NOCASE,
    name        TEXT NOT NULL,
    file_name   TEXT NOT NULL,
    status      TEXT NOT NULL,
    reason      TEXT NOT NULL,
    extra       INTEGER NOT NULL,
    category    TEXT NOT NULL,
    affiliation TEXT NOT NULL
) STRICT;

-- The editions of problems for which the jury has chosen to keep the older verdicts.
CREATE TABLE kept_verdicts (
    problem TEXT NOT NULL,
    edition TEXT NOT NULL,
    at      INTEGER NOT NULL
) STRICT;

ALTER TABLE submissions ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
-- The attempt whose verdict would count if the jury had not overruled it.
ALTER TABLE submissions ADD COLUMN judged INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET judged = standing;

-- Counts the changes of its team's verdicts, as of this one's last; 0 if it never changed.
ALTER TABLE submissions ADD COLUMN last_change INTEGER NOT NULL DEFAULT 0;

-- Both are empty unless the jury set this verdict.
ALTER TABLE judgements ADD COLUMN overruled_by TEXT NOT NULL DEFAULT '';
ALTER TABLE judgements ADD COLUMN reason TEXT NOT NULL DEFAULT '';
-- The report's groups, as JSON, so that the board can be computed without reading reports.
ALTER TABLE judgements ADD COLUMN group_results TEXT NOT NULL DEFAULT 'null';
UPDATE judgements SET group_results = coalesce(report -> '$.groups', 'null');
