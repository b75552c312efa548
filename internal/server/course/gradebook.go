package course

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

// Gradebook returns the term's marks with all their warnings, for the staff. It has a column for every assignment,
// released or not, and so refuses while one does not load.
func (c *Course) Gradebook(ctx context.Context, v View) (term *gradebook.Term, warnings []string, err error) {
	if err := v.CheckStaff(); err != nil {
		return nil, nil, err
	}
	warnings = v.Warnings()
	var columns []gradebook.Column
	for _, listed := range v.Assignments {
		a, err := v.ShownAssignment(listed.ID)
		if err != nil {
			return nil, nil, err
		}
		class, err := c.Class(ctx, v, a)
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range v.MarkWarnings(a, class) {
			warnings = append(warnings, a.ID+": "+warning)
		}
		columns = append(columns, gradebook.Column{
			ID: a.ID, Class: class.Class, HasTime: func(username string) bool { return v.HasTime(a, username) },
		})
	}
	var people []intake.Person
	for _, student := range v.Students {
		people = append(people, intake.Person{ID: student.Username, Name: student.Name})
	}
	term = gradebook.NewTerm(people, columns)
	return term, append(warnings, term.Warnings()...), nil
}

// HasTime reports whether a student's deadline is still to come. Without one they have time until the assignment
// closes or its marks are released.
func (v View) HasTime(a *Assignment, username string) bool {
	schedule := v.Schedule(a, username)
	if schedule.Deadline.IsZero() {
		return !IsPast(v.Now, schedule.Closes) && v.Released(a).IsZero()
	}
	return !IsPast(v.Now, schedule.Deadline)
}
