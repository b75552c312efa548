package judge

// This file runs a job's suites of unit tests, and gives each case its result.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/suite"
	"github.com/onlinejudge/onlinejudge/problems"
)

// caseKey identifies a case within a job.
type caseKey struct{ suite, id string }

// hasOnlyCases reports whether every test is a unit test, so that the submission needs no main.
func (j Job) hasOnlyCases() bool {
	return len(j.Suites) > 0 && !slices.ContainsFunc(j.Tests, func(test Test) bool { return test.Procedure.Suite == "" })
}

// runSuites runs each suite that has a case with no known result. If no test at all can be run because the
// submission does not compile with them, it makes the report's verdict CE.
func (t *judging) runSuites(ctx context.Context, submission problems.Program, report *Report) error {
	t.cases = map[caseKey]testRun{}
	var compileErrors []string
	for _, s := range t.job.Suites {
		if !slices.ContainsFunc(t.job.Tests, func(test Test) bool { return test.Procedure.Suite == s.Name && test.Known == nil }) {
			continue
		}
		results, err := t.runSuite(ctx, s, submission)
		if err != nil {
			return fmt.Errorf("test %s: %w", s.Name, err)
		}
		for _, note := range results.Notes {
			if !slices.Contains(report.Notes, note) {
				report.Notes = append(report.Notes, note)
			}
		}
		if results.CompileError != "" {
			compileErrors = append(compileErrors, results.CompileError)
		}
	}
	if t.job.hasOnlyCases() && len(compileErrors) == len(t.job.Suites) {
		report.Verdict, report.Message = problems.CE, strings.Join(slices.Compact(compileErrors), "\n")
	}
	return nil
}

func (t *judging) runSuite(ctx context.Context, s problems.Suite, submission problems.Program) (suite.Results, error) {
	runner := t.suiteRunner(s, t.job.Limits)
	results, err := runner.Run(ctx, submission)
	failed := err != nil
	for _, id := range s.Cases {
		result, found := results.Cases[id]
		if !found {
			result = suite.Result{Verdict: problems.RTE, Message: "not run: " + results.CompileError}
		}
		run := testRun{outcome: result.Outcome, stderr: result.Stderr}
		run.Verdict, run.Message = result.Verdict, result.Message
		if result.Verdict == "" {
			run.Verdict, run.Message = run.failure(results.Built, runner.Limits)
			run.Message += result.Message
		}
		failed = failed || run.Verdict != problems.AC
		t.cases[caseKey{s.Name, id}] = run
	}
	if results.Built != nil {
		defer results.Built.Release()
		err = cmp.Or(results.Built.CheckFiles(failed), err)
	}
	return results, err
}

// runOfCase returns what [judging.runSuites] found.
func (t *judging) runOfCase(test Test) (testRun, error) {
	run, found := t.cases[caseKey{test.Procedure.Suite, test.Procedure.Case}]
	if !found {
		return run, fault.Invalidf("the job has no suite %q with the case %q", test.Procedure.Suite, test.Procedure.Case)
	}
	return run, nil
}
