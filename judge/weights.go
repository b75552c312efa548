package judge

// This file turns the weights of tests into points.

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

// shareByWeight returns a copy of the job's tests with their points set. It shares out the points of a job
// that had no groups, and those of each group that sums its scores and has a test with a Weight. Every test
// of such a group then has a Weight. The other tests keep their points, and have no Weight.
//
// It is called as a job is judged, so a prepared job and the keys made from it do not hold the shares.
func shareByWeight(job Job) []Test {
	totals := map[string]float64{}
	weighted := map[string]bool{}
	for _, test := range job.Tests {
		totals[test.Group] += test.weight()
		weighted[test.Group] = weighted[test.Group] || test.Weight != nil
	}
	groups := map[string]problems.Group{}
	for _, group := range job.Groups {
		groups[group.Name] = group
	}
	tests := slices.Clone(job.Tests)
	for i := range tests {
		test := &tests[i]
		group := groups[test.Group]
		if group.Combine != equalShares && (group.Combine != problems.Sum || !weighted[group.Name]) {
			test.Weight = nil
			continue
		}
		test.Points = 0
		if total := totals[group.Name]; total > 0 {
			test.Points = group.MaxScore * test.weight() / total
		}
		if weighted[group.Name] {
			test.Weight = new(test.weight())
		}
	}
	return tests
}

func (t Test) weight() float64 {
	if t.Weight == nil {
		return 1
	}
	return *t.Weight
}

// maxScore is the value of [TestResult.MaxScore] for a test from [shareByWeight].
func (t Test) maxScore() *float64 {
	if t.Weight == nil {
		return nil
	}
	return new(t.Points)
}

// knownResult returns the test's known result, scored by what the test is worth now. ok is false if the test
// must be run.
func (t *judging) knownResult(test Test) (result TestResult, ok bool) {
	if test.Known == nil {
		return result, false
	}
	result = *test.Known
	result.Name = test.Name
	result.Sample = test.Sample
	result.MaxScore = test.maxScore()
	switch {
	case hasFailed(result):
	case !t.hasPartialScores(test):
		result.Score = test.Points
	case result.Share != nil:
		result.Score = *result.Share * test.Points
	case test.Weight != nil && test.Known.MaxScore == nil:
		// The result may be from a version that recorded no share, so its score may or may not depend on the weight.
		return result, false
	}
	return result, true
}

// hasPartialScores reports whether the test, when passed, can score other than its points.
func (t *judging) hasPartialScores(test Test) bool {
	return isScored(t.job) && (len(t.checkersOf(test)) > 0 || t.interactor != nil)
}
