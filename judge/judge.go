package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// judging holds the state of one job while it is judged.
type judging struct {
	*Engine
	job Job
	// submission is nil if the job has only unit tests, which build it in their own way.
	submission *build.Built
	// outputs, unless nil, are the submission's files by test, as it is no program.
	outputs map[string]problems.File
	// outputNames are the names that those files should have, by test.
	outputNames map[string]string
	// checkedBuilds are the submission as the memory check runs it.
	checkedBuilds []checkedBuild
	cases         map[caseKey]testRun
	tools
	// literals reads the text of the submission's strings, once.
	literals func() *compare.Literals
	// inspection, unless nil, receives what happened on the job's only test.
	inspection *inspection
}

// Judge implements [Judger].
func (e *Engine) Judge(ctx context.Context, job Job, onEvent func(Event)) (Report, error) {
	return e.report(ctx, job, onEvent, nil)
}

// report judges the job, and turns an error into a report with the verdict JE.
func (e *Engine) report(
	ctx context.Context, job Job, onEvent func(Event), inspection *inspection,
) (Report, error) {
	report := Report{
		Problem: job.Problem, Submission: job.Submission.Name, Limits: job.Limits, Isolation: e.Host().Level,
		Tests: []TestResult{},
	}
	err := e.judge(ctx, job, onEvent, inspection, &report)
	if errors.Is(err, sandbox.ErrCannotExecute) && report.Language == language.Executable {
		err = fault.Invalidf("%s: %w; submit its source, or link it statically", job.Submission.Name, err)
	}
	if err != nil {
		report.Verdict = problems.JE
		report.Score = 0
		report.Groups = nil
		report.Message = strings.ToValidUTF8(err.Error(), "\uFFFD")
	}
	return report, err
}

// judge builds the submission, runs the tests, scores them, and fills in *report as it goes.
func (e *Engine) judge(
	ctx context.Context, job Job, onEvent func(Event), inspection *inspection, report *Report,
) error {
	t, err := e.newJudging(job)
	if err != nil {
		return err
	}
	defer t.release()
	t.inspection = inspection
	report.MaxScore = t.job.Groups[0].MaxScore
	job.Submission = job.Program(job.Submission)
	if job.Submission.Language == problems.Outputs {
		return t.judgeOutputs(ctx, job, onEvent, report)
	}
	l, err := e.builder.Languages.Identify(job.Submission)
	if err != nil {
		return err
	}
	report.Language = l.ID
	t.job.Limits.Time = job.Languages.TimeLimit(job.Limits.Time, l.ID, l.VariantOf)
	report.Limits = t.job.Limits
	startStage(onEvent, Compiling, len(job.Tests))
	if report.Message = t.forbiddenUses(l); report.Message != "" {
		report.Verdict = problems.CE
		return nil
	}
	if !job.hasOnlyCases() {
		if t.submission, err = e.builder.Build(ctx, job.Submission); err != nil {
			return err
		}
		defer t.submission.Release()
		t.reportBuild(job, report)
	}
	if report.Verdict == "" {
		err = t.runSuites(ctx, job.Submission, report)
	}
	if err != nil || report.Verdict == problems.CE {
		return err
	}
	if limit := e.Host().MaxStack; limit != 0 && limit < job.Limits.Memory {
		note := "this host caps the stack at " + units.FormatSize(limit) + ", below the memory limit"
		report.Notes = append(report.Notes, note)
	}
	if err := t.buildTools(ctx); err != nil {
		return err
	}
	release, err := t.buildForMemcheck(ctx)
	defer release()
	if err != nil {
		return err
	}
	err = t.runAndScore(ctx, job, onEvent, report)
	report.Notes = append(report.Notes, notesOnFailure(job, l, report.Tests)...)
	report.Notes = append(report.Notes, notesOnIsolation(report.Isolation, job.Submission, report.Tests)...)
	report.Notes = append(report.Notes, t.notesOnMemcheck(report.Tests)...)
	failed := err != nil || slices.ContainsFunc(report.Tests, hasFailed)
	if t.submission == nil {
		return err
	}
	if damage := cmp.Or(t.submission.CheckFiles(failed), t.checkBuilds(failed)); damage != nil {
		report.Tests = []TestResult{} // Any of them may be wrong.
		return damage
	}
	if ctx.Err() == nil && failed {
		err = cmp.Or(t.submission.CheckInterpreter(ctx, report.Verdict == problems.RTE), err)
	}
	return err
}

// runAndScore fills in the report's tests, score and verdict. job is as the caller gave it, perhaps with no groups.
func (t *judging) runAndScore(ctx context.Context, job Job, onEvent func(Event), report *Report) error {
	progress := startStage(onEvent, Testing, len(job.Tests))
	results, err := t.runTests(ctx, len(job.Groups) > 0, progress)
	if err == nil {
		err = t.score(ctx, t.job, results, report)
	}
	report.Tests = slices.DeleteFunc(results, func(result TestResult) bool { return result.Verdict == "" })
	return err
}

// reportBuild records how the submission compiled, and the verdict CE if it did not.
func (t *judging) reportBuild(job Job, report *Report) {
	report.Notes = slices.Clone(t.submission.Notes)
	report.Message = t.submission.Log
	if message := wrongLanguageForCalls(job.Tests, t.submission); message != "" {
		report.Verdict, report.Message = problems.CE, message
		return
	}
	if t.submission.Failed {
		report.Verdict = problems.CE
		report.Notes = append(report.Notes, notesOnCompileError(job.Submission, report.Message)...)
	}
}

// newJudging validates the job. The caller must call release on the result.
func (e *Engine) newJudging(job Job) (*judging, error) {
	if len(job.Tests) == 0 {
		return nil, fault.Invalidf("problem %s: there are no tests", job.Problem)
	}
	if err := job.Limits.Validate(); err != nil {
		return nil, fault.Invalidf("problem %s: %w", job.Problem, err)
	}
	job, err := withGroups(job)
	t := &judging{Engine: e, job: job}
	t.literals = sync.OnceValue(t.readLiterals)
	return t, err
}
