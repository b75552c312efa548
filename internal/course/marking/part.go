// Package marking turns the reports on students' programs into their work's marks. Both the grading of a download
// and a course's server use it, so that the same files get the same marks.
package marking

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/reuse"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Part is one problem of an assignment. Job, JobKey and Tests are empty until [Part.SetJob].
type Part struct {
	marks.Problem
	Source *problems.Problem
	// Job is the template for judging: the caller copies it and sets Submission.
	Job judge.Job
	// JobKey is a hash of all that a report depends on, apart from the program.
	JobKey string
	// Remedy ends the reason for a withheld mark, and tells the teacher how to give one.
	Remedy string

	rules *assignment.Assignment
}

// InAssignmentFile is the usual [Part.Remedy].
const InAssignmentFile = `give a mark with "set" under "adjustments" in the assignment file`

// NewPart returns the problem with what the rules make it worth.
func NewPart(rules *assignment.Assignment, problem *problems.Problem) *Part {
	return &Part{
		Problem: marks.Problem{ID: problem.ID, Title: problem.Title, Points: rules.MaxPoints(problem)},
		Source:  problem,
		Remedy:  InAssignmentFile,
		rules:   rules,
	}
}

// SetJob takes the prepared job of the problem. With reveal, students see all its tests in full.
func (p *Part) SetJob(job judge.Job, reveal bool) {
	p.Job = job
	p.JobKey = KeyOf(job, "")
	p.Tests = feedback.TestsOf(job, reveal)
}

// NewClass returns a class with no students yet.
func NewClass(rules *assignment.Assignment, parts []*Part) *marks.Class {
	class := &marks.Class{Version: marks.Version, Rubric: rules.Items()}
	for _, item := range class.Rubric {
		class.MaxTotal += item.Points
	}
	var titles []string
	for _, p := range parts {
		titles = append(titles, p.Title)
		class.Problems = append(class.Problems, p.Problem)
		class.MaxTotal = marks.Round(class.MaxTotal + p.Points)
	}
	class.Title = cmp.Or(rules.Title, strings.Join(titles, ", "))
	return class
}

// KeyOf is [reuse.KeyOf].
func KeyOf[A, B any](a A, b B) string { return reuse.KeyOf(a, b) }
