package web

import (
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) clarificationRoutes() []route {
	return []route{
		{"GET /clarifications", everyone, s.clarificationsPage},
		{"POST /clarifications", accounts, s.clarify},
		{"POST /jury/clarifications/{id}/correct", jury, s.correct},
		{"POST /jury/clarifications/{id}/publish", jury, s.publish},
		{"GET /notices", everyone, s.noticesPart},
	}
}

type clarificationsData struct {
	Threads []*thread
	// Draft is a new question or announcement that was refused.
	Draft store.Clarification
}

func (s *Server) clarificationsPage(x *exchange) error {
	return s.showClarifications(x, store.Clarification{}, nil)
}

// showClarifications puts a refused draft back into its form.
func (s *Server) showClarifications(x *exchange, draft store.Clarification, refused error) error {
	data := clarificationsData{Threads: threadsOf(x.View)}
	if !x.Viewer.IsJury() || !restoreDraft(data.Threads, draft) {
		data.Draft = draft
	}
	s.markRead(x, store.ClarificationsTopic, x.LastClarification())
	l := layout{Template: "clarifications", Title: "Clarifications", Section: "/clarifications"}
	return render(s, x, s.withFailure(x, l, refused), data)
}

// seenIn returns the last clarification that was on the page when the form was filled in, if the form says.
func seenIn(x *exchange) int {
	if seen, err := strconv.Atoi(x.R.PostForm.Get("seen")); err == nil {
		return seen
	}
	return contest.SeenAll
}

// finishClarifying leads back to the list. After a refusal, that shows whatever message caused it.
func (s *Server) finishClarifying(x *exchange, draft store.Clarification, err error) error {
	if err != nil {
		x.View = s.contest.View(x.Viewer)
		return s.showClarifications(x, draft, err)
	}
	return x.Redirect("/clarifications")
}

func (s *Server) clarify(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	form := x.R.PostForm
	draft := store.Clarification{
		To:      form.Get("to"),
		ReplyTo: site.ParsePositive(form.Get("reply_to")),
		Problem: form.Get("problem"),
		Text:    form.Get("text"),
	}
	_, err := s.contest.ClarifyAfter(x.Viewer, draft, seenIn(x))
	return s.finishClarifying(x, draft, err)
}

func (s *Server) correct(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	draft := store.Clarification{Corrects: x.PathID(), Text: x.R.PostForm.Get("text")}
	return s.finishClarifying(x, draft, s.contest.Correct(x.Viewer, draft.Corrects, draft.Text, seenIn(x)))
}

func (s *Server) publish(x *exchange) error {
	return s.finishClarifying(x, store.Clarification{}, s.contest.Publish(x.Viewer, x.PathID()))
}
