package ctd

import (
	"errors"
	"fmt"
	"math"
	"math/big"
)

// maxFractionBits is lower than maxBits, as reducing a fraction takes quadratic time.
const maxFractionBits = 200_000

// calculate applies one of + - * / % ^ exactly. On integers, / and % round toward zero.
func calculate(operator byte, a, b value) (value, error) {
	k := max(a.kind, b.kind)
	switch {
	case k == text:
		return value{}, fmt.Errorf("%c cannot take a string", operator)
	case operator == '^':
		return power(a, b)
	case operator == '%' && k != integer:
		return value{}, errors.New("% takes only integers")
	case (operator == '/' || operator == '%') && b.large == nil && b.n == 0:
		return value{}, errors.New("it divides by zero")
	}
	if result, fits := calculateSmall(operator, k, a, b); fits {
		return result, nil
	}
	size := a.bits() + b.bits()
	if k == decimal && size > maxFractionBits || operator == '*' && size > maxBits {
		return value{}, errTooLarge
	}
	x, y, result := a.rat(), b.rat(), new(big.Rat)
	switch {
	case operator == '+':
		result.Add(x, y)
	case operator == '-':
		result.Sub(x, y)
	case operator == '*':
		result.Mul(x, y)
	case k == decimal:
		result.Quo(x, y)
	case operator == '/':
		result.SetInt(new(big.Int).Quo(x.Num(), y.Num()))
	default:
		result.SetInt(new(big.Int).Rem(x.Num(), y.Num()))
	}
	return ratValue(k, result), nil
}

// calculateSmall is calculate within 64 bits.
func calculateSmall(operator byte, k kind, a, b value) (result value, fits bool) {
	x, y, scale, fits := aligned(a, b)
	var n int64
	switch {
	case !fits:
	case operator == '+':
		n = x + y
		fits = (n > x) == (y > 0)
	case operator == '-':
		n = x - y
		fits = (n < x) == (y > 0)
	case operator == '*':
		n, fits = multiply(a.n, b.n)
		scale = a.scale + b.scale
	case k == decimal || x == math.MinInt64:
		fits = false
	case operator == '/':
		n = x / y
	default:
		n = x % y
	}
	return scaledValue(k, n, scale), fits && scale <= maxScale
}

func multiply(a, b int64) (product int64, fits bool) {
	product = a * b
	return product, a == 0 || product/a == b && (a != -1 || b != math.MinInt64)
}

func power(base, exponent value) (value, error) {
	if exponent.kind != integer || exponent.large != nil || exponent.n < 0 {
		return value{}, fmt.Errorf("the exponent %s is not an integer from 0 to 2^63-1", exponent)
	}
	r, limit := base.rat(), int64(maxBits)
	if !r.IsInt() {
		limit = maxFractionBits
	}
	if growth := int64(max(r.Num().BitLen(), r.Denom().BitLen())); growth > 1 && exponent.n > limit/growth {
		return value{}, errTooLarge
	}
	e := big.NewInt(exponent.n)
	result := new(big.Rat).SetInt(new(big.Int).Exp(r.Num(), e, nil))
	if !r.IsInt() {
		result.SetFrac(result.Num(), new(big.Int).Exp(r.Denom(), e, nil))
	}
	return ratValue(base.kind, result), nil
}
