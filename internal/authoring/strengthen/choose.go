package strengthen

// A witness explains one bug, but has been shrunk until it tests little else. So new tests are also chosen from
// whole generated inputs: fewer of those close the gaps, and they catch bugs that no mutant had.

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// The longest 1/poolShare of the first half of the generated inputs may become tests.
	poolShare = 5
	// maxPoolInput keeps such a test cheap to store and to run.
	maxPoolInput = 64 << 10
	// maxOverLimit ends the survey of a gap that keeps running out of time or memory.
	maxOverLimit = 2
)

// group is an input, with the gaps that are assigned to it.
type group struct {
	*testCase
	gaps []*candidate
}

// groupGaps groups the gaps twice: by the fewest witnesses (small), and by the fewest inputs of any kind.
func (r *run) groupGaps(ctx context.Context, gaps []*candidate) (small, fewest []group) {
	if len(gaps) == 0 {
		return nil, nil
	}
	r.recordFailures(ctx, gaps, func(s *candidate) []*testCase { return r.witnesses[s.seen:] })
	small = r.choose(ctx, gaps, r.witnesses)
	if len(gaps) == 1 {
		return small, small
	}
	// Only the gaps that are quickest to run try the whole pool. The others try the inputs chosen for those.
	quickest := slices.MinFunc(gaps, func(a, b *candidate) int { return a.cost.start - b.cost.start }).cost.start
	quick := slices.DeleteFunc(slices.Clone(gaps), func(s *candidate) bool { return s.cost.start > quickest })
	rest := slices.DeleteFunc(slices.Clone(gaps), func(s *candidate) bool { return s.cost.start == quickest })
	pool := r.pool(ctx, quickest)
	r.recordFailures(ctx, quick, func(*candidate) []*testCase { return pool })
	var shortList []*testCase
	for _, g := range assign(quick, slices.Concat(r.witnesses, pool)) {
		if slices.Contains(pool, g.testCase) {
			shortList = append(shortList, g.testCase)
		}
	}
	r.recordFailures(ctx, rest, func(*candidate) []*testCase { return shortList })
	return small, r.choose(ctx, gaps, slices.Concat(r.witnesses, pool))
}

// pool returns long generated inputs, and those that the witnesses were shrunk from.
func (r *run) pool(ctx context.Context, stride int) (pool []*testCase) {
	isUnfit := func(p *testCase) bool {
		return p == nil || p.test.Input.Size > maxPoolInput || slices.Contains(r.witnesses, p)
	}
	for n := 0; n < min(r.Runs, DefaultRuns)/2 && ctx.Err() == nil; n += stride {
		if d, err := r.cases.get(ctx, n); err == nil && !isUnfit(d.testCase) {
			pool = append(pool, d.testCase)
		}
	}
	slices.SortStableFunc(pool, byLength)
	pool = pool[len(pool)-len(pool)/poolShare:]
	for _, origin := range r.origins {
		if !isUnfit(origin) && !slices.Contains(pool, origin) {
			pool = append(pool, origin)
		}
	}
	return pool
}

func byLength(a, b *testCase) int { return cmp.Compare(a.test.Input.Size, b.test.Input.Size) }

// recordFailures runs each gap once on its inputs, under a shortened time limit, and records in failedOn where
// it gets WA or RTE. Errors are ignored: they only lose an input that might have been chosen.
func (r *run) recordFailures(ctx context.Context, gaps []*candidate, inputs func(*candidate) []*testCase) {
	forEach(ctx, r.Engine.Jobs(), len(gaps), func(i int) {
		s := gaps[i]
		overLimit := 0
		for _, p := range inputs(s) {
			if ctx.Err() != nil || overLimit == maxOverLimit {
				return
			}
			switch result, _ := r.runner.judgeCandidate(ctx, s, p.test, r.shortLimitOn(ctx, s, p)); {
			case result.Verdict == problems.WA || result.Verdict == problems.RTE:
				s.failedOn[p] = true
			case exceedsLimit(result.Verdict):
				overLimit++
			}
		}
	})
}

// choose returns the fewest inputs on which all the gaps are proven to fail. It proves only the recorded
// failures that it needs, drops those that do not recur, and chooses again.
func (r *run) choose(ctx context.Context, gaps []*candidate, inputs []*testCase) []group {
	for {
		groups := assign(gaps, inputs)
		held := true
		for _, g := range groups {
			held = r.prove(ctx, g) && held
		}
		if held {
			return groups
		}
		for _, s := range gaps {
			maps.DeleteFunc(s.failedOn, func(p *testCase, standing bool) bool {
				_, proven := s.failures[p]
				return !proven && (!standing || ctx.Err() != nil || p.unfair.text != "")
			})
		}
	}
}

func (r *run) prove(ctx context.Context, g group) bool {
	unfair, err := r.checkFairness(ctx, g.testCase)
	fair := unfair.text == "" && err == nil
	forEach(ctx, r.Engine.Jobs(), len(g.gaps), func(i int) {
		s := g.gaps[i]
		if _, proven := s.failures[g.testCase]; proven {
			return
		}
		s.failedOn[g.testCase] = false
		if fair {
			if failure, steady, _ := r.failsRepeatedly(ctx, s, g.testCase); steady {
				s.failedOn[g.testCase] = true
				s.failures[g.testCase] = failure
			}
		}
	})
	return !slices.ContainsFunc(g.gaps, func(s *candidate) bool { return !s.failedOn[g.testCase] })
}

// assign chooses inputs that cover the gaps' recorded failures, and assigns each gap to the shortest chosen
// input that it fails on.
func assign(gaps []*candidate, inputs []*testCase) (groups []group) {
	inputs = slices.Clone(inputs)
	slices.SortStableFunc(inputs, byLength)
	exposers := make([][]int, len(gaps))
	for i, s := range gaps {
		for n, p := range inputs {
			if s.failedOn[p] {
				exposers[i] = append(exposers[i], n)
			}
		}
	}
	gaps = slices.Clone(gaps)
	for _, n := range preferWiderCover(exposers, cover(exposers)) {
		g := group{testCase: inputs[n]}
		gaps = slices.DeleteFunc(gaps, func(s *candidate) bool {
			if s.failedOn[g.testCase] {
				g.gaps = append(g.gaps, s)
			}
			return s.failedOn[g.testCase]
		})
		if len(g.gaps) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}
