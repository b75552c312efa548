package course

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Result is one attempt with its results, as one viewer may see it.
type Result struct {
	Attempt
	// Class has the assignment's problems and rubric, and no students. Its tests are the ones to show with Student.
	Class *marks.Class
	// Student has the marks of this attempt. Unless HasMark, it has only the programs' own points.
	Student marks.Student
	// HasMark says that Student has the rubric, the comment, the changes and, if it is settled, the total. The staff
	// always get those. A student gets them on the attempt that counts, once the marks are released.
	HasMark bool
	// Progress has an item for each problem.
	Progress []Progress
	// Comments are those on this attempt's programs.
	Comments []Comment
}

// Progress says how far the judging of one program has come.
type Progress string

// The stages. A problem with no program is Done.
const (
	Waiting Progress = "waiting"
	// Searching has its results, and a small failing input is being looked for. That may take minutes when the
	// judges are busy.
	Searching Progress = "searching"
	// Failed is a failure of the judge, which says nothing of the program.
	Failed Progress = "judge_failed"
	// Withheld has results but no points, as the cause of its failure may not be the student's.
	Withheld Progress = "withheld"
	Done     Progress = "done"
)

// IsFinal reports whether asking again soon would give the same result.
func (r Result) IsFinal() bool {
	return !slices.Contains(r.Progress, Waiting) && !slices.Contains(r.Progress, Searching)
}

// Result returns a hand-in's results. For the staff its reports are whole. For a student their tests must still be
// shown only through [feedback.Results]. It starts the search for a small failing input, if one is due.
func (c *Course) Result(ctx context.Context, v View, handInID string) (Result, error) {
	h, a, err := v.HandIn(handInID)
	if err != nil {
		return Result{}, err
	}
	account := v.Account(h.Student)
	rules := v.rulesFor(a, account)
	r := Result{Class: a.newClass()}
	r.Attempt = v.attemptsOf(a, rules, h.Student)[slices.Index(v.Entry(a, h.Student).HandIns, h)]
	isReleased := v.IsStaff() || !v.Released(a).IsZero()
	r.HasMark = v.IsStaff() || isReleased && r.Counts
	r.Comments = v.commentsOn(a, h, isReleased)
	if r.Student, err = c.markHandIn(ctx, v.State, a, account, h, map[judgementID]marks.Work{}); err != nil {
		return r, err
	}
	if r.Counts {
		if err := c.withholdAsInClass(ctx, v.State, a, &r.Student); err != nil {
			return r, err
		}
	}
	r.Student.Late = r.IsLate
	r.Student.Status = marks.Unmarked
	if r.HasMark {
		v.setTotal(a, rules, &r.Student, h)
	}
	for i, part := range a.Parts {
		progress, err := c.showWork(ctx, v, part, h.Program(part.ID), &r.Student.Work[i], &r.Class.Problems[i])
		if err != nil {
			return r, err
		}
		r.Progress = append(r.Progress, progress)
	}
	if !v.IsStaff() {
		r.Student.Notes = nil
	}
	return r, nil
}

// withholdAsInClass takes the points from work that shares its failure with most of the class.
func (c *Course) withholdAsInClass(ctx context.Context, s *State, a *Assignment, student *marks.Student) error {
	for i, part := range a.Parts {
		work := &student.Work[i]
		if work.Status != marks.Graded || work.Report.PassedAll() {
			continue
		}
		class, err := c.classOf(ctx, s, a)
		if err != nil {
			return err
		}
		if reason := class.withheld[workID{student.ID, part.ID}]; reason != "" {
			work.Status = marks.NeedsAttention
			work.Points = nil
			work.Reason = reason
		}
	}
	return nil
}

// showWork makes the work, and the tests of its problem, what the viewer may see.
func (c *Course) showWork(
	ctx context.Context, v View, part *Part, program store.Program, work *marks.Work, problem *marks.Problem,
) (Progress, error) {
	if !v.IsStaff() {
		work.Reason = ""
		work.Cause = ""
	}
	if program.Submission == 0 {
		return Done, nil
	}
	j := v.Submission(program.Submission).Current()
	switch {
	case j == nil:
		return Waiting, nil
	case j.Verdict == problems.JE:
		return Failed, nil
	}
	source, report, err := c.readJudged(ctx, judgementID{program.Submission, j.Attempt})
	if err != nil {
		return Done, err
	}
	isCurrent := part.Held == nil && !part.isNewerThan(j)
	if !isCurrent {
		problem.Tests = feedback.TestsOfOld(report)
	}
	work.Report = &report
	if !v.IsStaff() {
		work.Report = marking.WithoutHiddenData(report, problem.Tests)
	}
	work.Report.Notes = slices.Concat(program.Notes, report.Notes)
	if !v.IsStaff() {
		c.wording().RewordReport(work.Report)
	}
	if work.Status == marks.NeedsAttention {
		if !v.IsStaff() {
			// The student still needs the results, to mend the program in time.
			work.Status = marks.Graded
			work.Report.Notes = append(work.Report.Notes, withheldNote(source, *work.Report, problem.Tests))
		}
		return Withheld, nil
	}
	if !isCurrent {
		return Done, nil
	}
	var isSearching bool
	work.Counterexample, isSearching, err = c.counterexample(ctx, v.State, program.Submission, &report)
	if isSearching {
		return Searching, err
	}
	return Done, err
}

// withheldNote tells a student why a program has no points. It names a cause only if the tests that they see in
// full show it, as a program can write a hidden test's data into its errors.
func withheldNote(program problems.Program, report judge.Report, tests []feedback.Test) string {
	results := feedback.Results(tests, report)
	report.Tests = nil
	for _, result := range results {
		report.Tests = append(report.Tests, result.TestResult)
	}
	cause := cmp.Or(outcome.PlatformCause(program, report), "its failure may be due to the course's set-up")
	if end := strings.LastIndex(cause, "; "); end >= 0 { // The rest is advice for the teacher.
		cause = cause[:end]
	}
	return "this program has no points until you mend it or the teacher has looked at it: " + cause
}
