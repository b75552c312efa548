package strengthen

// This file compares partial scores. A program fails a test on which it scores less than its baseline.

import (
	"context"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// scoreKey names a solution's score on a test.
type scoreKey struct {
	solution *solution
	test     string
}

// judgeCandidate is [runner.judge], but gives WA to an accepted output that scores less than the baseline's.
func (r *runner) judgeCandidate(
	ctx context.Context, s *candidate, test judge.Test, limit time.Duration,
) (judge.TestResult, error) {
	result, err := r.judge(ctx, s.program, test, limit)
	isFull := result.Share != nil && outcome.IsFullScore(*result.Share, 1)
	if err != nil || result.Verdict != problems.AC || isFull || !r.hasPartialScores(test) {
		return result, err
	}
	want, whose := 1.0, "the most is"
	if s.baseline != nil {
		want, err = r.scoreOf(ctx, s.baseline, test)
		whose = s.baseline.program.Name + " scores"
	} else if result.Share == nil {
		return result, nil // The tool gave points of its own, and nothing says how many there are to get.
	}
	if err == nil && result.Score < want && !outcome.IsFullScore(result.Score, want) {
		result.Verdict = problems.WA
		result.Message = fmt.Sprintf("scores %g, where %s %g", result.Score, whose, want)
	}
	return result, err
}

// screenCandidate is [runner.judgeCandidate] for a search, where an accepted run proves nothing and so may be warm.
func (r *runner) screenCandidate(
	ctx context.Context, s *candidate, test judge.Test, limit time.Duration,
) (judge.TestResult, error) {
	if !r.hasPartialScores(test) { // Otherwise an accepted run can be a failure too.
		ctx, _ = warm.Allow(ctx)
	}
	return r.judgeCandidate(ctx, s, test, limit)
}

func (r *runner) hasPartialScores(test judge.Test) bool {
	return r.job.Groups != nil && (r.job.Interactor != nil || len(test.Procedure.CheckerOr(r.job.Checker).Tools) > 0)
}

// scoreOf returns a solution's score on a test, which is 0 if it fails. It caches the result.
func (r *runner) scoreOf(ctx context.Context, s *solution, test judge.Test) (float64, error) {
	key := scoreKey{s, test.Key()}
	r.mu.Lock()
	score, known := r.scores[key]
	r.mu.Unlock()
	if known {
		return score, nil
	}
	result, err := r.judge(ctx, s.program, test, r.limit())
	if err != nil {
		return 0, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.scores[key] = result.Score
	return result.Score, nil
}
