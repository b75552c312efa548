package web

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// replaceSum puts another problem in the place of the problem sum.
func (s *testSite) replaceSum(catalogue, id string, change func(*problems.Problem)) {
	s.t.Helper()
	p := *must(must(problems.LoadCatalogue(catalogue)).Find(id))
	p.ID = "sum"
	if change != nil {
		change(&p)
	}
	s.Load = func(string) (*problems.Problem, error) { return &p, nil }
	check(s.t, s.Reload(s.t.Context(), s.account(admin), "sum"))
}

func TestEachKindOfProblemCanBeTriedOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, "tries_per_minute: 100\n")
	s.begin()
	const kinds = "testdata/tries"
	refused := func(fields, cause string) {
		t.Helper()
		s.expect(s.post(alpha, "/try", form("problem=sum&language=python3&source=x"+fields)), 400, cause)
	}

	s.replaceSum(kinds, "files", nil)
	const adder = "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"
	s.tryOut("sum", adder, "", "Samples passed: 1 of 1")
	s.tryOut("sum", adder, onInput("40 5"), "\n45\n</pre>")
	s.tryOut("sum", "print(3)", "", "Samples passed: 0 of 1", "output goes to sum.out")

	s.replaceSum(kinds, "guess", nil)
	text := s.tryOut("sum", "print(2 * int(input()))", "", "Samples passed: 1 of 1", "<td>interactor</td>", "<code>42")
	s.expectAbsent(text, "7310001")
	// The team's input takes the interactor's place, so nothing tells a wrong answer from a right one.
	s.expectAbsent(s.tryOut("sum", "print(3 * int(input()))", onInput("5"), "It ran to the end", "\n15\n</pre>"), "Dialogue")

	s.replaceSum(kinds, "passes", func(p *problems.Problem) { p.Passes = 2 })
	s.tryOut("sum", "print(int(input()) + 1)", "", "Samples passed: 1 of 1", "\n3\n</pre>")
	s.tryOut("sum", "print(int(input()) + 1)", onInput("1"), "It ran to the end", "\n2\n</pre>")

	s.replaceSum(kinds, "calls", nil)
	s.expectAbsent(s.tryOut("sum", "def add(a, b): return a - b", "", "Samples passed: 0 of 1", "add(1, 2)"), "7310001")
	refused(onInput("1"), "gives them no input to read")

	s.replaceSum(kinds, "unshown", nil)
	refused("", "has no sample that can be run")
	s.replaceSum("testdata", "sum", func(p *problems.Problem) { p.OutputOnly = true })
	refused("", "takes outputs and no program")

	testenv.Need(t, "pytest-3")
	s.replaceSum("testdata/unit-tests", "sum", nil)
	refused("", "is judged by unit tests")
	refused(onInput("1"), "is judged by unit tests")
}
