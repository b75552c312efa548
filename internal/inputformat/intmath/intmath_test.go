package intmath

import (
	"math"
	"testing"
)

func TestTheEndsOfInt64DoNotOverflow(t *testing.T) {
	const lowest, highest = math.MinInt64, math.MaxInt64
	if got := Distance(highest, lowest); got != math.MaxUint64 {
		t.Errorf("Distance gave %d", got)
	}
	if got := Toward(lowest, highest, 1<<63); got != 0 {
		t.Errorf("Toward gave %d", got)
	}
	if got := Toward(5, 2, math.MaxUint64); got != 2 {
		t.Errorf("Toward passed its goal, to %d", got)
	}
	if got := Bisect(lowest, highest, func(n int64) bool { return n >= 41 }); got != 41 {
		t.Errorf("Bisect gave %d upward", got)
	}
	if got := Bisect(highest, lowest, func(n int64) bool { return n <= 41 }); got != 41 {
		t.Errorf("Bisect gave %d downward", got)
	}
}
