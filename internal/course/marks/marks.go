// Package marks is the result of grading a class, from which every report is made.
//
// All its text may come from students, and must be escaped for wherever it is shown.
package marks

import (
	"math"
	"strconv"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Version is the format of grades.json.
const Version = 1

// Class is a graded class.
type Class struct {
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Layout names the kind of download: canvas, moodle, blackboard, brightspace or plain.
	Layout   string    `json:"layout"`
	Problems []Problem `json:"problems"`
	// Rubric lists what the teacher marks by hand, in the sheet at MarksFile.
	Rubric    []Item `json:"rubric,omitempty"`
	MarksFile string `json:"marks_file,omitempty"`
	// MaxTotal is the sum of the problems' and the rubric's points.
	MaxTotal float64 `json:"max_total"`
	// Students are sorted by name, then by id.
	Students []Student `json:"students"`
	// Warnings are for the teacher, and concern no one student.
	Warnings []string `json:"warnings,omitempty"`
}

// Problem is one part of the assignment.
type Problem struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Points is what the problem is worth.
	Points float64         `json:"points"`
	Tests  []feedback.Test `json:"tests"`
}

// Item is a part of the assignment that is marked by hand.
type Item struct {
	ID     string  `json:"id"`
	Title  string  `json:"title"`
	Points float64 `json:"points"`
}

// HandMark is one student's mark for an [Item].
type HandMark struct {
	Item string `json:"id"`
	// Points is nil until the teacher has given a mark.
	Points *float64 `json:"points"`
}

// Status keeps no work, a mark and a failure to reach one apart.
type Status string

// The statuses.
const (
	// Graded has a mark, which may be zero.
	Graded Status = "graded"
	// Missing sent nothing.
	Missing Status = "missing"
	// NeedsAttention has no mark until the teacher acts: the judge failed, the upload is broken, it is not
	// clear which file is meant, or the program likely failed because of the platform or the set-up.
	NeedsAttention Status = "needs_attention"
	// Unmarked is a student whose programs have their marks, and who waits for one that is given by hand.
	Unmarked Status = "not_marked_yet"
)

// Student is one student's result.
type Student struct {
	ID   string `json:"student_id"`
	Name string `json:"name"`
	// Group, unless empty, is the group whose work the student is marked on.
	Group  string `json:"group,omitempty"`
	Status Status `json:"status"`
	// Total is after the late penalty and the adjustments. It is nil unless Status is Graded.
	Total *float64 `json:"total"`
	// Work has an item for each of the class's problems, in order.
	Work []Work `json:"problems"`
	// Rubric has a mark for each of the class's items, in order. Comment comes with them, and is for the student.
	Rubric  []HandMark `json:"rubric,omitempty"`
	Comment string     `json:"comment,omitempty"`
	// Submitted is zero, and Late false, unless the course site states them.
	Submitted time.Time `json:"submitted,omitzero"`
	Late      bool      `json:"late,omitempty"`
	// Changes are the late penalty and the teacher's adjustments.
	Changes []Change `json:"changes,omitempty"`
	// Notes are for the teacher, such as files that were ignored.
	Notes []string `json:"notes,omitempty"`
	// Page is the name of the student's page in the students folder. It is safe as a file name.
	Page string `json:"page"`
}

// StatusOf returns the status of one of the student's hand marks.
func (s Student) StatusOf(mark HandMark) Status {
	switch {
	case mark.Points != nil:
		return Graded
	case s.Status == Missing:
		return Missing
	}
	return Unmarked
}

// Earned is the sum of the marks that the student has so far, before any [Change].
func (s Student) Earned() (points float64) {
	for _, work := range s.Work {
		if work.Points != nil {
			points += *work.Points
		}
	}
	for _, mark := range s.Rubric {
		if mark.Points != nil {
			points += *mark.Points
		}
	}
	return points
}

// SoFar is what the student has earned, with the changes. It is the total, once nothing is left to mark.
func (s Student) SoFar() float64 {
	points := s.Earned()
	for _, change := range s.Changes {
		points += change.Points
	}
	return max(Round(points), 0)
}

// Change is added to a student's total.
type Change struct {
	Points  float64 `json:"points"`
	Comment string  `json:"comment"`
}

// Work is one student's result on one problem.
type Work struct {
	Problem string `json:"problem"`
	Status  Status `json:"status"`
	// Points is nil unless Status is Graded.
	Points *float64 `json:"points"`
	// Reason tells the teacher why it needs attention, and what to do. It may quote hidden tests.
	Reason string `json:"reason,omitempty"`
	// Report is nil when nothing was judged. Students may see its tests only through [feedback.Results].
	Report *judge.Report `json:"report,omitempty"`
	// Counterexample is a fresh input, which is none of the hidden tests.
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// Start is how the program started, for finding faults of the set-up. It is nil when nothing was judged.
	Start *outcome.Start `json:"-"`
	// Cause is [outcome.Cause] of the whole report. It may quote hidden tests.
	Cause string `json:"-"`
	// Source reads the submitted files, as UTF-8. It is nil when there are none.
	// A large class's sources are not all held in memory.
	Source func() ([]problems.File, error) `json:"-"`
}

// Counterexample is a small input on which a program is wrong.
type Counterexample struct {
	Verdict problems.Verdict `json:"verdict"`
	Message string           `json:"message"`
	Input   string           `json:"input"`
	Answer  string           `json:"answer"`
	Output  string           `json:"output"`
	// Inferred says that the input follows the pattern of the tests, as the problem has no format.
	Inferred bool `json:"inferred,omitempty"`
}

// Caution returns what a student must be told of the input's origin, or "".
func (c *Counterexample) Caution() string {
	if !c.Inferred {
		return ""
	}
	return "This input was inferred from the pattern of the tests, so check that the task allows it."
}

// Round keeps the two decimals that course sites show. A half rounds away from zero, even if floating point
// has left it slightly short. The result is never -0.
func Round(points float64) float64 {
	rounded := math.Round(points*100+math.Copysign(1e-9, points)) / 100
	if rounded == 0 {
		return 0
	}
	return rounded
}

// Format writes points rounded, and without trailing zeros.
func Format(points float64) string { return strconv.FormatFloat(Round(points), 'f', -1, 64) }
