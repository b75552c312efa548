package folder

import (
	"cmp"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// InCourse returns what a course calls the role: student, assistant or teacher. It is "" for any other role.
func (r Role) InCourse() string {
	switch r {
	case Team:
		return "student"
	case Judge:
		return "assistant"
	case Admin:
		return "teacher"
	}
	return ""
}

// CheckCourseLogin is [Login.Check] for a course, whose usernames are a roster's ids and so may be e-mail addresses.
func CheckCourseLogin(l Login) error {
	switch {
	case l.Role.InCourse() == "":
		return fmt.Errorf("unknown type %q; use %s for a student, %s for an assistant or %s for a teacher", l.Role,
			Team, Judge, Admin)
	case l.Team != "":
		return fmt.Errorf(`each student of a course hands in alone; remove "team" from %.40q`, l.Username)
	}
	return cmp.Or(checkFreeUsername(l.Username), l.checkPasswordAndName(roster.MaxName))
}
