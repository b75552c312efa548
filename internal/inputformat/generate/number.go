package generate

import (
	"math"
	"math/bits"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// choose gives a variable that holds one value a value that meets its conditions.
func (g *generator) choose(v *model.Variable, lo, hi int64) bool {
	held := &g.Vars[v.ID].N
	*held = g.draw(v, lo, hi)
	if len(v.Conditions)+len(v.Budgets) > 0 && !g.solve(v, lo, hi) {
		return false
	}
	g.states[v.ID].factor = 1 + float64(intmath.Distance(*held, lo))/v.Stride()
	return true
}

func (g *generator) draw(v *model.Variable, lo, hi int64) int64 {
	switch {
	case len(v.Chains) > 0:
		return g.length(v, lo, hi)
	case g.retrying > 0 && g.oneIn(4):
		return g.edge(lo, hi)
	case g.retrying > 0:
		return g.between(lo, hi)
	}
	s := &g.states[v.ID].style
	if s.distribution == undecided {
		*s = g.newStyle(lo, hi)
	}
	return roundSometimes(v.Field, g.random, s.draw(g.random, lo, hi), lo, hi)
}

// room returns the factor by which a length may still grow, and how many later lengths share that factor.
func (g *generator) room(v *model.Variable) (room float64, sharers int) {
	room = math.Inf(1)
	for _, c := range v.Chains {
		left := math.Pow(c.Volume, g.size)
		later := 0
		for _, other := range c.Vars {
			if other.ID < v.ID {
				left /= max(g.states[other.ID].factor, 1)
			} else if other.ID > v.ID {
				later++
			}
		}
		room, sharers = min(room, left), max(sharers, later)
	}
	return max(room, 1+float64(g.retrying)/2), sharers
}

// grown is the length at which v has grown by a factor, rounded at random.
func (g *generator) grown(v *model.Variable, lo, hi int64, factor float64) int64 {
	return intmath.Toward(lo, hi, intmath.SaturateUint(v.Stride()*(factor-1)*(1+1e-9)+g.Float64()*min(factor-1, 1)))
}

// length draws a length. Each takes its own share of the room, from none to
// all, so that thin shapes come as early as square ones.
func (g *generator) length(v *model.Variable, lo, hi int64) int64 {
	room, sharers := g.room(v)
	top := g.grown(v, lo, hi, room)
	switch roll := g.IntN(20); {
	case g.maxed && g.retrying == 0 || roll < 4:
		return top
	case roll < 6 || roll < 10 && sharers > 0:
		return intmath.Toward(lo, top, uint64(max(0, g.IntN(4)-1)))
	case roll < 13:
		return g.grown(v, lo, top, math.Pow(room, 1/float64(sharers+1)))
	case roll < 15 && top > 1:
		return intmath.Clamp(1<<(bits.Len64(uint64(top))-1-g.IntN(2))+g.between(-1, 1), lo, top)
	case roll < 17:
		return g.between(lo, top)
	}
	return g.grown(v, lo, top, math.Pow(1+float64(intmath.Distance(lo, top))/v.Stride(), g.Float64()))
}

// gap is how far v is from meeting its conditions and budgets. Unless that is zero, it sets the fault.
func (g *generator) gap(v *model.Variable) (total float64) {
	count := func(c *model.Condition, gap float64) {
		if g.TakeFailure() != "" {
			gap = 1e30
		}
		total += gap
		if gap > 0 {
			g.giveUp(c.Text, c.Pos, c.Vars)
		}
	}
	g.Spend(1)
	for _, c := range v.Conditions {
		count(c, c.Gap(&g.Env))
	}
	for _, b := range v.Budgets {
		count(b.Condition, g.budgetExcess(b, v))
	}
	return total
}

// budgetExcess returns by how much the current term is too large to leave enough for the later passes. It
// assumes that the variables after v take their lowest values.
func (g *generator) budgetExcess(b *model.Budget, v *model.Variable) float64 {
	complete := true
	for _, other := range b.Sum.Term.Vars {
		if other.ID > v.ID {
			if other.Field != nil && (other.Field.Depth > 0 || other.Field.Symbols != nil) {
				return 0
			}
			g.Vars[other.ID].N = other.Least
			complete = false
		}
	}
	e := &g.Env
	toCome := g.minRemainingTerms(b.Sum)
	term := b.Sum.Term.Int(e)
	left := model.Subtract(e, model.Add(e, b.Limit.Int(e), b.Slack), g.Sums[b.Sum.ID])
	allowed := model.Subtract(e, left, model.Multiply(e, toCome, b.Least))
	switch {
	case b.Exact && complete && toCome == 0 && b.Sum.Block == b.Sum.Scope.Body:
		return float64(intmath.Distance(term, left))
	case g.even && g.retrying == 0 && toCome > 1:
		allowed = min(allowed, max(b.Least, left/(toCome+1)*2))
	}
	return intmath.Excess(term, allowed)
}

// minRemainingTerms is how many more terms a running sum is sure to get.
func (g *generator) minRemainingTerms(t *model.RunningSum) (terms int64) {
	each := int64(1)
	for b := t.Block; ; b = b.Parent {
		if b.Loop == nil {
			each = 0
			continue
		}
		index := b.Loop.Index
		terms += each * (g.states[index.ID].passes - g.Vars[index.ID].N - 1)
		if b.Loop == t.Scope {
			return terms
		}
		if count := b.Loop.Count.Size().Var; count != nil {
			each *= intmath.Clamp(count.Least, 0, model.MaxVolume)
		}
	}
}

// solve moves v until its gap is zero: by new draws, by a search, and last by draws from its whole range.
func (g *generator) solve(v *model.Variable, lo, hi int64) bool {
	held := &g.Vars[v.ID].N
	for try := 0; g.gap(v) > 0; try++ {
		switch {
		case try == 48 || try > 4 && lo == hi || !g.Spend(1):
			return false
		case try < 2:
			*held = g.draw(v, lo, hi)
		case try%16 == 2:
			g.descend(v, lo, hi)
		case len(v.Chains) > 0:
			*held = intmath.Toward(*held, hi, 1)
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
func (g *generator) descend(v *model.Variable, lo, hi int64) {
	held := &g.Vars[v.ID].N
	gapAt := func(x int64) float64 {
		*held = x
		return g.gap(v)
	}
	x := *held
	goal := lo
	other := hi
	gap := gapAt(x)
	step := 1 + min(intmath.SaturateUint(gap), intmath.Distance(lo, hi))>>32
	for tries, turned := 0, false; tries < 400 && step > 0; tries++ {
		next := intmath.Toward(x, goal, step)
		switch nextGap := gapAt(next); {
		case nextGap == 0:
			*held = intmath.Bisect(x, next, func(x int64) bool { return gapAt(x) == 0 })
			return
		case nextGap < gap:
			x = next
			gap = nextGap
			step = min(step, 1<<62) * 2
			turned = false
		case turned:
			step /= 2
			turned = false
		default:
			goal, other, turned = other, goal, true
		}
	}
	*held = x
}
