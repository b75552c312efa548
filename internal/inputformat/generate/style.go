package generate

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// random wraps a seeded source with the kinds of draw that make good tests.
type random struct{ *rand.Rand }

func (d random) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d random) between(lo, hi int64) int64 {
	if width := intmath.Distance(lo, hi); width < math.MaxUint64 {
		return lo + int64(d.Uint64N(width+1))
	}
	return int64(d.Uint64())
}

// edge draws a value at which programs tend to break.
func (d random) edge(lo, hi int64) int64 {
	var x int64
	switch d.IntN(10) {
	case 0, 1:
		return lo
	case 2, 3, 4:
		return hi
	case 5:
		return intmath.Toward(lo, hi, 1)
	case 6:
		return intmath.Toward(hi, lo, 1)
	case 7:
		x = d.between(-1, 1)
	case 8:
		x = 1<<[...]int{7, 8, 15, 16, 31, 32, 53}[d.IntN(7)] + d.between(-1, 1)
	default:
		x = 1<<d.IntN(min(bits.Len64(max(intmath.Distance(lo, 0), intmath.Distance(hi, 0))), 62)+1) + d.between(-1, 1)
	}
	if lo < 0 && d.oneIn(2) {
		x = -x
	}
	if x < lo || x > hi {
		return d.between(lo, hi)
	}
	return x
}

// near draws a value within reach of the centre.
func (d random) near(centre int64, reach uint64, lo, hi int64) int64 {
	centre = intmath.Clamp(centre, lo, hi)
	return d.between(intmath.Toward(centre, lo, reach), intmath.Toward(centre, hi, reach))
}

// distribution is a way to draw a run of values.
type distribution int

const (
	undecided distribution = iota
	uniform
	edges
	// small stays near zero, and clustered near some edge.
	small
	clustered
	// anyMagnitude gives each number of digits the same chance.
	anyMagnitude
	// pooled draws from a few values, of which the first may dominate.
	pooled
	// walking moves a little from each value to the next.
	walking
)

// style is how one variable is drawn in one input. Styles differ from input to
// input, since an even mix would hardly ever leave a value out or repeat one.
type style struct {
	distribution distribution
	centre       int64
	reach        uint64
	pool         [6]int64
	pooled       int
	// dominance is the chance of the pool's first value, and stickiness that of the last one drawn.
	dominance, stickiness float64
	previous              int64
	started               bool
}

func (d random) newStyle(lo, hi int64) style {
	distributions := [...]distribution{
		uniform, uniform, uniform, edges, edges, small, small, small, clustered, anyMagnitude, pooled,
		pooled, pooled, walking,
	}
	s := style{distribution: distributions[d.IntN(len(distributions))], centre: d.edge(lo, hi), reach: 1 << d.IntN(6)}
	if intmath.Distance(lo, hi) < 10 && s.distribution != uniform && !d.oneIn(4) {
		s.distribution = pooled
	}
	if s.distribution == pooled {
		s.pooled = 1 + d.IntN(len(s.pool))
		s.dominance = [...]float64{0, 0, 0.5, 0.8, 0.95}[d.IntN(5)]
		for i := range s.pooled {
			s.pool[i] = d.between(lo, hi)
			if d.oneIn(3) {
				s.pool[i] = d.edge(lo, hi)
			}
		}
	}
	if d.oneIn(6) {
		s.stickiness = 1 - 1/float64(int(2)<<d.IntN(5))
	}
	return s
}

func (s *style) draw(d random, lo, hi int64) int64 {
	if !s.started || s.stickiness == 0 || d.Float64() >= s.stickiness {
		s.previous = s.fresh(d, lo, hi)
		s.started = true
	}
	if s.previous < lo || s.previous > hi {
		s.previous = d.edge(lo, hi)
	}
	return s.previous
}

func (s *style) fresh(d random, lo, hi int64) int64 {
	switch s.distribution {
	case edges:
		return d.edge(lo, hi)
	case small:
		return d.near(0, s.reach, lo, hi)
	case clustered:
		return d.near(s.centre, s.reach, lo, hi)
	case anyMagnitude:
		return d.near(0, 1<<d.IntN(min(bits.Len64(intmath.Distance(lo, hi)), 63)+1), lo, hi)
	case pooled:
		if s.dominance > 0 && d.Float64() < s.dominance {
			return s.pool[0]
		}
		return s.pool[d.IntN(s.pooled)]
	case walking:
		if s.started {
			return d.near(s.previous, s.reach, lo, hi)
		}
	}
	return d.between(lo, hi)
}

// roundSometimes sometimes drops the last places of a decimal.
func roundSometimes(f *model.Field, d random, cell, lo, hi int64) int64 {
	if f == nil || f.MaxPlaces == 0 || !d.oneIn(3) {
		return cell
	}
	if d.oneIn(2) {
		return intmath.Clamp(d.near(0, 10, lo/f.Unit, hi/f.Unit)*f.Unit, lo, hi)
	}
	unit := int64(math.Pow10(d.IntN(f.MaxPlaces + 1)))
	return intmath.Clamp(cell/unit*unit, lo, hi)
}
