package web

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestATeamSeesOnlyTheSampleCasesOfUnitTests(t *testing.T) {
	testenv.Need(t, "python3", "pytest-3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points)
	s.Load = func(id string) (*problems.Problem, error) {
		return must(problems.LoadCatalogue("testdata/unit-tests")).Find(id)
	}
	check(t, s.Reload(t.Context(), s.account(admin), "sum"))
	s.begin()
	if page := s.expect(s.get(alpha, "/problems/sum"), 200, "Sum by unit tests"); strings.Contains(page, "Sample ") {
		t.Errorf("the page shows an input or an output of a unit test:\n%s", page)
	}
	_, err := s.Submit(s.account(alpha), contest.Upload{At: contest.Now(), Problem: "sum", Files: []problems.File{
		{Name: "sums/__init__.py", Data: []byte("from .core import add\n")},
		{Name: "sums/core.py", Data: []byte("def add(a, b): return a * b\n")},
	}})
	check(t, err)
	s.settle()
	for _, path := range []string{"/submissions/1", api + "/submissions/1/report"} {
		text := s.expect(s.get(alpha, path), 200, "test_sample/test_small", "assert 2 == 3", "33.3")
		if strings.Contains(text, "test_secret") || strings.Contains(text, "7310001") {
			t.Errorf("%s shows a hidden case:\n%s", path, text)
		}
	}
	s.expect(s.get(referee, "/submissions/1"), 200, "test_secret_large")
}
