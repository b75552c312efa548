package strengthen

import (
	"cmp"
	"maps"
	"slices"
)

// coverSteps bounds the search for a smaller cover than the first, which is greedy.
const coverSteps = 20_000

// cover returns the smallest set of numbers that it finds such that each list holds one of them, sorted. Among
// equally good numbers it prefers the lower. No list may be empty.
func cover(lists [][]int) []int {
	var best []int
	steps := 0
	var extend func(chosen []int, open [][]int)
	extend = func(chosen []int, open [][]int) {
		if len(open) == 0 {
			best = slices.Clone(chosen)
			return
		}
		gain := map[int]int{}
		for _, list := range open {
			for _, n := range list {
				gain[n]++
			}
		}
		// One of the shortest list must be taken, so it gives the fewest branches.
		options := slices.Clone(slices.MinFunc(open, func(a, b []int) int { return len(a) - len(b) }))
		slices.SortFunc(options, func(a, b int) int { return cmp.Or(gain[b]-gain[a], a-b) })
		for _, n := range options {
			steps++
			if best != nil && (len(chosen)+1 >= len(best) || steps > coverSteps) {
				return
			}
			extend(append(chosen, n), slices.DeleteFunc(slices.Clone(open), func(list []int) bool {
				return slices.Contains(list, n)
			}))
		}
	}
	extend(nil, lists)
	slices.Sort(best)
	return best
}

// preferWiderCover replaces each number of a cover by one that is in more lists, where the result is still a
// cover.
func preferWiderCover(lists [][]int, chosen []int) []int {
	breadth := map[int]int{}
	for _, list := range lists {
		for _, n := range list {
			breadth[n]++
		}
	}
	for i := range chosen {
		for _, n := range slices.Sorted(maps.Keys(breadth)) {
			other := slices.Clone(chosen)
			other[i] = n
			isMissed := func(list []int) bool {
				return !slices.ContainsFunc(other, func(n int) bool { return slices.Contains(list, n) })
			}
			if breadth[n] > breadth[chosen[i]] && !slices.ContainsFunc(lists, isMissed) {
				chosen = other
			}
		}
	}
	return slices.Sorted(slices.Values(chosen))
}
