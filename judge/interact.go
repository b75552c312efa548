package judge

import (
	"context"

	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// interact runs the submission against the interactor. Whichever of the two
// failed by itself takes the blame, and not the one that failed as a result.
func (t *trial) interact(ctx context.Context, test Test, limits sandbox.Limits) (seen observation, err error) {
	desk, err := t.layOut(test)
	if err != nil {
		return seen, err
	}
	defer desk.Release()
	var talk tool.Dialogue
	attempt := func(limits sandbox.Limits) error {
		return runner.Retry(ctx, func() (err error) {
			talk, err = t.interactor.Talk(ctx, t.runner.Pool, desk, t.submission.Spec(limits), test.CheckerArgs)
			return err
		})
	}
	if err := t.timed(ctx, limits, &talk.Solution, attempt); err != nil {
		return seen, err
	}
	seen = observation{outcome: talk.Solution, stderr: t.submission.RestoreNames(talk.Stderr)}
	var solutionFailed bool
	if seen.Ruling, solutionFailed, err = talk.Blame(); err != nil {
		return seen, err
	}
	if solutionFailed {
		seen.Verdict, seen.Message = seen.failure(t.submission, limits)
		return seen, nil
	}
	if seen.Verdict != problems.AC || len(t.checkers) == 0 {
		return seen, nil
	}
	log, closeLog, err := desk.InteractorOutput()
	if err != nil {
		return seen, err
	}
	defer closeLog()
	checked, err := t.runCheckers(ctx, desk, test, log)
	seen.Ruling = checked.After(seen.Ruling)
	return seen, err
}
