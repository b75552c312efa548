package stress

import (
	"crypto/sha256"
	"slices"
	"strings"
)

// text is an input as lines of tokens.
type text [][]string

func splitText(input []byte) (t text) {
	for line := range strings.Lines(string(input)) {
		t = append(t, strings.Fields(line))
	}
	return t
}

func (t text) clone() text {
	copied := make(text, len(t))
	for i, line := range t {
		copied[i] = slices.Clone(line)
	}
	return copied
}

func (t text) bytes() (joined []byte) {
	for _, line := range t {
		joined = append(joined, strings.Join(line, " ")...)
		joined = append(joined, '\n')
	}
	return joined
}

// inputSet holds inputs by their hash, up to a bounded number.
type inputSet map[[sha256.Size]byte]bool

func (s inputSet) add(input []byte) {
	const maxInputs = 1 << 18
	if len(s) < maxInputs {
		s[sha256.Sum256(input)] = true
	}
}

func (s inputSet) has(input []byte) bool { return s[sha256.Sum256(input)] }
