package courseweb

import (
	"fmt"
	"strings"
	"testing"
)

func TestSimilarProgramsFollowTheAttemptsThatCount(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	long := rightSum
	for i := range 30 {
		long += fmt.Sprintf("total = (a %s %d) * [b, a][%d]\n", strings.Repeat("- ", 1+i%7), i, i%2)
	}
	const path = hw1Overview + "/similar"
	const pair = path + "?problem=sum&first=alice&second=carol"
	s.handIn(alice, file("sum.py", long))
	s.expect(s.get(tara, path), 200, "no pairs to show")
	s.handIn(carol, file("sum.py", strings.ReplaceAll(long, "total", "result")))
	s.expect(s.get(tara, path), 200, "100%", `href="`+markingOf(carol)+`"`, "first=alice")
	s.expect(s.get(tara, pair), 200, "Alice Abara", `class="marked"`)
	s.handIn(carol, file("sum.py", rightSum))
	s.expect(s.get(tara, pair), 404, "not among the closest pairs")
}
