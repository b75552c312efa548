package web

// This file tells an account what it has not read, on whichever page it is.

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// readHeader is sent by the script with the last id that the reader has seen, which is 0 for a mere refresh.
const readHeader = "Read-Up-To"

// notices are what the viewer has not read.
type notices struct {
	Messages []store.Clarification
	Changes  []contest.ProblemChange
	Verdicts []*store.Submission
}

// showsNotices is false for the public, and on pages that may be on a projector.
func showsNotices(v contest.View, l layout) bool {
	if l.Template == "reveal" {
		return false
	}
	return v.Viewer.IsTeam() || v.Viewer.IsJury() && l.Section != "/scoreboard"
}

// Count is the number in the tab's title.
func (n notices) Count() int { return len(n.Messages) + len(n.Changes) + len(n.Verdicts) }

// Key changes when something new arrives, which opens the notices again if the reader has folded them.
func (n notices) Key() string {
	var message, version, verdict int
	for _, submission := range n.Verdicts {
		verdict = max(verdict, submission.LastChange)
	}
	for _, m := range n.Messages {
		message = max(message, m.ID)
	}
	for _, change := range n.Changes {
		version = max(version, change.Version)
	}
	return fmt.Sprint(message, "-", version, "-", verdict)
}

// Summary counts the messages by kind, as in "1 correction, 2 new answers".
func (n notices) Summary() string {
	const correction, answer, announcement, question = "correction", "new answer", "new announcement", "new question"
	counts := map[string]int{}
	for _, m := range n.Messages {
		switch {
		case m.From != "":
			counts[question]++
		case m.Corrects != 0:
			counts[correction]++
		case m.ReplyTo != 0:
			counts[answer]++
		default:
			counts[announcement]++
		}
	}
	var parts []string
	for _, kind := range []string{correction, answer, announcement, question} {
		if n := counts[kind]; n == 1 {
			parts = append(parts, "1 "+kind)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, kind))
		}
	}
	return strings.Join(parts, ", ")
}

// noticesPart sends the live parts of the header and of the form for submitting, and the notices. It serves hidden
// tabs, which have no stream, and pages that cannot be fetched again.
func (s *Server) noticesPart(x *exchange) error {
	p := page{
		View:   x.View,
		layout: layout{Section: x.R.URL.Query().Get("section")},
		Data:   submitForm{View: x.View},
	}
	p.Header = headerOf(p.View, p.layout)
	var b bytes.Buffer
	err := s.pages["layout"].ExecuteTemplate(&b, "header parts", p)
	if err == nil {
		x.Send(site.HTMLText, b.Bytes())
	}
	return err
}

// markRead records that the viewer has been shown a topic up to the id last, unless no person asked for the page.
func (s *Server) markRead(x *exchange, topic store.Topic, last int) {
	if x.R.Method != http.MethodGet || strings.Contains(x.R.Header.Get("Sec-Purpose"), "prefetch") {
		return
	}
	if seen, err := strconv.Atoi(x.R.Header.Get(readHeader)); err == nil {
		last = min(last, seen)
	}
	s.contest.MarkRead(x.Viewer, topic, last)
}

func (s *Server) markProblemRead(x *exchange, id string) {
	if changes := x.ChangesOf(id); len(changes) > 0 {
		s.markRead(x, store.ProblemTopic(id), changes[len(changes)-1].ID)
	}
}
