package courseweb

// This file shows the page on which one student's work is marked.

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// maxShownChanges bounds the lines of the log of marks on the page.
const maxShownChanges = 50

// markingTarget is the work that a request for the marking page is about.
type markingTarget struct {
	Assignment *course.Assignment
	Student    store.Account
	Standing   course.Standing
	// Shown is the attempt on the page. It is nil if the student has none.
	Shown *course.Attempt
}

// markingTarget takes the attempt from the query or the form, and otherwise the one that counts.
func (x *exchange) markingTarget() (t markingTarget, err error) {
	if t.Assignment, err = x.assignment(); err != nil {
		return t, err
	}
	if t.Student, err = x.Student(x.R.PathValue("student")); err != nil {
		return t, err
	}
	if t.Standing, err = x.Standing(t.Assignment, t.Student.Username); err != nil {
		return t, err
	}
	id := cmp.Or(x.R.PostForm.Get("attempt"), x.R.URL.Query().Get("attempt"))
	if id == "" {
		t.Shown = t.Standing.Counted()
		return t, nil
	}
	i := slices.IndexFunc(t.Standing.Attempts, func(attempt course.Attempt) bool { return attempt.ID == id })
	if i < 0 {
		return t, refusal.Newf(refusal.NotFound, "%s has no attempt with the receipt %.40q", t.Student.Username, id)
	}
	t.Shown = &t.Standing.Attempts[i]
	return t, nil
}

// Path is the address of the page.
func (t markingTarget) Path() string { return markingPath(t.Assignment, t.Student.Username) }

func (t markingTarget) marking(v course.View) store.Marking {
	return v.Entry(t.Assignment, t.Student.Username).Marking
}

type markingData struct {
	markingTarget
	// Row is where the student stands, by the attempt that counts. Saved is as in [overviewData].
	Row   overviewRow
	Saved *overviewRow
	// Position counts from 1, among all Students.
	Position, Students, ToMark int
	OtherMarkers               []string
	Messages                   int
	// MarkedOn is the attempt on which the hand marks were given, if there is one.
	MarkedOn *course.Attempt

	Rubric      []rubricField
	Comment     markingField
	Adjustments []adjustmentFields
	// ShowsAdjustments unfolds them.
	ShowsAdjustments bool
	Mark             template.HTML
	Notes            []string
	Programs         []markedProgram
	// Places are the files that a comment can be on.
	Places  []commentPlace
	Bank    []course.Remark
	Changes []store.MarkChange
}

// markedProgram is one problem of the attempt.
type markedProgram struct {
	ID, Title       string
	Source, Results template.HTML
	IsWaiting       bool
	// Alike is how many others fail in the same way, and GroupPath where they are listed.
	Alike     int
	GroupPath string
}

type commentPlace struct {
	// Value is for the form, and FileID starts the ids of the file's lines.
	Value, FileID, Label string
}

// commentControls follow a comment's text.
type commentControls struct {
	course.Comment
	Key  string
	Uses int
	// Edited is nil unless the comment is being edited.
	Edited *markingField
}

// programID is the id of the element with the source of the problem at that index.
func programID(index int) string { return fmt.Sprintf("program-%d", index) }

func (s *Server) markingPage(x *exchange) error { return s.showMarking(x, nil) }

func (s *Server) showMarking(x *exchange, failure error) error {
	t, err := x.markingTarget()
	if err != nil {
		return err
	}
	a, username := t.Assignment, t.Student.Username
	class, err := s.course.Class(x.R.Context(), x.View, a)
	if err != nil {
		return err
	}
	data := newMarkingData(x, t, class)
	data.OtherMarkers = s.course.OpenStudent(x.View, a, username)
	filter := store.MarkFilter{Assignment: a.ID, Student: username, Limit: maxShownChanges}
	if data.Changes, err = s.course.MarkLog(x.R.Context(), x.View, filter); err != nil {
		return err
	}
	if t.Shown != nil {
		if err := s.addPrograms(x, &data, class); err != nil {
			return err
		}
	}
	l := belowOverview(a, "marking", cmp.Or(t.Student.Name, username))
	l.Wide = true
	l.Refreshes = t.Shown != nil && t.Shown.IsWaiting
	return render(s, x, s.withFailure(x, l, failure), data)
}

func newMarkingData(x *exchange, t markingTarget, class *course.Class) markingData {
	a, given := t.Assignment, t.marking(x.View)
	index := class.Index(t.Student.Username)
	data := markingData{
		markingTarget: t, Row: overviewRowOf(x.View, a, class, index), Saved: savedRow(x, a, class),
		Position: index + 1, Students: len(class.Students), Messages: len(x.Entry(a, t.Student.Username).Messages),
		Rubric: x.rubricFields(a, given), Comment: x.markingField(commentField, given.Comment), Bank: x.Remarks(a),
		Mark:  pages.Mark(class.Class, class.Students[index], pages.MarkOptions{ForStaff: true}),
		Notes: class.Students[index].Notes, ToMark: countToMark(x.View, a, class),
	}
	for i, attempt := range t.Standing.Attempts {
		if attempt.ID == given.MarkedOn {
			data.MarkedOn = &t.Standing.Attempts[i]
		}
	}
	if x.IsTeacher() {
		data.Adjustments = x.allAdjustmentFields(a, given)
		data.ShowsAdjustments = data.Row.NeedsAttention() ||
			slices.ContainsFunc(data.Adjustments, adjustmentFields.isChanged)
	}
	return data
}

// addPrograms adds the source and the results of the attempt that is shown.
func (s *Server) addPrograms(x *exchange, data *markingData, class *course.Class) error {
	result, err := s.course.Result(x.R.Context(), x.View, data.Shown.ID)
	if err != nil {
		return err
	}
	var groups []pages.Group
	if data.Shown.Counts {
		groups = pages.Groups(class.Class)
	}
	for i, problem := range result.Class.Problems {
		work := result.Student.Work[i]
		if part := data.Assignment.Parts[i]; part.Held == nil && !data.Shown.IsOutdated {
			problem.Tests = testsForStaff(part)
		}
		program := markedProgram{
			ID: programID(i), Title: cmp.Or(problem.Title, problem.ID), IsWaiting: result.Progress[i] == course.Waiting,
			Results: pages.Results(problem, work, pages.ResultsOptions{ForStaff: true}),
		}
		for _, group := range groups {
			if group.Problem == i && slices.Contains(group.Members, data.Row.Student) {
				program.Alike = len(group.Members) - 1
				program.GroupPath = groupPath(data.Assignment, group.Key)
			}
		}
		if work.Source != nil {
			if err := s.addSource(x, data, &program, work, result.Comments); err != nil {
				return err
			}
		}
		data.Programs = append(data.Programs, program)
	}
	return nil
}

// testsForStaff have the arguments and files of the hidden tests too. They still say what students are shown.
func testsForStaff(part *course.Part) []feedback.Test {
	tests := feedback.TestsOf(part.Job, true)
	for i := range tests {
		tests[i].Show = part.Tests[i].Show
	}
	return tests
}

func (s *Server) addSource(
	x *exchange, data *markingData, program *markedProgram, work marks.Work, comments []course.Comment,
) error {
	files, err := work.Source()
	if err != nil {
		return err
	}
	for i, file := range files {
		data.Places = append(data.Places, commentPlace{
			Value: url.PathEscape(work.Problem) + "/" + url.PathEscape(file.Name), FileID: pages.FileID(program.ID, i),
			Label: program.Title + ": " + file.Name,
		})
	}
	var shown []pages.Comment
	for _, comment := range comments {
		if comment.Problem != work.Problem {
			continue
		}
		view, err := s.viewComment(x, comment, data.Bank)
		if err != nil {
			return err
		}
		shown = append(shown, view)
	}
	program.Source = pages.Source(program.ID, files, shown)
	return nil
}

func (s *Server) viewComment(x *exchange, comment course.Comment, bank []course.Remark) (pages.Comment, error) {
	view := pages.Comment{File: comment.File, Line: comment.Line, Text: comment.Text}
	controls := commentControls{Comment: comment, Key: commentKey(comment.Comment)}
	for _, remark := range bank {
		if remark.ID == comment.Remark {
			controls.Uses = remark.Uses
		}
	}
	if controls.Key == cmp.Or(x.R.PostForm.Get("editing"), x.R.URL.Query().Get("edit")) {
		controls.Edited = new(x.markingField(editedField, comment.Text))
		view.Text = ""
	}
	var html strings.Builder
	err := s.pages["marking"].ExecuteTemplate(&html, "comment controls", controls)
	view.Extra = template.HTML(html.String())
	return view, err
}

// startMarking leads to the first student who waits for the viewer.
func (s *Server) startMarking(x *exchange) error {
	a, err := x.assignment()
	if err != nil {
		return err
	}
	return s.goToUnmarked(x, a, "")
}

// goToUnmarked leads to the next student who waits for the viewer, or else to the overview. saved is the student whom
// they have just marked, or "".
func (s *Server) goToUnmarked(x *exchange, a *course.Assignment, saved string) error {
	next, err := s.course.NextUnmarked(x.R.Context(), x.View, a, saved)
	query := url.Values{}
	if saved != "" {
		query.Set("saved", saved)
	}
	if next == "" {
		query.Set("done", "1")
		return x.RedirectUnlessFailed(err, withQuery(staffPath(a), query))
	}
	return x.Redirect(withQuery(markingPath(a, next), query))
}

func withQuery(path string, query url.Values) string {
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}
