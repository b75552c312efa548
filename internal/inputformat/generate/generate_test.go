package generate

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
)

func mustParse(t *testing.T, text string) *model.Format {
	t.Helper()
	f, err := parse.File("f.yaml", []byte("format:\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// The expected inputs are those of the last release. Stored results depend on them.
func TestASeedKeepsItsInput(t *testing.T) {
	for _, c := range []struct{ format, want string }{
		{"- line: {a: 1..1000, b: -5..a}", "159 -4\n"},
		{"- line: {p: {permutation: 1..6}}", "1 2 3 4 5 6\n"},
		{"- tree: {nodes: 4}", "1 2\n2 3\n3 4\n"},
		{"- grid: {rows: 2, cols: 4, chars: '.#S', exactly: {S: 1}}", "...#\n.#S.\n"},
	} {
		if got, err := Input(mustParse(t, c.format), 7, 0.5); err != nil || string(got) != c.want {
			t.Errorf("%s gave %q and %v, want %q", c.format, got, err, c.want)
		}
	}
}
