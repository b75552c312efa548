package verify

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Solution is the result of judging one of the problem's solutions.
type Solution struct {
	Path     string `json:"path"`
	Language string `json:"language,omitempty"`
	// Expected is the folder or tag that declares its verdict.
	Expected string           `json:"expected"`
	Verdict  problems.Verdict `json:"verdict"`
	Score    float64          `json:"score"`
	MaxScore float64          `json:"max_score"`
	// Groups are its results in the problem's groups.
	Groups []judge.GroupResult `json:"groups,omitempty"`
	// OK is also true of a solution that was skipped.
	OK      bool `json:"ok"`
	Skipped bool `json:"skipped"`
	// Reason says why it was skipped, or what is not as declared.
	Reason string `json:"reason,omitempty"`
	// Test is the test that decided: one that breaks the rule, else one that meets it.
	Test string `json:"test,omitempty"`
	// CPUMillis is the time of its slowest test.
	CPUMillis float64 `json:"cpu_ms"`
	// PassesUnderPyPy marks a Python solution that is not as declared, and would be if PyPy ran it.
	PassesUnderPyPy bool `json:"passes_under_pypy,omitempty"`
	// Failures gives the verdict of each test that it did not pass.
	Failures map[string]problems.Verdict `json:"failures,omitempty"`

	source problems.Solution
	// repairs are the notes on what was changed in a copy to make it compile.
	repairs []string
	// multiplier is that of its language's time limit.
	multiplier float64
}

// solutionsToJudge lists the solutions, after the reference unless that is one of them.
// Judging the reference is what checks the stored answers against it.
func (v *verifier) solutionsToJudge() []problems.Solution {
	reference := v.problem.Reference
	if reference == nil || slices.ContainsFunc(v.problem.Solutions, func(s problems.Solution) bool {
		return s.Program.Name == reference.Name && reflect.DeepEqual(s.Program.Files, reference.Files)
	}) {
		return v.problem.Solutions
	}
	rule := problems.Expectation{Name: "reference", Permitted: []problems.Verdict{problems.AC}}
	return append([]problems.Solution{{Program: *reference, Expected: rule, SetsTime: true}}, v.problem.Solutions...)
}

func (v *verifier) judgeSolutions(ctx context.Context) error {
	solutions, err := mapParallel(ctx, v.solutionsToJudge(), v.judgeSolution)
	v.result.Solutions = slices.DeleteFunc(solutions, func(s Solution) bool { return s.Path == "" })
	for _, s := range v.result.Solutions {
		for _, repair := range s.repairs {
			v.result.Warnings = append(v.result.Warnings, s.Path+" may not compile on another judge: "+repair)
		}
	}
	if err == nil && !slices.ContainsFunc(solutions, func(s Solution) bool { return !s.Skipped }) {
		v.result.Warnings = append(v.result.Warnings, "no solution was judged, so nothing confirms the answers")
	}
	return err
}

// unfinishedSolutions returns the paths of the solutions that have no result.
// isRepair reports whether a report's note says that the includes of a copy were changed to make it compile.
func isRepair(note string) bool {
	return strings.Contains(note, "; a copy was compiled with") || strings.Contains(note, "; a copy includes")
}

func (v *verifier) unfinishedSolutions() (paths []string) {
	for _, source := range v.solutionsToJudge() {
		if !slices.ContainsFunc(v.result.Solutions, func(s Solution) bool { return s.Path == source.Program.Name }) {
			paths = append(paths, source.Program.Name)
		}
	}
	return paths
}

func (v *verifier) judgeSolution(ctx context.Context, source problems.Solution) (Solution, error) {
	s, err := v.judgeIn(ctx, v.job, source)
	if err == nil && s.mayNeedPyPy() {
		err = v.tryPyPy(ctx, &s)
	}
	return s, err
}

// judgeIn judges a solution as the submission of a job.
func (v *verifier) judgeIn(ctx context.Context, job judge.Job, source problems.Solution) (Solution, error) {
	s := Solution{Path: source.Program.Name, Expected: source.Expected.Name, source: source, multiplier: 1}
	job.Submission = source.Program
	// Without groups, the tests after a failure still count towards the score.
	job.FailFast = v.FailFast && (len(job.Groups) > 0 ||
		!slices.ContainsFunc(source.Also, func(rule problems.Expectation) bool { return rule.Score != nil }))
	var err error
	if s.Language, err = v.engine.Identify(job.Program(source.Program)); err != nil {
		return s.skipped(err), nil
	}
	report, err := v.judge(ctx, job, v.watch())
	finding := assess(source, report)
	if err == nil && job.FailFast && finding.unmet && len(report.Tests) < len(job.Tests) {
		job.FailFast = false
		report, err = v.judge(ctx, job, v.watch())
		finding = assess(source, report)
	}
	switch {
	case errors.Is(err, judge.ErrNoToolchain):
		return s.skipped(err), nil
	case ctx.Err() != nil:
		return Solution{}, ctx.Err()
	case errors.Is(err, judge.ErrInvalid) && s.Language == problems.Outputs:
		s.Verdict = problems.CE
		s.Reason = err.Error()
	case err != nil:
		s.Verdict = problems.JE
		s.Reason = err.Error()
	default:
		s.record(report, finding)
		s.repairs = slices.DeleteFunc(slices.Clone(report.Notes), func(note string) bool { return !isRepair(note) })
		s.multiplier = float64(report.Limits.Time) / float64(job.Limits.Time)
	}
	return s, nil
}

func (s *Solution) skipped(cause error) Solution {
	s.OK = true
	s.Skipped = true
	s.Reason = cause.Error()
	return *s
}

func (s *Solution) record(report judge.Report, f finding) {
	s.Verdict = report.Verdict
	s.Score = report.Score
	s.MaxScore = report.MaxScore
	s.Groups = report.Groups
	s.OK = f.reason == ""
	if !s.OK {
		s.Reason = outcome.WithIsolationCause(f.reason, report)
	}
	s.Test = f.test.Name
	if len(report.Groups) == 0 {
		s.Verdict = cmp.Or(f.test.Verdict, s.Verdict)
	}
	for _, test := range report.Tests {
		s.CPUMillis = max(s.CPUMillis, test.CPUMillis)
		if test.Verdict != problems.AC {
			if s.Failures == nil {
				s.Failures = map[string]problems.Verdict{}
			}
			s.Failures[test.Name] = test.Verdict
		}
	}
}
