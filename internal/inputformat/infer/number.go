package infer

import (
	"math"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// maxPrecise is the most that a decimal's bound may be, in units of its last place, as bounds are doubles.
const maxPrecise = 1e14

var decimal = lazyregexp.New(`^-?(0|[1-9][0-9]{0,11})(\.[0-9]+)?$`)

// parseLongDecimals reports whether all tokens are decimals, and rounds them to as many places as 64 bits can hold.
func (f *field) parseLongDecimals() bool {
	parsed := make([]float64, len(f.tokens))
	largest := 1.0
	for i := range f.tokens {
		if !decimal.Match(f.token(i)) {
			return false
		}
		parsed[i], _ = strconv.ParseFloat(string(f.token(i)), 64)
		largest = max(largest, math.Abs(parsed[i]))
	}
	f.places = int(math.Log10(maxPrecise / largest))
	f.minPlaces = min(f.minPlaces, f.places)
	for i, v := range parsed {
		f.values[i] = int64(math.Round(v * math.Pow10(f.places)))
	}
	f.shortfall = "has more decimal places in the tests than a format allows"
	return true
}

// roundOutward shortens the bounds of a decimal to what a double holds exactly.
func (f *field) roundOutward() {
	step := int64(1)
	for f.places > 0 && max(f.hi, -f.lo)/step > maxPrecise {
		step *= 10
	}
	if step > 1 && max(f.hi, -f.lo) < math.MaxInt64-step {
		f.lo -= (f.lo%step + step) % step
		f.hi += (-f.hi%step + step) % step
	}
}

// parseNumbers reports whether all tokens are numbers. It sets the values, in units of the last decimal place.
func (f *field) parseNumbers() bool {
	f.minPlaces = model.MaxPlaces
	for i := range f.tokens {
		n, places, ok := parseNumber(f.token(i))
		if !ok {
			return false
		}
		f.values[i] = n
		f.minPlaces = min(f.minPlaces, places)
		f.places = max(f.places, places)
	}
	for i := 0; f.minPlaces < f.places && i < len(f.tokens); i++ {
		_, places, _ := parseNumber(f.token(i))
		scale := powerOfTen(f.places - places)
		if max(f.values[i], -f.values[i]) > math.MaxInt64/scale {
			return false
		}
		f.values[i] *= scale
	}
	return true
}

// parseNumber reads a number as a format writes it. n is its digits without the point.
func parseNumber(token []byte) (n int64, places int, ok bool) {
	negative := token[0] == '-'
	if negative {
		token = token[1:]
	}
	point := -1
	for i, c := range token {
		switch digit := int64(c - '0'); {
		case digit <= 9 && (n < math.MaxInt64/10 || n == math.MaxInt64/10 && digit <= math.MaxInt64%10):
			n = n*10 + digit
		case c == '.' && point < 0 && i > 0 && i < len(token)-1:
			point = i
			places = len(token) - 1 - i
		default:
			return 0, 0, false
		}
	}
	hasLeadingZero := len(token) > 1 && token[0] == '0' && point != 1
	if len(token) == 0 || hasLeadingZero || places > model.MaxPlaces || negative && n == 0 && point < 0 {
		return 0, 0, false
	}
	if negative {
		n = -n
	}
	return n, places, true
}

func powerOfTen(n int) int64 { return int64(math.Pow10(n)) }
