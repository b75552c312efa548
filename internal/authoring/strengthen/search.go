package strengthen

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// shrinkBudget bounds the shrinking of one input, in runs of a native program.
	// A time would make the result depend on the machine.
	shrinkBudget = 4000
	// overLimitCost is what a run that meets a shortened limit takes from that budget.
	overLimitCost = 40
	// maxNearMisses bounds the time that a candidate spends just over the limit.
	maxNearMisses = 10
)

var errBudgetSpent = errors.New("the budget for shrinking is spent")

// firstFailure is a generated input on which a candidate has failed once.
type firstFailure struct {
	drawn
	result judge.TestResult
}

// searchCandidate runs a candidate on the tests, the current witnesses and generated inputs, until it fails on
// one. It may run in parallel for different candidates.
func (r *run) searchCandidate(ctx context.Context, s *candidate, p pass) error {
	if s.state == untested || s.state == slow {
		if err := r.runTests(ctx, s, p.fullLimit); err != nil {
			return err
		}
	}
	if err := r.tryWitnesses(ctx, s); err != nil || r.Source == nil {
		return err
	}
	for s.isOpen() && s.firstFailure == nil && s.drawn < p.depth(s) {
		if err := r.tryNextCase(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) runTests(ctx context.Context, s *candidate, fullLimit bool) error {
	if s.original == nil {
		times, failure, err := r.runner.measure(ctx, s)
		s.testTimes = times
		switch {
		case err != nil:
		case times != nil:
			s.state = survived
		case failure.Verdict == problems.CE:
			s.state = uncompiled
		default:
			s.state = killed
		}
		return err
	}
	if s.state == untested && !s.applyMutation() {
		s.state = uncompiled
		return nil
	}
	found, err := r.runner.runTests(ctx, s, fullLimit)
	if err == nil {
		s.state = found
	}
	return err
}

func (r *run) tryWitnesses(ctx context.Context, s *candidate) error {
	r.mu.Lock()
	witnesses := r.witnesses
	r.mu.Unlock()
	for ; s.isOpen() && s.seen < len(witnesses); s.seen++ {
		witness := witnesses[s.seen]
		result, err := r.try(ctx, s, witness)
		if err == nil && result.Verdict != problems.AC {
			err = r.confirmGap(ctx, s, witness)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// try runs a candidate on an input. A TLE that passes under the extended limit proves nothing, so up to
// maxNearMisses of those count as passes.
func (r *run) try(ctx context.Context, s *candidate, p *testCase) (judge.TestResult, error) {
	result, err := r.runner.screenCandidate(ctx, s, p.test, r.runner.limit())
	if err != nil || result.Verdict != problems.TLE || s.nearMisses == maxNearMisses {
		return result, err
	}
	result, err = r.runner.judgeCandidate(ctx, s, p.test, r.runner.extendedLimit())
	if result.Verdict == problems.AC {
		s.nearMisses++
	}
	return result, err
}

func (r *run) tryNextCase(ctx context.Context, s *candidate) error {
	// Cases grow with their number, so a candidate that gets few of them takes longer strides.
	d, err := r.cases.get(ctx, s.drawn*s.cost.start)
	if err != nil {
		return err
	}
	s.drawn++
	if d.testCase == nil {
		s.notes.add(unusable(d.refusal))
		return nil
	}
	result, err := r.try(ctx, s, d.testCase)
	if err != nil {
		return err
	}
	s.tried++
	if result.Verdict == problems.AC {
		return nil
	}
	unfair, err := r.checkFairness(ctx, d.testCase)
	if unfair.text != "" {
		s.notes.add(unfair)
	} else if err == nil {
		s.firstFailure = &firstFailure{d, result}
	}
	return err
}

// makeWitness shrinks a candidate's first failure into a new witness, unless an older witness exposes the
// candidate. Once search has ended, it does not shrink. It must be called in the candidates' order.
func (r *run) makeWitness(ctx, search context.Context, s *candidate) error {
	found := s.firstFailure
	s.firstFailure = nil
	if found == nil && search.Err() != nil {
		r.notes.add(s.notes...)
		return nil
	}
	if err := r.tryWitnesses(ctx, s); err != nil || !s.isOpen() {
		return err
	}
	r.notes.add(s.notes...)
	if found == nil {
		return nil
	}
	smallest, err := r.shrink(search, s, found)
	if err != nil {
		return err
	}
	// A failure may be repeatable on the original input even if it is not on the shrunk one.
	for _, witness := range slices.Compact([]*testCase{smallest, found.testCase}) {
		if err := r.confirmGap(ctx, s, witness); err != nil || s.state == killed {
			return err
		}
		if s.state == exposed {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.witnesses = append(r.witnesses, witness)
			r.origins = append(r.origins, found.testCase)
			s.seen = len(r.witnesses)
			break
		}
	}
	return nil
}

func exceedsLimit(v problems.Verdict) bool {
	return v == problems.TLE || v == problems.MLE || v == problems.OLE
}

// shrink works under a shortened time limit, so its result has yet to be proven.
func (r *run) shrink(ctx context.Context, s *candidate, from *firstFailure) (*testCase, error) {
	overLimit := exceedsLimit(from.result.Verdict)
	smallest := from.testCase
	budget := shrinkBudget
	err := r.Source.Shrink(ctx, from.Case, func(input []byte) (bool, error) {
		budget -= s.cost.start + len(input)/cheapInput
		if budget < 0 {
			return false, errBudgetSpent
		}
		smaller, _, err := r.cases.answer(ctx, bytes.Clone(input))
		if smaller == nil {
			return false, err
		}
		limit := r.runner.shortLimit(r.runner.expectedTime(s.testTimes, smaller.test.Input.Size))
		if !overLimit {
			limit = max(limit, r.runner.shortLimit(cpuOf(from.result)))
		}
		result, err := r.runner.screenCandidate(ctx, s, smaller.test, limit)
		if exceedsLimit(result.Verdict) {
			budget -= overLimitCost
		}
		if err != nil || result.Verdict == problems.AC || exceedsLimit(result.Verdict) && !overLimit {
			return false, err
		}
		if refusal, err := r.cases.finishValidation(ctx, smaller); refusal != "" || err != nil {
			return false, err
		}
		smallest = smaller
		return true, nil
	})
	if errors.Is(err, errBudgetSpent) || ctx.Err() != nil {
		err = nil
	}
	return smallest, err
}
