package similar

import (
	"math/bits"
	"slices"
)

const (
	// minFingerprints, some 70 tokens, is the least that a program must have of its own,
	// and that a pair must share.
	minFingerprints = 25
	// minShare is the least share that is reported.
	minShare = 0.5
	// maxPartners is how many others a program is paired with at most,
	// so that candidates grow no faster than the class.
	maxPartners = 3
)

// program is a set of fingerprints, and all who sent it. Counting it once keeps
// a large group of copies from counting as common code.
type program struct {
	fingerprints []fingerprint // sorted
	students     []int
}

func (p *program) has(f fingerprint) bool {
	_, found := slices.BinarySearch(p.fingerprints, f)
	return found
}

// commonThreshold is how many of the distinct programs may have a fingerprint
// before it counts as common: a tenth, though never so few that a dozen disguised
// copies would hide each other, unless they are most of a small class. The upper
// bound keeps the search linear.
func commonThreshold(programs int) int {
	return min(max(programs/10, 12), max(programs*2/3, 4), 50)
}

// entry has a fingerprint in its high half, and the index of a program in its low.
type entry uint64

// index sorts entries into buckets by the fingerprint's last bits, so that a
// look-up costs the same in a class of any size.
type index struct {
	entries []entry
	// starts has the place of each bucket, and then the end of the last.
	starts []uint32
	mask   fingerprint
}

func newIndex(programs []*program) index {
	size := 0
	for _, p := range programs {
		size += len(p.fingerprints)
	}
	buckets := 1 << bits.Len(uint(size/16))
	x := index{make([]entry, size), make([]uint32, buckets+1), fingerprint(buckets - 1)}
	for _, p := range programs {
		for _, f := range p.fingerprints {
			x.starts[f&x.mask+1]++
		}
	}
	for b := range buckets {
		x.starts[b+1] += x.starts[b]
	}
	next := slices.Clone(x.starts)
	for i, p := range programs {
		for _, f := range p.fingerprints {
			x.entries[next[f&x.mask]] = entry(f)<<32 | entry(i)
			next[f&x.mask]++
		}
	}
	for b := range buckets {
		slices.Sort(x.entries[x.starts[b]:x.starts[b+1]])
	}
	return x
}

// lookUp returns the entries for a fingerprint, but no more than most+1.
func (x index) lookUp(f fingerprint, most int) []entry {
	bucket := x.entries[x.starts[f&x.mask]:x.starts[f&x.mask+1]]
	start, _ := slices.BinarySearch(bucket, entry(f)<<32)
	end := start
	for end < len(bucket) && end-start <= most && fingerprint(bucket[end]>>32) == f {
		end++
	}
	return bucket[start:end]
}

// findCandidates compares the programs in one language, from which it drops the common fingerprints.
func findCandidates(problem int, programs []*program) []candidate {
	x := newIndex(programs)
	most := commonThreshold(len(programs))
	for _, p := range programs {
		p.fingerprints = slices.DeleteFunc(p.fingerprints, func(f fingerprint) bool {
			return len(x.lookUp(f, most)) > most
		})
	}
	var candidates []candidate
	isPaired := map[[2]int]bool{}
	shared := map[uint32]int{}
	for i, p := range programs {
		if len(p.fingerprints) < minFingerprints {
			continue
		}
		for j := range min(len(p.students)-1, maxCopyPairs) {
			candidates = append(candidates, candidate{
				problem: problem, first: p.students[j], second: p.students[j+1],
				share: 1, copies: len(p.students), a: p, b: p,
			})
		}
		clear(shared)
		for _, f := range p.fingerprints {
			for _, e := range x.lookUp(f, most) {
				shared[uint32(e)]++
			}
		}
		delete(shared, uint32(i))
		for _, c := range closest(problem, p, programs, shared) {
			if key := [2]int{c.first, c.second}; !isPaired[key] {
				isPaired[key] = true
				candidates = append(candidates, c)
			}
		}
	}
	return candidates
}

// closest picks a program's maxPartners, given how many fingerprints it shares with each.
func closest(problem int, p *program, programs []*program, shared map[uint32]int) []candidate {
	var candidates []candidate
	for i, count := range shared {
		q := programs[i]
		share := float64(count) / float64(min(len(p.fingerprints), len(q.fingerprints)))
		if count >= minFingerprints && share >= minShare {
			a, b := p.students[0], q.students[0]
			candidates = append(candidates, candidate{problem, min(a, b), max(a, b), share, 0, p, q})
		}
	}
	slices.SortFunc(candidates, bestFirst)
	return candidates[:min(len(candidates), maxPartners)]
}
