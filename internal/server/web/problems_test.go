package web

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAProblemsPageSaysHowItsSamplesAreChecked(t *testing.T) {
	const catalogue = `problems:
  - id: sum
    forbid: [sorted]
    tests:
      - {call: "add(1, 2)", returns: "3", sample: true}
      - {input: "1 2", answer: "^3$", checker: matches, sample: true}
      - {args: [secret], files: {secret: secret}, expect_files: {out: secret}, hint: secret}
`
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points)
	s.Load = func(id string) (*problems.Problem, error) {
		fsys := fstest.MapFS{"problems.yaml": {Data: []byte(catalogue)}}
		return must(problems.LoadCatalogueFS(fsys, "problems.yaml")).Find(id)
	}
	check(t, s.Reload(t.Context(), s.account(admin), "sum"))
	check(t, s.Start(s.account(admin)))
	page := s.expect(s.get(alpha, "/problems/sum"), 200, "<code>sorted</code>",
		"Sample input 1, a call", "Sample output 1, the value to return", "Sample output 2, as a regular expression")
	if strings.Contains(page, "secret") {
		t.Errorf("the page shows a hidden test:\n%s", page)
	}
}
