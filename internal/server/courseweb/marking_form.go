package courseweb

// This file has the fields of the marking page. Each is sent with the value that the page showed, so that the server
// stores only what the marker changed, and can tell when another marker has changed it too.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// The names of fields, and the prefixes of those that end with an item's or a problem's id.
const (
	commentField = "comment"
	editedField  = "edited"
	markPrefix   = "mark."
	pointsPrefix = "points."
	reasonPrefix = "reason."
	seenPrefix   = "seen."
	// theirsPrefix names the other marker's value, which the page showed with a clash.
	theirsPrefix = "theirs."
)

// markingField is a field as the page shows it.
type markingField struct {
	Name, Value string
	// Seen is the value that Value was typed over, and Stored the one that is saved now.
	Seen, Stored string
	// IsChanged says that Value is from a refused form, and Clashes that somebody else has changed the field too.
	IsChanged, Clashes bool
}

// sentField settles a clash only if the button says so: "keep" drops the typed value, and those that save and stay
// replace the other marker's. A marker who just moves on is refused again.
func (x *exchange) sentField(name string) course.Field {
	form := x.R.PostForm
	field := course.Field{Seen: form.Get(seenPrefix + name), Typed: form.Get(name)}
	replaces := slices.Contains([]string{saveOnly, editHere, editForAll}, form.Get("action"))
	switch {
	case form.Get("keep") == name:
		field.Typed = field.Seen
	case replaces && form.Has(theirsPrefix+name):
		field.Seen = form.Get(theirsPrefix + name)
	}
	return field
}

// markingField keeps what a refused form had changed, and otherwise shows the stored value.
func (x *exchange) markingField(name, stored string) markingField {
	sent := x.sentField(name)
	if isSameText(sent.Seen, sent.Typed) {
		return markingField{Name: name, Value: stored, Seen: stored, Stored: stored}
	}
	return markingField{
		Name: name, Value: sent.Typed, Seen: sent.Seen, Stored: stored, IsChanged: true,
		Clashes: !isSameText(stored, sent.Seen) && !isSameText(stored, sent.Typed),
	}
}

// forgetFields drops fields that have been saved from the form, which is shown again if a later step is refused.
func (x *exchange) forgetFields(names ...string) {
	for _, name := range names {
		x.R.PostForm.Del(name)
		x.R.PostForm.Del(seenPrefix + name)
		x.R.PostForm.Del(theirsPrefix + name)
	}
}

// isSameText ignores the line ends that a browser changes, and space around the text.
func isSameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }
	return plain(a) == plain(b)
}

type rubricField struct {
	marks.Item
	Field markingField
}

func (x *exchange) rubricFields(a *course.Assignment, given store.Marking) (fields []rubricField) {
	for _, item := range a.Rules.Items() {
		stored := ""
		if points, isMarked := given.Rubric[item.ID]; isMarked {
			stored = marks.Format(points)
		}
		fields = append(fields, rubricField{item, x.markingField(markPrefix+item.ID, stored)})
	}
	return fields
}

// adjustmentFields set a problem's mark, or where Problem is nil add points to the total.
type adjustmentFields struct {
	Problem        *course.Part
	ProblemID      string
	Points, Reason markingField
}

func (x *exchange) adjustmentFields(a *course.Assignment, given store.Marking, problemID string) adjustmentFields {
	var points, reason string
	for _, adjustment := range given.Adjustments {
		switch {
		case adjustment.Problem != problemID:
			continue
		case adjustment.Set != nil:
			points = marks.Format(*adjustment.Set)
		default:
			points = marks.Format(*adjustment.Add)
		}
		reason = adjustment.Comment
	}
	return adjustmentFields{
		Problem: a.Part(problemID), ProblemID: problemID,
		Points: x.markingField(pointsPrefix+problemID, points), Reason: x.markingField(reasonPrefix+problemID, reason),
	}
}

// allAdjustmentFields has those of each problem, and then those of the total.
func (x *exchange) allAdjustmentFields(a *course.Assignment, given store.Marking) (fields []adjustmentFields) {
	for _, part := range a.Parts {
		fields = append(fields, x.adjustmentFields(a, given, part.ID))
	}
	return append(fields, x.adjustmentFields(a, given, ""))
}

func (f adjustmentFields) isChanged() bool { return f.Points.IsChanged || f.Reason.IsChanged }

// commentKey names one of a student's comments in a form.
func commentKey(c store.Comment) string {
	return fmt.Sprintf("%d.%d.%d.%x", c.Remark, c.Submission, c.Line, c.File)
}
