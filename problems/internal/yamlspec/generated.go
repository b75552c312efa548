package yamlspec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// maxSeeds is the most tests that one range gives.
const maxSeeds = 1000

// Random describes inputs that are generated from the problem's format.
type Random struct {
	Seeds Seeds
	Sizes strictyaml.At[Sizes]
	// Constraints are conditions on the format's names, and Fixed gives some of those names a value or a range.
	Constraints OneOrMore[strictyaml.At[string]]
	Fixed       []strictyaml.Entry
}

// UnmarshalNode takes each key that it does not know as a name in the format.
func (r *Random) UnmarshalNode(node strictyaml.Node) error {
	entries, err := node.Entries()
	if err != nil {
		return err
	}
	r.Sizes.Value = Sizes{1, 1}
	hasSeed := false
	for _, entry := range entries {
		switch entry.Key.Text() {
		case "seed":
			hasSeed = true
			err = strictyaml.Decode(entry.Value, &r.Seeds)
		case "size":
			err = strictyaml.Decode(entry.Value, &r.Sizes)
		case "constraints":
			err = strictyaml.Decode(entry.Value, &r.Constraints)
		default:
			r.Fixed = append(r.Fixed, entry)
		}
		if err != nil {
			return err
		}
	}
	if !hasSeed {
		return errors.New(`the key "seed" is missing: write seed: 1, or seed: 1..20 for 20 tests`)
	}
	return nil
}

// Seeds is one seed, or a range of them with both ends included.
type Seeds struct {
	First, Last uint64
	IsRange     bool
}

// UnmarshalNode reads 7 or 1..20.
func (s *Seeds) UnmarshalNode(node strictyaml.Node) error {
	var err error
	s.First, s.Last, err = parseEnds(node, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) })
	s.IsRange = strings.Contains(node.Text(), "..")
	switch {
	case err != nil:
		return errors.New("a seed is a whole number, 0 or more: write one such as 7, or a range such as 1..20")
	case s.First > s.Last:
		return fmt.Errorf("the range %d..%d is empty: put the lower seed first", s.First, s.Last)
	case s.Last-s.First >= maxSeeds:
		return fmt.Errorf("the range %d..%d is past the limit of %d tests: shorten it, or search with judge stress",
			s.First, s.Last, maxSeeds)
	}
	return nil
}

// Sizes are the sizes of the first and the last test of a range.
type Sizes struct{ First, Last float64 }

// UnmarshalNode reads 0.5 or 0..1.
func (s *Sizes) UnmarshalNode(node strictyaml.Node) error {
	var err error
	s.First, s.Last, err = parseEnds(node, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
	if err != nil || !(min(s.First, s.Last) >= 0 && max(s.First, s.Last) <= 1) {
		return fmt.Errorf("the size is %.40q: give one from 0, the tiniest input, to 1, the largest", node.Text())
	}
	return nil
}

// parseEnds reads a range, or one value as both ends.
func parseEnds[T any](node strictyaml.Node, parse func(string) (T, error)) (first, last T, err error) {
	from, to, isRange := strings.Cut(node.Text(), "..")
	if !isRange {
		to = from
	}
	if first, err = parse(strings.TrimSpace(from)); err == nil {
		last, err = parse(strings.TrimSpace(to))
	}
	return first, last, err
}
