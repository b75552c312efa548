package web

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAPartialScoreIsNeverCalledAccepted(t *testing.T) {
	simulate(t, newEngine(t), points, func(s *testSite) {
		s.begin()
		s.sleepUntil(freezeAt)
		s.submit(alpha, "sum", "WA")
		s.settle()
		check(s.t, s.Overrule(s.account(referee), 1, problems.AC, 8, "the checker was too strict"))
		const partial = `<span class="verdict partial">8 of 100 points</span>`
		for _, path := range []string{"/problems", "/submissions"} {
			s.expectAbsent(s.expect(s.get(alpha, path), 200, partial, "8 of 200 points", "ranked by points"), "Accepted")
		}
		s.expect(s.get(referee, "/submissions"), 200, partial, "By the jury")
		s.expect(s.get(beta, "/problems"), 200, "0 of 200 points")

		check(s.t, s.Overrule(s.account(referee), 1, problems.WA, 0, "it <b>copies</b> the answers"))
		s.expectAbsent(s.expect(s.get(alpha, "/submissions/1"), 200, "decision", "it &lt;b&gt;copies"), "hidden test")
		s.expect(s.get(alpha, api+"/submissions/1/report"), 200, "the jury's decision")
		s.expect(s.get(referee, "/submissions/1"), 200, "own report", "secret-name")
	})
}

func TestATeamSeesItsBestOfEachSubtask(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points+"score_rule: best-subtasks\n")
	s.begin()
	for _, source := range []string{"print(4)", "print(14620003)"} {
		s.expect(s.post(alpha, "/submissions", form("problem=parts&language=python3"+field("source", source))), 303)
	}
	s.settle()
	s.expect(s.get(alpha, "/submissions/1"), 200, "30 of 100 points", "0 of 70 points", "Your best so far", "✓ 70 of 70 points")
	s.expect(s.get(alpha, "/problems"), 200, "✓ 100 of 100 points", "small: 30 of 30", "large: 70 of 70", "100 of 200 points")
}
