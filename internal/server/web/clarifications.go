package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) clarificationRoutes() []route {
	return []route{
		{"GET /clarifications", everyone, s.clarificationsPage},
		{"POST /clarifications", accounts, s.clarify},
	}
}

type clarificationsData struct {
	// Threads are newest first, by their last message.
	Threads []*thread
	// Draft is a message that was refused.
	Draft store.Clarification
}

// thread is a question or an announcement, and then the jury's replies to it.
// A further question opens its own thread, so that each can be answered.
type thread struct {
	Messages []store.Clarification
}

// First opens the thread.
func (t *thread) First() store.Clarification { return t.Messages[0] }

// Last is the newest message.
func (t *thread) Last() store.Clarification { return t.Messages[len(t.Messages)-1] }

func (s *Server) clarificationsPage(x *exchange) error {
	return s.showClarifications(x, store.Clarification{}, clics.Failure{})
}

func (s *Server) showClarifications(x *exchange, draft store.Clarification, failure clics.Failure) error {
	data := clarificationsData{Draft: draft}
	threads := map[int]*thread{}
	for _, c := range x.ShownClarifications() {
		t := threads[c.ReplyTo]
		if t == nil || c.From != "" {
			t = &thread{}
			data.Threads = append(data.Threads, t)
		}
		t.Messages = append(t.Messages, c)
		threads[c.ID] = t
	}
	slices.SortFunc(data.Threads, func(a, b *thread) int { return b.Last().ID - a.Last().ID })
	return render(s, x, layout{
		Template: "clarifications",
		Title:    "Clarifications",
		Section:  "/clarifications",
		Failure:  failure,
	}, data)
}

func (s *Server) clarify(x *exchange) error {
	if err := x.parseForm(); err != nil {
		return err
	}
	form := x.r.PostForm
	draft := store.Clarification{
		To:      form.Get("to"),
		ReplyTo: parsePositive(form.Get("reply_to")),
		Problem: form.Get("problem"),
		Text:    form.Get("text"),
	}
	if _, err := s.contest.Clarify(x.Viewer, draft); err != nil {
		return s.showClarifications(x, draft, s.failureOf(x, err))
	}
	return x.redirect("/clarifications")
}
