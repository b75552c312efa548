package web

import (
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// lacks checks that a reply has none of the parts.
func (s *testSite) lacks(got reply, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if text := got.Body.String(); strings.Contains(text, part) {
			s.t.Errorf("the reply has %q:\n%s", part, text)
		}
	}
}

func (s *testSite) say(username string, m store.Clarification) {
	s.t.Helper()
	_, err := s.Clarify(s.account(username), m)
	check(s.t, err)
}

// reloadSum reloads the problem sum with a change.
func (s *testSite) reloadSum(change func(*problems.Problem)) {
	s.t.Helper()
	s.Load = func(id string) (*problems.Problem, error) {
		p, err := loadProblem(id)
		if id == "sum" {
			change(p)
		}
		return p, err
	}
	check(s.t, s.Reload(s.t.Context(), s.account(referee), "sum"))
}

func TestASecondAnswerIsWarnedOf(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.say(alpha, store.Clarification{Text: "Is 0 allowed?"})
		s.say(beta, store.Clarification{Text: "When is lunch?"})
		s.expect(s.post(admin, "/clarifications", form("reply_to=1&to=alpha&seen=1&text=Yes.")), 303)
		s.expect(s.post(referee, "/clarifications", form("reply_to=1&to=alpha&seen=1&text=Never.")), 409,
			"Never.</textarea>", "answered by admin", "Answer this team anyway", `name="seen" value="3"`)
		s.lacks(s.get(alpha, "/clarifications"), "Never.", "admin")

		list := s.expect(s.get(referee, "/clarifications"), 200, "Team Beta")
		if strings.Index(list, "When is lunch?") > strings.Index(list, "Is 0 allowed?") {
			s.t.Errorf("the unanswered question is not first:\n%s", list)
		}
		s.expect(s.post(referee, "/clarifications", form("reply_to=2&to=Team+Beta&seen=2&text=Noon.")), 303)
		s.expect(s.post(referee, "/clarifications", form("reply_to=1&to=alpha&seen=3&text=Anyway.")), 303)
		s.expect(s.post(referee, "/clarifications", form("reply_to=1&to=alpha&text=Unasked.")), 303)
		s.expect(s.get(alpha, "/clarifications"), 200, "Yes.", "Anyway.", "Unasked.")
		s.expect(s.get(beta, "/clarifications"), 200, "Noon.")
	})
}

func TestAnAnswerIsCorrectedAndSentToEveryone(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		const path = "/jury/clarifications/"
		s.say(alpha, store.Clarification{Text: "Is 0 allowed?"})
		s.say(referee, store.Clarification{ReplyTo: 1, To: alpha, Text: "Never."})
		s.get(alpha, "/clarifications")
		s.expect(s.post(admin, path+"2/correct", form("seen=2&text=Never.")), 400, "the same as before")
		s.expect(s.post(admin, path+"2/correct", form("seen=2&text=Always.")), 303)
		s.expect(s.post(referee, path+"2/correct", form("seen=2&text=Seldom.")), 409, "Seldom.</textarea>", "Always.")
		s.expect(s.get(alpha, "/problems"), 200, "<title>(1) ", ">1 correction<")
		s.expect(s.get(alpha, "/clarifications"), 200, "Corrected", "<del>Never.</del>", `"prose">Always.`)
		s.lacks(s.get(beta, "/clarifications"), "Always.", "unread")

		s.expect(s.post(referee, path+"2/publish", none), 409, "has been corrected")
		s.expect(s.post(referee, path+"3/publish", none), 303)
		s.expect(s.post(admin, path+"3/publish", none), 409, "already been sent to everyone")
		s.expect(s.get(beta, "/notices"), 200, ">1 new announcement<")
		s.expect(s.get(beta, "/clarifications"), 200, "&gt; Is 0 allowed?\n\nAlways.")
		s.lacks(s.get(beta, "/clarifications"), "Never.", "Corrected", "Team Alpha")

		s.expect(s.post(admin, path+"2/correct", form("seen=4&text=Mostly.")), 303)
		restarted := s.fork()
		restarted.expect(restarted.get(public, "/clarifications"), 200, "Always.</del>", "allowed?\n\nMostly.</p>")
		restarted.expect(restarted.get(admin, "/jury/log"), 200,
			"corrected clarification 2 by clarification 3", "sent clarification 3 to everyone")
		for _, c := range restarted.State().Clarifications[1:] {
			if c.Withdrawn != (c.ID != 5) {
				s.t.Errorf("only the last text is valid, but got %+v", c)
			}
		}
	})
}

func TestAMessageIsUnreadUntilItsAccountOpensIt(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		refresh := func(readUpTo string) reply {
			r := s.request(alpha, "GET /clarifications", none)
			r.Header.Set(readHeader, readUpTo)
			return s.serve(r)
		}
		s.say(referee, store.Clarification{Text: "Welcome."})
		s.say(referee, store.Clarification{Text: "Lunch is at noon."})
		s.expect(refresh("0"), 200, "<title>(2) ", "2 new announcements")
		s.expect(refresh("1"), 200, "<title>(1) ")

		own, other := s.watch(alpha, "/events"), s.watch(beta, "/events")
		time.Sleep(pollInterval * 3 / 2)
		before := s.State()
		s.lacks(s.get(alpha, "/clarifications"), "<title>(")
		time.Sleep(pollInterval)
		if s.State() != before || strings.Count(own.text(), "data:") != 2 || strings.Count(other.text(), "data:") != 1 {
			s.t.Errorf("reading must wake only the reader's stream:\n%s\n%s", own.text(), other.text())
		}
		restarted := s.fork()
		restarted.lacks(restarted.get(alpha, "/problems"), "unread", `class="count"`)
		restarted.expect(restarted.get(beta, "/problems"), 200, "2 unread", `class="count">2<`)
		s.lacks(s.get(public, "/scoreboard"), "unread", `class="count"`)
	})
}

func TestAQuestionIsNewUntilAJudgeReadsOrAnswersIt(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.say(alpha, store.Clarification{Text: "When?"})
		s.expect(s.get(referee, "/jury"), 200, "<title>(1) ", "1 new question")
		s.lacks(s.get(referee, "/scoreboard"), "new question")
		s.get(referee, "/clarifications")
		s.lacks(s.get(referee, "/jury"), "new question")
		s.expect(s.get(referee, "/notices"), 200, `Clarifications <span class="count">1<`)
		s.expect(s.get(admin, "/notices"), 200, "1 new question")
		s.say(referee, store.Clarification{ReplyTo: 1, Text: "Soon."})
		s.lacks(s.get(admin, "/notices"), "new question", `Clarifications <span`)
	})
}

func TestTeamsAreToldOfAChangedProblem(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		reword := func(p *problems.Problem) { p.Statement += "\n\nBoth are small." }
		s.reloadSum(reword)
		check(s.t, s.Start(s.account(admin)))
		s.reloadSum(reword)
		s.lacks(s.get(alpha, "/problems"), "has changed")

		s.reloadSum(func(p *problems.Problem) { p.Limits.Memory *= 2 })
		s.expect(s.get(alpha, "/submissions"), 200, "<title>(1) ", "Sum of two has changed: statement, limits\n")
		s.expect(s.get(alpha, "/problems/sum"), 200, "The jury changed this problem")
		s.lacks(s.get(alpha, "/submissions"), "has changed")
		s.expect(s.get(beta, "/submissions"), 200, "has changed")

		restarted := s.fork()
		restarted.lacks(restarted.get(alpha, "/problems"), "has changed")
		s.Load = func(id string) (*problems.Problem, error) {
			p, err := loadProblem(id)
			if id == "sum" {
				p.Limits.Memory *= 2
				p.Tests[0].Answer = p.Tests[0].Input
				p.Tests[1].Answer = p.Tests[1].Input
			}
			return p, err
		}
		restarted = s.fork()
		restarted.expect(restarted.get(alpha, "/problems"), 200, "has changed: samples, tests\n")
	})
}
