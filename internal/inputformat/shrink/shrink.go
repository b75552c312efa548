// Package shrink simplifies a failing input by editing its tree of values. Each candidate is validated before it
// is offered, so an edit need only be likely to be valid.
package shrink

import (
	"crypto/sha256"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// largeInput is the size in bytes above which an input is cut as far as it goes before any value is changed.
const largeInput = 4096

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
	format *model.Format
	best   *read.Tree
	fails  func([]byte) (bool, error)
	err    error
	known  map[[sha256.Size]byte]outcome
	edited []*read.Item
	// effort is roughly how many rejected candidates a pass may make.
	effort                  int
	tries, misses, progress int
}

// Input returns the simplest input that it finds for which fails holds, given
// a valid one for which it does. It is deterministic. Each candidate is valid,
// new, and simpler than the best so far: shorter, or as long with smaller
// values. If fails returns an error, so does Shrink, with the best so far.
func Input(f *model.Format, input []byte, fails func(candidate []byte) (bool, error)) ([]byte, error) {
	best, err := read.ParseTree(f, input)
	if err != nil {
		return input, err
	}
	s := &shrinker{format: f, best: best, fails: fails, known: map[[sha256.Size]byte]outcome{}}
	// Cheap rounds with large chunks come first, so that fine ones meet a small input.
	s.effort = 20
	s.keepEnds()
	for len(s.best.Text) > largeInput && s.improves(s.cutAll) {
		continue
	}
	for _, s.effort = range []int{6, 40} {
		for s.improves(s.cutAll, s.simplifyAll) {
			continue
		}
	}
	s.effort = 300
	for s.improves(s.cutAll, s.simplifyAll) || s.improves(s.lowerTogether, s.reshapeGrids) {
		continue
	}
	return s.best.Text, s.err
}

func (s *shrinker) improves(passes ...func()) bool {
	before := s.progress
	for _, pass := range passes {
		pass()
	}
	return s.progress > before && s.err == nil
}

// missBudget returns a function that reports true until scale*effort more candidates have been rejected.
func (s *shrinker) missBudget(scale int) func() bool {
	limit := s.misses + scale*s.effort
	return func() bool { return s.misses < limit && s.err == nil }
}

// tryBudget is like missBudget, but accepted candidates count too. It ends a pass that gains little with each, so
// that the other passes get their turn.
func (s *shrinker) tryBudget() func() bool {
	limit := s.tries + 4*s.effort
	mayMiss := s.missBudget(1)
	return func() bool { return s.tries < limit && mayMiss() }
}

// edit returns the copy of an item that the next candidate is written from.
func (s *shrinker) edit(it *read.Item) *read.Item {
	if it.Edited == nil {
		changed := *it
		changed.Cells = slices.Clone(it.Cells)
		changed.Passes = slices.Clone(it.Passes)
		it.Edited = &changed
		s.edited = append(s.edited, it)
	}
	return it.Edited
}

// try offers the input with the edits made since the last try.
func (s *shrinker) try() outcome {
	if len(s.edited) == 0 {
		return unusable
	}
	limit := len(s.best.Text)
	w := writer{Env: s.format.NewEnv(model.BaseWork), Printer: model.Printer{Out: make([]byte, 0, limit)}, limit: limit}
	w.block(s.format.Root, s.best.Root)
	for _, it := range s.edited {
		it.Edited = nil
	}
	s.edited = s.edited[:0]
	result := unusable
	if w.fits(0) && s.err == nil {
		result = s.offer(w.Out)
	}
	s.tries++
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
	candidate, err := read.ParseTree(s.format, text)
	if err != nil || !candidate.Simpler(s.best) {
		return unusable
	}
	fails, err := s.fails(slices.Clone(text))
	s.err = err
	if err != nil || !fails {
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
		mayContinue := s.missBudget(1)
		stride := size
		length, spare := measure()
		if length <= 12 {
			stride = 1
		}
		for from := length - size; from > -stride && size <= spare; from = min(from-stride, length-size) {
			if !mayContinue() {
				return
			}
			apply(max(from, 0), size)
			s.try()
			length, spare = measure()
		}
	}
}

// nextSize returns the next smaller chunk size: powers of two, which keep a length's parity, then 3, 2 and 1.
func nextSize(size int) int {
	next := 4
	for next*2 < size {
		next *= 2
	}
	return min(next, size-1)
}
