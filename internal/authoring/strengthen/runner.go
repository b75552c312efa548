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
	// A mutant that takes hasteFactor times as long as its original, and
	// hasteMargin more, is probably in an endless loop.
	hasteFactor = 2
	hasteMargin = 25 * time.Millisecond
	// slowShare divides the real limit. For so long a slow mutant goes on to other tests, as it may fail one outright.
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

	mu           sync.Mutex
	runs, deaths []int
}

func newRunner(engine *judge.Engine, job judge.Job) *runner {
	r := &runner{engine: engine, job: job}
	seen := map[string]bool{}
	for _, test := range decisiveTests(job) {
		if key := test.Key(); !seen[key] {
			seen[key] = true
			r.tests = append(r.tests, judge.Test{Name: test.Name, Input: test.Input, Answer: test.Answer, CheckerArgs: test.CheckerArgs})
		}
	}
	slices.SortStableFunc(r.tests, func(x, y judge.Test) int { return cmp.Compare(x.Input.Size, y.Input.Size) })
	r.job.Groups, r.runs, r.deaths = nil, make([]int, len(r.tests)), make([]int, len(r.tests))
	return r
}

// decisiveTests leaves out those that a program can fail and still have full marks, such as samples worth nothing.
func decisiveTests(job judge.Job) []judge.Test {
	groups, required := map[string]problems.Group{}, map[string]bool{}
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

// judge gives the verdict CE to a program that does not compile.
func (r *runner) judge(ctx context.Context, program problems.Program, test judge.Test, limit time.Duration) (judge.TestResult, error) {
	job := r.job
	job.Submission, job.Tests, job.Limits.Time = program, []judge.Test{test}, limit
	report, err := r.engine.Judge(ctx, job, nil)
	if err != nil || report.Verdict == problems.CE {
		return judge.TestResult{Verdict: report.Verdict, Message: report.Message}, err
	}
	return report.Tests[0], nil
}

// pace is a program's CPU time on each of the runner's tests.
type pace []time.Duration

func cpuOf(result judge.TestResult) time.Duration {
	return time.Duration(result.CPUMillis * float64(time.Millisecond))
}

// measure runs a program on every test under the real limits. It returns its
// pace, or else nil and its first failure.
func (r *runner) measure(ctx context.Context, program problems.Program) (pace, judge.TestResult, error) {
	var times pace
	for _, test := range r.tests {
		result, err := r.judge(ctx, program, test, r.limit())
		if err != nil || result.Verdict != problems.AC {
			return nil, result, err
		}
		times = append(times, cpuOf(result))
	}
	return times, judge.TestResult{}, nil
}

// hasty is a time limit that is ample for a program that usually takes so long.
func (r *runner) hasty(usual time.Duration) time.Duration {
	return min(hasteFactor*usual+hasteMargin, r.limit())
}

// usual guesses a program's time on a new input from the tests that are no longer.
func (r *runner) usual(times pace, size int64) time.Duration {
	longest := times[0]
	for i := 1; i < len(times) && r.tests[i].Input.Size <= size; i++ {
		longest = max(longest, times[i])
	}
	return longest
}

// screen runs a mutant on the tests until one fails it. Passing a shortened
// limit proves that it passes the real one, but running out of it proves
// nothing: such a mutant is slow, until it is screened again with patience.
func (r *runner) screen(ctx context.Context, program problems.Program, original pace, patient bool) (state, error) {
	var wasted time.Duration
	for _, i := range r.deadliestFirst(original) {
		limit := r.limit()
		if !patient {
			limit = r.hasty(original[i])
		}
		result, err := r.judge(ctx, program, r.tests[i], limit)
		switch {
		case err != nil:
			return untested, err
		case result.Verdict == problems.CE:
			return uncompiled, nil
		case result.Verdict == problems.TLE && limit < r.limit():
			if wasted += limit; wasted > r.limit()/slowShare {
				return slow, nil
			}
		case result.Verdict != problems.AC:
			r.record(i, 1)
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

func (r *runner) record(test, deaths int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs[test]++
	r.deaths[test] += deaths
}

// deadliestFirst orders the tests by the time that each has needed for a kill.
// The order decides how soon a mutant dies, and never whether.
func (r *runner) deadliestFirst(times pace) []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	order := make([]int, len(r.tests))
	for i := range order {
		order[i] = i
	}
	price := func(i int) float64 {
		return (times[i] + time.Millisecond).Seconds() * float64(r.runs[i]+2) / float64(r.deaths[i]+1)
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(price(x), price(y)) })
	return order
}
