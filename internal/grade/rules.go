package grade

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

// Check applies the assignment's rules for groups to their members. It refuses an assignment that names a student
// or a problem that is not in the session.
func (s *Session) Check() error {
	var studentIDs []string
	for _, student := range s.Download.Students {
		studentIDs = append(studentIDs, student.ID)
	}
	s.Assignment.ExpandGroups(s.Download.Groups(), studentIDs)
	return s.Assignment.Check(studentIDs, s.Problems)
}

func (s *Session) lateSteps(student intake.Student) int {
	return s.Assignment.LateSteps(assignment.Arrival{
		StudentID: student.ID, Submitted: student.Submitted, MarkedLate: student.Late,
		LateBy: student.LateBy, ExtendedOnSite: student.ExtendedOnSite,
	})
}

// warnings returns the download's warnings, and one if the late penalty cannot work as the teacher wrote it.
func (s *Session) warnings() []string {
	warnings := slices.Concat(s.Download.Warnings, s.Download.GroupWarnings())
	if warning := s.lateWarning(); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings
}

func (s *Session) lateWarning() string {
	a, layout := s.Assignment, s.Download.Layout
	count := func(applies func(intake.Student) bool) int {
		return len(slices.DeleteFunc(slices.Clone(s.Download.Students), func(student intake.Student) bool {
			return len(student.Files) == 0 || !applies(student)
		}))
	}
	timed := count(func(student intake.Student) bool { return !student.Submitted.IsZero() })
	untimed := count(func(student intake.Student) bool { return student.Submitted.IsZero() })
	onlyFlagged := count(func(student intake.Student) bool {
		return student.Late && student.LateBy == 0 && (student.Submitted.IsZero() || !a.Deadline.IsSet())
	})
	switch {
	case !a.LatePenalty.IsSet():
		return a.LateWarning()
	case layout == sheet.Canvas && a.LatePenalty.Value.Per != 0:
		return "Canvas says who was late and not by how much, so each late student loses one step of the penalty"
	case layout == sheet.Canvas:
		return ""
	case onlyFlagged > 0 && a.LatePenalty.Value.Per != 0:
		return "the worksheet's lengths of time cannot be read, so each late student loses one step of the penalty; " +
			"download it in English"
	case s.Download.HasStatus && a.Deadline.IsSet() && untimed > 0:
		return fmt.Sprintf("the worksheet gives no readable time for %d of the uploads, "+
			"so Moodle's own due date counts for those, and not the deadline", untimed)
	case s.Download.HasStatus:
		return ""
	case layout == sheet.Moodle:
		return "this download does not state when work was sent, so nobody is late; " +
			"give Moodle's grading worksheet as --gradebook or --roster"
	case timed > 0 && !a.Deadline.IsSet():
		return "the assignment has a late_penalty and no deadline, so nobody is late"
	case timed == 0:
		return "this download does not state when work was sent, so nobody is late; use adjustments for penalties"
	}
	return ""
}

// lateNotes points out a penalty for work that Moodle does not call late, as it may know of another due date.
func (s *Session) lateNotes(student intake.Student) []string {
	if !s.Download.HasStatus || student.Late || s.lateSteps(student) == 0 {
		return nil
	}
	return []string{"the work is late by the assignment file's deadline, though not by Moodle's due date"}
}
