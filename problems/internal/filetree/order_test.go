package filetree_test

import (
	"cmp"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

func TestNaturalOrderCountsAsPeopleDo(t *testing.T) {
	sorted := []string{"", "01", "1", "1a", "2", "10", "99999999999999999999", "100000000000000000000",
		"A", "a", "a/2", "a/10", "a-1", "a2", "A10", "b"}
	for i, a := range sorted {
		for j, b := range sorted {
			if got := filetree.CompareNatural(a, b); got != cmp.Compare(i, j) {
				t.Errorf("CompareNatural(%q, %q) = %d", a, b, got)
			}
		}
	}
}
