package textdiff

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEachTextCanBeReadBackFromItsLines(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("aé1 \n")))
	undraw := strings.NewReplacer("·", " ", "↵", "")
	for seed := range 500 {
		answer, output := text.Example(2*seed), text.Example(2*seed+1)
		var got [3]string
		for _, line := range Lines(answer, output) {
			whole := ""
			for _, piece := range line.Pieces {
				whole += undraw.Replace(piece.Text)
			}
			for _, side := range []Side{Answer, Output} {
				if line.Side == side || line.Side == Both {
					got[side] += whole + "\n"
				}
			}
		}
		if got[Answer] != EndLine(answer) || got[Output] != EndLine(output) {
			t.Fatalf("%q and %q came back as %q and %q", answer, output, got[Answer], got[Output])
		}
	}
}
