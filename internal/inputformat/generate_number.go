package inputformat

import (
	"math"
	"math/bits"
)

// choose gives a variable that holds one value a value that meets its conditions.
func (g *generator) choose(v *variable, lo, hi int64) bool {
	held := &g.vars[v.id].n
	if *held = g.draw(v, lo, hi); len(v.conditions)+len(v.budgets) > 0 && !g.solve(v, lo, hi) {
		return false
	}
	g.states[v.id].factor = 1 + float64(distance(*held, lo))/v.stride()
	return true
}

func (g *generator) draw(v *variable, lo, hi int64) int64 {
	switch {
	case len(v.chains) > 0:
		return g.length(v, lo, hi)
	case g.stuck > 0 && g.oneIn(4):
		return g.edge(lo, hi)
	case g.stuck > 0:
		return g.between(lo, hi)
	}
	s := &g.states[v.id].style
	if s.manner == undecided {
		*s = g.newStyle(lo, hi)
	}
	return v.field.roughen(g.dice, s.draw(g.dice, lo, hi), lo, hi)
}

// room is by what factor a length may still grow, and how many later lengths share that.
func (g *generator) room(v *variable) (room float64, sharers int) {
	room = math.Inf(1)
	for _, c := range v.chains {
		left, later := math.Pow(c.volume, g.size), 0
		for _, other := range c.vars {
			if other.id < v.id {
				left /= max(g.states[other.id].factor, 1)
			} else if other.id > v.id {
				later++
			}
		}
		room, sharers = min(room, left), max(sharers, later)
	}
	return max(room, 1+float64(g.stuck)/2), sharers
}

// grown is the length at which v has grown by a factor, rounded at random.
func (g *generator) grown(v *variable, lo, hi int64, factor float64) int64 {
	return toward(lo, hi, whole(v.stride()*(factor-1)*(1+1e-9)+g.Float64()*min(factor-1, 1)))
}

// length draws a length. Each takes its own share of the room, from none to
// all, so that thin shapes come as early as square ones.
func (g *generator) length(v *variable, lo, hi int64) int64 {
	room, sharers := g.room(v)
	top := g.grown(v, lo, hi, room)
	switch roll := g.IntN(20); {
	case g.maxed && g.stuck == 0 || roll < 4:
		return top
	case roll < 6 || roll < 10 && sharers > 0:
		return toward(lo, top, uint64(max(0, g.IntN(4)-1)))
	case roll < 13:
		return g.grown(v, lo, top, math.Pow(room, 1/float64(sharers+1)))
	case roll < 15 && top > 1:
		return clamp(1<<(bits.Len64(uint64(top))-1-g.IntN(2))+g.between(-1, 1), lo, top)
	case roll < 17:
		return g.between(lo, top)
	}
	return g.grown(v, lo, top, math.Pow(1+float64(distance(lo, top))/v.stride(), g.Float64()))
}

// gap is how far v is from meeting its conditions and budgets. Unless that is zero, it sets the fault.
func (g *generator) gap(v *variable) (total float64) {
	count := func(c *condition, gap float64) {
		if g.takeTrouble() != "" {
			gap = 1e30
		}
		if total += gap; gap > 0 {
			g.giveUp(c.text, c.pos, c.vars)
		}
	}
	g.spend(1)
	for _, c := range v.conditions {
		count(c, c.gap(&g.env))
	}
	for _, b := range v.budgets {
		count(b.condition, g.overspent(b, v))
	}
	return total
}

// overspent is by how much a term leaves too little for the passes to come,
// taking the variables after v at their least.
func (g *generator) overspent(b *budget, v *variable) float64 {
	complete := true
	for _, other := range b.tally.term.vars {
		if other.id > v.id {
			if other.field != nil && (other.field.depth > 0 || other.field.symbols != nil) {
				return 0
			}
			g.vars[other.id].n, complete = other.least, false
		}
	}
	e := &g.env
	toCome, term := g.termsToCome(b.tally), b.tally.term.num(e)
	left := subtract(e, add(e, b.limit.num(e), b.slack), g.sums[b.tally.id])
	allowed := subtract(e, left, multiply(e, toCome, b.least))
	switch {
	case b.exact && complete && toCome == 0 && b.tally.block == b.tally.scope.body:
		return float64(distance(term, left))
	case g.even && g.stuck == 0 && toCome > 1:
		allowed = min(allowed, max(b.least, left/(toCome+1)*2))
	}
	return excess(term, allowed)
}

// termsToCome is how many more terms a tally is sure to get.
func (g *generator) termsToCome(t *tally) (terms int64) {
	each := int64(1)
	for b := t.block; ; b = b.parent {
		if b.loop == nil {
			each = 0
			continue
		}
		index := b.loop.index
		terms += each * (g.states[index.id].passes - g.vars[index.id].n - 1)
		if b.loop == t.scope {
			return terms
		}
		if count := b.loop.count.size().v; count != nil {
			each *= clamp(count.least, 0, maxVolume)
		}
	}
}

// solve moves v until its gap is zero: by new draws, by a search, and last by draws from its whole range.
func (g *generator) solve(v *variable, lo, hi int64) bool {
	held := &g.vars[v.id].n
	for try := 0; g.gap(v) > 0; try++ {
		switch {
		case try == 48 || try > 4 && lo == hi || !g.spend(1):
			return false
		case try < 2:
			*held = g.draw(v, lo, hi)
		case try%16 == 2:
			g.descend(v, lo, hi)
		case len(v.chains) > 0:
			*held = toward(*held, hi, 1)
		case g.oneIn(3):
			*held = g.edge(lo, hi)
		default:
			*held = g.between(lo, hi)
		}
	}
	return true
}

// descend follows the gap downhill in steps that grow while they help. It ends
// at the nearest value that it finds with no gap, which is often a boundary.
func (g *generator) descend(v *variable, lo, hi int64) {
	held := &g.vars[v.id].n
	gapAt := func(x int64) float64 {
		*held = x
		return g.gap(v)
	}
	x, goal, other := *held, lo, hi
	gap := gapAt(x)
	step := 1 + min(whole(gap), distance(lo, hi))>>32
	for tries, turned := 0, false; tries < 400 && step > 0; tries++ {
		next := toward(x, goal, step)
		switch nextGap := gapAt(next); {
		case nextGap == 0:
			*held = nearest(x, next, func(x int64) bool { return gapAt(x) == 0 })
			return
		case nextGap < gap:
			x, gap, step, turned = next, nextGap, min(step, 1<<62)*2, false
		case turned:
			step, turned = step/2, false
		default:
			goal, other, turned = other, goal, true
		}
	}
	*held = x
}

// nearest bisects between a bad value and a good one.
func nearest(bad, good int64, isGood func(int64) bool) int64 {
	for distance(bad, good) > 1 {
		if middle := toward(bad, good, distance(bad, good)/2); isGood(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}
