package units

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// quantity is a kind of amount: its units, and the words that its errors use.
type quantity struct {
	noun    string
	units   string // the list that errors offer
	usual   string // the unit suggested for a bare number
	example string
	// scale gives the value of each unit, by its name in lower case.
	scale map[string]int64
}

// maxAmountLength keeps the exact arithmetic cheap.
const maxAmountLength = 100

var amount = lazyregexp.New(`^([-+]?(?:\d+\.?\d*|\.\d+))[\s\x{a0}\x{202f}\x{2009}]*([A-Za-zµμ]*)$`)

func (q quantity) parse(text string) (int64, error) {
	text = strings.TrimSpace(text)
	parts := amount.FindStringSubmatch(text)
	if parts == nil || len(text) > maxAmountLength {
		if strings.Contains(text, ",") {
			return 0, fmt.Errorf("%.40q has a comma: write decimals with a point, and no thousands separator", text)
		}
		return 0, fmt.Errorf("%.40q is not a %s: write a number and a unit, such as %s", text, q.noun, q.example)
	}
	number, unit := parts[1], parts[2]
	value, _ := new(big.Rat).SetString(number) // the pattern admits only decimals
	scale, known := q.scale[strings.ToLower(unit)]
	switch {
	case value.Sign() <= 0:
		return 0, fmt.Errorf("%.40q is not above zero: write a positive %s, such as %s", text, q.noun, q.example)
	case unit == "":
		return 0, fmt.Errorf("%.40q has no unit: add %s, as in %s%s", text, q.units, number, q.usual)
	case !known:
		return 0, fmt.Errorf("%.40q has an unknown unit: use %s", text, q.units)
	}
	value.Mul(value, big.NewRat(scale, 1))
	whole := new(big.Int).Quo(value.Num(), value.Denom())
	switch {
	case !whole.IsInt64():
		return 0, fmt.Errorf("%.40q is too large: write a smaller %s, such as %s", text, q.noun, q.example)
	case whole.Sign() == 0:
		return 0, fmt.Errorf("%.40q rounds to zero: write a larger %s, such as %s", text, q.noun, q.example)
	}
	return whole.Int64(), nil
}
