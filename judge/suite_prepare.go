package judge

// This file turns each test that stands for a suite of unit tests into a test for each case.

import (
	"context"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/suite"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxSuiteProcesses is above [maxProcesses] because the tests start threads too: often a thousand, to provoke a race.
const maxSuiteProcesses = 2048

// expandSuites takes a job that has a test for each of the problem's.
func (e *Engine) expandSuites(ctx context.Context, problem *problems.Problem, job *Job) error {
	var tests []Test
	for i, test := range job.Tests {
		if test.Procedure.Suite == "" {
			tests = append(tests, test)
			continue
		}
		listed, cases, err := e.casesOf(ctx, problem, problem.Tests[i], test)
		if err != nil {
			return fmt.Errorf("problem %s, test %s: %w", problem.ID, test.Name, err)
		}
		job.Suites = append(job.Suites, listed)
		tests = append(tests, cases...)
	}
	job.Tests = tests
	names := map[string]bool{}
	for _, test := range tests {
		if names[test.Name] && len(job.Suites) > 0 {
			return fault.Invalidf("problem %s: a test and a case are both named %s; rename one", problem.ID, test.Name)
		}
		names[test.Name] = true
	}
	return nil
}

// casesOf lists the cases of the suite that source stands for. Each starts as a copy of template.
func (e *Engine) casesOf(
	ctx context.Context, problem *problems.Problem, source problems.Test, template Test,
) (listed problems.Suite, tests []Test, err error) {
	at := slices.IndexFunc(problem.Suites, func(s problems.Suite) bool { return s.Name == source.Procedure.Suite })
	if at < 0 {
		return listed, nil, fault.Invalidf("the problem has no suite %q", source.Procedure.Suite)
	}
	listed = problem.Suites[at]
	var reference problems.Program
	if problem.Reference != nil {
		reference = *problem.Reference
	}
	listing, err := e.suiteRunner(listed, producerLimits(problem.Limits)).List(ctx, jobFor(problem).Program(reference))
	if err != nil {
		return listed, nil, err
	}
	weights, err := listing.Weights(source.Weight, source.CaseWeights)
	listed.Modules = listing.Modules
	listed.RenameReport = listing.RenameReport
	listed.SourceName = listing.SourceName
	listed.Skipped = listing.Skipped
	listed.Cases = nil
	for i, name := range listing.TestNames() {
		test := template
		test.Name += "/" + name
		test.Procedure.Case = listing.Cases[i].ID
		test.Weight = &weights[i]
		tests = append(tests, test)
		listed.Cases = append(listed.Cases, test.Procedure.Case)
	}
	return listed, tests, err
}

func (e *Engine) suiteRunner(s problems.Suite, limits problems.Limits) *suite.Runner {
	bounds := runLimits(limits, 0)
	bounds.Processes = maxSuiteProcesses
	return &suite.Runner{Suite: s, Builder: e.builder, Limits: bounds, Timed: e.runTimed}
}
