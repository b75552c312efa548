package course

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// View is a state as one viewer may see it. Pages and the API must read the course only through a View.
type View struct {
	*State
	// Viewer is whose eyes the course is seen through. See [View.AsStudent] and [View.AsTrial].
	Viewer store.Account
	Now    time.Time

	// isTrial says that Viewer is one of the staff, who is treated as a student.
	isTrial bool
	// isReadOnly says that one of the staff is looking through a student's eyes.
	isReadOnly bool
}

// View is the course as the viewer may know it now.
func (c *Course) View(viewer store.Account) View {
	return View{State: c.State(), Viewer: viewer, Now: core.Now()}
}

// IsStaff reports whether the viewer sees everything: a teacher or an assistant, who is not acting as a student.
func (v View) IsStaff() bool { return v.Viewer.IsJury() && !v.isTrial }

// IsTeacher reports whether the viewer runs the course.
func (v View) IsTeacher() bool { return v.IsStaff() && v.Viewer.IsAdmin() }

// IsStudent reports whether the view is a student's, real or not.
func (v View) IsStudent() bool { return v.Viewer.IsTeam() || v.isTrial }

// IsTrial reports whether the view is from [View.AsTrial].
func (v View) IsTrial() bool { return v.isTrial }

// IsReadOnly reports whether the view is from [View.AsStudent].
func (v View) IsReadOnly() bool { return v.isReadOnly }

// AsStudent returns exactly what a student sees, for one of the staff. Nothing can be sent through it.
func (v View) AsStudent(username string) (View, error) {
	if err := v.CheckStaff(); err != nil {
		return v, err
	}
	student, err := v.Student(username)
	if err != nil {
		return v, err
	}
	return View{State: v.State, Viewer: student, Now: v.Now, isReadOnly: true}, nil
}

// AsTrial lets one of the staff be a student under their own name. They see assignments that have not opened, may
// hand in at any time and any number of times, and are in no class.
func (v View) AsTrial() View {
	v.isTrial = v.Viewer.IsJury()
	return v
}

// CheckStaff refuses unless [View.IsStaff].
func (v View) CheckStaff() error {
	if !v.IsStaff() {
		return refusal.New(refusal.Forbidden, "this is for the teacher and the assistants only")
	}
	return nil
}

// CheckTeacher refuses unless [View.IsTeacher].
func (v View) CheckTeacher() error {
	if !v.IsTeacher() {
		return refusal.New(refusal.Forbidden, "this is for the teacher only")
	}
	return nil
}

// checkSender refuses unless the viewer may send something as a student.
func (v View) checkSender() error {
	switch {
	case v.isReadOnly:
		return refusal.New(refusal.Forbidden, "you are only looking as this student, so nothing can be sent")
	case !v.IsStudent():
		return refusal.New(refusal.Forbidden, "only a student can do this")
	}
	return nil
}

// checkOwner refuses unless the viewer may read the work of the student with that username.
func (v View) checkOwner(username string) error {
	if v.IsStudent() && v.Viewer.Username == username {
		return nil
	}
	return v.CheckStaff()
}

// ShownAssignments lists the assignments that the viewer may see. None of them is broken.
func (v View) ShownAssignments() []*Assignment {
	return slices.DeleteFunc(slices.Clone(v.Assignments), func(a *Assignment) bool { return !v.sees(a) })
}

func (v View) sees(a *Assignment) bool {
	switch {
	case a.Broken != nil:
		return false
	case v.Viewer.IsJury():
		return true
	}
	return v.Viewer.IsTeam() && !v.Now.Before(assignment.Moment(a.Rules.Opening(), v.Config.Zone))
}

// ShownAssignment returns an assignment that the viewer may see. To a student, one that has not opened is unknown.
func (v View) ShownAssignment(id string) (*Assignment, error) {
	a := v.Assignment(id)
	switch {
	case a != nil && v.sees(a):
		return a, nil
	case a != nil && v.IsStaff():
		return nil, refusal.Newf(refusal.Conflict, "the assignment %s does not load: %v", id, a.Broken)
	}
	var ids []string
	for _, shown := range v.ShownAssignments() {
		ids = append(ids, shown.ID)
	}
	if len(ids) == 0 {
		return nil, refusal.Newf(refusal.NotFound, "there is no assignment %.40q, and none is open yet", id)
	}
	return nil, refusal.Newf(refusal.NotFound, "there is no assignment %.40q; choose one of %s",
		id, strings.Join(ids, ", "))
}

// HandIn returns a hand-in that the viewer may read, with its assignment. Another student's and an unknown one get
// the same error.
func (v View) HandIn(id string) (*store.HandIn, *Assignment, error) {
	for _, a := range v.ShownAssignments() {
		entries := map[string]*store.Entry{v.Viewer.Username: v.Entry(a, v.Viewer.Username)}
		if v.IsStaff() {
			entries = v.book(a.ID).Entries
		}
		for _, entry := range entries {
			if h := findHandIn(entry, id); h != nil {
				return h, a, nil
			}
		}
	}
	return nil, nil, refusal.New(refusal.NotFound, "you have no hand-in with that receipt")
}

func findHandIn(entry *store.Entry, id string) *store.HandIn {
	if i := slices.IndexFunc(entry.HandIns, func(h *store.HandIn) bool { return h.ID == id }); i >= 0 {
		return entry.HandIns[i]
	}
	return nil
}

// SentFiles reads the files of a hand-in as they were sent.
func (c *Course) SentFiles(ctx context.Context, v View, handInID string) ([]problems.File, error) {
	if _, _, err := v.HandIn(handInID); err != nil {
		return nil, err
	}
	return c.DB.HandInFiles(ctx, handInID)
}

// ProgramFiles reads the files of one of a hand-in's programs, byte for byte as they are judged. The hand-in must
// have come through a View.
func (c *Course) ProgramFiles(ctx context.Context, program store.Program) ([]problems.File, error) {
	return c.DB.Files(ctx, program.Submission)
}
