// Package clics speaks the ICPC Contest API, version 2023-06: its objects, a
// reader of its event feed, and a client that submits.
package clics

import (
	"encoding/json"
	"regexp"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
)

// Version is the version of the specification.
const Version = "2023-06"

var identifier = regexp.MustCompile(`^\w([\w.-]{0,34}[\w-])?$`)

// IDRule describes what [IsID] accepts.
const IDRule = "up to 36 letters, digits, _, - and inner dots, not starting with -"

// IsID reports whether text may identify an object.
func IsID(text string) bool { return identifier.MatchString(text) }

// Kind is a type of object, as the event feed names it.
type Kind string

// The kinds that this package knows.
const (
	ContestKind    Kind = "contest"
	StateKind      Kind = "state"
	JudgementTypes Kind = "judgement-types"
	Languages      Kind = "languages"
	Problems       Kind = "problems"
	Groups         Kind = "groups"
	Organizations  Kind = "organizations"
	Teams          Kind = "teams"
	Submissions    Kind = "submissions"
	Judgements     Kind = "judgements"
	Runs           Kind = "runs"
	Clarifications Kind = "clarifications"
	Awards         Kind = "awards"
)

// EventOf is a line of the event feed. Data is null when the object is gone. Without an ID it is a whole
// collection, the contest or the state.
type EventOf[T any] struct {
	Type Kind    `json:"type"`
	ID   *string `json:"id"`
	Data T       `json:"data"`
}

// Event is an event whose data is not decoded.
type Event = EventOf[json.RawMessage]

// Failure is the body of a refusal.
type Failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Message }

// ScoreboardType is the way of ranking.
type ScoreboardType string

// The ways of ranking.
const (
	PassFail ScoreboardType = "pass-fail"
	Score    ScoreboardType = "score"
)

// Contest is a contest's settings.
type Contest struct {
	ID             string         `json:"id"`
	Name           string         `json:"name"`
	FormalName     string         `json:"formal_name"`
	StartTime      *Time          `json:"start_time"`
	Duration       RelTime        `json:"duration"`
	FreezeDuration *RelTime       `json:"scoreboard_freeze_duration"`
	ThawTime       *Time          `json:"scoreboard_thaw_time,omitempty"`
	ScoreboardType ScoreboardType `json:"scoreboard_type"`
	PenaltyTime    *Minutes       `json:"penalty_time,omitempty"`
	// ScoreRule is this server's own. It is set only where the best submission is not what counts.
	ScoreRule board.ScoreRule `json:"score_rule,omitempty"`
}

// State tells what has happened to a contest, and when.
type State struct {
	Started      *Time `json:"started"`
	Frozen       *Time `json:"frozen"`
	Ended        *Time `json:"ended"`
	Thawed       *Time `json:"thawed"`
	Finalized    *Time `json:"finalized"`
	EndOfUpdates *Time `json:"end_of_updates"`
}

// JudgementType is a verdict.
type JudgementType struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Penalty bool   `json:"penalty"`
	Solved  bool   `json:"solved"`
}

// Language is one that may be submitted.
type Language struct {
	ID                 string   `json:"id"`
	Name               string   `json:"name"`
	EntryPointRequired bool     `json:"entry_point_required"`
	Extensions         []string `json:"extensions"`
}

// Problem is a problem of the contest.
type Problem struct {
	ID            string   `json:"id"`
	Label         string   `json:"label"`
	Name          string   `json:"name"`
	Ordinal       int      `json:"ordinal"`
	RGB           string   `json:"rgb,omitempty"`
	Color         string   `json:"color,omitempty"`
	TimeLimit     float64  `json:"time_limit"`
	TestDataCount int      `json:"test_data_count"`
	MaxScore      *float64 `json:"max_score,omitempty"`
	Statement     []File   `json:"statement,omitempty"`
	Attachments   []File   `json:"attachments,omitempty"`
}

// File refers to a file, or in an upload holds it.
type File struct {
	Href     string `json:"href,omitempty"`
	Filename string `json:"filename,omitempty"`
	Mime     string `json:"mime,omitempty"`
	Data     []byte `json:"data,omitempty"`
}

// Team is a team.
type Team struct {
	ID             string   `json:"id"`
	Name           string   `json:"name"`
	Label          string   `json:"label"`
	Hidden         bool     `json:"hidden"`
	ICPCID         string   `json:"icpc_id,omitempty"`
	DisplayName    string   `json:"display_name,omitempty"`
	OrganizationID *string  `json:"organization_id"`
	GroupIDs       []string `json:"group_ids"`
}

// Group is a set of teams, such as a site or a division.
type Group struct {
	ID     string `json:"id"`
	ICPCID string `json:"icpc_id,omitempty"`
	Name   string `json:"name"`
	Type   string `json:"type,omitempty"`
}

// Organization is a university or another body that teams belong to.
type Organization struct {
	ID         string `json:"id"`
	ICPCID     string `json:"icpc_id,omitempty"`
	Name       string `json:"name"`
	FormalName string `json:"formal_name,omitempty"`
	Country    string `json:"country,omitempty"`
}

// Account is a login.
type Account struct {
	ID       string  `json:"id"`
	Username string  `json:"username"`
	Name     string  `json:"name"`
	Type     string  `json:"type"`
	TeamID   *string `json:"team_id"`
}

// Submission is an attempt at a problem.
type Submission struct {
	ID          string  `json:"id"`
	LanguageID  string  `json:"language_id"`
	ProblemID   string  `json:"problem_id"`
	TeamID      string  `json:"team_id"`
	Time        Time    `json:"time"`
	ContestTime RelTime `json:"contest_time"`
	EntryPoint  *string `json:"entry_point"`
	Files       []File  `json:"files"`
}

// NewSubmission is the body that a team posts.
type NewSubmission struct {
	ProblemID  string `json:"problem_id"`
	LanguageID string `json:"language_id,omitempty"`
	EntryPoint string `json:"entry_point,omitempty"`
	Files      []File `json:"files"`
	Reserved
	TeamID string `json:"team_id,omitempty"`
	// Practice is this server's own. It asks for a submission after the end, which no collection or feed lists.
	Practice bool `json:"practice,omitempty"`
}

// Reserved are the properties that a team must leave to the server.
type Reserved struct {
	ID          string `json:"id,omitempty"`
	Time        string `json:"time,omitempty"`
	ContestTime string `json:"contest_time,omitempty"`
}

// Judgement is the verdict on a submission.
type Judgement struct {
	ID               string   `json:"id"`
	SubmissionID     string   `json:"submission_id"`
	JudgementTypeID  string   `json:"judgement_type_id"`
	Score            *float64 `json:"score,omitempty"`
	StartTime        Time     `json:"start_time"`
	StartContestTime RelTime  `json:"start_contest_time"`
	EndTime          Time     `json:"end_time"`
	EndContestTime   RelTime  `json:"end_contest_time"`
	MaxRunTime       *float64 `json:"max_run_time,omitempty"`
	// SubtaskScores are this server's own. They divide Score, where the best score of each subtask counts.
	SubtaskScores []float64 `json:"subtask_scores,omitempty"`
}

// Run is the result of one test in a judgement.
type Run struct {
	ID              string   `json:"id"`
	JudgementID     string   `json:"judgement_id"`
	Ordinal         int      `json:"ordinal"`
	JudgementTypeID string   `json:"judgement_type_id"`
	Time            Time     `json:"time"`
	ContestTime     RelTime  `json:"contest_time"`
	RunTime         *float64 `json:"run_time,omitempty"`
}

// Award names the teams that would get it if the contest ended now.
type Award struct {
	ID       string   `json:"id"`
	Citation string   `json:"citation"`
	TeamIDs  []string `json:"team_ids"`
}

// Clarification is a question, an answer or an announcement.
type Clarification struct {
	ID          string  `json:"id"`
	FromTeamID  *string `json:"from_team_id"`
	ToTeamID    *string `json:"to_team_id"`
	ReplyToID   *string `json:"reply_to_id"`
	ProblemID   *string `json:"problem_id"`
	Text        string  `json:"text"`
	Time        Time    `json:"time"`
	ContestTime RelTime `json:"contest_time"`
}

// NewClarification is the body that a team or the jury posts.
type NewClarification struct {
	FromTeamID string `json:"from_team_id"`
	ToTeamID   string `json:"to_team_id"`
	ReplyToID  string `json:"reply_to_id"`
	ProblemID  string `json:"problem_id"`
	Text       string `json:"text"`
	Reserved
}

// OrNull is nil for the empty string.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
