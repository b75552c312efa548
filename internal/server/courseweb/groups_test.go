package courseweb

import (
	"regexp"
	"testing"
)

func TestOneCommentReachesAllWhoFailAlike(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// All three crash on the same hidden test alone, but Bob for another reason.
	const read = "a, b = map(int, input().split())\n"
	s.handIn(alice, file("sum.py", read+"print([a + b][a < 0])\n"))
	s.handIn(bob, file("sum.py", read+"print((a + b) // (a > 0))\n"))
	s.handIn(carol, file("sum.py", read+"\nsums = [a + b]\nprint(sums[a < 0])\n"))
	const path = hw1Overview + "/groups"
	page := s.expect(s.get(tara, path), 200, "2 students", "IndexError: list index out of range")
	s.expectNone(page, "Bob")
	group := field("group", regexp.MustCompile(`id="group-(\w+)"`).FindStringSubmatch(page)[1])
	s.expect(s.follow(tara, s.post(tara, path, form(group+"&text=Mind+the+index.&at-once=on"))), 200, "2 of 2 have this")
	if a, b := s.markingGiven(alice).Comments, s.markingGiven(bob).Comments; len(a) != 1 || !a[0].AtOnce || b != nil {
		t.Errorf("Alice has %v, and Bob %v", a, b)
	}
	s.expect(s.get(tara, markingOf(carol)), 200, "Mind the index.", "Others who fail alike: 1")

	s.handIn(bob, file("sum.py", read+"print([b + a][a < 0])\n"))
	s.expect(s.get(tara, path), 200, "2 of 3 have this", "Give it to the others")
	s.expectNone(s.expect(s.follow(tara, s.post(tara, path, form(group+"&remove=1"))), 200), "Mind the index.")
	s.expect(s.post(tara, path, form("group=gone&text=Keep+me")), 409, ">Keep me</textarea>")
}
