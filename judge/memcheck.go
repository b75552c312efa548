package judge

// This file runs a test again under the tools that find memory errors. The ordinary run has decided time, memory
// and output by then, so the tools' overhead cannot change those.

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/memcheck"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// unfinishedCheck starts the message of a passed test on which a tool could not look at the whole run.
const unfinishedCheck = "the memory check is incomplete: "

// maxCheckLog is how much of a tool's log is read.
const maxCheckLog = 1 << 20

// checkedBuild is the submission as it was built for a tool.
type checkedBuild struct {
	*build.Built
	tool memcheck.Tool
}

// buildForMemcheck builds the submission for each tool, if it is in C or C++ and a test that is to be run needs it.
func (t *judging) buildForMemcheck(ctx context.Context) (release func(), err error) {
	release = func() {
		for _, built := range t.checkedBuilds {
			built.Release()
		}
	}
	isChecked := func(test Test) bool { return test.Procedure.Memcheck && test.Known == nil }
	if !slices.ContainsFunc(t.job.Tests, isChecked) || !t.submission.Language.IsC() {
		return release, nil
	}
	for _, tool := range []memcheck.Tool{memcheck.Sanitizers, memcheck.Valgrind} {
		built, err := t.builder.BuildFor(ctx, t.job.Program(t.job.Submission), tool)
		if err != nil {
			return release, err
		}
		t.checkedBuilds = append(t.checkedBuilds, checkedBuild{built, tool})
	}
	return release, nil
}

// checkMemory fails a passed test if a tool finds an error. To a wrong answer or a crash it adds the finding.
func (t *judging) checkMemory(ctx context.Context, test Test, tested testRun) (testRun, error) {
	if !test.Procedure.Memcheck || tested.outcome.Exceeded != "" || tested.Verdict == problems.MLE {
		return tested, nil
	}
	var gaps []string
	for _, built := range t.checkedBuilds {
		finding, gap, err := t.runUnderTool(ctx, built, test, tested.outcome)
		if err != nil {
			return tested, err
		}
		if finding != nil {
			return tested.with(describeFinding(built.Built, *finding)), nil
		}
		if gap != "" {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) > 0 && tested.Verdict == problems.AC {
		tested.Message = strings.TrimSpace(unfinishedCheck + strings.Join(gaps, "; ") + "\n" + tested.Message)
	}
	return tested, nil
}

// with returns the run with a finding of the memory check.
func (o testRun) with(finding string) testRun {
	if o.Verdict == problems.AC {
		o.checkResult = checkResult{Result: tool.Result{Verdict: problems.RTE, Message: finding}}
	} else {
		o.Message += "; " + finding
	}
	return o
}

func describeFinding(built *build.Built, finding memcheck.Finding) string {
	message := "memory check: " + finding.What
	if place, text := built.Locate(finding.Stack); place != "" {
		message = strings.TrimSuffix(fmt.Sprintf("memory check at %s: %s: %s", place, finding.What, text), ": ")
	}
	return strings.ToValidUTF8(message, "\uFFFD")
}

// runUnderTool returns what the tool finds on the test, or else why it has not seen the whole run, if so.
// ordinary is how the timed run ended.
func (t *judging) runUnderTool(
	ctx context.Context, built checkedBuild, test Test, ordinary sandbox.Outcome,
) (finding *memcheck.Finding, gap string, err error) {
	if built.Failed {
		return nil, fmt.Sprintf("the program does not compile for %s", built.tool), nil
	}
	limits := runLimits(memcheckLimits(t.job.Limits, ordinary), test.Answer.Size)
	spec, err := built.CheckSpec(limits, test.Procedure.Args...)
	if err != nil {
		return nil, "", err
	}
	var run execution
	defer run.close()
	err = t.runner.WithSlot(ctx, func() error {
		return t.executeWith(ctx, spec, setupOf(t.job, test.Procedure), test.Input, &run)
	})
	if err != nil {
		return nil, "", err
	}
	if err := built.CheckFiles(false); err != nil {
		return nil, "", err
	}
	if run.Exceeded != "" {
		return nil, fmt.Sprintf("under %s it %s", built.tool, runner.Describe(run.Outcome, limits)), nil
	}
	log, err := io.ReadAll(io.LimitReader(run.stdout.Reader(), maxCheckLog))
	if err != nil {
		return nil, "", err
	}
	finding, err = built.tool.Read(string(log))
	switch {
	case err != nil && test.Sample:
		return nil, "", fault.NoToolchainf("the memory check does not work with %s: %w\n%s", built.tool, err,
			strings.TrimSpace(run.stderr.String()))
	case err != nil: // The details could quote the hidden input.
		return nil, "", fault.NoToolchainf(`the memory check does not work with %s; "judge doctor" may say why`, built.tool)
	case finding != nil && (!finding.IsCrash || ordinary.Signal != 0):
		return finding, "", nil
	case run.ExitCode != ordinary.ExitCode:
		return nil, fmt.Sprintf("under %s it ended early", built.tool), nil
	}
	return nil, "", nil
}

// memcheckLimits leave room for code without optimisation under Valgrind, which can be hundreds of times slower.
func memcheckLimits(limits problems.Limits, ordinary sandbox.Outcome) problems.Limits {
	const (
		startTime = 20 * time.Second
		slowdown  = 300
		maxTime   = 2 * time.Minute
		toolSize  = 512 << 20
	)
	limits.Time = max(min(startTime+slowdown*ordinary.CPU, maxTime), 2*limits.Time)
	limits.Memory = 3*limits.Memory + toolSize
	if limits.Output != 0 {
		limits.Output += maxCheckLog
	}
	return limits
}

// notesOnMemcheck tells of tests that passed without the whole check.
func (t *judging) notesOnMemcheck(results []TestResult) []string {
	isChecked := func(test Test) bool { return test.Procedure.Memcheck }
	if slices.ContainsFunc(t.job.Tests, isChecked) && !t.submission.Language.IsC() {
		return []string{"memory is checked only in C and C++, and this program is in " + t.submission.Language.Name}
	}
	if slices.ContainsFunc(results, func(r TestResult) bool { return strings.HasPrefix(r.Message, unfinishedCheck) }) {
		return []string{unfinishedCheck + "a test passed that the tools could not follow to its end"}
	}
	return nil
}
