package infer

import (
	"bytes"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/generate"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

// knownFormats are typical inputs. Each is the items of a format, with ";" between them.
var knownFormats = map[string]string{
	"list": `line: {n: 1..100, k: 1..n}; line: {a: {values: -1000..1000, count: n}}`,
	"late count": `line: {n: 1..30, q: 1..30}; line: {a: {values: 1..99, count: n}};
		{repeat: q, of: [line: {l: 1..n, r: l..n}]}`,
	"two columns": `line: {n: 1..30, m: 1..30}; lines: {a: {values: 1..9, count: n}};
		lines: {b: {values: 100..999, count: m}}`,
	"cases": `line: {t: 1..10}; {repeat: t, of: [line: {n: 1..40}, line: {a: {values: 0..1000, count: n}},
		line: {b: {permutation: 1..n}}]}`,
	"cases of strings": `line: {t: 1..10};
		{repeat: t, of: [line: {n: 1..40, k: 0..n}, line: {s: {chars: "01", length: n}}]}`,
	"cases of trees": `line: {t: 1..5}; {repeat: t, of: [line: {n: 2..30}, line: {c: {values: 0..1, count: n}},
		tree: {nodes: n}, line: {s: 1..n, e: 1..n}]}`,
	"cases of grids": `line: {t: 1..5};
		{repeat: t, of: [line: {r: 1..9, c: 1..9}, grid: {rows: r, cols: c, chars: ".#"}]}`,
	"sorted":     `line: {n: 1..50}; line: {a: {values: 1..1000, count: n, distinct: true, sorted: ascending}}`,
	"own count":  `line: {n: 1..20}; {repeat: n, of: [line: {k: 0..9, a: {values: 1..100, count: k}}]}`,
	"twice":      `line: {n: 1..20}; line: {a: {values: 1..100, count: 2*n}}`,
	"triangle":   `line: {n: 1..20}; {repeat: n, index: i, of: [line: {a: {values: 0..99, count: i+1}}]}`,
	"matrix":     `line: {n: 1..9, m: 1..9}; grid: {rows: n, cols: m, values: 0..100}`,
	"maze":       `line: {r: 2..12, c: 2..12}; grid: {rows: r, cols: c, chars: ".#SE", exactly: {S: 1, E: 1}}`,
	"to the end": `{repeat: 1..30, until: eof, of: [line: {a: 0..1000, b: 0..1000}]}`,
	"cases to a sentinel": `{repeat: 1..6, until: "0 0", of: [line: {n: 1..9, m: 1..9},
		grid: {rows: n, cols: m, chars: ".*"}]}`,
	"cases to the end": `{repeat: 1..6, until: eof, of: [line: {n: 1..9}, lines: {a: {values: 1..500, count: n}}]}`,
	"blank between": `line: {t: 1..6}; {repeat: t, index: i, of: [{if: i > 0, then: [line: {}]}, line: {n: 1..9},
		line: {a: {values: 1..50, count: n}}]}`,
	"queries": `line: {n: 1..50, q: 1..50}; {repeat: q, of: [part: {k: 1..2},
		{if: k == 1, then: [line: {l: 1..n, r: l..n}], else: [line: {x: 1..1000}]}]}`,
	"queries of one width": `line: {n: 1..50, q: 1..50}; {repeat: q, of: [part: {k: 1..2},
		{if: k == 1, then: [line: {l: 1..n, r: l..n}], else: [line: {p: 1..n, x: 1..1000000}]}]}`,
	"commands": `line: {q: 1..50}; {repeat: q, of: [part: {k: [push, pop]},
		{if: k == "push", then: [line: {x: 1..100}], else: [line: {}]}]}`,
	"graph":       `line: {n: 2..30, m: 1..60}; graph: {nodes: n, edges: m, connected: true, with: {w: 1..1000}}`,
	"acyclic":     `line: {n: 2..30, m: 1..60}; graph: {nodes: n, edges: m, directed: true, acyclic: true, from: 0}`,
	"tree, asked": `line: {n: 2..30, q: 1..30}; tree: {nodes: n}; {repeat: q, of: [line: {u: 1..n, v: 1..n}]}`,
	"parents":     `line: {n: 2..40}; line: {p: {parents: 1..n, ordered: true}}`,
	"any parents": `line: {n: 1..40}; lines: {p: {parents: 0..n-1, root: -1}}`,
	"polygon":     `line: {n: 3..12}; polygon: {points: n, values: -100..100}`,
	"convex":      `line: {n: 3..12}; polygon: {points: n, values: 0..1000, convex: true, orientation: clockwise}`,
	"records": `line: {n: 1..20};
		{repeat: n, of: [line: {s: {chars: a-z, length: 1..10}, x: {values: 0..100, places: 2}}]}`,
	"bare list":   `line: {a: {values: -100..100, count: 1..20}}`,
	"two strings": `line: {s: {chars: a-z, length: 1..50}}; line: {t: {chars: a-z, length: len(s)}}`,
}

func parseItems(t testing.TB, items string) *model.Format {
	t.Helper()
	items = strings.NewReplacer(";", ",", "\n", " ", "\t", "").Replace(items)
	format, err := parse.File("known", []byte("format: ["+items+"]"))
	if err != nil {
		t.Fatal(err)
	}
	return format
}

// draw generates n inputs, of sizes up to the given one.
func draw(t testing.TB, format *model.Format, n int, size float64) (inputs [][]byte) {
	t.Helper()
	for seed := range n {
		input, err := generate.Input(format, uint64(500+seed), size*float64(seed+1)/float64(n))
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func mustInfer(t testing.TB, tests [][]byte, options Options) *Result {
	t.Helper()
	result, err := Format(tests, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func countValid(format *model.Format, inputs [][]byte) (valid int) {
	for _, input := range inputs {
		if fits(format, input) {
			valid++
		}
	}
	return valid
}

func TestWhatAnInferredFormatGeneratesIsValidUnderTheTrueOne(t *testing.T) {
	for name, items := range knownFormats {
		t.Run(name, func(t *testing.T) {
			known := parseItems(t, items)
			tests := draw(t, known, 30, 1)
			result := mustInfer(t, tests, Options{})
			if countValid(result.Format, tests) < len(tests) {
				t.Errorf("a test does not fit\n%s", result.Text)
			}
			for _, input := range draw(t, result.Format, 40, 1) {
				if err := read.Validate(known, bytes.NewReader(input)); err != nil {
					t.Fatalf("%v in %.200q, from\n%s", err, input, result.Text)
				}
			}
		})
	}
}

func TestThreeSamplesAndAValidatorGiveNearlyTheTrueFormat(t *testing.T) {
	for name, items := range knownFormats {
		t.Run(name, func(t *testing.T) {
			known := parseItems(t, items)
			calls := 0
			result := mustInfer(t, draw(t, known, 12, 0.7)[9:], Options{Accepts: func(input []byte) (bool, error) {
				calls++
				return fits(known, input), nil
			}})
			const n = 40
			sound := countValid(known, draw(t, result.Format, n, 0.6))
			covered := countValid(result.Format, draw(t, known, n, 0.6))
			if calls > maxCalls || sound < n*9/10 || covered < n*7/10 {
				t.Errorf("after %d calls, %d of %d new inputs are valid, and %d true ones fit\n%s",
					calls, sound, n, covered, result.Text)
			}
		})
	}
}

func BenchmarkFormat(b *testing.B) {
	tests := draw(b, parseItems(b, `line: {n: 2..1e5, m: 1..2e5}; line: {a: {values: 1..1e9, count: n, distinct: true}};
		graph: {nodes: n, edges: m, connected: true, with: {w: 1..1e9}}`), 100, 1)
	b.SetBytes(int64(len(bytes.Join(tests, nil))))
	for b.Loop() {
		mustInfer(b, tests, Options{})
	}
}
