package inputformat

import (
	"cmp"
	"maps"
	"slices"
)

// slot is one cell of the input: a variable, and a position in its column.
type slot struct {
	v        *variable
	position int
}

// find returns nil if the input has lost the slot.
func (s *shrinker) find(at slot) (it *item, cell int) {
	if c := &s.best.columns[at.v.id]; at.position < c.length {
		return c.locate(at.position)
	}
	return nil, 0
}

func (it *item) simplest() int64 { return clamp(0, it.lo, it.hi) }

// fixed reports whether a cell can only move, and not change.
func (it *item) fixed(cell int) bool {
	return it.v.field != nil && it.v.field.required(it.cells[cell]) && it.v.field.quotas[it.v.field.quotaOf(it.cells[cell])].most != nil
}

// simplifyAll makes values smaller: in runs, then all that are equal at once, then one by one.
func (s *shrinker) simplifyAll() {
	for _, v := range s.format.vars {
		column := func() *column { return &s.best.columns[v.id] }
		if column().length > 1 {
			s.flatten(v)
			s.compress(v)
			s.lowerEqual([]*variable{v})
		}
		patient := s.patience(1)
		for position := 0; position < column().length && patient(); position++ {
			s.lower(slot{v, position})
		}
	}
}

// flatten sets runs of cells to the simplest value.
func (s *shrinker) flatten(v *variable) {
	if v.graph != nil || v.field.distinct {
		return
	}
	measure := func() (int, int) { return s.best.columns[v.id].length, s.best.columns[v.id].length }
	s.chunks(measure, func(from, count int) {
		for position := from; position < from+count; position++ {
			if it, cell := s.find(slot{v, position}); it.cells[cell] != it.simplest() && !it.fixed(cell) {
				s.edit(it).cells[cell] = it.simplest()
			}
		}
	})
}

// compress keeps only the order of the values in each list, or only which values there are.
func (s *shrinker) compress(v *variable) {
	for _, change := range []func(*item){
		func(it *item) { rank(it.cells, it.simplest()) },
		func(it *item) { slices.Sort(it.cells) },
	} {
		for _, it := range s.best.columns[v.id].items {
			if len(it.cells) > 1 {
				change(s.edit(it))
			}
		}
		s.try()
	}
}

// lowerEqual lowers together the cells that share a value, as a failure may need them equal.
func (s *shrinker) lowerEqual(vars []*variable) {
	groups := map[int64][]slot{}
	for _, v := range vars {
		for position := range s.best.columns[v.id].length {
			if it, cell := s.find(slot{v, position}); it.cells[cell] != it.simplest() {
				groups[it.cells[cell]] = append(groups[it.cells[cell]], slot{v, position})
			}
		}
	}
	patient := s.patience(1)
	for _, cell := range slices.Sorted(maps.Keys(groups)) {
		if len(groups[cell]) > 1 && patient() {
			s.lower(groups[cell]...)
		}
	}
}

// lowerTogether serves failures that need numbers to be equal, or a fixed distance apart.
func (s *shrinker) lowerTogether() {
	var vars []*variable
	var slots []slot
	for _, v := range s.format.vars {
		if v.graph == nil && (v.field == nil || v.field.symbols != nil) {
			continue
		}
		vars = append(vars, v)
		for position := 0; position < s.best.columns[v.id].length && len(slots) < 12; position++ {
			if it, cell := s.find(slot{v, position}); it.cells[cell] != it.simplest() {
				slots = append(slots, slot{v, position})
			}
		}
	}
	s.lowerEqual(vars)
	patient := s.patience(1)
	for i, first := range slots {
		for _, second := range slots[i+1:] {
			if patient() {
				s.lower(first, second)
			}
		}
	}
}

// lower moves the first slot as near to its simplest value as it can, and the others by as much.
func (s *shrinker) lower(slots ...slot) {
	it, cell := s.find(slots[0])
	if it == nil || it.fixed(cell) || it.cells[cell] == it.simplest() {
		return
	}
	start, goal, unit := it.cells[cell], it.simplest(), int64(1)
	if f := it.v.field; f != nil {
		unit = f.unit
	}
	set := func(value int64) outcome { return s.move(slots, value) }
	if set(goal) == accepted {
		return
	}
	if start < 0 && -start > 0 && -start <= it.hi && set(-start) == accepted {
		start = -start
	}
	start, unit = roundOff(start, unit, set)
	s.search(distance(start, goal)/uint64(unit), func(steps uint64) outcome { return set(toward(start, goal, steps*uint64(unit))) })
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
	shift := value - first.cells[cell]
	for _, other := range slots {
		if it, cell := s.find(other); it != nil {
			s.edit(it).cells[cell] += shift
		}
	}
	return s.try()
}

// search finds about the most steps, up to total, that are accepted.
func (s *shrinker) search(total uint64, take func(steps uint64) outcome) {
	// The lowest values are the best, and need not lie on the way down.
	for left := uint64(1); left < total && left <= 3; left++ {
		if take(total-left) == accepted {
			return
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
			return
		}
		good, bad, ok = steps, total/2, take(steps) == accepted
	}
	for good+1 < bad && s.err == nil {
		middle := good + (bad-good)/2
		if steps, ok := usable(middle, good); ok {
			good = steps
		} else {
			bad = middle
		}
	}
}
