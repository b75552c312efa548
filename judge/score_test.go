package judge_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// What a submission does to pass or fail a test of [scoredJob].
const passes, fails, crashes = "echo ok", "echo no", "exit 1"

// scoredTest is a test whose input is the command that the submission runs.
func scoredTest(group string, points float64, command string) judge.Test {
	return judge.Test{Group: group, Points: points, Input: judge.NewBlob([]byte(command + "\n")), Answer: judge.NewBlob([]byte("ok\n"))}
}

func scoredJob(groups []problems.Group, tests ...judge.Test) judge.Job {
	job := jobOf(script(`read command; eval "$command"`), "", "")
	job.Groups, job.Tests = groups, tests
	for i := range tests {
		tests[i].Name = fmt.Sprint(i)
	}
	return job
}

func expectScores(t *testing.T, e *judge.Engine, job judge.Job, verdict problems.Verdict, want string) {
	t.Helper()
	report := expect(t, e, job, verdict)
	got := fmt.Sprintf("%g/%g", report.Score, report.MaxScore)
	for _, g := range report.Groups {
		got += strings.TrimRight(fmt.Sprintf(", %s %s %g %s", g.Name, g.Verdict, g.Score, g.BlockedBy), " ")
	}
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestGroupsCombineAndDependOnEachOther(t *testing.T) {
	job := scoredJob([]problems.Group{
		{MaxScore: 100, Combine: problems.Sum},
		{Name: "sample", Ignored: true},
		{Name: "sum", MaxScore: 30, Combine: problems.Sum},
		{Name: "min", MaxScore: 20, Combine: problems.Min},
		{Name: "free", MaxScore: 10, Combine: problems.Min},
		{Name: "open", MaxScore: 15, Combine: problems.Min, Requires: []string{"free"}},
		{Name: "next", MaxScore: 15, Combine: problems.Min, Requires: []string{"free", "min"}},
		{Name: "last", MaxScore: 10, Combine: problems.Min, Requires: []string{"next"}},
	},
		scoredTest("sample", 5, passes), scoredTest("sum", 10, passes), scoredTest("sum", 10, fails), scoredTest("sum", 10, passes),
		scoredTest("min", 20, passes), scoredTest("min", 20, crashes), scoredTest("free", 10, passes),
		scoredTest("open", 15, passes), scoredTest("next", 15, passes), scoredTest("last", 10, passes))
	expectScores(t, open(t, judge.Options{}), job, problems.WA,
		"45/100, sample AC 5, sum WA 20, min RTE 0, free AC 10, open AC 15, next RTE 0 min, last RTE 0 next")
}

func TestACheckersScoreCountsOnlyWithGroups(t *testing.T) {
	e := open(t, judge.Options{})
	inPercent := shellTool(problems.Testlib, "echo points 25 >&2; exit 7")
	inPercent.Percent = true
	for _, tt := range []struct {
		checker problems.Tool
		verdict problems.Verdict
		score   string
	}{
		{shellTool(problems.ICPC, `echo 2.5 > "$3/score.txt"; exit 42`), problems.AC, "100/100"},
		{shellTool(problems.ICPC, `echo 0.25 > "$3/score_multiplier.txt"; exit 42`), problems.AC, "100/100"},
		{shellTool(problems.Testlib, "echo points 2.5 fair >&2; exit 7"), problems.AC, "100/100"},
		{shellTool(problems.Testlib, "echo 'partially correct (25) fair' >&2; exit 25"), problems.WA, "0/100"},
		{inPercent, problems.WA, "0/100"},
	} {
		job := checkedBy(tt.checker)
		expectScores(t, e, job, tt.verdict, tt.score)
		job.Groups, job.Tests[0].Points = []problems.Group{{MaxScore: 10}}, 10
		expectScores(t, e, job, problems.AC, "2.5/10")
	}
}

func TestAScoreAboveTheMaximumIsAnError(t *testing.T) {
	e := open(t, judge.Options{})
	job := checkedBy(shellTool(problems.Testlib, "echo points 11 >&2; exit 7"))
	job.Groups, job.Tests[0].Group = []problems.Group{{}, {Name: "g", MaxScore: 10}}, "g"
	expectToolFailure(t, e, job, "group g", "11 is above the maximum of 10")
	job.Groups[1].MaxScore = 0
	expectScores(t, e, job, problems.AC, "11/0, g AC 11")
}

func TestAGraderScoresItsGroup(t *testing.T) {
	e := open(t, judge.Options{})
	gradedBy := func(grader problems.Program) judge.Job {
		return scoredJob([]problems.Group{{Grader: &problems.Command{Program: grader, Args: []string{"7"}}}},
			scoredTest("", 2.5, passes), scoredTest("", 1, crashes))
	}
	expectScores(t, e, gradedBy(script(`[ "$(echo $(cat))" = "AC 2.5 RTE 0" ] && echo AC $1`)), problems.AC, "7/0")
	expectToolFailure(t, e, gradedBy(script("echo AC lots")), "in place of a verdict and a score")
	expectToolFailure(t, e, gradedBy(script("echo AC 1; exit 1")), "exited with code 1")
	expectToolFailure(t, e, gradedBy(file("grade.go", "package main\nfunc")), "does not compile")
}

func TestGroupsThatDoNotFitAreRefused(t *testing.T) {
	e := open(t, judge.Options{})
	for _, groups := range [][]problems.Group{{{Name: "g"}}, {{}}, {{}, {Name: "g", Parent: "h"}}, {{}, {Name: "g", Requires: []string{"h"}}}} {
		if err := expectFailure(t, e, scoredJob(groups, scoredTest("g", 1, passes))); !errors.Is(err, judge.ErrInvalid) {
			t.Errorf("%+v: got %v", groups, err)
		}
	}
}

func randomScoredJob(random *mathrand.Rand) judge.Job {
	var groups []problems.Group
	for i, name := range []string{"", "a", "b", "c"} {
		group := problems.Group{
			Name: name, StopAtFailure: random.IntN(3) > 0, AcceptAny: random.IntN(4) == 0,
			Combine: []problems.Combine{problems.Sum, problems.Min, problems.Max, problems.Average}[random.IntN(4)],
			Rule:    []problems.VerdictRule{problems.FirstFailure, problems.WorstFailure, problems.AlwaysAccept}[random.IntN(3)],
		}
		if i > 0 {
			group.Parent = groups[random.IntN(i)].Name
		}
		if i > 1 && random.IntN(2) == 0 {
			group.Requires = []string{groups[1+random.IntN(i-1)].Name}
		}
		groups = append(groups, group)
	}
	tests := make([]judge.Test, 12)
	for i := range tests {
		command := []string{passes, passes, passes, passes, fails, crashes}[random.IntN(6)]
		tests[i] = scoredTest(groups[random.IntN(4)].Name, float64(random.IntN(10)), fmt.Sprint(command, " # ", random.IntN(4)))
	}
	return scoredJob(groups, tests...)
}

func TestFailFastAndParallelismChangeNoScore(t *testing.T) {
	random := mathrand.New(mathrand.NewPCG(4, 4))
	serial, parallel := open(t, judge.Options{Jobs: 1}), open(t, judge.Options{Jobs: 4})
	skipped := 0
	for range 40 {
		job := randomScoredJob(random)
		whole, err := serial.Judge(t.Context(), job, nil)
		must(t, err)
		job.FailFast = true
		one, many := expect(t, serial, job, whole.Verdict), expect(t, parallel, job, whole.Verdict)
		for _, got := range []judge.Report{one, many} {
			if got.Score != whole.Score || !reflect.DeepEqual(got.Groups, whole.Groups) ||
				!slices.EqualFunc(got.Tests, one.Tests, func(a, b judge.TestResult) bool { return a.Name == b.Name }) {
				t.Fatalf("%+v\n got %+v\nwant %+v", job.Groups, got, whole)
			}
		}
		skipped += len(whole.Tests) - len(one.Tests)
	}
	if skipped == 0 {
		t.Error("no test was ever left out")
	}
}

func TestFailFastHidesABrokenCheckerAlikeAtAnyParallelism(t *testing.T) {
	job := scoredJob(nil, scoredTest("", 0, "sleep 0.2; echo no"), scoredTest("", 0, passes))
	job.Checker, job.FailFast = checkedBy(shellTool(problems.ICPC, "grep -q no && exit 43")).Checker, true
	for _, jobs := range []int{1, 2} {
		e := open(t, judge.Options{Jobs: jobs})
		expect(t, e, job, problems.WA)
		alone := job
		alone.Tests = job.Tests[1:]
		expectToolFailure(t, e, alone, "wants 42")
	}
}

func untimedProblem(solutions ...problems.Program) *problems.Problem {
	problem := &problems.Problem{
		ID: "untimed", Limits: problems.Limits{Memory: roomy.Memory}, Timing: problems.Timing{Resolution: time.Microsecond},
		Tests: []problems.Test{{Name: "only", Input: text(rand.Text()), Answer: text("hello\n")}},
	}
	for _, program := range solutions {
		problem.Solutions = append(problem.Solutions, problems.Solution{Program: program, SetsTime: true})
	}
	return problem
}

func TestADerivedTimeLimitIsCached(t *testing.T) {
	derive := func(problem *problems.Problem) (limit time.Duration, events int) {
		with(t, judge.Options{}, func(e *judge.Engine) {
			job, err := e.Prepare(t.Context(), problem, func(judge.Event) { events++ })
			must(t, err)
			limit = job.Limits.Time
		})
		return limit, events
	}
	problem := untimedProblem(script("echo hello"), script("exit 1"))
	first, timing := derive(problem)
	again, cached := derive(problem)
	problem.Tests[0].Input = text(rand.Text())
	if _, edited := derive(problem); first <= 0 || again != first || cached >= timing || edited != timing {
		t.Errorf("limits of %s and %s, after %d, %d and %d events", first, again, timing, cached, edited)
	}
}

func TestOnlySolutionsThatRunSetTheTimeLimit(t *testing.T) {
	e := open(t, judge.Options{})
	problem := untimedProblem(script("exit 1"), file("main.go", "package main\nfunc"), file("main.unknown", "?"), script("echo hello"))
	problem.Timing.Resolution = time.Hour
	if job, err := e.Prepare(t.Context(), problem, nil); err != nil || job.Limits.Time != time.Hour {
		t.Errorf("got %s and the error %v", job.Limits.Time, err)
	}
	problem.Solutions[3].SetsTime = false
	if _, err := e.Prepare(t.Context(), problem, nil); !errors.Is(err, judge.ErrInvalid) {
		t.Errorf("got the error %v", err)
	}
}
