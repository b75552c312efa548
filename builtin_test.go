package onlinejudge_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/onlinejudge/onlinejudge"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// slack multiplies the time limit, so that a loaded machine changes no verdict.
const slack = 5

// The other solutions are left to "judge verify", which CI runs.
func TestEachProblemPassesItsReferenceAndCatchesAWrongSolution(t *testing.T) {
	catalogue, err := problems.LoadCatalogueFS(onlinejudge.Builtin, "problems.yaml")
	if err != nil {
		t.Fatal(err)
	}
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := engine.Close(); err != nil {
			t.Error(err)
		}
	})
	for _, id := range []string{"fire", "flood", "fugitive"} {
		t.Run(id, func(t *testing.T) {
			problem, err := catalogue.Find(id)
			if err != nil {
				t.Fatal(err)
			}
			wrong := slices.IndexFunc(problem.Solutions, func(s problems.Solution) bool { return s.Expected.Name == "wrong_answer" })
			if wrong < 0 {
				t.Fatal("there is no wrong solution")
			}
			job, err := engine.Prepare(t.Context(), problem, nil)
			if err != nil {
				t.Fatal(err)
			}
			reference := problems.Solution{
				Program:  *problem.Reference,
				Expected: problems.Expectation{Name: "reference", Permitted: []problems.Verdict{problems.AC}},
			}
			for _, solution := range []problems.Solution{reference, problem.Solutions[wrong]} {
				t.Run(solution.Program.Name, func(t *testing.T) { checkSolution(t, engine, job, solution) })
			}
		})
	}
}

func checkSolution(t *testing.T, engine *judge.Engine, job judge.Job, solution problems.Solution) {
	job.Submission = solution.Program
	job.Limits.Time *= slack
	report, err := engine.Judge(t.Context(), job, nil)
	if errors.Is(err, judge.ErrNoToolchain) {
		t.Skip(err)
	}
	if err != nil || len(report.Tests) == 0 {
		t.Fatalf("%s, %v: %s", report.Verdict, err, report.Message)
	}
	var verdicts []problems.Verdict
	for _, test := range report.Tests {
		verdicts = append(verdicts, test.Verdict)
	}
	rule := solution.Expected
	isForbidden := func(v problems.Verdict) bool { return !slices.Contains(rule.Permitted, v) }
	isRequired := func(v problems.Verdict) bool { return len(rule.Required) == 0 || slices.Contains(rule.Required, v) }
	if slices.ContainsFunc(verdicts, isForbidden) || !slices.ContainsFunc(verdicts, isRequired) {
		t.Errorf("the verdicts %v do not fit %s", verdicts, solution.Expected.Name)
	}
}
