package courseweb

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func TestTheStaffsHomeCountsWhatWaits(t *testing.T) {
	t.Parallel()
	s := newSite(t, pastDeadline)
	s.giveStyle(alice, s.handIn(alice, file("sum.py", rightSum)), "7")
	s.handIn(bob, file("sum.py", wrongSum))
	check(t, s.Ask(s.as(bob), s.hw1(), store.Question, "Why?"))
	words := s.expectWords(s.get(tara, "/staff"), 200, "Homework 1 Past the deadline", "Wed 1 Jul 2020, 23:59 CEST",
		"2 handed in 2 late 1 fully marked 1 to mark 1 to answer", "UNOPENED title Not open yet", "Nothing waits")
	s.expectNone(words, "Reload", "Extensions")

	replaceIn(t, s.Dir, []replacement{{"hw1.yaml", "title: Homework 1", "titel: Homework One"}})
	s.expectWords(s.post(prof, "/staff/reload", none), 400, "hw1.yaml", "titel", "Homework 1")
	replaceIn(t, s.Dir, []replacement{{"hw1.yaml", "titel", "title"}})
	s.expectWords(s.follow(prof, s.post(prof, "/staff/reload", none)), 200, "are reloaded", "Homework One")
}
