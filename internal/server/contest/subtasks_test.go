package contest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// groupedProblem has a test in each group that has no subgroup, and in the groups named by more.
func groupedProblem(groups []problems.Group, more ...string) *Problem {
	source := &problems.Problem{Groups: groups}
	isParent := map[string]bool{"": true}
	for _, group := range groups {
		isParent[group.Parent] = true
	}
	for _, group := range groups {
		if !isParent[group.Name] {
			source.Tests = append(source.Tests, problems.Test{Group: group.Name, Points: group.MaxScore})
		}
	}
	for _, name := range more {
		source.Tests = append(source.Tests, problems.Test{Group: name, Points: 1})
	}
	return &Problem{Source: source}
}

// packageGroups are those of an ICPC package with two subtasks. change edits the group secret.
func packageGroups(change func(secret *problems.Group)) []problems.Group {
	groups := []problems.Group{
		{MaxScore: 100, Combine: problems.Sum},
		{Name: "sample", Combine: problems.Sum},
		{Name: "secret", MaxScore: 100, Combine: problems.Sum},
		{Name: "secret/a", Parent: "secret", MaxScore: 30, Combine: problems.Min},
		{Name: "secret/b", Parent: "secret", MaxScore: 70, Combine: problems.Sum},
	}
	change(&groups[2])
	return groups
}

func describeSubtasks(rows []judge.GroupResult) string {
	var texts []string
	for _, row := range rows {
		texts = append(texts, strings.TrimSpace(fmt.Sprintf("%s %g/%g %s", row.Name, row.Score, row.MaxScore, row.BlockedBy)))
	}
	return strings.Join(texts, ", ")
}

func TestWhichGroupsAreSubtasks(t *testing.T) {
	with := func(change func(*problems.Group)) *Problem { return groupedProblem(packageGroups(change)) }
	plain := with(func(*problems.Group) {})
	// report gives the results of secret, a and b.
	report := func(secret, a, b float64) []judge.GroupResult {
		return []judge.GroupResult{
			{Name: "sample", Verdict: problems.AC},
			{Name: "secret", Verdict: problems.WA, Score: secret, MaxScore: 100},
			{Name: "secret/a", Verdict: problems.WA, Score: a, MaxScore: 30},
			{Name: "secret/b", Verdict: problems.AC, Score: b, MaxScore: 70},
		}
	}
	blocked := report(0, 30, 70)
	blocked[1].BlockedBy = "sample"
	paidSample := report(35, 0, 35)
	paidSample[0].Score = 2
	flat := []problems.Group{{MaxScore: 100, Combine: problems.Sum}, {Name: "1", MaxScore: 60}}
	unbounded := []problems.Group{{Combine: problems.Sum}, {Name: "x"}, {Name: "y"}}
	for _, c := range []struct {
		name    string
		problem *Problem
		score   float64
		groups  []judge.GroupResult
		want    string
	}{
		{"the folders under secret", plain, 45, report(45, 10, 35), "a 10/30, b 35/70"},
		{"rounded scores", plain, 33.333333333, report(33.333333333, 10.000000001, 23.333333333), "a 10.000000001/30, b 23.333333333/70"},
		{"one that was not judged", plain, 10, report(10, 10, 0)[:3], "a 10/30, b 0/70"},
		{"below a blocked group", plain, 0, blocked, "a 0/30 sample, b 0/70 sample"},
		{"samples that earn points", plain, 37, paidSample, "sample 2/0, a 0/30, b 35/70"},
		{"after the failure that ends a group", with(func(g *problems.Group) { g.StopAtFailure = true }), 10, report(10, 10, 70), "a 10/30, b 0/70"},
		{"tests in no group", groupedProblem(flat, ""), 70, []judge.GroupResult{{Name: "1", Score: 60, MaxScore: 60}}, "1 60/60, other tests 10/40"},
		{"no bounds", groupedProblem(unbounded), 7, []judge.GroupResult{{Name: "x", Score: 7}, {Name: "y"}}, "x 7/0, y 0/0"},
		{"none under a maximum", with(func(g *problems.Group) { g.Combine = problems.Max }), 70, report(70, 0, 70), ""},
		{"none under a grader", with(func(g *problems.Group) { g.Grader = &problems.Command{} }), 70, report(70, 0, 70), ""},
		{"none with a negative part", plain, 60, report(60, -10, 70), ""},
		{"none if overruled", plain, 50, nil, ""},
		{"none without groups", groupedProblem(nil), 50, nil, ""},
		{"none from an edition with other names", plain, 30, []judge.GroupResult{{Name: "small", Score: 30, MaxScore: 30}}, ""},
		{"none from an edition with other points", with(func(g *problems.Group) { g.MaxScore = 200 }), 70, report(70, 0, 70), ""},
		{"none from an edition that combined otherwise", plain, 30, report(30, 30, 70), ""},
	} {
		if got := describeSubtasks(c.problem.Subtasks(c.score, c.groups)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// failsOn is a program that repeats its input, unless that is one of the digits.
func failsOn(digits string) string {
	return fmt.Sprintf("n = input()\nprint('no' if n in %q else n)\n", digits)
}

// randomTree returns a problem with nested groups and the tests 0 to 9.
func randomTree(random *rand.Rand) (*problems.Problem, judge.Job) {
	source := &problems.Problem{Groups: []problems.Group{{Combine: problems.Sum}}}
	combines := []problems.Combine{problems.Sum, problems.Sum, problems.Sum, problems.Min, problems.Max, problems.Average}
	for i := range 6 {
		group := problems.Group{
			Name: fmt.Sprint("g", i), Parent: source.Groups[random.IntN(min(i+1, 3))].Name,
			Combine: combines[random.IntN(len(combines))], StopAtFailure: random.IntN(3) == 0, Ignored: random.IntN(8) == 0,
		}
		if i > 0 && random.IntN(4) == 0 {
			group.Requires = []string{"g0"}
		}
		source.Groups = append(source.Groups, group)
	}
	job := judge.Job{
		Problem: "tree", Groups: source.Groups, FailFast: random.IntN(2) == 0,
		Limits: problems.Limits{Time: 10 * time.Second, Memory: 256 << 20},
	}
	for i := range 10 {
		test := problems.Test{Group: source.Groups[random.IntN(7)].Name, Points: float64(1+i) / 3}
		source.Tests = append(source.Tests, test)
		digit := judge.NewBlob(fmt.Appendln(nil, i))
		job.Tests = append(job.Tests, judge.Test{Name: fmt.Sprint(i), Group: test.Group, Points: test.Points, Input: digit, Answer: digit})
	}
	return source, job
}

func TestSubtasksAddUpToWhatTheEngineScores(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	s := stageIn(t, t.TempDir())
	const failsOnPrimes = "#include <stdio.h>\n#include <string.h>\n" +
		`int main(void) { int c = getchar(); printf("%c\n", strchr("2357", c) ? 'x' : c); }`
	divided := 0
	for seed := range uint64(40) {
		source, job := randomTree(rand.New(rand.NewPCG(seed, 0)))
		job.Submission = problems.Program{Name: "main.c", Files: []problems.File{{Name: "main.c", Data: []byte(failsOnPrimes)}}}
		report, err := s.engine.Judge(t.Context(), job, nil)
		s.must(err)
		tree := newSubtaskTree(source)
		if len(tree.subtasks) < 2 {
			continue
		}
		scores := tree.scores(report.Score, report.Groups)
		rest := report.Score
		for _, score := range scores {
			rest -= score
		}
		if scores == nil || withoutNoise(rest, report.Score) != 0 {
			t.Errorf("seed %d: got %v for the score %g of\n%+v\n%+v", seed, scores, report.Score, report.Groups, source.Groups)
		}
		divided++
	}
	if divided < 15 {
		t.Errorf("only %d problems had subtasks", divided)
	}
}

func TestAContestUnderTheOlympiadRule(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	s := stageIn(t, t.TempDir())
	s.writeFolder("scoreboard_type: score\n" + startedAgo(270*time.Minute))
	s.write("problems.yaml", `problems:
  - id: parts
    groups: [{name: x, points: 20}, {name: y, points: 30}, {name: z, points: 50, score: sum}]
    tests:
      - {name: zero, sample: true, input: 0, answer: 0}
      - {name: one, group: x, input: 1, answer: 1}
      - {name: two, group: y, input: 2, answer: 2}
      - {name: three, group: z, input: 3, answer: 3}
      - {name: four, group: z, input: 4, answer: 4}
`)
	s.edit(folder.ConfigFile, "[a, b]", "[parts]")
	open := func() {
		s.stop()
		options := s.options()
		options.Judges = Local{Engine: s.engine}
		options.Languages = []judge.Language{{ID: "python3"}}
		options.Load = func(id string) (*problems.Problem, error) {
			catalogue, err := problems.LoadCatalogue(s.dir)
			s.must(err)
			return catalogue.Find(id)
		}
		c, err := Open(t.Context(), options)
		s.must(err)
		s.Contest = c
		s.stop = func() { s.must(c.Close()) }
		s.run()
	}
	submit := func(team string, at time.Duration, fails string) int {
		upload := s.upload("parts", at, failsOn(fails))
		upload.Files[0].Name = "main.py"
		submission, err := s.Submit(s.State().Account(team), upload)
		s.must(err)
		s.settle()
		return submission.ID
	}
	open()
	first := submit("red", time.Minute, "234")
	submit("red", 2*time.Minute, "124")
	submit("red", 3*time.Minute, "123") // The other half of z adds nothing.
	submit("blue", 4*time.Minute, "12")
	submit("red", 250*time.Minute, "134")
	s.wantBoard("", "blue 50, red 45?")
	s.wantBoard("red", "blue 50, red 45?")
	s.wantBoard("admin", "red 75, blue 50")
	own := s.View(s.State().Account("red")).OwnResult()
	got := fmt.Sprintf("%g/%g: %s", own.Score, own.MaxScore, describeSubtasks(own.Of("parts").Subtasks))
	if want := "75/100: x 20/20, y 30/30, z 25/50"; got != want {
		t.Errorf("red's own result is %q, want %q", got, want)
	}

	s.must(s.Overrule(admin, first, problems.WA, 48, "An appeal"))
	s.wantBoard("", "blue 50, red 48?")
	s.wantBoard("admin", "red 75, blue 50") // More points for a submission take none from its team.
	s.must(s.Overrule(admin, first, problems.WA, 19, "Another appeal"))
	s.wantBoard("admin", "red 55, blue 50")
	s.must(s.WithdrawOverrule(admin, first))

	s.edit("problems.yaml", "input: 4, answer: 4", "input: 5, answer: 5")
	s.must(s.Reload(t.Context(), admin, "parts"))
	s.wantBoard("admin", "red 75, blue 50")

	s.edit(folder.ConfigFile, "id: cup", "id: cup\nscore_rule: best-submission")
	open()
	s.wantBoard("admin", "blue 50, red 30")
}
