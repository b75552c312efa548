package strengthen

import (
	"context"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// slowStretch keeps a proven TLE well clear of the limit, where it would come and go.
const slowStretch = 1.5

func (r *runner) stretched() time.Duration { return time.Duration(slowStretch * float64(r.limit())) }

// repeats says how often a candidate must fail on a witness, and pass the tests
// once more. Native code is cheap to run, and may read memory that it never set.
func (s *candidate) repeats() (failing, passing int) {
	if s.cost.start == 1 {
		return 10, 2
	}
	return 2, 1
}

// poll says why a probe would be no fair test, or returns an empty note: it is
// invalid, or an accepted solution fails on it, so that its answer is in doubt.
func (r *run) poll(ctx context.Context, p *probe) (objection note, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.polled {
		p.objection, err = r.objectionTo(ctx, p)
		p.polled = err == nil
	}
	return p.objection, err
}

func (r *run) objectionTo(ctx context.Context, p *probe) (note, error) {
	switch refusal, err := r.cases.vet(ctx, p); {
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
				`the accepted solution %s gets %s on generated inputs, which were left out; "judge stress" shows one`, name, result.Verdict)}, nil
		}
	}
	return note{}, nil
}

// convict takes a candidate that has failed once on a probe. It is exposed if all
// the solutions pass there, it fails there every time, and it still passes the tests.
func (r *run) convict(ctx context.Context, s *candidate, p *probe) error {
	if objection, err := r.poll(ctx, p); objection.text != "" || err != nil {
		return err
	}
	failure, steady, err := r.failsSteadily(ctx, s, p)
	if err != nil {
		return err
	}
	if s.unsteady = !steady; s.unsteady {
		return nil
	}
	_, passing := s.repeats()
	for range passing {
		times, _, err := r.runner.measure(ctx, s.program)
		if err != nil {
			return err
		}
		if times == nil {
			s.state = killed
			return nil
		}
	}
	s.state, s.hints, s.failures = exposed, map[*probe]bool{p: true}, map[*probe]judge.TestResult{p: failure}
	return nil
}

func (r *run) failsSteadily(ctx context.Context, s *candidate, p *probe) (result judge.TestResult, steady bool, err error) {
	failing, _ := s.repeats()
	for i := range failing {
		result, err = r.runner.judge(ctx, s.program, p.test, r.runner.stretched())
		if err != nil || result.Verdict == problems.AC || result.Verdict == problems.CE {
			return result, false, err
		}
		if result.Verdict == problems.TLE || isRunaway(result.Verdict) && i > 0 {
			break // These take long, and it has failed before.
		}
	}
	return result, true, nil
}

// ampleTime is a shortened limit on an input, from the time that a mutant's original takes there.
func (r *run) ampleTime(ctx context.Context, s *candidate, p *probe) time.Duration {
	if s.original == nil {
		return r.runner.limit()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ample[s.original] == 0 {
		result, _ := r.runner.judge(ctx, s.original.program, p.test, r.runner.limit()) // The mutant's run meets any error too.
		p.ample[s.original] = r.runner.hasty(cpuOf(result))
	}
	return p.ample[s.original]
}
