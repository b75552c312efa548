package similar

import (
	"math/bits"
	"slices"
)

const (
	// minPrints, some 70 tokens, is the least that a program must have of its own, and that a pair must share.
	minPrints = 25
	// minShare is the least share that is reported.
	minShare = 0.5
	// partners is how many others a program may name, so that leads grow no faster than the class.
	partners = 3
)

// program is a set of fingerprints, and all who sent it. Counting it once keeps
// a ring of copies, however large, from passing for common code.
type program struct {
	prints   []fingerprint // sorted
	students []int
}

func (p *program) has(f fingerprint) bool {
	_, found := slices.BinarySearch(p.prints, f)
	return found
}

// mostHolders is how many of so many distinct programs may have a fingerprint
// before it counts as common: a tenth, though never so few that a dozen disguised
// copies would hide each other, unless they are most of a small class. The upper
// bound keeps the search linear.
func mostHolders(programs int) int {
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
		size += len(p.prints)
	}
	buckets := 1 << bits.Len(uint(size/16))
	x := index{make([]entry, size), make([]uint32, buckets+1), fingerprint(buckets - 1)}
	for _, p := range programs {
		for _, f := range p.prints {
			x.starts[f&x.mask+1]++
		}
	}
	for b := range buckets {
		x.starts[b+1] += x.starts[b]
	}
	next := slices.Clone(x.starts)
	for i, p := range programs {
		for _, f := range p.prints {
			x.entries[next[f&x.mask]] = entry(f)<<32 | entry(i)
			next[f&x.mask]++
		}
	}
	for b := range buckets {
		slices.Sort(x.entries[x.starts[b]:x.starts[b+1]])
	}
	return x
}

// holders gives the entries for a fingerprint, and stops after one more than most.
func (x index) holders(f fingerprint, most int) []entry {
	bucket := x.entries[x.starts[f&x.mask]:x.starts[f&x.mask+1]]
	start, _ := slices.BinarySearch(bucket, entry(f)<<32)
	end := start
	for end < len(bucket) && end-start <= most && fingerprint(bucket[end]>>32) == f {
		end++
	}
	return bucket[start:end]
}

// findLeads compares the programs in one language, from which it drops the common fingerprints.
func findLeads(problem int, programs []*program) []lead {
	x, most := newIndex(programs), mostHolders(len(programs))
	for _, p := range programs {
		p.prints = slices.DeleteFunc(p.prints, func(f fingerprint) bool { return len(x.holders(f, most)) > most })
	}
	var leads []lead
	named := map[[2]int]bool{}
	shared := map[uint32]int{}
	for i, p := range programs {
		if len(p.prints) < minPrints {
			continue
		}
		for j := range min(len(p.students)-1, maxCopyPairs) {
			leads = append(leads, lead{problem, p.students[j], p.students[j+1], 1, len(p.students), p, p})
		}
		clear(shared)
		for _, f := range p.prints {
			for _, e := range x.holders(f, most) {
				shared[uint32(e)]++
			}
		}
		delete(shared, uint32(i))
		for _, l := range closest(problem, p, programs, shared) {
			if key := [2]int{l.first, l.second}; !named[key] {
				named[key], leads = true, append(leads, l)
			}
		}
	}
	return leads
}

// closest picks a program's partners, given how many fingerprints it shares with each.
func closest(problem int, p *program, programs []*program, shared map[uint32]int) []lead {
	var leads []lead
	for i, count := range shared {
		q := programs[i]
		if share := float64(count) / float64(min(len(p.prints), len(q.prints))); count >= minPrints && share >= minShare {
			a, b := p.students[0], q.students[0]
			leads = append(leads, lead{problem, min(a, b), max(a, b), share, 0, p, q})
		}
	}
	slices.SortFunc(leads, bestFirst)
	return leads[:min(len(leads), partners)]
}
