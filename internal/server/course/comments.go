package course

// This file has the comments on programs. Their texts are remarks, which many students can share.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// maxComments bounds the comments that one student has on one assignment.
const maxComments = 200

// Comment is a comment with its text. Of its fields a student may be shown only Problem, File, Line and Text.
type Comment struct {
	store.Comment
	Text string
}

// Place names the line or the problem that the comment is on.
func (c Comment) Place() string {
	if c.Line == 0 {
		return c.Problem
	}
	return fmt.Sprintf("%s, line %d", c.File, c.Line)
}

// commentsOn lists the comments on the programs of h, which may be nil, in the order of their places.
func (s *State) commentsOn(a *Assignment, h *store.HandIn, isReleased bool) (comments []Comment) {
	if h == nil {
		return nil
	}
	remarks := s.book(a.ID).Remarks
	for _, comment := range s.Entry(a, h.Student).Marking.Comments {
		if h.Program(comment.Problem).Submission == comment.Submission && (isReleased || comment.AtOnce) {
			comments = append(comments, Comment{comment, remarks[comment.Remark-1].Text})
		}
	}
	slices.SortStableFunc(comments, func(x, y Comment) int {
		return cmp.Or(strings.Compare(x.Problem, y.Problem), strings.Compare(x.File, y.File), x.Line-y.Line)
	})
	return comments
}

// CommentCount is how many comments the viewer can read on a hand-in of theirs.
func (v View) CommentCount(a *Assignment, h *store.HandIn) int {
	return len(v.commentsOn(a, h, v.IsStaff() || !v.Released(a).IsZero()))
}

// Remark is the text of a comment, and how many comments have it.
type Remark struct {
	store.Remark
	Uses int
}

// Remarks lists the texts that are in use on an assignment, the most used first. It is empty but for the staff.
func (v View) Remarks(a *Assignment) (remarks []Remark) {
	if !v.IsStaff() {
		return nil
	}
	book := v.book(a.ID)
	for _, remark := range book.Remarks {
		remarks = append(remarks, Remark{Remark: remark})
	}
	for _, entry := range book.Entries {
		for _, comment := range entry.Marking.Comments {
			remarks[comment.Remark-1].Uses++
		}
	}
	slices.SortStableFunc(remarks, func(x, y Remark) int { return y.Uses - x.Uses })
	return slices.DeleteFunc(remarks, func(r Remark) bool { return r.Uses == 0 })
}

// NewComment asks for a comment on the same problem in each of some hand-ins.
type NewComment struct {
	HandIns []*store.HandIn
	Problem string
	// File and Line are empty for a comment on the whole program.
	File string
	Line int
	// Text is the remark's. One that the assignment already has is used again.
	Text string
	// AtOnce shows it before the marks are released.
	AtOnce bool
}

// AddComment adds a comment to hand-ins of the assignment. Adding the same one again changes nothing.
func (c *Course) AddComment(v View, a *Assignment, asked NewComment) error {
	if err := v.CheckStaff(); err != nil {
		return err
	}
	text, err := cleanText(asked.Text)
	if err != nil {
		return err
	}
	if len(asked.HandIns) == 0 {
		return refusal.New(refusal.Invalid, "the comment is for nobody; choose a student")
	}
	return c.Change(func(e *edit) error {
		remark := remarkFor(e, a, text)
		for _, h := range asked.HandIns {
			comment := store.Comment{
				Remark: remark, Problem: asked.Problem, Submission: h.Program(asked.Problem).Submission,
				File: asked.File, Line: asked.Line, Author: v.Viewer.Username, AtOnce: asked.AtOnce,
			}
			if err := addComment(e, a, h, comment); err != nil {
				return err
			}
		}
		return nil
	})
}

func addComment(e *edit, a *Assignment, h *store.HandIn, comment store.Comment) error {
	given := e.Next.Entry(a, h.Student).Marking
	isOnLine := comment.Line > 0 && slices.Contains(h.Program(comment.Problem).Files, comment.File)
	switch {
	case h.Assignment != a.ID || comment.Submission == 0:
		return refusal.Newf(refusal.Invalid, "%s has no program for %.40q in that attempt", h.Student, comment.Problem)
	case !isOnLine && (comment.Line != 0 || comment.File != ""):
		return refusal.Newf(refusal.Invalid, "the program has no line %d of %.80q; choose one of its lines",
			comment.Line, comment.File)
	case len(given.Comments) >= maxComments:
		return refusal.Newf(refusal.TooMany, "%s has %d comments, which is the limit; remove one",
			h.Student, maxComments)
	}
	given.Comments = slices.DeleteFunc(slices.Clone(given.Comments), func(other store.Comment) bool {
		isSame := isSameComment(other, comment)
		comment.AtOnce = comment.AtOnce || isSame && other.AtOnce
		return isSame
	})
	given.Comments = append(given.Comments, comment)
	putMarking(e, a, h.Student, given)
	return nil
}

func isSameComment(x, y store.Comment) bool {
	return x.Remark == y.Remark && x.Submission == y.Submission && x.File == y.File && x.Line == y.Line
}

// remarkFor returns the id of the remark with the text, which it adds if need be.
func remarkFor(e *edit, a *Assignment, text string) int {
	remarks := e.Next.book(a.ID).Remarks
	if i := slices.IndexFunc(remarks, func(r store.Remark) bool { return r.Text == text }); i >= 0 {
		return remarks[i].ID
	}
	remark := store.Remark{ID: len(remarks) + 1, Text: text}
	e.Next.copyBook(a.ID).Remarks = append(slices.Clip(remarks), remark)
	e.Tx.PutRemark(a.ID, remark)
	return remark.ID
}

// RemoveComment removes the student's comment that has the same Remark, Submission, File and Line, if there is one.
func (c *Course) RemoveComment(v View, a *Assignment, username string, comment store.Comment) error {
	if err := v.CheckStaff(); err != nil {
		return err
	}
	return c.Change(func(e *edit) error {
		given := e.Next.Entry(a, username).Marking
		i := slices.IndexFunc(given.Comments, func(other store.Comment) bool { return isSameComment(other, comment) })
		if i < 0 {
			return nil
		}
		e.LogAction(v.Viewer, "removed the comment %.200q by %s from %s of %s",
			e.Next.book(a.ID).Remarks[comment.Remark-1].Text, given.Comments[i].Author, a.ID, username)
		given.Comments = slices.Delete(slices.Clone(given.Comments), i, i+1)
		putMarking(e, a, username, given)
		return nil
	})
}

// EditRemark changes a remark's text for every student who has it. seen is the text that the editor was shown.
func (c *Course) EditRemark(v View, a *Assignment, id int, seen, text string) error {
	if err := v.CheckStaff(); err != nil {
		return err
	}
	text, err := cleanText(text)
	if err != nil {
		return err
	}
	return c.Change(func(e *edit) error {
		remarks := slices.Clone(e.Next.book(a.ID).Remarks)
		if id < 1 || id > len(remarks) {
			return refusal.New(refusal.NotFound, "there is no such comment")
		}
		remark := &remarks[id-1]
		if remark.Text == text {
			return nil
		}
		if remark.Text != normalText(seen) {
			return refusal.Newf(refusal.Conflict,
				"another marker has changed this comment to %q meanwhile; save again to replace that", remark.Text)
		}
		e.LogAction(v.Viewer, "changed the comment %.200q on %s to %.200q", remark.Text, a.ID, text)
		remark.Text = text
		e.Next.copyBook(a.ID).Remarks = remarks
		e.Tx.PutRemark(a.ID, *remark)
		return nil
	})
}

// MaxText bounds the characters of a comment or a message.
const MaxText = 4000

func cleanText(text string) (string, error) { return core.CleanText(text, MaxText) }

// normalText is [cleanText] for a text that may be empty, or is only compared.
func normalText(text string) string {
	cleaned, _ := cleanText(text)
	return cleaned
}
