package strengthen

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestACoverIsAsSmallAsAny(t *testing.T) {
	const numbers = 8
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		lists := make([][]int, random.IntN(15))
		for i := range lists {
			lists[i] = random.Perm(numbers)[:1+random.IntN(4)]
		}
		covers := func(has func(n int) bool) bool {
			return !slices.ContainsFunc(lists, func(list []int) bool { return !slices.ContainsFunc(list, has) })
		}
		fewest := numbers
		for set := range uint(1 << numbers) {
			if covers(func(n int) bool { return set>>n&1 == 1 }) {
				fewest = min(fewest, bits.OnesCount(set))
			}
		}
		if got := preferWiderCover(lists, cover(lists)); len(got) != fewest || !covers(func(n int) bool { return slices.Contains(got, n) }) {
			t.Fatalf("%v: got %v, and %d would do", lists, got, fewest)
		}
	}
}
