package web

import (
	"cmp"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// thread is a question or an announcement, and then the jury's replies to it.
// A further question opens its own thread, so that each can be answered.
type thread struct {
	Messages []*message
	// Draft is an answer that was refused.
	Draft string
	// Newest is the id of the last clarification in the thread.
	Newest int
}

// message is the valid version of a clarification.
type message struct {
	store.Clarification
	// Original is the id of the first version.
	Original int
	// Corrected are the versions that a correction has replaced, oldest first.
	Corrected []store.Clarification
	Unread    bool
	// Draft is a correction that was refused.
	Draft string
}

// First opens the thread.
func (t *thread) First() *message { return t.Messages[0] }

// Last is the newest message.
func (t *thread) Last() *message { return t.Messages[len(t.Messages)-1] }

// IsUnanswered reports whether the thread is only a question.
func (t *thread) IsUnanswered() bool { return t.Last().From != "" }

// threadsOf lists the viewer's threads, the one with the newest message first. For the jury, the unanswered
// questions come before them, the oldest first.
func threadsOf(v contest.View) (threads []*thread) {
	unread := map[int]bool{}
	for _, c := range v.UnreadClarifications() {
		unread[c.ID] = true
	}
	threadOf := map[int]*thread{}
	messageOf := map[int]*message{}
	for _, c := range v.ShownClarifications() {
		t := threadOf[cmp.Or(c.Replaces(), c.ReplyTo)]
		if t == nil || c.From != "" {
			t = &thread{}
			threads = append(threads, t)
		}
		m := messageOf[c.Replaces()]
		if m == nil {
			m = &message{Original: c.ID}
			t.Messages = append(t.Messages, m)
		} else if c.Corrects != 0 {
			m.Corrected = append(m.Corrected, m.Clarification)
		}
		m.Clarification = c
		m.Unread = unread[c.ID]
		t.Newest = c.ID
		threadOf[c.ID] = t
		messageOf[c.ID] = m
	}
	place := func(t *thread) int {
		if v.Viewer.IsJury() && t.IsUnanswered() {
			return t.Newest - 2*len(v.Clarifications) - 1 // This is below any negated id.
		}
		return -t.Newest
	}
	slices.SortFunc(threads, func(a, b *thread) int { return place(a) - place(b) })
	return threads
}

// restoreDraft gives a refused answer or correction to the thread that has its form, and moves that thread to the
// top. It reports false if there is none.
func restoreDraft(threads []*thread, draft store.Clarification) bool {
	for i, t := range threads {
		corrected := slices.IndexFunc(t.Messages, func(m *message) bool {
			return m.From == "" && m.Original == draft.Corrects
		})
		switch {
		case corrected >= 0:
			t.Messages[corrected].Draft = draft.Text
		case t.First().From != "" && t.First().ID == draft.ReplyTo:
			t.Draft = draft.Text
		default:
			continue
		}
		copy(threads[1:], threads[:i])
		threads[0] = t
		return true
	}
	return false
}
