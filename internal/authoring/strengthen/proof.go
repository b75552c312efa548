package strengthen

import (
	"context"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// timeLimitFactor multiplies the time limit when a TLE is proven. Near the limit, a TLE is not repeatable.
const timeLimitFactor = 1.5

func (r *runner) extendedLimit() time.Duration {
	return time.Duration(timeLimitFactor * float64(r.limit()))
}

// repeats says how often a candidate must fail on a witness, and pass the tests
// once more. Native code is cheap to run, and may read memory that it never set.
func (s *candidate) repeats() (failing, passing int) {
	if s.cost.start == 1 {
		return 10, 2
	}
	return 2, 1
}

// checkFairness returns why an input must not become a test, or an empty note. It must not if it is invalid, or
// if an accepted solution fails on it. The result is cached.
func (r *run) checkFairness(ctx context.Context, p *testCase) (unfair note, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.checked {
		p.unfair, err = r.whyUnfair(ctx, p)
		p.checked = err == nil
	}
	return p.unfair, err
}

func (r *run) whyUnfair(ctx context.Context, p *testCase) (note, error) {
	switch refusal, err := r.cases.finishValidation(ctx, p); {
	case err != nil:
		return note{}, err
	case refusal != "":
		return unusable(refusal), nil
	}
	for _, s := range r.solutions {
		result, err := r.runner.judge(ctx, s.program, p.test, r.runner.limit())
		if err != nil {
			return note{}, err
		}
		if name := s.program.Name; result.Verdict != problems.AC {
			return note{"\x00" + name, fmt.Sprintf(
				`the accepted solution %s gets %s on generated inputs, which were left out; "judge stress" shows one`,
				name, result.Verdict)}, nil
		}
	}
	return note{}, nil
}

// confirmGap takes a candidate that has failed once on p. It marks it exposed if all the solutions pass on p, it
// fails there every time, and it still passes the problem's tests.
func (r *run) confirmGap(ctx context.Context, s *candidate, p *testCase) error {
	if unfair, err := r.checkFairness(ctx, p); unfair.text != "" || err != nil {
		return err
	}
	failure, steady, err := r.failsRepeatedly(ctx, s, p)
	if err != nil {
		return err
	}
	s.unsteady = !steady
	if s.unsteady {
		return nil
	}
	_, passing := s.repeats()
	for range passing {
		times, _, err := r.runner.measure(ctx, s)
		if err != nil {
			return err
		}
		if times == nil {
			s.state = killed
			return nil
		}
	}
	s.state = exposed
	s.failedOn = map[*testCase]bool{p: true}
	s.failures = map[*testCase]judge.TestResult{p: failure}
	return nil
}

func (r *run) failsRepeatedly(
	ctx context.Context, s *candidate, p *testCase,
) (result judge.TestResult, steady bool, err error) {
	failing, _ := s.repeats()
	for i := range failing {
		result, err = r.runner.judgeCandidate(ctx, s, p.test, r.runner.extendedLimit())
		if err != nil || result.Verdict == problems.AC || result.Verdict == problems.CE {
			return result, false, err
		}
		if result.Verdict == problems.TLE || exceedsLimit(result.Verdict) && i > 0 {
			break // These take long, and it has failed before.
		}
	}
	return result, true, nil
}

// shortLimitOn returns a shortened time limit for a mutant on an input, based on its original's time there. A
// submission gets the real limit.
func (r *run) shortLimitOn(ctx context.Context, s *candidate, p *testCase) time.Duration {
	if s.original == nil {
		return r.runner.limit()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shortLimits[s.original] == 0 {
		// An error is ignored, as the mutant's run will meet it too.
		result, _ := r.runner.judge(ctx, s.original.program, p.test, r.runner.limit())
		p.shortLimits[s.original] = r.runner.shortLimit(cpuOf(result))
	}
	return p.shortLimits[s.original]
}
