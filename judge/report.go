package judge

import (
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Report is the result of a [Job]. Its text may come from the submission:
// it is valid UTF-8, but must be escaped for wherever it is shown.
type Report struct {
	Problem    string `json:"problem"`
	Submission string `json:"submission"`
	Language   string `json:"language"`
	// Verdict is that of the first test to fail, else AC, unless the groups rule otherwise.
	Verdict  problems.Verdict `json:"verdict"`
	Score    float64          `json:"score"`
	MaxScore float64          `json:"max_score"`
	// Message is the compiler's output, or for JE what went wrong.
	Message string `json:"message,omitempty"`
	// Notes list the repairs made to a copy of the source, such as transcoding,
	// the choice of an entry file, and likely causes of a failure.
	Notes     []string        `json:"notes,omitempty"`
	Limits    problems.Limits `json:"limits"`
	Isolation sandbox.Level   `json:"isolation"`
	// Groups are in the job's order, without the root.
	Groups []GroupResult `json:"groups,omitempty"`
	// Tests are in the job's order. Tests that were not run are left out.
	Tests []TestResult `json:"tests"`
}

// GroupResult is the result of a group of tests.
type GroupResult struct {
	Name     string           `json:"name"`
	Verdict  problems.Verdict `json:"verdict"`
	Score    float64          `json:"score"`
	MaxScore float64          `json:"max_score"`
	// BlockedBy names a required group that failed, for which this one scores nothing.
	BlockedBy string `json:"blocked_by,omitempty"`
}

// TestResult is the result of one test.
type TestResult struct {
	Name        string           `json:"name"`
	Sample      bool             `json:"sample,omitempty"`
	Verdict     problems.Verdict `json:"verdict"`
	Score       float64          `json:"score"`
	CPUMillis   float64          `json:"cpu_ms"`
	WallMillis  float64          `json:"wall_ms"`
	MemoryBytes int64            `json:"memory_bytes"`
	// Message says why the test failed, or is what a custom checker said. It may quote the answer and the output.
	Message string `json:"message"`
	// Hint is the problem's own advice to those who fail the test.
	Hint string `json:"hint,omitempty"`
	// Command is the command line of a failed test that has arguments.
	Command string `json:"command,omitempty"`
	// Input is the input of a failed test, when it is small.
	Input string `json:"input,omitempty"`
	// Stderr is the start and the end of what a failed test wrote there.
	Stderr string `json:"stderr,omitempty"`
	// Difference is set for a WA from a built-in checker.
	Difference *Difference `json:"difference,omitempty"`
	// MaxScore is what the test is worth. It is set where tests have weights.
	MaxScore *float64 `json:"max_score,omitempty"`
	// Share is the part of the test's points, from 0 to 1, that a checker or an interactor gave an accepted
	// output in a problem with groups. It is nil if the tool gave points of its own.
	Share *float64 `json:"share,omitempty"`
}

// Difference is where an output first departs from the answer.
type Difference struct {
	// Line and Token count from 1: the line of the output, and the token on that line.
	Line  int `json:"line"`
	Token int `json:"token"`
	// Answer and Output are a few lines around the place, with control and
	// invalid bytes already written as escapes.
	Answer string `json:"answer"`
	Output string `json:"output"`
	// Hint names a likely cause, when there is one.
	Hint string `json:"hint,omitempty"`
}
