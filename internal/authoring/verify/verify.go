// Package verify checks a problem against itself: its inputs, its answers, its
// checker, and the verdict that each of its solutions declares.
package verify

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Result is what verifying one problem found.
type Result struct {
	ID string `json:"id"`
	OK bool   `json:"ok"`
	// Error says why the problem could not be verified at all.
	Error string `json:"error,omitempty"`
	// Incomplete marks an Error that is about files missing from a package.
	Incomplete bool            `json:"incomplete,omitempty"`
	Warnings   []string        `json:"warnings,omitempty"`
	Limits     problems.Limits `json:"limits"`
	// Tests are the names of the tests.
	Tests     []string   `json:"tests"`
	Checks    []Check    `json:"checks"`
	Solutions []Solution `json:"solutions"`
	// Duplicates are the sets of tests, within one group, that have the same input.
	Duplicates [][]string `json:"duplicates,omitempty"`
	// Unreached has a sentence for each bound of the format that no test reaches.
	Unreached []string `json:"unreached_bounds,omitempty"`
	Timing    *Timing  `json:"timing,omitempty"`
	Work      Work     `json:"results"`
	// Interrupted says that the verification was stopped, so that this is only a part of its result.
	Interrupted bool `json:"interrupted,omitempty"`
	// Unfinished has the paths of the solutions that then had no verdict yet.
	Unfinished []string `json:"unfinished_solutions,omitempty"`
}

// Check is one claim about the problem's data.
type Check struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Skipped says that nothing could be checked, for the reason in Summary.
	Skipped  bool     `json:"skipped,omitempty"`
	Summary  string   `json:"summary"`
	Findings []string `json:"findings,omitempty"`
}

// Options adjust [Problem].
type Options struct {
	// FailFast stops a solution once it has the verdict it declares. That saves
	// most of the time, and misses a forbidden verdict on a later test.
	FailFast bool
	// Watch, unless nil, is called for each job, and returns the callback for that job's events.
	Watch func() func(judge.Event)
	// Storage, unless nil, keeps results for the next verification, and has those of earlier ones.
	Storage *Storage
}

type verifier struct {
	Options
	engine  *judge.Engine
	problem *problems.Problem
	job     judge.Job
	result  *Result
	// stored is nil without [Options.Storage].
	stored *storedRuns
}

// Unloadable is the result of a problem that could not be read.
func Unloadable(name string, cause error) Result {
	result := newResult(name)
	result.Error = cause.Error()
	result.Incomplete = errors.Is(cause, problems.ErrIncomplete)
	return result
}

func newResult(id string) Result {
	return Result{ID: id, Tests: []string{}, Checks: []Check{}, Solutions: []Solution{}}
}

// Problem verifies one problem. A fault in it is a finding. An error is a
// failure of the judge or the end of ctx, and comes with what was found before.
func Problem(ctx context.Context, engine *judge.Engine, problem *problems.Problem, options Options) (Result, error) {
	result := newResult(problem.ID)
	result.Warnings = slices.Clone(problem.Warnings)
	v := &verifier{Options: options, engine: engine, problem: problem, result: &result}
	err := v.run(ctx)
	if err != nil && ctx.Err() != nil {
		result.Interrupted = true
		result.Unfinished = v.unfinishedSolutions()
		return result, ctx.Err()
	}
	if err != nil {
		result.Error = err.Error()
	}
	result.OK = err == nil && !result.hasMismatch()
	if errors.Is(err, judge.ErrInvalid) {
		err = nil
	}
	if at := slices.IndexFunc(result.Solutions, func(s Solution) bool {
		return s.Verdict == problems.JE
	}); err == nil && at >= 0 {
		err = errors.New(problem.ID + ": the judge failed on " + result.Solutions[at].Path)
	}
	return result, err
}

// hasMismatch reports whether a check has failed, or a solution is not as declared.
func (r Result) hasMismatch() bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.OK }) ||
		slices.ContainsFunc(r.Solutions, func(s Solution) bool { return !s.OK })
}

func (v *verifier) run(ctx context.Context) (err error) {
	if v.job, err = v.engine.Prepare(ctx, v.problem, v.watch()); err != nil {
		return err
	}
	v.result.Warnings = slices.Concat(v.result.Warnings, v.job.Warnings, outcome.SkippedWarnings(v.job))
	v.result.Limits, v.result.Duplicates = v.job.Limits, duplicates(v.job.Tests)
	for _, test := range v.job.Tests {
		v.result.Tests = append(v.result.Tests, test.Name)
	}
	if missing := v.problem.UngeneratedTests; missing > 0 {
		v.result.Checks = append(v.result.Checks, Check{Name: "tests", Summary: fmt.Sprintf(
			"verdicts rest on only a part of the tests: the generators describe at least %d more", missing)})
	}
	if v.Storage != nil {
		meterCtx, stopMeter := context.WithCancel(ctx)
		defer stopMeter()
		v.stored = openStoredRuns(meterCtx, v.engine, v.job, *v.Storage)
		defer v.closeStoredRuns()
	}
	for _, step := range []func(context.Context) error{
		v.noteStatements, v.checkInputs, v.noteGroups, v.judgeSolutions, v.checkChecker, v.measureTiming,
	} {
		if err := errors.Join(step(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) closeStoredRuns() {
	v.result.Work = v.stored.work()
	if err := v.stored.store.Close(); err != nil {
		v.result.Warnings = append(v.result.Warnings, fmt.Sprintf(
			"results cannot be kept for the next run: %v; set JUDGE_CACHE_DIR to a folder that you can write", err))
	}
}

func (v *verifier) watch() func(judge.Event) {
	if v.Watch == nil {
		return nil
	}
	return v.Watch()
}

// add records a check. Empty findings stand for the cases that passed.
func (v *verifier) add(name, passed, failed string, findings []string) {
	findings = slices.DeleteFunc(findings, func(finding string) bool { return finding == "" })
	check := Check{Name: name, OK: len(findings) == 0, Summary: passed, Findings: findings}
	if !check.OK {
		check.Summary = failed
	}
	v.result.Checks = append(v.result.Checks, check)
}

func (v *verifier) skip(name, reason string) {
	v.result.Checks = append(v.result.Checks, Check{Name: name, OK: true, Skipped: true, Summary: reason})
}

// mapParallel calls work for each item, and returns the results in order.
func mapParallel[In, Out any](
	ctx context.Context, items []In, work func(context.Context, In) (Out, error),
) ([]Out, error) {
	results := make([]Out, len(items))
	err := parallel.ForEach(ctx, runtime.GOMAXPROCS(0), len(items), func(ctx context.Context, i int) (err error) {
		results[i], err = work(ctx, items[i])
		return err
	})
	return results, err
}
