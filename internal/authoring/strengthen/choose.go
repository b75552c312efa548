package strengthen

// A witness shows a reader one bug, but it has been shrunk until it shows little
// else. So the new tests are chosen also from whole generated inputs: fewer of
// those close the gaps, and they catch bugs that no mutant had.

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// Of the first half of the runs, the longest one in poolShare may become tests.
	poolShare = 5
	// maxPoolInput keeps such a test cheap to store and to run.
	maxPoolInput = 64 << 10
	// maxRunaways ends the survey of a gap that keeps running out of time or memory.
	maxRunaways = 2
)

// group is an input with the gaps that are put down to it.
type group struct {
	*probe
	gaps []*candidate
}

// arrange groups the gaps by the fewest witnesses, and by the fewest inputs of any kind.
func (r *run) arrange(ctx context.Context, gaps []*candidate) (small, fewest []group) {
	if len(gaps) == 0 {
		return nil, nil
	}
	r.survey(ctx, gaps, func(s *candidate) []*probe { return r.witnesses[s.seen:] })
	small = r.choose(ctx, gaps, r.witnesses)
	if len(gaps) == 1 {
		return small, small
	}
	// The gaps that are quickest to run draw up a short list for the others.
	quickest := slices.MinFunc(gaps, func(a, b *candidate) int { return a.cost.start - b.cost.start }).cost.start
	quick := slices.DeleteFunc(slices.Clone(gaps), func(s *candidate) bool { return s.cost.start > quickest })
	rest := slices.DeleteFunc(slices.Clone(gaps), func(s *candidate) bool { return s.cost.start == quickest })
	pool := r.pool(ctx, quickest)
	r.survey(ctx, quick, func(*candidate) []*probe { return pool })
	var shortList []*probe
	for _, g := range assign(quick, slices.Concat(r.witnesses, pool)) {
		if slices.Contains(pool, g.probe) {
			shortList = append(shortList, g.probe)
		}
	}
	r.survey(ctx, rest, func(*candidate) []*probe { return shortList })
	return small, r.choose(ctx, gaps, slices.Concat(r.witnesses, pool))
}

// pool returns long generated inputs, and those that the witnesses were shrunk from.
func (r *run) pool(ctx context.Context, stride int) (pool []*probe) {
	isUnfit := func(p *probe) bool {
		return p == nil || p.test.Input.Size > maxPoolInput || slices.Contains(r.witnesses, p)
	}
	for n := 0; n < min(r.Runs, DefaultRuns)/2 && ctx.Err() == nil; n += stride {
		if d, err := r.cases.get(ctx, n); err == nil && !isUnfit(d.probe) {
			pool = append(pool, d.probe)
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

func byLength(a, b *probe) int { return cmp.Compare(a.test.Input.Size, b.test.Input.Size) }

// survey runs each gap once on some inputs, and notes where it fails. A shortened
// limit serves, as running out of it is not counted. An error only loses a hint.
func (r *run) survey(ctx context.Context, gaps []*candidate, inputs func(*candidate) []*probe) {
	inOrder(r.Engine.Jobs(), len(gaps), func(i int) {
		s, runaways := gaps[i], 0
		for _, p := range inputs(s) {
			if ctx.Err() != nil || runaways == maxRunaways {
				return
			}
			switch result, _ := r.runner.judge(ctx, s.program, p.test, r.ampleTime(ctx, s, p)); {
			case result.Verdict == problems.WA || result.Verdict == problems.RTE:
				s.hints[p] = true
			case isRunaway(result.Verdict):
				runaways++
			}
		}
	}, func(int) {})
}

// choose returns the fewest inputs on which all the gaps are proven to fail. It
// proves only the hints that it would rely on, and forgets those that do not hold.
func (r *run) choose(ctx context.Context, gaps []*candidate, inputs []*probe) []group {
	for {
		groups, held := assign(gaps, inputs), true
		for _, g := range groups {
			held = r.prove(ctx, g) && held
		}
		if held {
			return groups
		}
		for _, s := range gaps {
			maps.DeleteFunc(s.hints, func(p *probe, standing bool) bool {
				_, proven := s.failures[p]
				return !proven && (!standing || ctx.Err() != nil || p.objection.text != "")
			})
		}
	}
}

func (r *run) prove(ctx context.Context, g group) bool {
	objection, err := r.poll(ctx, g.probe)
	fair := objection.text == "" && err == nil
	inOrder(r.Engine.Jobs(), len(g.gaps), func(i int) {
		s := g.gaps[i]
		if _, proven := s.failures[g.probe]; proven {
			return
		}
		if s.hints[g.probe] = false; fair {
			if failure, steady, _ := r.failsSteadily(ctx, s, g.probe); steady {
				s.hints[g.probe], s.failures[g.probe] = true, failure
			}
		}
	}, func(int) {})
	return !slices.ContainsFunc(g.gaps, func(s *candidate) bool { return !s.hints[g.probe] })
}

// assign goes by the hints, and puts each gap down to the shortest chosen input that it fails on.
func assign(gaps []*candidate, inputs []*probe) (groups []group) {
	inputs = slices.Clone(inputs)
	slices.SortStableFunc(inputs, byLength)
	exposers := make([][]int, len(gaps))
	for i, s := range gaps {
		for n, p := range inputs {
			if s.hints[p] {
				exposers[i] = append(exposers[i], n)
			}
		}
	}
	gaps = slices.Clone(gaps)
	for _, n := range broaden(exposers, cover(exposers)) {
		g := group{probe: inputs[n]}
		gaps = slices.DeleteFunc(gaps, func(s *candidate) bool {
			if s.hints[g.probe] {
				g.gaps = append(g.gaps, s)
			}
			return s.hints[g.probe]
		})
		if len(g.gaps) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}
