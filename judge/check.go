package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// tools holds the problem's checkers and interactor, built and ready to run.
type tools struct {
	// checkers holds the programs of the problem's checker and of the tests' own, by [checkerKey].
	checkers   map[string][]tool.Tool
	interactor *tool.Tool
}

// buildTools builds the checkers and the interactor. Its errors do not wrap [ErrInvalid], because the
// submission is not at fault.
func (t *judging) buildTools(ctx context.Context) error {
	build := func(role string, source problems.Tool) (tool.Tool, error) {
		built, err := t.buildProblemProgram(ctx, source.Program)
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("the %s cannot be built: %s", role, err.Error())
		}
		scores := isScored(t.job) && !source.PassFail
		return tool.Tool{Tool: source, Role: role, Built: built, Scores: scores, MultiPass: t.job.Passes > 0}, err
	}
	t.checkers = map[string][]tool.Tool{}
	for _, test := range t.job.Tests {
		checker, key := test.Procedure.CheckerOr(t.job.Checker), checkerKey(test)
		if checker.Kind == problems.Custom && len(checker.Tools) == 0 {
			return fmt.Errorf("problem %s: the custom checker has no program", t.job.Problem)
		}
		for _, source := range checker.Tools[len(t.checkers[key]):] {
			built, err := build("checker", source)
			if err != nil {
				return err
			}
			t.checkers[key] = append(t.checkers[key], built)
		}
	}
	if t.job.Interactor != nil {
		interactor, err := build("interactor", *t.job.Interactor)
		if err != nil {
			return err
		}
		t.interactor = &interactor
	}
	return nil
}

// checkerKey is equal for tests that have the same checker.
func checkerKey(test Test) string {
	return hashOfProcedure(problems.Procedure{Checker: test.Procedure.Checker})
}

// checkersOf returns the programs that check a test, which are none for a built-in checker.
func (t *tools) checkersOf(test Test) []tool.Tool { return t.checkers[checkerKey(test)] }

func (t *tools) allCheckers() []tool.Tool {
	return slices.Concat(slices.Collect(maps.Values(t.checkers))...)
}

func (t *tools) release() {
	for _, checker := range t.allCheckers() {
		checker.Built.Release()
	}
	if t.interactor != nil {
		t.interactor.Built.Release()
	}
}

// checkBuilds is [build.Built.CheckFiles] for each of the tools.
func (t *tools) checkBuilds(thorough bool) (err error) {
	for _, checker := range t.allCheckers() {
		err = cmp.Or(err, checker.Built.CheckFiles(thorough))
	}
	if t.interactor != nil {
		err = cmp.Or(err, t.interactor.Built.CheckFiles(thorough))
	}
	return err
}

// check judges an output with the test's custom checkers, or else with its built-in checker.
func (t *judging) check(ctx context.Context, test Test, output *io.SectionReader) (checkResult, error) {
	if len(t.checkersOf(test)) == 0 {
		return t.compare(test, output)
	}
	testDir, err := t.writeTestFiles(test)
	if err != nil {
		return checkResult{}, err
	}
	defer testDir.Release()
	return t.runCheckers(ctx, testDir, test, output)
}

// compare judges an output with the built-in checker.
func (t *judging) compare(test Test, output *io.SectionReader) (checkResult, error) {
	if test.Procedure.Call {
		return t.compareWrittenValue(test, output)
	}
	answer, err := t.blobs.open(test.Answer)
	if err != nil {
		return checkResult{}, err
	}
	checker, origin := t.checkerOf(test), compare.Origin{Literals: t.literals}
	if checker.IgnorePrompts {
		if origin.Input, err = t.blobs.open(test.Input); err != nil {
			return checkResult{}, err
		}
	}
	return t.compareWith(checker, origin, answer, output)
}

// checkerOf returns the checker that judges the test.
func (t *judging) checkerOf(test Test) problems.Checker {
	checker := test.Procedure.CheckerOr(t.job.Checker)
	checker.Args = slices.Concat(checker.Args, test.CheckerArgs)
	return checker
}

// compareWith judges an output with a built-in checker.
func (t *judging) compareWith(
	checker problems.Checker, origin compare.Origin, answer, output *io.SectionReader,
) (checkResult, error) {
	d, err := t.difference(checker, origin, answer, output)
	if d == nil {
		return checkResult{Result: tool.Result{Verdict: problems.AC}}, err
	}
	return checkResult{
		tool.Result{Verdict: problems.WA, Message: d.Message},
		&Difference{Line: d.Line, Token: d.Token, Answer: d.Answer, Output: d.Output, Hint: d.Hint},
	}, err
}

// writeTestFiles writes the test's input and answer to a directory, which the caller must release.
func (t *judging) writeTestFiles(test Test) (*tool.TestDir, error) {
	input, err := t.blobs.open(test.Input)
	if err != nil {
		return nil, err
	}
	answer, err := t.blobs.open(test.Answer)
	if err != nil {
		return nil, err
	}
	return t.testDirs.Get(input, answer)
}

// runCheckers runs the custom checkers in order, until one rejects the output or fails.
func (t *judging) runCheckers(
	ctx context.Context, testDir *tool.TestDir, test Test, output *io.SectionReader,
) (r checkResult, err error) {
	for _, checker := range t.checkersOf(test) {
		before := r.Result
		err = t.runner.WithSlot(ctx, func() error {
			return runner.Retry(ctx, func() (err error) {
				r.Result, err = checker.Check(ctx, t.runner.Pool, testDir, output, test.CheckerArgs)
				return err
			})
		})
		if err != nil {
			return r, fmt.Errorf("%w%s", err, t.isolationAdvice(checker.Program, ""))
		}
		if r.Verdict != problems.AC {
			break
		}
		r.Result = r.WithDefaults(before)
	}
	return r, nil
}

// Check judges output as if a submission had written it on the job's test of
// that index. The result has no time or memory.
func (e *Engine) Check(ctx context.Context, job Job, test int, output Blob) (TestResult, error) {
	t, err := e.newJudging(job)
	if err != nil {
		return TestResult{}, err
	}
	defer t.release()
	if job.Interactor != nil || job.Passes > 0 || test < 0 || test >= len(job.Tests) {
		return TestResult{}, fault.Invalidf("problem %s: test %d has no output to check", job.Problem, test)
	}
	data, err := e.blobs.open(output)
	if err == nil {
		err = t.buildTools(ctx)
	}
	if err != nil {
		return TestResult{}, err
	}
	var r checkResult
	err = e.blobs.withRebuild(ctx, func() error {
		r, err = t.check(ctx, t.job.Tests[test], data)
		return err
	})
	if damage := t.checkBuilds(err != nil); damage != nil {
		return TestResult{}, damage
	}
	return testRun{checkResult: r}.result(t.job.Tests[test]), err
}
