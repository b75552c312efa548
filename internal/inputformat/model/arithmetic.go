package model

import (
	"math"
	"math/bits"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// Add returns a+b. Like the other operators, it records an overflow or other failure in e and returns 0.
func Add(e *Env, a, b int64) int64 {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum
	}
	return e.Fail(Overflow)
}

// Subtract returns a-b.
func Subtract(e *Env, a, b int64) int64 {
	if difference := a - b; (difference < a) == (b > 0) {
		return difference
	}
	return e.Fail(Overflow)
}

// Multiply returns a*b.
func Multiply(e *Env, a, b int64) int64 {
	high, low := bits.Mul64(intmath.Distance(a, 0), intmath.Distance(b, 0))
	if high == 0 && (low <= math.MaxInt64 || low == 1<<63 && (a < 0) != (b < 0)) {
		return a * b
	}
	return e.Fail(Overflow)
}

// Divide returns a/b, rounded toward zero.
func Divide(e *Env, a, b int64) int64 {
	switch b {
	case 0:
		return e.Fail(zeroDivide)
	case -1:
		return Subtract(e, 0, a)
	}
	return a / b
}

// Remainder returns a%b, which has the sign of a.
func Remainder(e *Env, a, b int64) int64 {
	if b == 0 {
		return e.Fail(zeroDivide)
	}
	return a % b
}

// Power returns base to the power of exponent, which must not be negative.
func Power(e *Env, base, exponent int64) int64 {
	if exponent < 0 {
		return e.Fail(badPower)
	}
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = Multiply(e, result, base)
		}
		if exponent > 1 {
			base = Multiply(e, base, base)
		}
	}
	return result
}
