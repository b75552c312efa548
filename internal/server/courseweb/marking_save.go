package courseweb

// This file takes the form of the marking page. Every button first saves all that was typed, so nothing is lost.

import (
	"net/url"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// markingSave is one sent form, while it is being stored.
type markingSave struct {
	*exchange
	target markingTarget
	course *course.Course
	form   url.Values
	// isChanged says that something was stored. anchor is the id of the element that the next page should show.
	isChanged bool
	anchor    string
}

// The values of the form's field "action".
const (
	toUnmarked = "unmarked"
	toNext     = "next"
	toPrevious = "previous"
	addComment = "comment"
	editHere   = "here"
	editForAll = "everywhere"
	saveOnly   = "save"
)

func (s *Server) saveMarking(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	t, err := x.markingTarget()
	if err != nil {
		return err
	}
	m := &markingSave{exchange: x, target: t, course: s.course, form: x.R.PostForm}
	for _, step := range []func() error{
		m.saveMarks, m.saveAdjustments, m.saveEditedComment, m.saveNewComment, m.removeComment, m.chooseAttempt,
	} {
		err := step()
		x.View = s.course.View(x.Viewer)
		if err != nil {
			return s.showMarking(x, err)
		}
	}
	switch m.form.Get("action") {
	case toUnmarked:
		return s.goToUnmarked(x, t.Assignment, t.Student.Username)
	case toNext:
		return m.goToNeighbour(1)
	case toPrevious:
		return m.goToNeighbour(-1)
	}
	return m.stay()
}

func (m *markingSave) username() string { return m.target.Student.Username }

// goToNeighbour goes round the class in the order of the names.
func (m *markingSave) goToNeighbour(step int) error {
	class, err := m.course.Class(m.R.Context(), m.View, m.target.Assignment)
	if err != nil {
		return err
	}
	count := len(class.Students)
	if count == 0 {
		return m.Redirect(staffPath(m.target.Assignment))
	}
	query := url.Values{}
	if m.isChanged {
		query.Set("saved", m.username())
	}
	neighbour := class.Students[(max(class.Index(m.username()), 0)+step+count)%count]
	return m.Redirect(withQuery(markingPath(m.target.Assignment, neighbour.ID), query))
}

// stay leads back to the attempt that was shown, even if a newer one has come.
func (m *markingSave) stay() error {
	query := url.Values{}
	if m.target.Shown != nil && !m.target.Shown.Counts && !m.form.Has("choose") {
		query.Set("attempt", m.target.Shown.ID)
	}
	if m.form.Has("edit") {
		query.Set("edit", m.form.Get("edit"))
	}
	if m.isChanged || m.form.Get("action") == saveOnly {
		query.Set("saved", m.username())
	}
	path := withQuery(m.target.Path(), query)
	if m.anchor != "" {
		path += "#" + m.anchor
	}
	return m.Redirect(path)
}

// saveMarks stores the rubric and the general comment. Without a change, only a button that says "Save" confirms
// them for the attempt that counts.
func (m *markingSave) saveMarks() error {
	a := m.target.Assignment
	marks := course.HandMarks{
		HandIn: m.form.Get("attempt"), Rubric: map[string]course.Field{}, Comment: m.sentField(commentField),
	}
	names := []string{commentField}
	for _, item := range a.Rules.Items() {
		marks.Rubric[item.ID] = m.sentField(markPrefix + item.ID)
		names = append(names, markPrefix+item.ID)
	}
	for _, name := range names {
		field := m.sentField(name)
		m.isChanged = m.isChanged || !isSameText(field.Seen, field.Typed)
	}
	action := m.form.Get("action")
	confirms := (action == saveOnly || action == toUnmarked) && marks.HandIn != "" && m.target.Shown.Counts
	if !m.isChanged && !confirms {
		return nil
	}
	err := m.course.SaveMarks(m.R.Context(), m.View, a, m.username(), marks)
	if err == nil {
		m.forgetFields(names...)
	}
	return err
}

// adjusting makes the check for a clash and the change of an adjustment one step.
var adjusting sync.Mutex

func (m *markingSave) saveAdjustments() error {
	adjusting.Lock()
	defer adjusting.Unlock()
	a := m.target.Assignment
	for _, f := range m.allAdjustmentFields(a, m.target.marking(m.course.View(m.Viewer))) {
		switch {
		case !f.isChanged():
			continue
		case f.Points.Clashes || f.Reason.Clashes:
			return refusal.New(refusal.Conflict,
				"your adjustment was not saved, as somebody has changed it meanwhile; save again to replace theirs")
		case isSameText(f.Points.Value, "") && f.Points.Stored == "" && !isSameText(f.Reason.Value, ""):
			return refusal.New(refusal.Invalid, "an adjustment has a reason and no points; give both, or neither")
		}
		err := m.course.Adjust(m.R.Context(), m.View, a, m.username(), f.ProblemID, f.Points.Value, f.Reason.Value)
		if err != nil {
			return err
		}
		m.isChanged = true
		m.forgetFields(f.Points.Name, f.Reason.Name)
	}
	return nil
}

// chooseAttempt takes an empty choice to mean that the assignment's rule decides.
func (m *markingSave) chooseAttempt() error {
	if !m.form.Has("choose") {
		return nil
	}
	m.isChanged = true
	return m.course.Choose(m.R.Context(), m.View, m.target.Assignment, m.username(), m.form.Get("choose"))
}
