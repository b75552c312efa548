package course

// This file has the conversation between a student and the staff on each assignment.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const messagesPerMinute = 10

// Messages returns a student's conversation on an assignment, oldest first. A student may ask only for their own,
// and does not get the marks of the kind [store.NoAnswerNeeded].
func (v View) Messages(a *Assignment, username string) ([]store.Message, error) {
	if err := v.checkOwner(username); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(v.Entry(a, username).Messages), func(m store.Message) bool {
		return m.Kind == store.NoAnswerNeeded && !v.IsStaff()
	}), nil
}

// Ask stores a student's question or regrade request. Sending the last one again changes nothing.
func (c *Course) Ask(v View, a *Assignment, kind store.MessageKind, text string) error {
	if err := v.checkSender(); err != nil {
		return err
	}
	text, err := cleanText(text)
	switch {
	case err != nil:
		return err
	case !kind.IsFromStudent():
		return refusal.New(refusal.Invalid, "choose whether this is a question or a regrade request")
	case kind == store.RegradeRequest && len(v.Entry(a, v.Viewer.Username).HandIns) == 0:
		return refusal.New(refusal.Invalid, "you have handed in nothing to regrade; send this as a question")
	}
	if wait := c.messageLimit.Take(v.Viewer.Username); wait > 0 {
		return refusal.Newf(refusal.TooMany, "you may send %d messages a minute; try again in %s", messagesPerMinute, wait)
	}
	return c.Change(func(e *edit) error {
		addMessage(e, a, v.Viewer.Username, store.Message{Author: v.Viewer.Username, Kind: kind, Text: text})
		return nil
	})
}

// Answer writes to a student. With an empty text it only takes the conversation off the list of those that wait.
// seen is how many messages the writer was shown. If there are more now, it returns a [refusal.Conflict].
func (c *Course) Answer(v View, a *Assignment, username, text string, seen int) error {
	if err := v.CheckStaff(); err != nil {
		return err
	}
	account := v.Account(username) // It may be one of the staff, on trial.
	if account.Username == "" {
		_, err := v.Student(username)
		return err
	}
	message := store.Message{Author: v.Viewer.Username, Kind: store.NoAnswerNeeded}
	if strings.TrimSpace(text) != "" {
		var err error
		message.Kind = store.Answer
		if message.Text, err = cleanText(text); err != nil {
			return err
		}
	}
	return c.Change(func(e *edit) error {
		entry := e.Next.Entry(a, account.Username)
		if len(entry.Messages) > seen && !endsWith(entry, message) {
			return refusal.Newf(refusal.Conflict, "%s has written meanwhile; read that, and then send yours again",
				entry.Messages[len(entry.Messages)-1].Author)
		}
		addMessage(e, a, account.Username, message)
		return nil
	})
}

// endsWith reports whether the conversation's last message is m, apart from its time.
func endsWith(entry *store.Entry, m store.Message) bool {
	if len(entry.Messages) == 0 {
		return false
	}
	last := entry.Messages[len(entry.Messages)-1]
	m.At = last.At
	return last == m
}

func addMessage(e *edit, a *Assignment, username string, m store.Message) {
	if endsWith(e.Next.Entry(a, username), m) {
		return
	}
	m.At = e.Now
	entry := e.Next.copyEntry(a, username)
	entry.Messages = append(slices.Clip(entry.Messages), m)
	e.Tx.AddMessage(a.ID, username, m)
}

// Conversation is one student's messages on one assignment. It has at least one.
type Conversation struct {
	Assignment *Assignment
	Student    store.Account
	Messages   []store.Message
}

// Last is the newest message.
func (c Conversation) Last() store.Message { return c.Messages[len(c.Messages)-1] }

// Waits reports whether the student has had the last word.
func (c Conversation) Waits() bool { return c.Last().Kind.IsFromStudent() }

// Conversations lists first those that wait, oldest first, and then the others, newest first. It is empty but for
// the staff.
func (v View) Conversations() (all []Conversation) {
	if !v.IsStaff() {
		return nil
	}
	for _, a := range v.ShownAssignments() {
		for username, entry := range v.book(a.ID).Entries {
			if len(entry.Messages) > 0 {
				all = append(all, Conversation{a, v.Account(username), entry.Messages})
			}
		}
	}
	slices.SortFunc(all, func(x, y Conversation) int {
		byTime := cmp.Or(x.Last().At.Compare(y.Last().At), strings.Compare(x.Student.Username, y.Student.Username))
		switch {
		case x.Waits() && y.Waits():
			return byTime
		case x.Waits():
			return -1
		case y.Waits():
			return 1
		}
		return -byTime
	})
	return all
}
