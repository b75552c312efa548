package courseweb

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheOverviewFiltersAndPagesALargeClass(t *testing.T) {
	t.Parallel()
	var more strings.Builder
	for i := range 147 {
		fmt.Fprintf(&more, "- {username: s%03d, password: password-%[1]d, type: team, name: Zoë %03[1]d}\n", i)
	}
	s := newSite(t, replacement{"accounts.yaml", "- {username: tara", more.String() + "- {username: tara"})
	s.handIn(alice, file("sum.py", rightSum))
	s.handIn(carol, file("sum.py", wrongSum))
	s.openMarking(tara, alice).send("mark.style=9&action=unmarked", 200, "<h1>Carol Chen</h1>", "69 / 100")
	s.expect(s.get(tara, hw1Overview), 200,
		"Missing <b>148</b>", "Unmarked <b>1</b>", "(1 to go)", "1 to 100 of 150", "page=2", "HIDDEN-negative")
	s.expect(s.get(tara, hw1Overview+"?show=missing&page=9"), 200, "101 to 148 of 148")
	s.expect(s.get(tara, hw1Overview+"?find=zoe+146"), 200, "1 to 1 of 1", "s146")
	s.expectNone(s.expect(s.get(tara, hw1Overview+"?show=unmarked"), 200, "Carol"), "Alice")
	if page := s.expect(s.get(tara, hw1Overview+"?show=handed-in&sort=mark"), 200, "Carol"); strings.Index(page, "Alice") < strings.Index(page, "Carol") {
		t.Error("the lowest mark is not the first")
	}
	s.expect(s.get(tara, hw1Overview+"?show=odd"), 400, "There is no filter")
	s.openMarking(tara, carol).send("mark.style=1&action=unmarked", 200, "Nobody else waits for you")
}
