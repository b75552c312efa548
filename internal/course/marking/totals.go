package marking

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// WarnOfTotals names the students whose total is above the maximum, and those whose hand marks cannot count.
// remedy is as in [Part].
func WarnOfTotals(class *marks.Class, remedy string) (warnings []string) {
	isMarked := func(mark marks.HandMark) bool { return mark.Points != nil }
	for _, student := range class.Students {
		switch {
		case student.Total != nil && *student.Total > class.MaxTotal:
			warning := fmt.Sprintf("%s has a total of %s, above the maximum of %s",
				student.ID, marks.Format(*student.Total), marks.Format(class.MaxTotal))
			if class.Rubric == nil {
				warning += `; unless that is a bonus, list what you mark by hand under "rubric" in the assignment file`
			}
			warnings = append(warnings, warning)
		case student.Status == marks.Missing && slices.ContainsFunc(student.Rubric, isMarked):
			warnings = append(warnings, student.ID+` has hand marks but sent nothing, and so has no total; `+
				"to give one, "+remedy)
		}
	}
	return warnings
}
