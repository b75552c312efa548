package judge

import (
	"context"
	"fmt"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/problems"
)

// schedule decides which of a job's tests are run. Its results are the same at any parallelism.
type schedule struct {
	// stops holds the groups that end at their first failure.
	stops map[string]bool

	mu       sync.Mutex
	failedAt map[string]int // by group, the lowest index known to fail
	// Groups often repeat each other's tests, which are then run once for each [Test.Key].
	runs map[string]func() (testRun, error)
}

// runTests returns an item for each test, which is empty if the test was left out.
func (t *judging) runTests(
	ctx context.Context, grouped bool, progress *parallel.Progress[Event],
) ([]TestResult, error) {
	s := &schedule{stops: map[string]bool{}, failedAt: map[string]int{}}
	if grouped && t.outputs == nil { // Tests with one key may each have been sent an output of their own.
		s.runs = map[string]func() (testRun, error){}
	}
	for _, group := range t.job.Groups {
		s.stops[group.Name] = t.job.FailFast && (group.StopAtFailure || !grouped)
	}
	for i, test := range t.job.Tests { // A later test could otherwise start before such a failure is reached.
		if test.Known != nil && hasFailed(*test.Known) {
			s.fail(test, i)
		}
	}
	results := make([]TestResult, len(t.job.Tests))
	errs := make([]error, len(results))
	err := parallel.ForEach(ctx, t.Jobs(), len(results), func(ctx context.Context, i int) error {
		test := t.job.Tests[i]
		if s.skips(test, i) {
			return nil
		}
		result, err := t.resultOf(ctx, s, test)
		if err != nil {
			errs[i] = fmt.Errorf("test %s: %w", test.Name, err)
			if !s.stops[test.Group] {
				return errs[i]
			}
			// An earlier test may yet fail, and then this one should never have run.
			s.fail(test, i)
			return nil
		}
		if hasFailed(result) {
			result.Hint = test.Feedback.Hint
			s.fail(test, i)
		}
		results[i] = result
		progress.Update(testDone(&result))
		return nil
	})
	for i, test := range t.job.Tests {
		if s.skips(test, i) {
			results[i] = TestResult{}
		} else if err == nil {
			err = errs[i]
		}
	}
	return results, err
}

// resultOf returns the test's known result if it has one, and otherwise runs the test.
func (t *judging) resultOf(ctx context.Context, s *schedule, test Test) (TestResult, error) {
	if result, ok := t.knownResult(test); ok {
		return result, nil
	}
	tested, err := s.once(test, func() (tested testRun, err error) {
		err = t.blobs.withRebuild(ctx, func() error {
			tested, err = t.runTest(ctx, test)
			return err
		})
		return tested, err
	})
	result := tested.result(test)
	if t.hasPartialScores(test) && !hasFailed(result) {
		result.Share = tested.Share()
	}
	return result, err
}

func hasFailed(result TestResult) bool { return result.Verdict != problems.AC }

// skips reports whether the test is left out because an earlier test of its group failed.
func (s *schedule) skips(test Test, index int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	at, failed := s.failedAt[test.Group]
	return failed && at < index && s.stops[test.Group]
}

// fail records that the test at index failed.
func (s *schedule) fail(test Test, index int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at, failed := s.failedAt[test.Group]; !failed || index < at {
		s.failedAt[test.Group] = index
	}
}

// once calls run only for the first test with a given key. The others share its result.
func (s *schedule) once(test Test, run func() (testRun, error)) (testRun, error) {
	if s.runs == nil || test.Input.Hash == "" {
		return run()
	}
	key := test.Key()
	s.mu.Lock()
	if s.runs[key] == nil {
		s.runs[key] = sync.OnceValues(run)
	}
	shared := s.runs[key]
	s.mu.Unlock()
	return shared()
}
