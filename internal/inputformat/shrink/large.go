package shrink

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

const (
	// small is the largest magnitude that is left to be lowered on its own.
	small = 20
	// maxPaired is the most large values for which every pair is tried.
	maxPaired = 8
)

// largeValue is a slot that holds a large integer.
type largeValue struct {
	slot
	value int64
}

func (l largeValue) magnitude() int64 { return max(l.value, -l.value) }

// lowerLarge lowers large values in groups, as a failure may need some relation between them. It must come before
// they are lowered one by one, which would move values that need to stay close by only a little in each round.
func (s *shrinker) lowerLarge() {
	s.closeGaps(s.format.Vars...)
	s.divideByGCD(s.largeValues(s.format.Vars...))
	for _, v := range s.format.Vars {
		s.closeGaps(v)
	}
	s.dropPairs()
	s.shiftClusters()
	s.scaleDown()
}

// largeValues lists the large integers of the variables, by rising magnitude. It leaves out the lengths of lists, and
// values that the format keeps large.
func (s *shrinker) largeValues(vars ...*model.Variable) (large []largeValue) {
	for _, v := range vars {
		if f := v.Field; f != nil && (f.Symbols != nil || f.MaxPlaces > 0 || f.Permutation || f.Parents != nil) {
			continue
		}
		floor := int64(small)
		if v.Graph != nil || len(v.Chains) > 0 {
			floor = max(floor, int64(len(s.best.Text)))
		}
		position := 0
		for _, it := range s.best.Columns[v.ID].Items {
			for _, cell := range it.Cells {
				l := largeValue{slot{v, position}, cell}
				if l.magnitude() > floor && cell != intmath.Clamp(0, v.Least, v.Most) && cell != math.MinInt64 {
					large = append(large, l)
				}
				position++
			}
		}
	}
	slices.SortStableFunc(large, func(a, b largeValue) int { return cmp.Compare(a.magnitude(), b.magnitude()) })
	return large
}

// remap tries the values with new magnitudes and the same signs. It calls change on them in order.
func (s *shrinker) remap(large []largeValue, change func(magnitude int64) int64) outcome {
	for _, l := range large {
		if it, cell := s.find(l.slot); it != nil {
			s.edit(it).Cells[cell] = change(l.magnitude()) * int64(cmp.Compare(l.value, 0))
		}
	}
	return s.try()
}

// closeGaps brings the large values near zero in the same order: first as ranks, and then with the small differences
// and the parity that they have.
func (s *shrinker) closeGaps(vars ...*model.Variable) {
	large := s.largeValues(vars...)
	ranks := func(gap int64) int64 { return min(gap, 1) }
	capped := func(gap int64) int64 { return min(gap, small+gap%2) }
	for _, narrow := range []func(int64) int64{ranks, capped} {
		var old, lowered int64
		if len(large) < 2 || s.remap(large, func(magnitude int64) int64 {
			lowered += narrow(magnitude - old)
			old = magnitude
			return lowered
		}) == accepted {
			return
		}
	}
}

// divideByGCD keeps the exact ratios of the values.
func (s *shrinker) divideByGCD(large []largeValue) outcome {
	divisor := uint64(0)
	for _, l := range large {
		divisor = intmath.GCD(divisor, uint64(l.magnitude()))
	}
	if len(large) < 2 || divisor <= small {
		return unusable
	}
	return s.remap(large, func(magnitude int64) int64 { return magnitude / int64(divisor) })
}

// dropPairs makes one value small, and changes a larger one to keep their difference, their sum or their ratio.
func (s *shrinker) dropPairs() {
	mayContinue := s.missBudget(2)
	for dropped := true; dropped; {
		dropped = false
		large := s.largeValues(s.format.Vars...)
		for j := len(large) - 1; j > 0 && len(large) <= maxPaired && !dropped; j-- {
			for i := 0; i < j && !dropped && mayContinue(); i++ {
				dropped = s.dropPair(large[i], large[j])
			}
		}
	}
}

func (s *shrinker) dropPair(lesser, greater largeValue) bool {
	pair := []largeValue{lesser, greater}
	// Zero and 1 are often special, so 2 gets a try too.
	for _, left := range []int64{1, 2} {
		step := lesser.magnitude() - left
		if s.remap(pair, func(magnitude int64) int64 { return magnitude - step }) == accepted {
			return true
		}
	}
	return s.divideByGCD(pair) == accepted
}

// shiftClusters lowers each run of values that lie close together, all by the same amount.
func (s *shrinker) shiftClusters() {
	large := s.largeValues(s.format.Vars...)
	mayContinue := s.tryBudget()
	for _, negative := range []bool{false, true} {
		side := slices.DeleteFunc(slices.Clone(large), func(l largeValue) bool { return l.value < 0 != negative })
		for len(side) > 1 && mayContinue() {
			cluster := []slot{side[0].slot}
			for i := 1; i < len(side) && side[i].magnitude()-side[i-1].magnitude() <= side[i].magnitude()/8; i++ {
				cluster = append(cluster, side[i].slot)
			}
			if len(cluster) > 1 {
				s.lower(cluster...)
			}
			side = side[len(cluster):]
		}
	}
}

// scaleDown halves all large values as often as it can, which keeps their ratios roughly.
func (s *shrinker) scaleDown() {
	large := s.largeValues(s.format.Vars...)
	halve := func(times int64) bool {
		return s.remap(large, func(magnitude int64) int64 { return magnitude >> times }) == accepted
	}
	if len(large) > 1 && halve(1) {
		intmath.Bisect(int64(bits.Len64(uint64(large[len(large)-1].magnitude()))), 1, halve)
	}
}
