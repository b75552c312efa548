package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// Check refuses rules that name a student or a problem that is not there, since
// a slip in one would silently cost someone marks.
func (s *Session) Check() error {
	a, problemIDs := s.Assignment, s.problemIDs()
	var studentIDs []string
	for _, student := range s.Download.Students {
		studentIDs = append(studentIDs, student.ID)
	}
	var errs []error
	checkNames := func(at strictyaml.Position, student, problem string, needsProblem bool) {
		switch {
		case !slices.Contains(studentIDs, student):
			errs = append(errs, at.Errorf(`there is no student with the id %q%s; "--dry-run" without this file lists the ids, and --roster adds those who sent nothing`,
				student, suggest.Hint(student, studentIDs)))
		case problem != "" && !slices.Contains(problemIDs, problem), problem == "" && needsProblem && len(problemIDs) > 1:
			errs = append(errs, at.Errorf(`"problem" must be one of %q`, problemIDs))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.Extensions)) {
		checkNames(a.Extensions[id].Pos, id, "", false)
	}
	for _, adjustment := range a.Adjustments {
		checkNames(adjustment.Pos, adjustment.Value.Student, adjustment.Value.Problem, adjustment.Value.Set != nil)
		errs = append(errs, adjustment.Pos.Wrap(s.checkMark(adjustment.Value)))
	}
	for _, choice := range a.Files {
		checkNames(choice.Pos, choice.Value.Student, choice.Value.Problem, true)
	}
	for i, problem := range s.Problems {
		if slices.Index(problemIDs, problem.ID) < i {
			errs = append(errs, fmt.Errorf("the problem %s is given twice; remove one", problem.ID))
		}
		errs = append(errs, a.weightOf(problem.ID).check(problem))
	}
	return errors.Join(errs...)
}

func (s *Session) checkMark(a adjustment) error {
	for _, problem := range s.Problems {
		worth := s.Assignment.weightOf(problem.ID).worth(problem)
		if a.Set != nil && cmp.Or(a.Problem, problem.ID) == problem.ID && (*a.Set < 0 || *a.Set > worth) {
			return fmt.Errorf(`a mark for %s is from 0 to %g: correct "set", or give a bonus with "add"`, problem.ID, worth)
		}
	}
	return nil
}

func (s *Session) warnings() []string {
	a, warnings := s.Assignment, slices.Clone(s.Download.Warnings)
	timed := slices.ContainsFunc(s.Download.Students, func(student intake.Student) bool { return !student.Submitted.IsZero() })
	switch {
	case a.Deadline.IsSet() && !a.LatePenalty.IsSet():
		warnings = append(warnings, "the assignment has a deadline and no late_penalty, so late work loses nothing")
	case !a.LatePenalty.IsSet():
	case s.Download.Layout == "canvas" && a.LatePenalty.Value.Per != 0:
		warnings = append(warnings, "Canvas says who was late and not by how much, so each late student loses one step of the penalty")
	case timed && !a.Deadline.IsSet():
		warnings = append(warnings, "the assignment has a late_penalty and no deadline, so nobody is late")
	case !timed && s.Download.Layout != "canvas":
		warnings = append(warnings, "this download does not state when work was sent, so nobody is late; use adjustments for penalties")
	}
	return warnings
}

func (a *Assignment) weightOf(id string) Weight {
	for _, w := range a.Problems {
		if w.Value.loadedID == id {
			return w.Value
		}
	}
	return Weight{}
}

// Path resolves a path that is written in the assignment.
func (a *Assignment) Path(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(a.Dir, written)
}

func (a *Assignment) chosenFiles(student, problem string) (names []string, chosen bool) {
	for _, choice := range a.Files {
		if c := choice.Value; c.Student == student && cmp.Or(c.Problem, problem) == problem {
			names, chosen = append(names, c.Use...), true
		}
	}
	return names, chosen
}

// settle gives a student whose work is judged a status and a total: marks set by
// hand come first, then so many steps of the late penalty, then the points added by hand.
func (a *Assignment) settle(student *marks.Student, steps int) {
	var added []marks.Change
	for _, item := range a.Adjustments {
		switch adjustment := item.Value; {
		case adjustment.Student != student.ID:
		case adjustment.Set != nil:
			setMark(student, adjustment)
		default:
			added = append(added, marks.Change{Points: round(*adjustment.Add), Comment: adjustment.Comment})
		}
	}
	student.Status, student.Late = statusOf(student.Work), steps > 0
	if student.Status != marks.Graded {
		if len(added) > 0 {
			student.Notes = append(student.Notes, `has no mark for the adjustment to add to; give one with "set"`)
		}
		return
	}
	total := 0.0
	for _, work := range student.Work {
		if work.Points != nil {
			total += *work.Points
		}
	}
	if p := a.LatePenalty.Value; steps > 0 && p.Percent > 0 {
		percent := min(p.Percent*float64(steps), *cmp.Or(p.Max, new(100.0)))
		student.Changes = append(student.Changes, marks.Change{Points: 0 - round(total*percent/100), Comment: fmt.Sprintf("Late: %g%% off", percent)})
	}
	student.Changes = append(student.Changes, added...)
	for _, change := range student.Changes {
		total += change.Points
	}
	student.Total = new(max(round(total), 0))
}

func setMark(student *marks.Student, adjustment adjustment) {
	for i := range student.Work {
		if work := &student.Work[i]; cmp.Or(adjustment.Problem, work.Problem) == work.Problem {
			work.Status, work.Reason, work.Points = marks.Graded, "", new(round(*adjustment.Set))
			student.Changes = append(student.Changes, marks.Change{
				Comment: fmt.Sprintf("The mark for %s is set to %g: %s", work.Problem, *work.Points, adjustment.Comment),
			})
		}
	}
}

func statusOf(work []marks.Work) marks.Status {
	for _, status := range []marks.Status{marks.NeedsAttention, marks.Graded} {
		if slices.ContainsFunc(work, func(w marks.Work) bool { return w.Status == status }) {
			return status
		}
	}
	return marks.Missing
}

// lateSteps is how many times the penalty applies. With no time to go by, an
// extension excuses a student whom the site marks as late.
func (a *Assignment) lateSteps(student intake.Student) int {
	extension, extended := a.Extensions[student.ID]
	if student.Submitted.IsZero() || !a.Deadline.IsSet() {
		if student.Late && !extended {
			return 1
		}
		return 0
	}
	deadline := cmp.Or(extension.Value.until.Time, a.Deadline.Value.Add(extension.Value.extra))
	late, per := student.Submitted.Sub(deadline), time.Duration(a.LatePenalty.Value.Per)
	switch {
	case late <= 0:
		return 0
	case per == 0:
		return 1
	}
	return int(math.Ceil(float64(late) / float64(per)))
}
