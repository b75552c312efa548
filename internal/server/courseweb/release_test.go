package courseweb

import "testing"

func TestTheReleaseNamesWhoIsNotReady(t *testing.T) {
	t.Parallel()
	s := newSite(t, pastDeadline)
	s.giveStyle(alice, s.handIn(alice, file("sum.py", rightSum)), "7")
	receipt := s.handIn(bob, file("sum.py", rightSum))
	check(t, s.Extend(t.Context(), s.as(prof), s.hw1(), carol, "2099-01-01"))
	s.expectWords(s.get(prof, staffHW1+"/release"), 200, "with a total: 1 of 3", "Release the marks anyway",
		"marking is finished. Bob Brandt Still have time: 1", "comments. Carol Chen Handed in nothing: 1")

	s.giveStyle(bob, receipt, "0")
	check(t, s.Extend(t.Context(), s.as(prof), s.hw1(), carol, ""))
	s.expectNone(s.expectWords(s.get(prof, staffHW1+"/release"), 200, "2 of 3"), "anyway", "Bob Brandt")
	for _, step := range []struct {
		action, next string
		isReleased   bool
	}{{"release", "Take the release back", true}, {"take-back", "Release the marks", false}} {
		s.expectWords(s.follow(prof, s.post(prof, staffHW1+"/release", form("action="+step.action))), 200, step.next)
		if result := must(s.Result(t.Context(), s.as(bob), receipt)); result.HasMark != step.isReleased {
			t.Errorf("after %s, the student has their mark: %t", step.action, result.HasMark)
		}
	}
}
