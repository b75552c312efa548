package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestATeamSeesWhatShowAndHintAllow(t *testing.T) {
	testenv.Need(t, "gcc")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points)
	s.begin()
	s.submit(alpha, "sum", `#include <stdio.h>
int main(void) { puts("0"); }`)
	s.settle()
	for _, c := range []struct {
		show      problems.Show
		isChanged bool
		want      []string
	}{
		{problems.ShowNone, false, []string{"Mind the carry"}},
		{problems.ShowName, false, []string{"Mind the carry", "secret-"}},
		{problems.ShowDiff, false, []string{"Mind the carry", "secret-", "7310001"}},
		{problems.ShowDiff, true, nil}, // The verdict is from other tests than those that are now shown.
	} {
		s.Load = func(id string) (*problems.Problem, error) {
			p, err := loadProblem(id)
			for i, test := range p.Tests {
				if !test.Sample {
					p.Tests[i].Feedback = problems.Feedback{Show: c.show, Hint: "Mind the carry"}
				}
			}
			if c.isChanged {
				p.Limits.Time *= 2
			}
			return p, err
		}
		check(t, s.Reload(t.Context(), s.account(admin), "sum"))
		for _, path := range []string{"/submissions/1", api + "/submissions/1/report"} {
			text := s.expect(s.get(alpha, path), 200, "sample-1")
			got := slices.DeleteFunc([]string{"Mind the carry", "secret-", "7310001"}, func(part string) bool {
				return !strings.Contains(text, part)
			})
			if !slices.Equal(got, c.want) {
				t.Errorf("%+v: %s shows %q", c, path, got)
			}
		}
	}
}
