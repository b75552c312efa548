package inputformat

import (
	"crypto/sha256"
	"slices"
)

// outcome is what became of a candidate.
type outcome int

const (
	// unusable is not valid, or no simpler.
	unusable outcome = iota
	passed
	accepted
)

// shrinker edits the simplest failing input so far. Accepting a candidate
// replaces the tree, so passes hold on to indexes, never to items.
type shrinker struct {
	format *Format
	best   *tree
	fails  func([]byte) (bool, error)
	err    error
	known  map[[sha256.Size]byte]outcome
	edited []*item
	// effort is about how many fruitless candidates a pass may make.
	effort           int
	misses, progress int
}

// Shrink returns the simplest input that it finds for which fails holds, given
// a valid one for which it does. It is deterministic. Each candidate is valid,
// new, and simpler than the best so far: shorter, or as long with smaller
// values. If fails returns an error, so does Shrink, with the best so far.
func (f *Format) Shrink(input []byte, fails func(candidate []byte) (bool, error)) ([]byte, error) {
	best, err := f.parseInput(input)
	if err != nil {
		return input, err
	}
	s := &shrinker{format: f, best: best, fails: fails, known: map[[sha256.Size]byte]outcome{}}
	// Cheap rounds with large chunks come first, so that fine ones meet a small input.
	for _, s.effort = range []int{6, 40} {
		for s.improves(s.cutAll, s.simplifyAll) {
			continue
		}
	}
	s.effort = 300
	for s.improves(s.cutAll, s.simplifyAll) || s.improves(s.lowerTogether, s.reshapeGrids) {
		continue
	}
	return s.best.text, s.err
}

func (s *shrinker) improves(passes ...func()) bool {
	before := s.progress
	for _, pass := range passes {
		pass()
	}
	return s.progress > before && s.err == nil
}

// patience returns a function that holds until the effort, times scale, has been spent in vain.
func (s *shrinker) patience(scale int) func() bool {
	limit := s.misses + scale*s.effort
	return func() bool { return s.misses < limit && s.err == nil }
}

// edit returns the copy of an item that the next candidate is written from.
func (s *shrinker) edit(it *item) *item {
	if it.edited == nil {
		changed := *it
		changed.cells, changed.passes = slices.Clone(it.cells), slices.Clone(it.passes)
		it.edited, s.edited = &changed, append(s.edited, it)
	}
	return it.edited
}

// try offers the input with the edits made since the last try.
func (s *shrinker) try() outcome {
	if len(s.edited) == 0 {
		return unusable
	}
	limit := len(s.best.text)
	w := writer{env: s.format.newEnv(baseWork), printer: printer{out: make([]byte, 0, limit)}, limit: limit}
	w.block(s.format.root, s.best.root)
	for _, it := range s.edited {
		it.edited = nil
	}
	s.edited = s.edited[:0]
	result := unusable
	if w.fits(0) && s.err == nil {
		result = s.offer(w.out)
	}
	if result == accepted {
		s.progress++
	} else {
		s.misses++
	}
	return result
}

func (s *shrinker) offer(text []byte) outcome {
	hash := sha256.Sum256(text)
	if result, known := s.known[hash]; known {
		return result
	}
	s.known[hash] = unusable
	candidate, err := s.format.parseInput(text)
	if err != nil || !candidate.simpler(s.best) {
		return unusable
	}
	fails, err := s.fails(slices.Clone(text))
	if s.err = err; err != nil || !fails {
		s.known[hash] = passed
		return passed
	}
	s.best = candidate
	return accepted
}

// chunks tries to apply an edit to runs of a sequence, from all that it can
// spare down to single elements, and from the back to the front. The sequence
// may get shorter. It stops at the first size that takes too many tries.
func (s *shrinker) chunks(measure func() (length, spare int), apply func(from, count int)) {
	_, size := measure()
	for ; size > 0; size = nextSize(size) {
		patient, stride := s.patience(1), size
		length, spare := measure()
		if length <= 12 {
			stride = 1
		}
		for from := length - size; from > -stride && size <= spare; from = min(from-stride, length-size) {
			if !patient() {
				return
			}
			apply(max(from, 0), size)
			s.try()
			length, spare = measure()
		}
	}
}

// nextSize goes down by powers of two, which keep parity, and takes in 3.
func nextSize(size int) int {
	next := 4
	for next*2 < size {
		next *= 2
	}
	return min(next, size-1)
}
