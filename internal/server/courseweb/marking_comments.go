package courseweb

// This file adds, edits and removes the comments of the marking page.

import (
	"bytes"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// saveNewComment adds the comment that was chosen from the bank, or else the one that was typed.
func (m *markingSave) saveNewComment() error {
	comment := course.NewComment{Text: m.form.Get("text")}
	if m.form.Has("reuse") {
		id := site.ParsePositive(m.form.Get("reuse"))
		bank := m.Remarks(m.target.Assignment)
		i := slices.IndexFunc(bank, func(r course.Remark) bool { return r.ID == id })
		if i < 0 {
			return refusal.New(refusal.Conflict, "that comment has been removed meanwhile; choose another, or type it")
		}
		comment.Text = bank[i].Text
	}
	if isSameText(comment.Text, "") && m.form.Get("action") != addComment {
		return nil
	}
	if m.target.Shown == nil {
		return refusal.New(refusal.Invalid, "this student has no program to comment on; write a general comment")
	}
	comment.HandIns = []*store.HandIn{m.target.Shown.HandIn}
	problem, file, _ := strings.Cut(m.form.Get("place"), "/")
	comment.Problem, _ = url.PathUnescape(problem) // AddComment refuses the empty text that a failure leaves.
	comment.Line = site.ParsePositive(strings.TrimSpace(m.form.Get("line")))
	if comment.Line != 0 {
		comment.File, _ = url.PathUnescape(file)
	}
	if err := m.anchorAt(comment.Problem, comment.File, comment.Line); err != nil {
		return err
	}
	if err := m.course.AddComment(m.View, m.target.Assignment, comment); err != nil {
		return err
	}
	m.isChanged = true
	m.forgetFields("text")
	return nil
}

// anchorAt makes the next page show a line, or for the line 0 a program. It refuses a line that is not there.
func (m *markingSave) anchorAt(problem, name string, line int) error {
	parts := m.target.Assignment.Parts
	id := programID(slices.IndexFunc(parts, func(p *course.Part) bool { return p.ID == problem }))
	if line == 0 {
		m.anchor = id
		return nil
	}
	files, err := m.course.ProgramFiles(m.R.Context(), m.target.Shown.Program(problem))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(files, func(file problems.File) bool { return file.Name == name })
	if i < 0 {
		return refusal.Newf(refusal.Invalid, "the program has no file %.80q; choose one of its files", name)
	}
	count := bytes.Count(bytes.TrimSuffix(files[i].Data, []byte("\n")), []byte("\n")) + 1
	if line < 0 || line > count {
		return refusal.New(refusal.Invalid, "the comment was not added: give a line from 1 to "+strconv.Itoa(count)+
			", or none for a comment on the whole program")
	}
	m.anchor = pages.LineID(id, i, line)
	return nil
}

// findComment looks on the attempt that is shown. It makes the next page show the comment's line.
func (m *markingSave) findComment(key string) (comment store.Comment, isFound bool) {
	comments := m.target.marking(m.View).Comments
	i := slices.IndexFunc(comments, func(c store.Comment) bool { return commentKey(c) == key })
	if i < 0 || m.target.Shown == nil || m.target.Shown.Program(comments[i].Problem).Submission != comments[i].Submission {
		return comment, false
	}
	comment = comments[i]
	_ = m.anchorAt(comment.Problem, comment.File, comment.Line) // Without an anchor the page starts at its top.
	return comment, true
}

// saveEditedComment changes the comment for this student alone, unless the button says otherwise.
func (m *markingSave) saveEditedComment() error {
	a, edited := m.target.Assignment, m.sentField(editedField)
	old, isFound := m.findComment(m.form.Get("editing"))
	if isSameText(edited.Seen, edited.Typed) {
		return nil
	}
	var err error
	switch {
	case !isFound:
		m.form.Set("text", strings.TrimSpace(m.form.Get("text")+"\n"+edited.Typed))
		err = refusal.New(refusal.Conflict, "the comment that you edited has been removed or replaced meanwhile; "+
			"your text is in the field for a new one")
	case m.form.Get("action") == editForAll:
		err = m.course.EditRemark(m.View, a, old.Remark, edited.Seen, edited.Typed)
	default:
		err = m.replaceComment(old, edited.Typed)
	}
	if err == nil {
		m.isChanged = true
		m.forgetFields(editedField, "editing")
	}
	return err
}

func (m *markingSave) replaceComment(old store.Comment, text string) error {
	a, bank := m.target.Assignment, m.Remarks(m.target.Assignment)
	stored := bank[slices.IndexFunc(bank, func(r course.Remark) bool { return r.ID == old.Remark })].Text
	switch {
	case isSameText(stored, text):
		return nil
	case m.markingField(editedField, stored).Clashes:
		return refusal.New(refusal.Conflict,
			"another marker has changed this comment meanwhile; save again to replace it for this student")
	}
	err := m.course.AddComment(m.View, a, course.NewComment{
		HandIns: []*store.HandIn{m.target.Shown.HandIn}, Problem: old.Problem, File: old.File, Line: old.Line, Text: text,
		AtOnce: old.AtOnce,
	})
	if err != nil {
		return err
	}
	return m.course.RemoveComment(m.View, a, m.username(), old)
}

func (m *markingSave) removeComment() error {
	comment, isFound := m.findComment(m.form.Get("remove"))
	if !isFound {
		return nil
	}
	m.isChanged = true
	return m.course.RemoveComment(m.View, m.target.Assignment, m.username(), comment)
}
