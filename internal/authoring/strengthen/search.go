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
	// runawayPrice is what a run that meets a shortened limit takes from that budget.
	runawayPrice = 40
	// maxNearMisses bounds the time that a candidate spends just over the limit.
	maxNearMisses = 10
)

var errBudgetSpent = errors.New("the budget for shrinking is spent")

// lead is a generated input on which a candidate has failed once.
type lead struct {
	drawn
	result judge.TestResult
}

// examine is the part of a candidate's turn that depends on no other candidate's.
// The witnesses that it meets are the first of those that [run.settle] would show it.
func (r *run) examine(ctx context.Context, s *candidate, p pass) error {
	if s.state == untested || s.state == slow {
		if err := r.screen(ctx, s, p.patient); err != nil {
			return err
		}
	}
	if err := r.meetWitnesses(ctx, s); err != nil || r.Source == nil {
		return err
	}
	for s.isOpen() && s.lead == nil && s.drawn < p.depth(s) {
		if err := r.tryNextCase(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) screen(ctx context.Context, s *candidate, patient bool) error {
	if s.original == nil {
		times, failure, err := r.runner.measure(ctx, s.program)
		switch s.pace = times; {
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
	if s.state == untested && !s.plant() {
		s.state = uncompiled
		return nil
	}
	found, err := r.runner.screen(ctx, s.program, s.pace, patient)
	if err == nil {
		s.state = found
	}
	return err
}

func (r *run) meetWitnesses(ctx context.Context, s *candidate) error {
	r.mu.Lock()
	witnesses := r.witnesses
	r.mu.Unlock()
	for ; s.isOpen() && s.seen < len(witnesses); s.seen++ {
		witness := witnesses[s.seen]
		result, err := r.try(ctx, s, witness)
		if err == nil && result.Verdict != problems.AC {
			err = r.convict(ctx, s, witness)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// try forgives a few runs that pass the limit too narrowly to prove anything, so that the search goes on.
func (r *run) try(ctx context.Context, s *candidate, p *probe) (judge.TestResult, error) {
	result, err := r.runner.judge(ctx, s.program, p.test, r.runner.limit())
	if err != nil || result.Verdict != problems.TLE || s.nearMisses == maxNearMisses {
		return result, err
	}
	if result, err = r.runner.judge(ctx, s.program, p.test, r.runner.stretched()); result.Verdict == problems.AC {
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
	if s.drawn++; d.probe == nil {
		s.notes.add(unusable(d.refusal))
		return nil
	}
	result, err := r.try(ctx, s, d.probe)
	if err != nil {
		return err
	}
	if s.tried++; result.Verdict == problems.AC {
		return nil
	}
	objection, err := r.poll(ctx, d.probe)
	if objection.text != "" {
		s.notes.add(objection)
	} else if err == nil {
		s.lead = &lead{d, result}
	}
	return err
}

// settle makes a witness of a candidate's lead, unless an older witness exposes it.
// When search has ended the lead is not shrunk.
func (r *run) settle(ctx, search context.Context, s *candidate) error {
	found := s.lead
	if s.lead = nil; found == nil && search.Err() != nil {
		r.notes.add(s.notes...)
		return nil
	}
	if err := r.meetWitnesses(ctx, s); err != nil || !s.isOpen() {
		return err
	}
	if r.notes.add(s.notes...); found == nil {
		return nil
	}
	smallest, err := r.shrink(search, s, found)
	if err != nil {
		return err
	}
	// What is barely a failure on the smallest input may be a steady one on the first.
	for _, witness := range slices.Compact([]*probe{smallest, found.probe}) {
		if err := r.convict(ctx, s, witness); err != nil || s.state == killed {
			return err
		}
		if s.state == exposed {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.witnesses, r.origins = append(r.witnesses, witness), append(r.origins, found.probe)
			s.seen = len(r.witnesses)
			break
		}
	}
	return nil
}

func isRunaway(v problems.Verdict) bool {
	return v == problems.TLE || v == problems.MLE || v == problems.OLE
}

// shrink works under a shortened time limit, so its result has yet to be proven.
func (r *run) shrink(ctx context.Context, s *candidate, from *lead) (*probe, error) {
	runaway := isRunaway(from.result.Verdict)
	smallest, budget := from.probe, shrinkBudget
	err := r.Source.Shrink(ctx, from.Case, func(input []byte) (bool, error) {
		if budget -= s.cost.start + len(input)/cheapInput; budget < 0 {
			return false, errBudgetSpent
		}
		smaller, _, err := r.cases.answer(ctx, bytes.Clone(input))
		if smaller == nil {
			return false, err
		}
		limit := r.runner.hasty(r.runner.usual(s.pace, smaller.test.Input.Size))
		if !runaway {
			limit = max(limit, r.runner.hasty(cpuOf(from.result)))
		}
		result, err := r.runner.judge(ctx, s.program, smaller.test, limit)
		if isRunaway(result.Verdict) {
			budget -= runawayPrice
		}
		if err != nil || result.Verdict == problems.AC || isRunaway(result.Verdict) && !runaway {
			return false, err
		}
		if refusal, err := r.cases.vet(ctx, smaller); refusal != "" || err != nil {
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
