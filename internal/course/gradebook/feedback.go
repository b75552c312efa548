package gradebook

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/problems"
)

// feedback explains a graded student's mark in one line. It opens with a fixed
// word, so it is never a formula.
func feedback(class *marks.Class, student marks.Student) string {
	parts := []string{fmt.Sprintf("Total: %s of %s.", marks.Format(*student.Total), marks.Format(class.MaxTotal))}
	for i, work := range student.Work {
		problem := class.Problems[i]
		parts = append(parts, cmp.Or(problem.Title, problem.ID)+": "+summary(problem, work)+".")
	}
	for _, change := range student.Changes {
		points := marks.Format(change.Points)
		if change.Points > 0 {
			points = "+" + points
		}
		text := strings.TrimSuffix(cmp.Or(strings.Join(strings.Fields(change.Comment), " "), "Adjustment"), ".")
		if change.Points != 0 {
			text += ": " + points
		}
		parts = append(parts, text+".")
	}
	return strings.Join(parts, " ")
}

func summary(problem marks.Problem, work marks.Work) string {
	switch {
	case work.Status == marks.Missing:
		return "nothing was found for it"
	case work.Points == nil:
		return "not marked yet"
	}
	points := marks.Format(*work.Points) + " of " + marks.Format(problem.Points)
	switch {
	case work.Report == nil:
		return points
	case work.Report.Verdict == problems.CE:
		return points + " (it did not compile)"
	}
	passed := 0
	for _, test := range work.Report.Tests {
		if test.Verdict == problems.AC {
			passed++
		}
	}
	return fmt.Sprintf("%s (%d of %d tests passed)", points, passed, len(problem.Tests))
}
