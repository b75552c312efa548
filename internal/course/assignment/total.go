package assignment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// SetTotal sets the status and the total of a student whose work has been judged. It applies the adjustments
// that set a mark, then the late penalty (see [Assignment.LateSteps]) to the problems and the rubric alike, then
// the adjustments that add points. A student who waits for a hand mark gets no total.
func (a *Assignment) SetTotal(student *marks.Student, lateSteps int) {
	var added []marks.Change
	for _, item := range a.Adjustments {
		switch adjustment := item.Value; {
		case adjustment.Student != student.ID:
		case adjustment.Set != nil:
			setMark(student, adjustment)
		default:
			added = append(added, marks.Change{Points: marks.Round(*adjustment.Add), Comment: adjustment.Comment})
		}
	}
	student.Status = statusOf(student.Work)
	student.Late = lateSteps > 0
	if student.Status != marks.Graded {
		if len(added) > 0 {
			student.Notes = append(student.Notes, `has no mark for the adjustment to add to; give one with "set"`)
		}
		return
	}
	if p := a.LatePenalty.Value; lateSteps > 0 && p.Percent > 0 {
		percent := min(p.Percent*float64(lateSteps), *cmp.Or(p.Max, new(100.0)))
		student.Changes = append(student.Changes, marks.Change{
			Points:  marks.Round(-student.Earned() * percent / 100),
			Comment: fmt.Sprintf("Late: %g%% off", percent),
		})
	}
	student.Changes = append(student.Changes, added...)
	if slices.ContainsFunc(student.Rubric, func(mark marks.HandMark) bool { return mark.Points == nil }) {
		student.Status = marks.Unmarked
		return
	}
	student.Total = new(student.SoFar())
}

func setMark(student *marks.Student, adjustment Adjustment) {
	for i := range student.Work {
		if work := &student.Work[i]; cmp.Or(adjustment.Problem, work.Problem) == work.Problem {
			work.Status = marks.Graded
			work.Reason = ""
			work.Points = new(marks.Round(*adjustment.Set))
			student.Changes = append(student.Changes, marks.Change{
				Comment: fmt.Sprintf("The mark for %s is set to %g: %s",
					work.Problem, *work.Points, adjustment.Comment),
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
