package courseweb

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func TestTheStaffAnswerFromTheInbox(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.handIn(alice, file("sum.py", rightSum))
	check(t, s.Ask(s.as(alice), s.hw1(), store.RegradeRequest, "Look <b>again</b>"))
	check(t, s.Ask(s.as(alice), s.hw1(), store.Question, "Please?"))
	check(t, s.Ask(s.as(bob), s.hw1(), store.Question, "Thanks"))
	s.expectWords(s.get(tara, "/staff/inbox"), 200, "2 of 2", "Alice Abara on Homework 1 Regrade request Please?",
		"Bob Brandt on Homework 1 Question Thanks")
	s.expectWords(s.get(tara, "/staff/inbox?assignment=hw2"), 200, "no question")
	const alices, bobs = staffHW1 + "/students/alice/messages", staffHW1 + "/students/bob/messages"
	s.expect(s.get(tara, alices), 200, "Look &lt;b&gt;again", `href="`+staffHW1+`/students/alice"`)

	s.expect(s.post(tara, alices, form("seen=2&text=+")), 400)
	s.expect(s.post(tara, alices, form("seen=2&text=Draft&close=")), 400, ">Draft<")
	s.expectWords(s.follow(tara, s.post(tara, alices, form("seen=2&text=It+stands."))), 200, "1 of 2", "Answered")
	clash := s.post(prof, alices, form("seen=2&text=Mine"))
	s.expect(clash, 409, "It stands.", ">Mine<")
	s.expect(s.post(prof, alices, form("text=Mine"+field("seen", s.valueIn(clash, "seen")))), 303)

	s.expectWords(s.follow(tara, s.post(tara, bobs, form("seen=1&close="))), 200, "needs no answer")
	s.expectWords(s.get(tara, "/staff/inbox"), 200, "0 of 2", "Needs no answer Thanks")
	if seen := must(s.as(alice).Messages(s.hw1(), alice)); len(seen) != 4 || seen[2].Text != "It stands." {
		t.Errorf("the student sees %+v", seen)
	}
}
