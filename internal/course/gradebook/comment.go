package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/problems"
)

// comment explains a student's mark in one line. It opens with a fixed
// word, so it is never a formula.
func comment(class *marks.Class, student marks.Student) string {
	opening := fmt.Sprintf("So far: %s of %s.", marks.Format(student.SoFar()), marks.Format(class.MaxTotal))
	if student.Total != nil {
		opening = fmt.Sprintf("Total: %s of %s.", marks.Format(*student.Total), marks.Format(class.MaxTotal))
	}
	parts := []string{opening}
	for i, work := range student.Work {
		problem := class.Problems[i]
		parts = append(parts, cmp.Or(problem.Title, problem.ID)+": "+summary(problem, work)+".")
		parts = append(parts, failures(problem, work)...)
	}
	for i, mark := range student.Rubric {
		item, points := class.Rubric[i], "not marked yet"
		if mark.Points != nil {
			points = marks.Format(*mark.Points) + " of " + marks.Format(item.Points)
		}
		parts = append(parts, item.Title+": "+points+".")
	}
	for _, change := range student.Changes {
		points := marks.Format(change.Points)
		if change.Points > 0 {
			points = "+" + points
		}
		text := strings.TrimSuffix(cmp.Or(oneLine(change.Comment), "Adjustment"), ".")
		if change.Points != 0 {
			text += ": " + points
		}
		parts = append(parts, text+".")
	}
	if student.Comment != "" {
		parts = append(parts, "Comment: "+oneLine(student.Comment))
	}
	return strings.Join(parts, " ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// failures returns sentences with the first failed tests whose names the student may see, and the first hints.
func failures(problem marks.Problem, work marks.Work) (sentences []string) {
	const maxNames, maxHints = 5, 3
	if work.Report == nil {
		return nil
	}
	var names, hints []string
	for _, result := range feedback.Results(problem.Tests, *work.Report) {
		if result.Failed() && result.Show != problems.ShowNone {
			names = append(names, result.Name)
		}
		if hint := "Hint: " + oneLine(result.Hint); result.Hint != "" && !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	if len(names) > maxNames {
		names = append(names[:maxNames], "and others")
	}
	if len(names) > 0 {
		sentences = append(sentences, "Failed: "+strings.Join(names, ", ")+".")
	}
	return append(sentences, hints[:min(len(hints), maxHints)]...)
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
