package ctd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Limits on one number.
const (
	maxDigits = 1_200_000
	maxBits   = 4_000_000
	maxScale  = 18
)

var errTooLarge = errors.New("a number is over the limit of about a million digits: use a smaller one")

type kind uint8

const (
	unset kind = iota
	integer
	decimal
	text
)

// value is a string or an exact number. A number has one form only: it is n / 10^scale with the least scale, unless
// that does not fit.
type value struct {
	kind  kind
	scale uint8
	n     int64
	// large is nil for a number that fits n and scale.
	large *largeValue
}

type largeValue struct {
	number *big.Rat
	text   string
}

var powersOfTen = [maxScale + 1]int64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

func intValue(n int64) value { return value{kind: integer, n: n} }

func textValue(s string) value { return value{kind: text, large: &largeValue{text: s}} }

// scaledValue is n / 10^scale.
func scaledValue(k kind, n int64, scale uint8) value {
	for ; scale > 0 && n%10 == 0; scale-- {
		n /= 10
	}
	return value{kind: k, n: n, scale: scale}
}

func ratValue(k kind, r *big.Rat) value {
	if r.Num().IsInt64() && r.Denom().IsInt64() {
		for scale, power := range powersOfTen {
			if power%r.Denom().Int64() != 0 {
				continue
			}
			if n, fits := multiply(r.Num().Int64(), power/r.Denom().Int64()); fits {
				return value{kind: k, n: n, scale: uint8(scale)}
			}
			break
		}
	}
	return value{kind: k, large: &largeValue{number: r}}
}

// parseNumber reads a well-formed number. It fails only for one that is too large.
func parseNumber(k kind, written []byte) (number value, ok bool) {
	if small, ok := parseSmall(k, written); ok {
		return small, true
	}
	digits, exponent, _ := bytes.Cut(bytes.ToLower(written), []byte("e"))
	power, _ := strconv.Atoi(string(exponent)) // It is 0 if there is none, and the nearest int if it is too large.
	if power > maxDigits || power < -maxDigits || len(digits)+max(power, -power) > maxDigits {
		return value{}, false
	}
	r, ok := new(big.Rat).SetString(string(written))
	if !ok {
		return value{}, false
	}
	return ratValue(k, r), true
}

// parseSmall reads a number of few digits that has no exponent.
func parseSmall(k kind, written []byte) (number value, ok bool) {
	sign := int64(1)
	if written[0] == '-' {
		sign = -1
		written = written[1:]
	}
	var n int64
	scale := 0
	for i, c := range written {
		switch {
		case c == '.':
			scale = len(written) - i - 1
		case !isDigit(c) || n >= 9e17 || scale > maxScale:
			return value{}, false
		default:
			n = n*10 + int64(c-'0')
		}
	}
	return scaledValue(k, sign*n, uint8(scale)), true
}

func (v value) isNumber() bool { return v.kind == integer || v.kind == decimal }

func (v value) text() string { return v.large.text }

// rat returns a number as a fraction, which the caller must not change.
func (v value) rat() *big.Rat {
	if v.large != nil {
		return v.large.number
	}
	return big.NewRat(v.n, powersOfTen[v.scale])
}

// bits measures the size of a number or a string.
func (v value) bits() int {
	switch {
	case v.large == nil:
		return 64
	case v.kind == text:
		return 8 * len(v.text())
	}
	return v.large.number.Num().BitLen() + v.large.number.Denom().BitLen()
}

// String is the value for a message.
func (v value) String() string {
	switch {
	case v.kind == text:
		return fmt.Sprintf("%.40q", v.text())
	case v.large == nil:
		return v.rat().FloatString(int(v.scale))
	case v.bits() > 1000:
		return "a number of very many digits"
	case v.rat().IsInt():
		return v.rat().RatString()
	}
	return new(big.Float).SetPrec(128).SetRat(v.rat()).Text('g', 30)
}

// valueKey is the same for equal values, and only for those.
type valueKey struct {
	n     int64
	scale uint8
	large string
}

func (v value) key() valueKey {
	switch {
	case v.large == nil:
		return valueKey{n: v.n, scale: v.scale}
	case v.kind == text:
		return valueKey{scale: maxScale + 1, large: v.text()}
	}
	return valueKey{scale: maxScale + 2, large: v.rat().Num().Text(16) + "/" + v.rat().Denom().Text(16)}
}

// compare orders two numbers or two strings.
func compare(a, b value) int {
	if x, y, _, ok := aligned(a, b); ok {
		return cmp.Compare(x, y)
	}
	if a.kind == text {
		return strings.Compare(a.text(), b.text())
	}
	return a.rat().Cmp(b.rat())
}

// aligned returns two numbers at one scale, if they fit.
func aligned(a, b value) (x, y int64, scale uint8, ok bool) {
	switch {
	case a.large != nil || b.large != nil:
		return 0, 0, 0, false
	case a.scale == b.scale:
		return a.n, b.n, a.scale, true
	case a.scale < b.scale:
		x, ok = multiply(a.n, powersOfTen[b.scale-a.scale])
		return x, b.n, b.scale, ok
	}
	y, ok = multiply(b.n, powersOfTen[a.scale-b.scale])
	return a.n, y, a.scale, ok
}
