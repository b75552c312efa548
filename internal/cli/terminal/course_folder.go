package terminal

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// CourseAssignment sums up an assignment of a course. Each time is in the course's zone, and is zero if there is none.
type CourseAssignment struct {
	ID       string    `json:"id"`
	File     string    `json:"file"`
	Title    string    `json:"title"`
	Problems []string  `json:"problems"`
	MaxTotal float64   `json:"max_total"`
	Opens    time.Time `json:"opens,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Closes   time.Time `json:"closes,omitzero"`
}

// NewCourse says what a new course's saved draft holds. Of the logins it shows only the staff's.
func (s Style) NewCourse(draft *folder.CourseDraft, assignments []CourseAssignment) string {
	in := func(name string) string { return escape.Line(filepath.Join(draft.Course.Dir, name)) }
	isStudent := func(l folder.Login) bool { return l.Role == folder.Team }
	staff := slices.DeleteFunc(slices.Clone(draft.NewLogins), isStudent)
	text := fmt.Sprintf("Wrote the course to %s, with %s and %s.\n", in(folder.CourseFile),
		plural(len(draft.NewLogins)-len(staff), "student"), plural(len(assignments), "assignment"))
	text += fmt.Sprintf("The passwords are in %s, and slips to print in %s.\n", in(folder.AccountsFile),
		escape.Line(draft.SlipsPath()))
	text += fmt.Sprintf("Its time zone is %s.\n", escape.Line(draft.Course.Zone.String()))
	return text + courseAssignments(assignments) + courseLogins(staff)
}

// AddedToCourse says what a saved draft has added to a course.
func (s Style) AddedToCourse(draft *folder.CourseDraft, assignments []CourseAssignment) string {
	text := fmt.Sprintf("Added %s and %s.\n", plural(len(draft.NewLogins), "student"),
		plural(len(assignments), "assignment"))
	text += courseAssignments(assignments)
	if len(draft.NewLogins) == 0 {
		return text
	}
	return text + courseLogins(draft.NewLogins) + "\nThe new slips are in " + escape.Line(draft.SlipsPath()) + ".\n"
}

func courseAssignments(assignments []CourseAssignment) string {
	if len(assignments) == 0 {
		return ""
	}
	show := func(t time.Time, ifZero string) string {
		if t.IsZero() {
			return ifZero
		}
		return t.Format("Mon 2 Jan 2006 15:04 MST")
	}
	var body [][]string
	for _, a := range assignments {
		body = append(body, []string{
			a.ID, escape.Line(strings.Join(a.Problems, ", ")), board.Points(a.MaxTotal),
			show(a.Opens, "at once"), show(a.Deadline, "none"),
		})
	}
	return "\n" + renderTable([]string{"assignment", "problems", "points", "opens", "deadline"}, body, nil)
}

func courseLogins(logins []folder.Login) string {
	var body [][]string
	for _, l := range logins {
		body = append(body, []string{escape.Line(l.Username), escape.Line(l.Password), escape.Line(l.Name)})
	}
	return "\n" + renderTable([]string{"username", "password", "name"}, body, nil)
}
