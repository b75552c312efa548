package compare

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
)

// maxNumber is the length of the longest token that is read as a number.
const maxNumber = 4096

// syntax is what a token looks like.
type syntax int

const (
	word    syntax = iota // not a number: hexadecimal, inf and nan among others
	integer               // digits with an optional sign
	decimal               // a number with a point or an exponent
)

func syntaxOf(token []byte) syntax {
	if len(token) > maxNumber {
		return word
	}
	kind := integer
	rest, digits := cutDigits(cutSign(token))
	if len(rest) > 0 && rest[0] == '.' {
		var fraction int
		rest, fraction = cutDigits(rest[1:])
		kind = decimal
		digits += fraction
	}
	if digits > 0 && len(rest) > 0 && lower(rest[0]) == 'e' {
		rest, digits = cutDigits(cutSign(rest[1:]))
		kind = decimal
	}
	if digits == 0 || len(rest) > 0 {
		return word
	}
	return kind
}

func cutSign(b []byte) []byte {
	if len(b) > 0 && (b[0] == '+' || b[0] == '-') {
		return b[1:]
	}
	return b
}

func cutDigits(b []byte) (rest []byte, n int) {
	for n < len(b) && '0' <= b[n] && b[n] <= '9' {
		n++
	}
	return b[n:], n
}

// closeEnough reports whether two tokens are numbers within c's tolerance. An integer answer is taken to
// be a count, so the tolerance never reaches the next integer. The ICPC checker has no such rule, and
// accepts whatever floating-point arithmetic accepts, like the contest systems on which its problems were
// tested.
func closeEnough(c rules, answer, output []byte) bool {
	want, got := syntaxOf(answer), syntaxOf(output)
	if want == word || got == word {
		return false
	}
	isCount := want == integer && !c.icpc
	if isCount && got == integer {
		return sameInteger(answer, output)
	}
	a, errA := strconv.ParseFloat(string(answer), 64)
	o, errO := strconv.ParseFloat(string(output), 64)
	if errA != nil || errO != nil {
		return false
	}
	gap, tolerance := math.Abs(a-o), max(c.Absolute, c.Relative*math.Abs(a))
	if c.icpc && gap <= tolerance {
		return true
	}
	if isCount {
		tolerance = min(tolerance, 1)
	}
	// Binary arithmetic decides unless its rounding could change the result.
	rounding := 1e-14*max(math.Abs(a), math.Abs(o), tolerance) + 1e-300
	if math.Abs(gap-tolerance) > rounding {
		return gap < tolerance
	}
	return exactlyClose(c, rational(answer, a), rational(output, o), isCount)
}

func sameInteger(a, b []byte) bool {
	x, y := bytes.TrimLeft(cutSign(a), "0"), bytes.TrimLeft(cutSign(b), "0")
	return bytes.Equal(x, y) && (len(x) == 0 || (a[0] == '-') == (b[0] == '-'))
}

// exactlyClose is [closeEnough] in exact arithmetic, for numbers at the edge of the tolerance.
func exactlyClose(c rules, answer, output *big.Rat, isCount bool) bool {
	gap := new(big.Rat).Sub(answer, output)
	gap.Abs(gap)
	if isCount && gap.Cmp(big.NewRat(1, 1)) >= 0 {
		return false
	}
	relative := asWritten(c.Relative)
	relative.Abs(relative.Mul(relative, answer))
	return gap.Cmp(asWritten(c.Absolute)) <= 0 || gap.Cmp(relative) <= 0
}

// rational returns the exact value of a number whose rounded value is known.
// One that rounds to zero is zero, which keeps 1e-999999999 cheap.
func rational(number []byte, rounded float64) *big.Rat {
	if rounded != 0 {
		if r, ok := new(big.Rat).SetString(string(number)); ok {
			return r
		}
	}
	return new(big.Rat)
}

// asWritten returns the decimal that a tolerance was most likely written as.
func asWritten(tolerance float64) *big.Rat {
	return rational(strconv.AppendFloat(nil, tolerance, 'e', -1, 64), tolerance)
}
