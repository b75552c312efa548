package filetree

import (
	"cmp"
	"strings"
)

// CompareNatural orders paths as people count, with "2" before "10" and letter
// case ignored. Only equal paths compare equal.
func CompareNatural(a, b string) int {
	x, y := strings.ToLower(a), strings.ToLower(b)
	for x != "" && y != "" {
		i, j := leadingDigits(x), leadingDigits(y)
		var order int
		if i > 0 && j > 0 {
			m, n := strings.TrimLeft(x[:i], "0"), strings.TrimLeft(y[:j], "0")
			order = cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n))
		} else {
			i, j = 1, 1
			order = cmp.Compare(rank(x[0]), rank(y[0]))
		}
		if order != 0 {
			return order
		}
		x, y = x[i:], y[j:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

// rank puts the slash first, which keeps a folder's files together.
func rank(b byte) int {
	if b == '/' {
		return -1
	}
	return int(b)
}
