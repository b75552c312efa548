package read

import (
	"bytes"
	"math"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// parseNumber returns the cell that a token spells, or else what is wrong with it.
func parseNumber(d *model.Domain, token []byte) (cell int64, flaw string) {
	negative := len(token) > 0 && token[0] == '-'
	if negative {
		token = token[1:]
	}
	var fraction []byte
	var pointed bool
	if d.MaxPlaces > 0 {
		token, fraction, pointed = bytes.Cut(token, []byte{'.'})
	}
	size, ok := appendDigits(0, token)
	if ok && pointed {
		size, ok = appendDigits(size, fraction)
	}
	switch {
	case !ok && d.MaxPlaces > 0:
		return 0, "be a decimal number"
	case !ok:
		return 0, "be a whole number"
	case len(token) > 1 && token[0] == '0':
		return 0, "have no leading zero"
	case len(fraction) < d.MinPlaces || len(fraction) > d.MaxPlaces:
		return 0, "have " + between(int64(d.MinPlaces), int64(d.MaxPlaces)) + " decimal places"
	case negative && size == 0 && !pointed: // printf writes a tiny negative number as -0.000
		return 0, "have no sign on zero"
	}
	for range d.MaxPlaces - len(fraction) {
		size, _ = appendDigits(size, []byte{'0'})
	}
	switch {
	case negative && size <= 1<<63:
		return -int64(size), ""
	case size <= math.MaxInt64:
		return int64(size), ""
	}
	return 0, outOfRange
}

const outOfRange = "be in range"

// appendDigits saturates, and reports whether there are digits and nothing else.
func appendDigits(n uint64, digits []byte) (uint64, bool) {
	for _, c := range digits {
		switch {
		case c < '0' || c > '9':
			return 0, false
		case n > 1e18:
			n = math.MaxUint64
		default:
			n = n*10 + uint64(c-'0')
		}
	}
	return n, len(digits) > 0
}
