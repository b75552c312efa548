package judge

import (
	"context"

	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// interact runs the submission against the interactor. When both fail, the verdict comes from the one that
// failed first. See [tool.Interaction.Result].
func (t *judging) interact(ctx context.Context, test Test, limits sandbox.Limits) (tested testRun, err error) {
	testDir, err := t.writeTestFiles(test)
	if err != nil {
		return tested, err
	}
	defer testDir.Release()
	return t.interactIn(ctx, test, limits, testDir)
}

// interactIn is [judging.interact] with the test's files already in testDir.
func (t *judging) interactIn(
	ctx context.Context, test Test, limits sandbox.Limits, testDir *tool.TestDir,
) (tested testRun, err error) {
	var interaction tool.Interaction
	var recorder *tool.Recorder
	attempt := func(limits sandbox.Limits) error {
		return runner.Retry(ctx, func() (err error) {
			solution := t.submission.Spec(limits, test.Procedure.Args...)
			if setup := setupOf(t.job, test.Procedure); setup.usesFiles() {
				folder, err := t.stageFiles(&solution, setup, test.Input)
				if err != nil {
					return err
				}
				defer folder.Remove()
			}
			recorder = t.inspection.newRecorder()
			interaction, err = t.interactor.Interact(ctx, t.runner.Pool, testDir, solution, test.CheckerArgs, recorder)
			return err
		})
	}
	if err := t.runTimed(ctx, limits, &interaction.Solution, attempt); err != nil {
		return tested, err
	}
	tested = testRun{outcome: interaction.Solution, stderr: t.submission.RestoreNames(interaction.Stderr)}
	if err := t.inspection.keepInteraction(recorder, testDir, tested.stderr); err != nil {
		return tested, err
	}
	var solutionFailed bool
	if tested.Result, solutionFailed, err = interaction.Result(); err != nil {
		return tested, err
	}
	if solutionFailed {
		tested.Verdict, tested.Message = tested.failure(t.submission, limits)
		return tested, nil
	}
	if tested.Verdict != problems.AC || len(t.checkers) == 0 {
		return tested, nil
	}
	log, closeLog, err := testDir.InteractorOutput()
	if err != nil {
		return tested, err
	}
	defer closeLog()
	checked, err := t.runCheckers(ctx, testDir, test, log)
	tested.Result = checked.WithDefaults(tested.Result)
	return tested, err
}
