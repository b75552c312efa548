package strengthen

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// A mutant that takes shortLimitFactor times as long as its original, plus shortLimitMargin, is probably in
	// an endless loop.
	shortLimitFactor = 2
	shortLimitMargin = 25 * time.Millisecond
	// A slow mutant goes on to other tests, which it may fail outright, until it has wasted 1/slowShare of the
	// real limit.
	slowShare = 10
	// cheapInput is the length at which an input costs about as much as starting a program.
	cheapInput = 8 << 10
)

// runner runs programs on one test at a time, under the problem's checker and limits.
type runner struct {
	engine *judge.Engine
	job    judge.Job
	// tests are the problem's decisive ones, without repeats, the shortest first.
	tests []judge.Test

	mu          sync.Mutex
	runs, kills []int
	scores      map[scoreKey]float64
}

func newRunner(engine *judge.Engine, job judge.Job) *runner {
	r := &runner{engine: engine, job: job, scores: map[scoreKey]float64{}}
	seen := map[string]bool{}
	for _, test := range decisiveTests(job) {
		if key := test.Key(); !seen[key] {
			seen[key] = true
			test.Sample = false
			r.tests = append(r.tests, test)
		}
	}
	slices.SortStableFunc(r.tests, func(x, y judge.Test) int { return cmp.Compare(x.Input.Size, y.Input.Size) })
	if job.Groups != nil {
		r.job.Groups = []problems.Group{{Combine: problems.Sum}} // A checker may give partial scores only in a group.
	}
	r.runs = make([]int, len(r.tests))
	r.kills = make([]int, len(r.tests))
	return r
}

// decisiveTests leaves out those that a program can fail and still have full marks, such as samples worth nothing.
func decisiveTests(job judge.Job) []judge.Test {
	groups := map[string]problems.Group{}
	required := map[string]bool{}
	for _, group := range job.Groups {
		groups[group.Name] = group
		for _, name := range group.Requires {
			required[name] = true
		}
	}
	root := groups[""]
	addsUp := root.Combine == problems.Sum && root.Grader == nil && !root.StopAtFailure && root.FailScore == nil
	tests := slices.DeleteFunc(slices.Clone(job.Tests), func(test judge.Test) bool {
		group := groups[test.Group]
		isWorthless := addsUp && group.MaxScore == 0 && test.Points == 0 && group.Grader == nil
		return group.Name != "" && group.Parent == "" && !required[group.Name] && (group.Ignored || isWorthless)
	})
	if len(tests) == 0 {
		return job.Tests
	}
	return tests
}

// limit is the real time limit.
func (r *runner) limit() time.Duration { return r.job.Limits.Time }

// judge gives the verdict CE to a program that does not compile. The test is worth one point.
func (r *runner) judge(
	ctx context.Context, program problems.Program, test judge.Test, limit time.Duration,
) (judge.TestResult, error) {
	job := r.job
	job.Submission = program
	test.Group, test.Points, test.FailPoints, test.Weight = "", 1, 0, nil
	job.Tests = []judge.Test{test}
	job.Limits.Time = limit
	report, err := r.engine.Judge(ctx, job, nil)
	if err != nil || report.Verdict == problems.CE {
		return judge.TestResult{Verdict: report.Verdict, Message: report.Message}, err
	}
	return report.Tests[0], nil
}

// testTimes is a program's CPU time on each of the runner's tests.
type testTimes []time.Duration

func cpuOf(result judge.TestResult) time.Duration {
	return time.Duration(result.CPUMillis * float64(time.Millisecond))
}

// measureSolution runs a program on every test under the real limits. It returns the times, or nil and the first
// failure.
func (r *runner) measureSolution(ctx context.Context, program problems.Program) (testTimes, judge.TestResult, error) {
	return r.measureWith(func(test judge.Test) (judge.TestResult, error) { return r.judge(ctx, program, test, r.limit()) })
}

// measure is [runner.measureSolution] for a candidate, which also fails by losing points.
func (r *runner) measure(ctx context.Context, s *candidate) (testTimes, judge.TestResult, error) {
	return r.measureWith(func(test judge.Test) (judge.TestResult, error) {
		result, err := r.judgeCandidate(ctx, s, test, r.limit())
		if err == nil && result.Verdict != problems.AC {
			s.failedTests[test.Key()] = true
		}
		return result, err
	})
}

func (r *runner) measureWith(run func(judge.Test) (judge.TestResult, error)) (testTimes, judge.TestResult, error) {
	var times testTimes
	for _, test := range r.tests {
		result, err := run(test)
		if err != nil || result.Verdict != problems.AC {
			return nil, result, err
		}
		times = append(times, cpuOf(result))
	}
	return times, judge.TestResult{}, nil
}

// shortLimit returns a time limit that is ample for a program with the expected time.
func (r *runner) shortLimit(expectedTime time.Duration) time.Duration {
	return min(shortLimitFactor*expectedTime+shortLimitMargin, r.limit())
}

// expectedTime guesses a program's time on a new input from the tests that are no longer.
func (r *runner) expectedTime(times testTimes, size int64) time.Duration {
	longest := times[0]
	for i := 1; i < len(times) && r.tests[i].Input.Size <= size; i++ {
		longest = max(longest, times[i])
	}
	return longest
}

// runTests runs a mutant on the tests until it fails one. Unless fullLimit is set, it uses shortened time
// limits. Exceeding one of those proves nothing, so the mutant is then slow, and must be run again with
// fullLimit.
func (r *runner) runTests(ctx context.Context, s *candidate, fullLimit bool) (state, error) {
	original := s.testTimes
	var wasted time.Duration
	for _, i := range r.fastestKillFirst(original) {
		limit := r.limit()
		if !fullLimit {
			limit = r.shortLimit(original[i])
		}
		result, err := r.judgeCandidate(ctx, s, r.tests[i], limit)
		switch {
		case err != nil:
			return untested, err
		case result.Verdict == problems.CE:
			return uncompiled, nil
		case result.Verdict == problems.TLE && limit < r.limit():
			wasted += limit
			if wasted > r.limit()/slowShare {
				return slow, nil
			}
		case result.Verdict != problems.AC:
			r.record(i, 1)
			s.failedTests[r.tests[i].Key()] = true
			return killed, nil
		default:
			r.record(i, 0)
		}
	}
	if wasted > 0 {
		return slow, nil
	}
	return survived, nil
}

func (r *runner) record(test, kills int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs[test]++
	r.kills[test] += kills
}

// fastestKillFirst orders the tests by their expected time per killed mutant. The order affects only speed.
func (r *runner) fastestKillFirst(times testTimes) []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	order := make([]int, len(r.tests))
	for i := range order {
		order[i] = i
	}
	price := func(i int) float64 {
		return (times[i] + time.Millisecond).Seconds() * float64(r.runs[i]+2) / float64(r.kills[i]+1)
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(price(x), price(y)) })
	return order
}
