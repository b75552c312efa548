package judge

// This file replaces a reference that cannot be built on this machine.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// WithUsableReference returns the problem as it is, unless its reference does not compile here or is in a language
// that is not installed. It then returns a copy whose reference is the first accepted solution that does compile,
// and a warning that says so. [Engine.Prepare] calls it before it computes answers.
//
// A compiler that is installed and does not work is a fault of the host, and replaces nothing. Whoever then uses
// the reference gets the error.
func (e *Engine) WithUsableReference(
	ctx context.Context, problem *problems.Problem,
) (usable *problems.Problem, warning string) {
	if problem.Reference == nil || problem.OutputOnly || len(problem.Suites) > 0 {
		return problem, "" // Outputs are not built, and unit tests build the reference in their own way.
	}
	others := slices.DeleteFunc(slices.Clone(problem.Solutions), func(s problems.Solution) bool {
		return s.Program.Name == problem.Reference.Name || !mustPassEveryTest(s.Expected)
	})
	if len(others) == 0 {
		return problem, ""
	}
	job := jobFor(problem)
	for _, test := range problem.Tests {
		job.Tests = append(job.Tests, Test{Procedure: test.Procedure})
	}
	cause, err := e.whyUnusable(ctx, job, *problem.Reference)
	if cause == "" || err != nil {
		return problem, ""
	}
	for _, other := range others {
		if reason, err := e.whyUnusable(ctx, job, other.Program); reason == "" && err == nil {
			changed := *problem
			changed.Reference = &other.Program
			return &changed, fmt.Sprintf("on %s, %s takes the place of the reference %s, which %s",
				problem.ID, other.Program.Name, problem.Reference.Name, cause)
		}
	}
	return problem, ""
}

// mustPassEveryTest reports whether the rule is that of an accepted solution, with no test excused.
func mustPassEveryTest(rule problems.Expectation) bool {
	onlyAC := []problems.Verdict{problems.AC}
	return rule.Name == "accepted" && (slices.Equal(rule.Permitted, onlyAC) || slices.Equal(rule.Overall, onlyAC))
}

// whyUnusable says, as the rest of a sentence, why the program cannot run here, or returns "" if it can.
// An error is a failure of the host.
func (e *Engine) whyUnusable(ctx context.Context, job Job, program problems.Program) (string, error) {
	program = job.Program(program)
	if _, missing := e.builder.Key(program); missing != nil {
		return "cannot be built here: " + firstError(missing.Error()), nil
	}
	built, err := e.builder.Build(ctx, program)
	if err != nil {
		return "", err
	}
	defer built.Release()
	if built.Failed {
		return "does not compile here: " + firstError(built.Log), nil
	}
	return wrongLanguageForCalls(job.Tests, built), nil
}

// firstError returns the first line of a log that names an error, or else its first line.
func firstError(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
	return fmt.Sprintf("%.300s", strings.TrimSpace(lines[max(at, 0)]))
}
