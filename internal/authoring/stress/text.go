package stress

import (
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
