package infer

import (
	"fmt"
	"slices"
	"strings"
)

// quota says how often a character or a number occurs.
type quota struct {
	*rule
	// bound is exactly, at_least or at_most, and count an expression.
	key, bound, count string
}

// findQuotas counts the characters in each span of tokens. There is one span for each instance of the block.
func (d *draft) findQuotas(f *field, offsets []int32, in *block, scope []*field) {
	const maxAlphabet = 10
	if len(f.alphabet) < 2 || len(f.alphabet) > maxAlphabet {
		return
	}
	counts := make([][]int64, len(f.alphabet))
	var tally [256]int64
	for lo, hi := range spans(offsets) {
		for i := lo; i < hi; i++ {
			for _, c := range f.token(i) {
				tally[c]++
			}
		}
		for k, c := range []byte(f.alphabet) {
			counts[k] = append(counts[k], tally[c])
			tally[c] = 0
		}
	}
	commonest := 0
	for k := range counts {
		if slices.Max(counts[k]) > slices.Max(counts[commonest]) {
			commonest = k
		}
	}
	for k, seen := range counts {
		d.addQuota(f, f.alphabet[k:k+1], seen, k == commonest, func(other *field) bool {
			return other.in == in && other.isInteger() && slices.Equal(other.values, seen)
		}, scope)
	}
}

func (d *draft) addQuota(f *field, char string, seen []int64, isFiller bool, states func(*field) bool, scope []*field) {
	least, most := slices.Min(seen), slices.Max(seen)
	q := quota{key: quote(char), bound: "exactly", count: "1"}
	switch at := slices.IndexFunc(scope, states); {
	case at >= 0 && (least != most || !scope[at].isSize && most > 1):
		q.count = scope[at].name
	case least == most && !isFiller && (most == 1 || len(seen) > 2):
		q.count = fmt.Sprint(most)
	case least > 0:
		q.bound = "at_least"
		// A higher count is believed only if it is small, and many tests keep to it.
		if least <= 3 && len(seen) >= 8 {
			q.count = fmt.Sprint(least)
		}
	case most == 1 && !isFiller:
		q.bound = "at_most"
	default:
		return
	}
	q.rule = d.addRule(true, f.name, fmt.Sprintf("has %s %s %s", strings.ReplaceAll(q.bound, "_", " "), q.count, q.key))
	f.quotas = append(f.quotas, q)
}

func (f *field) writeQuotas() (keys []string) {
	for _, bound := range []string{"exactly", "at_least", "at_most"} {
		var entries []string
		for _, q := range f.quotas {
			if q.on && q.bound == bound {
				entries = append(entries, q.key+": "+q.count)
			}
		}
		if entries != nil {
			keys = append(keys, bound+": "+mapping(entries))
		}
	}
	return keys
}
