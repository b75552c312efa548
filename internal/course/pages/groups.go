package pages

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

// Group is two or more students whose programs for a problem fail in the same way.
type Group struct {
	// Key names the way of failing, so it stays the same as members come and go. It is safe in an address.
	Key string
	// Problem is an index into the class's problems.
	Problem int
	// Cause is what the programs share beyond their verdicts, or "". It may quote a hidden test.
	Cause string
	// Members are in the order of the class.
	Members []*marks.Student
}

// Groups returns the groups, largest first. Members have the same verdicts on the same tests, and the same
// Cause, so that one comment fits them all. Only work that has a mark counts.
func Groups(class *marks.Class) []Group {
	return groupsBy(class, func(work marks.Work) string { return work.Cause })
}

func groupsBy(class *marks.Class, causeOf func(marks.Work) string) []Group {
	type failure struct {
		problem        int
		letters, cause string
	}
	var groups []Group
	indexOf := map[failure]int{}
	for p, problem := range class.Problems {
		for i, s := range class.Students {
			work := s.Work[p]
			if work.Status != marks.Graded || work.Report == nil || work.Report.PassedAll() {
				continue
			}
			f := failure{p, lettersOf(problem, work), causeOf(work)}
			if _, seen := indexOf[f]; !seen {
				indexOf[f] = len(groups)
				sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", problem.ID, f.letters, f.cause))
				groups = append(groups, Group{Key: fmt.Sprintf("%x", sum[:8]), Problem: p, Cause: f.cause})
			}
			group := &groups[indexOf[f]]
			group.Members = append(group.Members, &class.Students[i])
		}
	}
	groups = slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) < 2 })
	return sortDescending(groups, func(g Group) int { return len(g.Members) })
}
