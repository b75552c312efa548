package course

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Warnings lists what is wrong with the course's files, for the staff. See also [View.AssignmentWarnings].
func (v View) Warnings() (warnings []string) {
	if !v.IsStaff() {
		return nil
	}
	for _, file := range slices.Sorted(maps.Keys(v.FileErrors)) {
		warnings = append(warnings, fmt.Sprintf("the last change of %s is not in use: %s", file, v.FileErrors[file]))
	}
	for _, a := range v.Assignments {
		if a.Broken != nil {
			warnings = append(warnings, fmt.Sprintf("students cannot see %s, as it does not load: %v", a.ID, a.Broken))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(v.Books)) {
		if v.Assignment(id) == nil && hasStudentsWork(v.State, v.Books[id]) {
			warnings = append(warnings, fmt.Sprintf("there is work on %s, which %s no longer lists; "+
				"it is kept, and is in no gradebook until an assignment has that id again", id, folder.CourseFile))
		}
	}
	return warnings
}

func hasStudentsWork(s *State, book *store.Book) bool {
	return slices.ContainsFunc(s.Students, func(student store.Account) bool {
		return len(cmp.Or(book.Entries[student.Username], emptyEntry).HandIns) > 0
	})
}

// AssignmentWarnings lists what is wrong with an assignment's rules and problems, for the staff.
func (v View) AssignmentWarnings(a *Assignment) (warnings []string) {
	if !v.IsStaff() || a.Broken != nil {
		return nil
	}
	if warning := a.Rules.LateWarning(); warning != "" {
		warnings = append(warnings, warning+`; give one, or give "closes"`)
	}
	if a.Rules.LatePenalty.IsSet() && !a.Rules.Deadline.IsSet() {
		warnings = append(warnings, "the assignment has a late_penalty and no deadline, so nobody is late")
	}
	if len(a.Rules.Files) > 0 {
		warnings = append(warnings, `"files" has no effect here, as an upload with two programs is refused at once`)
	}
	return append(warnings, v.ProblemWarnings(a)...)
}

// ProblemWarnings is the part of [View.AssignmentWarnings] that casts doubt on the results of the tests.
func (v View) ProblemWarnings(a *Assignment) (warnings []string) {
	if !v.IsStaff() {
		return nil
	}
	for _, part := range a.Parts {
		if part.Held != nil && !errors.Is(part.Held, ErrPreparing) {
			warnings = append(warnings, fmt.Sprintf(
				"%s cannot be judged, and its programs wait until it is mended and reloaded: %v", part.ID, part.Held))
		}
		warnings = append(warnings, part.Warnings...)
		if warning := part.referenceWarning.Load(); warning != nil && *warning != "" {
			warnings = append(warnings, *warning)
		}
	}
	return warnings
}

// hasOutdated reports whether a regrade could change a student's mark. Under "best" any attempt can give it.
func (s *State) hasOutdated(a *Assignment, counted Attempt) bool {
	return counted.IsOutdated || a.Rules.Counting() == assignment.Best && !counted.IsChosen &&
		slices.ContainsFunc(s.Entry(a, counted.Student).HandIns, func(h *store.HandIn) bool {
			return s.attemptOf(a, h).IsOutdated
		})
}

// checkRubric reports whether one of a student's hand marks is above its item's points, and whether one is for no item.
func checkRubric(items []marks.Item, given map[string]float64) (isAbove, isOnOther bool) {
	for id, points := range given {
		i := slices.IndexFunc(items, func(item marks.Item) bool { return item.ID == id })
		isOnOther = isOnOther || i < 0
		isAbove = isAbove || i >= 0 && points > items[i].Points
	}
	return isAbove, isOnOther
}

// MarkWarnings says why the marks of a class may not be final, and repeats the class's own warnings. It says
// nothing of students who are simply not marked yet, or who need attention, as their status shows that.
func (s *State) MarkWarnings(a *Assignment, class *Class) []string {
	var waiting, outdated, markedOnAnother, orphaned, aboveMaximum, onOtherItems []string
	for _, counted := range class.Counted {
		if counted.HandIn == nil {
			continue
		}
		add := func(list *[]string, applies bool) {
			if applies {
				*list = append(*list, counted.Student)
			}
		}
		add(&waiting, counted.IsWaiting)
		add(&outdated, s.hasOutdated(a, counted))
		add(&markedOnAnother, s.IsMarkedOnAnother(a, counted))
		isAbove, isOnOther := checkRubric(class.Rubric, s.Entry(a, counted.Student).Marking.Rubric)
		add(&aboveMaximum, isAbove)
		add(&onOtherItems, isOnOther)
		add(&orphaned, slices.ContainsFunc(counted.Programs, func(p store.Program) bool {
			return a.Part(p.Problem) == nil
		}))
	}
	warnings := slices.Clone(class.Warnings)
	warn := func(students []string, format string) {
		const maxListed = 5
		names := strings.Join(students[:min(len(students), maxListed)], ", ")
		if len(students) > maxListed {
			names += fmt.Sprintf(" and %d more", len(students)-maxListed)
		}
		if len(students) > 0 {
			warnings = append(warnings, fmt.Sprintf(format, names))
		}
	}
	warn(waiting, "the work of %s waits to be judged, and has no mark yet")
	warn(outdated, "the work of %s was judged before the tests last changed; regrade the assignment")
	warn(markedOnAnother, "the hand marks of %s were given on another attempt than the one that counts; "+
		"look at that one, and save them again, as the teacher if a problem's mark is set")
	warn(orphaned, "the work of %s has a program for a problem that the assignment no longer lists, "+
		"which earns nothing; if the problem's id has changed, change it back")
	warn(aboveMaximum, "a hand mark of %s is above what its item is now worth, and counts as it is; correct it")
	warn(onOtherItems, "there are hand marks of %s for an item that the rubric no longer has, which earn nothing; "+
		"if the item's id has changed, change it back")
	if s.OpenRegrade(a) != 0 {
		warnings = append(warnings, "a regrade is undecided, and these marks are from before it")
	}
	return warnings
}
