// Package intmath has helpers that work over the whole range of int64 without overflow.
package intmath

// Distance is |a-b|, which always fits.
func Distance(a, b int64) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// Toward moves x by step in the direction of goal, and stops there.
func Toward(x, goal int64, step uint64) int64 {
	switch {
	case step >= Distance(x, goal):
		return goal
	case goal > x:
		return x + int64(step)
	}
	return x - int64(step)
}

// Clamp limits x to lo..hi. It returns lo if the range is empty.
func Clamp(x, lo, hi int64) int64 { return max(lo, min(x, hi)) }

// SaturateUint converts x to an integer, limited to 0..2^63.
func SaturateUint(x float64) uint64 { return uint64(max(0, min(x, 1<<63))) }

// Bisect returns the good value nearest to bad. isGood must change only once between the two.
func Bisect(bad, good int64, isGood func(int64) bool) int64 {
	for Distance(bad, good) > 1 {
		if middle := Toward(bad, good, Distance(bad, good)/2); isGood(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

// Excess returns by how much a exceeds b, or 0.
func Excess(a, b int64) float64 {
	if a <= b {
		return 0
	}
	return float64(Distance(a, b))
}

// GCD returns the greatest common divisor. That of a number and 0 is the number.
func GCD(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
