package course

// This file takes the marks that the staff give by hand.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Field is a field of a marker's form: what it showed, and what it holds now. Both are as typed.
type Field struct{ Seen, Typed string }

// HandMarks is a marker's form for one student.
type HandMarks struct {
	// HandIn is the id of the attempt that the form showed. It is empty for a student who sent nothing.
	HandIn string
	// Rubric is by item id. An empty text is no mark. An item that is left out stays as it is.
	Rubric  map[string]Field
	Comment Field
}

// SaveMarks stores the fields that the marker has changed, and leaves the others as they are now. If another marker
// has meanwhile given one of those fields another value, it stores nothing, and returns a [refusal.Conflict] that
// names both values. Saving also confirms the marks for the attempt that was shown, and a teacher's also those that
// were set.
func (c *Course) SaveMarks(ctx context.Context, v View, a *Assignment, username string, form HandMarks) error {
	if err := v.CheckStaff(); err != nil {
		return err
	}
	return c.changeMarking(ctx, v, a, username, func(s *State, student string, given *store.Marking) (string, error) {
		if form.HandIn != "" && findHandIn(s.Entry(a, student), form.HandIn) == nil {
			return "", refusal.New(refusal.Invalid, "that attempt is not this student's; reload the page")
		}
		m := merger{given: given}
		given.Rubric = maps.Collect(maps.All(given.Rubric))
		for _, item := range a.Rules.Items() {
			if err := m.mergeItem(item, form.Rubric[item.ID]); err != nil {
				return "", err
			}
		}
		if err := m.mergeComment(form.Comment); err != nil {
			return "", err
		}
		if len(m.clashes) > 0 {
			return "", refusal.Newf(refusal.Conflict,
				"nothing was saved, as %s has marked this student meanwhile: %s; save again to replace that",
				given.Marker, strings.Join(m.clashes, "; "))
		}
		if len(m.changes) > 0 || given.MarkedOn != form.HandIn {
			given.MarkedOn = form.HandIn
			given.Marker = v.Viewer.Username
		}
		if v.IsTeacher() {
			given.SetOn = form.HandIn
		}
		return strings.Join(m.changes, "; "), nil
	})
}

// merger applies a form to a marking, and describes the changes and the clashes.
type merger struct {
	given            *store.Marking
	changes, clashes []string
}

// merge reports whether to store the typed value. All three values are in their normal forms.
func (m *merger) merge(name, seen, typed, stored string) bool {
	show := func(value string) string { return cmp.Or(value, "blank") }
	switch {
	case typed == seen || typed == stored:
		return false
	case stored != seen:
		m.clashes = append(m.clashes, fmt.Sprintf("%s is now %s, and you gave %s", name, show(stored), show(typed)))
		return false
	}
	m.changes = append(m.changes, fmt.Sprintf("changed %s from %s to %s", name, show(stored), show(typed)))
	return true
}

func (m *merger) mergeItem(item marks.Item, field Field) error {
	seen, typed, stored := strings.TrimSpace(field.Seen), strings.TrimSpace(field.Typed), ""
	if typed == seen {
		return nil
	}
	if points, isMarked := m.given.Rubric[item.ID]; isMarked {
		stored = marks.Format(points)
	}
	var points float64
	if typed != "" {
		var err error
		if points, err = parseMark(typed, item.Title, item.Points); err != nil {
			return err
		}
		typed = marks.Format(points)
	}
	switch {
	case !m.merge(item.ID, seen, typed, stored):
	case typed == "":
		delete(m.given.Rubric, item.ID)
	default:
		m.given.Rubric[item.ID] = points
	}
	return nil
}

// parseMark reads a mark as a sheet may have it. Unlike there, one above the maximum is refused, as it can be
// corrected at once.
func parseMark(text, subject string, maximum float64) (float64, error) {
	points, err := marksheet.ParseMark(text, maximum)
	if err == nil && points > maximum {
		err = fmt.Errorf("is above the maximum of %s: the teacher can add a bonus to the total", marks.Format(maximum))
	}
	if err != nil {
		return 0, refusal.Newf(refusal.Invalid, "the mark %.40q for %s %v", text, subject, err)
	}
	return points, nil
}

func (m *merger) mergeComment(field Field) error {
	typed, err := cleanText(field.Typed)
	if typed != "" && err != nil {
		return err
	}
	quote := func(text string) string {
		if text == "" {
			return ""
		}
		return strconv.Quote(text)
	}
	if m.merge("the comment", quote(normalText(field.Seen)), quote(typed), quote(m.given.Comment)) {
		m.given.Comment = typed
	}
	return nil
}

// changeMarking changes one student's marking, and logs what change describes, unless that is empty.
// change gets a copy, whose lists and maps it must copy before it changes them.
func (c *Course) changeMarking(
	ctx context.Context, v View, a *Assignment, username string,
	change func(s *State, student string, given *store.Marking) (string, error),
) error {
	student, err := v.Student(username)
	if err != nil {
		return err
	}
	return c.changeMarks(ctx, v.Viewer, a.ID, student.Username, func(e *edit) (string, error) {
		given := e.Next.Entry(a, student.Username).Marking
		text, err := change(e.Next, student.Username, &given)
		putMarking(e, a, student.Username, given)
		return text, err
	})
}

func putMarking(e *edit, a *Assignment, username string, given store.Marking) {
	e.Next.copyEntry(a, username).Marking = given
	e.Tx.PutMarking(a.ID, username, given)
}
