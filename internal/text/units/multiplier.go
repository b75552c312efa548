package units

import (
	"fmt"
	"strconv"
	"strings"
)

const minMultiplier, maxMultiplier = 0.1, 100

// Multiplier is a factor for a time limit, written as 2, 1.5 or 2x.
type Multiplier float64

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Multiplier) UnmarshalText(text []byte) error {
	factor, err := strconv.ParseFloat(strings.Trim(string(text), "x× "), 64)
	if isInRange := factor >= minMultiplier && factor <= maxMultiplier; err != nil || !isInRange {
		return fmt.Errorf("%.40q is not a multiplier: give a number from %g to %d, such as 2 or 1.5",
			text, minMultiplier, maxMultiplier)
	}
	*m = Multiplier(factor)
	return nil
}

// Factors converts multipliers to plain numbers, and leaves out those that are blank. It returns nil for none.
func Factors(multipliers map[string]Multiplier) (factors map[string]float64) {
	for name, multiplier := range multipliers {
		if multiplier == 0 {
			continue
		}
		if factors == nil {
			factors = map[string]float64{}
		}
		factors[name] = float64(multiplier)
	}
	return factors
}
