package model

import (
	"math"
	"math/big"
	"testing"
)

func TestArithmeticIsExactOrFails(t *testing.T) {
	values := []int64{math.MinInt64, math.MinInt64 + 1, -1 << 32, -2, -1, 1, 2, 1 << 31, 1 << 32, math.MaxInt64}
	for name, op := range map[string]struct {
		checked func(*Env, int64, int64) int64
		exact   func(z, a, b *big.Int) *big.Int
	}{
		"+": {Add, (*big.Int).Add},
		"-": {Subtract, (*big.Int).Sub},
		"*": {Multiply, (*big.Int).Mul},
		"/": {Divide, (*big.Int).Quo},
		"%": {Remainder, (*big.Int).Rem},
	} {
		for _, a := range values {
			for _, b := range values {
				var e Env
				got := op.checked(&e, a, b)
				want := op.exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				if (e.Failure == "") != want.IsInt64() || want.IsInt64() && got != want.Int64() {
					t.Errorf("%d %s %d gave %d and %q, want %s", a, name, b, got, e.Failure, want)
				}
			}
		}
	}
}

func TestACellSetKeepsItsMembersWhenItBecomesABitSet(t *testing.T) {
	set := CellSet{Lo: -5000, Hi: 5000}
	for _, wantNew := range []bool{true, false} {
		for cell := set.Lo; cell <= set.Hi; cell += 50 {
			if set.Add(cell) != wantNew {
				t.Fatalf("adding %d did not give %t", cell, wantNew)
			}
		}
	}
	if set.bits == nil {
		t.Error("it never became a bit set")
	}
}
