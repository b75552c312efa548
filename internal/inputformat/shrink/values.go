package shrink

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// A step of less than 1/crawl of the way earns no further round. Values that must stay close could otherwise take
// turns at small steps for ever.
const crawl = 16

// slot is one cell of the input: a variable, and a position in its column.
type slot struct {
	v        *model.Variable
	position int
}

// find returns nil if the input has lost the slot.
func (s *shrinker) find(at slot) (it *read.Item, cell int) {
	if c := &s.best.Columns[at.v.ID]; at.position < c.Length {
		return c.Locate(at.position)
	}
	return nil, 0
}

func simplestValue(it *read.Item) int64 { return intmath.Clamp(0, it.Lo, it.Hi) }

// isFixed reports whether a cell can only move, and not change.
func isFixed(it *read.Item, cell int) bool {
	f := it.Var.Field
	if f != nil && f.Parents != nil {
		return f.Parents.IsRootEntry(it.Cells[cell])
	}
	return f != nil && isRequired(f, it.Cells[cell]) && f.Quotas[f.QuotaOf(it.Cells[cell])].Most != nil
}

// simplifyAll makes values smaller: in runs, then large ones in groups, then equal ones at once, then one by one.
func (s *shrinker) simplifyAll() {
	for _, v := range s.format.Vars {
		s.flatten(v)
	}
	s.lowerLarge()
	for _, v := range s.format.Vars {
		column := func() *read.Column { return &s.best.Columns[v.ID] }
		if column().Length > 1 {
			s.compress(v)
			s.lowerEqual([]*model.Variable{v})
		}
		mayContinue := s.tryBudget()
		for position := 0; position < column().Length && mayContinue(); position++ {
			s.lower(slot{v, position})
		}
	}
}

// flatten sets runs of cells to the simplest value.
func (s *shrinker) flatten(v *model.Variable) {
	if v.Field == nil || v.Field.Distinct || v.Field.Polygon != nil {
		return
	}
	measure := func() (int, int) { return s.best.Columns[v.ID].Length, s.best.Columns[v.ID].Length }
	s.chunks(measure, func(from, count int) {
		for position := from; position < from+count; position++ {
			if it, cell := s.find(slot{v, position}); it.Cells[cell] != simplestValue(it) && !isFixed(it, cell) {
				s.edit(it).Cells[cell] = simplestValue(it)
			}
		}
	})
}

// compress keeps only the order of the values in each list, or only which values there are.
func (s *shrinker) compress(v *model.Variable) {
	for _, change := range []func(*read.Item){
		func(it *read.Item) { rank(it.Cells, simplestValue(it)) },
		func(it *read.Item) { slices.Sort(it.Cells) },
	} {
		for _, it := range s.best.Columns[v.ID].Items {
			if len(it.Cells) > 1 {
				change(s.edit(it))
			}
		}
		s.try()
	}
}

// lowerEqual lowers together the cells that share a value, as a failure may need them equal.
func (s *shrinker) lowerEqual(vars []*model.Variable) {
	groups := map[int64][]slot{}
	for _, v := range vars {
		for position := range s.best.Columns[v.ID].Length {
			if it, cell := s.find(slot{v, position}); it.Cells[cell] != simplestValue(it) {
				groups[it.Cells[cell]] = append(groups[it.Cells[cell]], slot{v, position})
			}
		}
	}
	mayContinue := s.tryBudget()
	for _, cell := range slices.Sorted(maps.Keys(groups)) {
		if len(groups[cell]) > 1 && mayContinue() {
			s.lower(groups[cell]...)
		}
	}
}

// lowerTogether lowers several numbers at once, for failures that need them equal or a fixed distance apart.
func (s *shrinker) lowerTogether() {
	var vars []*model.Variable
	var slots []slot
	for _, v := range s.format.Vars {
		if v.Graph == nil && (v.Field == nil || v.Field.Symbols != nil) {
			continue
		}
		vars = append(vars, v)
		for position := 0; position < s.best.Columns[v.ID].Length && len(slots) < 12; position++ {
			if it, cell := s.find(slot{v, position}); it.Cells[cell] != simplestValue(it) {
				slots = append(slots, slot{v, position})
			}
		}
	}
	s.lowerEqual(vars)
	mayContinue := s.missBudget(1)
	for i, first := range slots {
		for _, second := range slots[i+1:] {
			if mayContinue() {
				s.lower(first, second)
			}
		}
	}
}

// lower moves the first slot as near to its simplest value as it can, and the others by as much.
func (s *shrinker) lower(slots ...slot) {
	it, cell := s.find(slots[0])
	if it == nil || isFixed(it, cell) || it.Cells[cell] == simplestValue(it) {
		return
	}
	start := it.Cells[cell]
	goal := simplestValue(it)
	unit := int64(1)
	if f := it.Var.Field; f != nil {
		unit = f.Unit
	}
	set := func(value int64) outcome { return s.move(slots, value) }
	if set(goal) == accepted {
		return
	}
	if start < 0 && -start > 0 && -start <= it.Hi && set(-start) == accepted {
		start = -start
	}
	start, unit = roundOff(start, unit, set)
	before := s.progress
	total := intmath.Distance(start, goal) / uint64(unit)
	taken := s.search(total, func(steps uint64) outcome { return set(intmath.Toward(start, goal, steps*uint64(unit))) })
	if taken < total/crawl {
		s.progress = before
	}
}

// roundOff drops what places a decimal can lose, and returns it with the unit of its last.
func roundOff(cell, unit int64, set func(int64) outcome) (int64, int64) {
	for ; cell%unit != 0; unit /= 10 {
		inward := cell / unit * unit
		for _, rounded := range []int64{inward, inward + unit*int64(cmp.Compare(cell, 0))} {
			if set(rounded) == accepted {
				return rounded, unit
			}
		}
	}
	return cell, unit
}

// move sets the first slot, and shifts the others by as much.
func (s *shrinker) move(slots []slot, value int64) outcome {
	first, cell := s.find(slots[0])
	if first == nil {
		return unusable
	}
	shift := value - first.Cells[cell]
	for _, other := range slots {
		if it, cell := s.find(other); it != nil {
			s.edit(it).Cells[cell] += shift
		}
	}
	return s.try()
}

// search finds about the most steps, up to total, that are accepted, and returns them.
func (s *shrinker) search(total uint64, take func(steps uint64) outcome) uint64 {
	// The lowest values are the best, and need not lie on the way down.
	for left := uint64(1); left < total && left <= 3; left++ {
		if take(total-left) == accepted {
			return total - left
		}
	}
	// usable passes over values that the format rules out, such as odd ones.
	usable := func(steps, floor uint64) (uint64, bool) {
		for tries := 0; steps > floor && tries < 24 && s.err == nil; steps, tries = steps-1, tries+1 {
			if result := take(steps); result != unusable {
				return steps, result == accepted
			}
		}
		return 0, false
	}
	// A value that can go neither halfway nor a little is left, which keeps later rounds cheap.
	good, ok := usable(total/2, 0)
	bad := total
	for steps := min(2, total/2); !ok; steps-- {
		if steps == 0 {
			return 0
		}
		good = steps
		bad = total / 2
		ok = take(steps) == accepted
	}
	for good+1 < bad && s.err == nil {
		middle := midpoint(good, bad, total)
		if steps, ok := usable(middle, good); ok {
			good = steps
		} else {
			bad = middle
		}
	}
	return good
}

// midpoint splits a range of steps. While the range spans orders of magnitude, counted from either end of the way,
// it splits those, so that a search takes tries for the digits of its result and not for those of total.
func midpoint(good, bad, total uint64) uint64 {
	mean := func(a, b uint64) uint64 { return uint64(math.Sqrt(float64(a) * float64(b))) }
	switch least, most := total-bad+1, total-good; {
	case good > 0 && bad/good > 4:
		return mean(good, bad)
	case most/least > 4:
		return total - mean(least, most)
	}
	return good + (bad-good)/2
}
