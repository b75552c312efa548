// Package courseapi has the objects of a course's API, and the client with which "judge submit" uses it.
package courseapi

import (
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Version is in [Course]. Adding a field does not change it.
const Version = 1

// Course is the reply to GET /api/course, which needs no login.
type Course struct {
	IsCourse bool `json:"course"`
	Version  int  `json:"version"`
}

// The fields of the multipart form that hands in.
const (
	FilesField = "files"
	// ProblemField, unless empty, names the one problem that all the files are for.
	ProblemField = "problem"
	// KeepOnTimeField, unless empty, asks for the status 409 in place of a late hand-in that would replace one in time.
	KeepOnTimeField = "keep_on_time"
)

// Receipt says that a hand-in is on disk. It is the reply to POST /api/assignments/{a}/hand-ins.
type Receipt struct {
	ID         string `json:"id"`
	Assignment string `json:"assignment"`
	// Attempt counts the student's hand-ins for the assignment from 1.
	Attempt int `json:"attempt"`
	// Time is when the last byte arrived, in the course's zone. TimeText is as the pages show it.
	Time     time.Time `json:"time"`
	TimeText string    `json:"time_text"`
	Late     bool      `json:"late"`
	// Counts says that this attempt gives the mark, as things stand.
	Counts bool `json:"counts"`
	// Repeated says that the files were those of the last hand-in, which this is, and cost no attempt.
	Repeated bool `json:"repeated"`
	// AttemptsLeft is nil if there is no cap.
	AttemptsLeft *int   `json:"attempts_left"`
	Files        []File `json:"files"`
	// Ignored names the files that are in no program.
	Ignored []string `json:"ignored,omitempty"`
	// Programs has an item for each of the assignment's problems.
	Programs []Program `json:"programs"`
}

// File is one file of a hand-in, after archives are unpacked.
type File struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Program is what a hand-in has for one problem.
type Program struct {
	Problem string `json:"problem"`
	// Files is empty if there is no program.
	Files []string `json:"files"`
	// Kept says that nothing was sent for the problem, so that this is the program of the hand-in before.
	Kept bool `json:"kept"`
}

// HandIn is the reply to GET /api/hand-ins/{id}.
type HandIn struct {
	Receipt
	// Results has an item for each of Programs.
	Results []Result `json:"results,omitempty"`
}

// Status says how far the judging of a program has come.
type Status string

// The statuses.
const (
	// Missing has no program.
	Missing Status = "missing"
	Waiting Status = "waiting"
	// Searching has its results, and a small failing input is being looked for.
	Searching Status = "searching"
	// JudgeFailed says nothing of the program.
	JudgeFailed Status = "judge_failed"
	// Withheld has results, and gets its points once the teacher has looked at it.
	Withheld Status = "withheld"
	Done     Status = "done"
)

// Result is what a student may know of the result of one program.
type Result struct {
	Problem string `json:"problem"`
	Status  Status `json:"status"`
	// Points are before any late penalty. They are nil while there are none.
	Points    *float64 `json:"points"`
	MaxPoints float64  `json:"max_points"`

	// The fields from Verdict to Groups are as in [judge.Report].
	Verdict        problems.Verdict      `json:"verdict,omitempty"`
	Language       string                `json:"language,omitempty"`
	Message        string                `json:"message,omitempty"`
	Notes          []string              `json:"notes,omitempty"`
	Groups         []judge.GroupResult   `json:"groups,omitempty"`
	Tests          []feedback.Result     `json:"tests,omitempty"`
	Counterexample *marks.Counterexample `json:"counterexample,omitempty"`
}

// Has reports whether some program has the status.
func (h HandIn) Has(status Status) bool {
	return slices.ContainsFunc(h.Results, func(r Result) bool { return r.Status == status })
}
