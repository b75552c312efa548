package judge

// This file runs a test of a multi-pass problem.

import (
	"context"
	"fmt"

	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// runPasses runs the submission again for as long as the checker or interactor accepts and writes a next input.
// Each pass has the whole of the limits, and starts afresh: only the tool's feedback folder carries over.
// The result is that of the last pass, with the largest times and memory of any.
func (t *judging) runPasses(ctx context.Context, test Test, limits sandbox.Limits) (testRun, error) {
	testDir, err := t.writeTestFiles(test)
	if err != nil {
		return testRun{}, err
	}
	defer testDir.Release()
	var peak sandbox.Outcome
	for pass := 1; ; pass++ {
		tested, err := t.runPass(ctx, test, limits, testDir)
		if err != nil {
			return tested, fmt.Errorf("pass %d: %w", pass, err)
		}
		peak.CPU = max(peak.CPU, tested.outcome.CPU)
		peak.Wall = max(peak.Wall, tested.outcome.Wall)
		peak.Memory = max(peak.Memory, tested.outcome.Memory)
		if tested.Verdict != problems.AC {
			tested.Message = fmt.Sprintf("pass %d: %s", pass, tested.Message)
		}
		if tested.Verdict != problems.AC || !testDir.HasNextPass() {
			tested.outcome = peak
			tested.passInput = &test.Input
			return tested, nil
		}
		if pass == t.job.Passes {
			return tested, fmt.Errorf("the output validator asks for pass %d, but the problem allows %d: "+
				"correct the validator, or raise limits.validation_passes", pass+1, pass)
		}
		input, err := testDir.StartNextPass()
		if err != nil {
			return tested, fmt.Errorf("start pass %d: %w", pass+1, err)
		}
		test.Input = NewBlob(input)
	}
}

func (t *judging) runPass(
	ctx context.Context, test Test, limits sandbox.Limits, testDir *tool.TestDir,
) (testRun, error) {
	if t.interactor != nil {
		return t.interactIn(ctx, test, limits, testDir)
	}
	return t.runProgram(ctx, test, limits, func(ctx context.Context, test Test, run *execution) (checkResult, error) {
		output, err := run.output()
		if err != nil {
			return checkResult{}, err
		}
		return t.runCheckers(ctx, testDir, test, output)
	})
}
