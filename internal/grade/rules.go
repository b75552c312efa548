package grade

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

// Check refuses an assignment that names a student or a problem that is not in the session.
func (s *Session) Check() error {
	var studentIDs []string
	for _, student := range s.Download.Students {
		studentIDs = append(studentIDs, student.ID)
	}
	return s.Assignment.Check(studentIDs, s.Problems)
}

func (s *Session) lateSteps(student intake.Student) int {
	return s.Assignment.LateSteps(assignment.Arrival{
		StudentID: student.ID, Submitted: student.Submitted, MarkedLate: student.Late,
	})
}

// warnings returns the download's warnings, and one if the late penalty cannot work as the teacher wrote it.
func (s *Session) warnings() []string {
	warnings := slices.Clone(s.Download.Warnings)
	if warning := s.lateWarning(); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings
}

func (s *Session) lateWarning() string {
	a := s.Assignment
	isCanvas := s.Download.Layout == "canvas"
	hasTimes := slices.ContainsFunc(s.Download.Students, func(student intake.Student) bool {
		return !student.Submitted.IsZero()
	})
	switch {
	case a.Deadline.IsSet() && !a.LatePenalty.IsSet():
		return "the assignment has a deadline and no late_penalty, so late work loses nothing"
	case !a.LatePenalty.IsSet():
		return ""
	case isCanvas && a.LatePenalty.Value.Per != 0:
		return "Canvas says who was late and not by how much, so each late student loses one step of the penalty"
	case hasTimes && !a.Deadline.IsSet():
		return "the assignment has a late_penalty and no deadline, so nobody is late"
	case !hasTimes && !isCanvas:
		return "this download does not state when work was sent, so nobody is late; use adjustments for penalties"
	}
	return ""
}
