package inputformat

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

func TestViolationsGiveLineColumnAndRule(t *testing.T) {
	const (
		pair  = "- line: {N: 1..50, K: -5..N}"
		dec   = "- line: {x: {values: 0..2.5, places: 1..2}}"
		grid  = "- line: {R: 1..9}\n- grid: {name: g, rows: R, cols: 3, chars: '.#S', exactly: {S: 1}}\n- require: g[0][0] != '#'"
		cases = "- line: {T: 1..9}\n- {repeat: T, distinct: true, of: [line: {N: 1..9}]}\n- require: sum(N) <= 10"
		arrow = "- line: {a: {chars: A-Z, length: 1, count: 1..2}, to: ['->'], c: {chars: A-Z, length: 1}}"
		until = "- {repeat: 1..2, until: '0', of: [line: {N: 1..9}]}"
	)
	list := func(rules string) string { return "- line: {a: {values: 1..9, count: 3" + rules + "}}" }
	graph := func(rules string) string { return "- graph: {nodes: 4, edges: 3" + rules + "}" }
	parents := func(rules string) string { return "- line: {p: {parents: 1..4" + rules + "}}" }
	polygon := func(rules string) string { return "- line: {n: 0..9, p: {points: n, values: 0..9" + rules + "}}" }
	for _, c := range []struct{ format, input, want string }{
		{arrow, "-> C\n", "line 1, column 1: the list must have 1 to 2 values, but has 0"},
		{arrow, "A B C -> D\n", `line 1, column 5: to must be one of ->, but is "C"`},
		{arrow, "A B\n", "line 1, column 4: expected a space and then to"},
		{"- line: {a: {values: 1..9, count: 2..3}, b: 1..9}", "1 2\n", "line 1, column 2: a must have 2 to 3 values"},
		{parents(""), "1 4 3\n", "line 1, column 1: p must be a tree, but node 4 is its own ancestor"},
		{parents(", ordered: true"), "1 4 1\n", "line 1, column 1: p must give each node a lower parent, but node 3"},
		{parents(", root: 0"), "2 0 0 1\n", "line 1, column 1: p must have one root, but has nodes 2 and 3"},
		{parents(", root: 0"), "2 3 4 1\n", "line 1, column 1: p must have a root, but has no 0"},
		{parents(", root: -1"), "-1 0 1 1\n", "line 1, column 1: p must hold nodes and one -1, but has 0"},
		{parents(", root: 0, first_is_root: true"), "2 0 1 1\n", "line 1, column 1: p must have node 1 as its root"},
		{polygon(""), "2 0 0 1 1\n", "line 1, column 3: p must have at least 3 points"},
		{polygon(""), "4 0 0 1 1 0 0 1 0\n", "line 1, column 3: p must have distinct points, but points 1 and 3"},
		{polygon(""), "4 0 0 1 1 1 0 0 1\n", "line 1, column 3: p must be simple, but the edges after points 1 and 3"},
		{polygon(", collinear: true"), "3 0 0 1 1 2 2\n", "line 1, column 3: p must be simple, but turns back"},
		{polygon(""), "4 0 0 1 0 2 0 0 1\n", "line 1, column 3: p must turn at every point, but point 2"},
		{polygon(", convex: true"), "4 0 0 4 0 1 1 0 4\n", "line 1, column 3: p must be convex, but bends inward"},
		{polygon(", convex: true"), "5 0 3 6 3 1 0 3 5 5 0\n", "line 1, column 3: p must be simple"},
		{polygon(", orientation: clockwise"), "3 0 0 1 0 0 1\n", "line 1, column 3: p must go clockwise"},
		{pair, "51 1\n", "line 1, column 1: N must be in 1..50, but is 51"},
		{pair, "7 8\n", "line 1, column 3: K must be in -5..N (here -5..7), but is 8"},
		{pair, "18446744073709551617 1\n", "line 1, column 1: N must be in 1..50"},
		{pair, "07 1\n", `line 1, column 1: N must have no leading zero, but is "07"`},
		{pair, "7 -0\n", "line 1, column 3: K must have no sign on zero"},
		{pair, "+7 1\n", "line 1, column 1: N must be a whole number"},
		{pair, "7  1\n", "line 1, column 3: expected K, but found a space"},
		{pair, "7\t1\n", `line 1, column 2: expected a space and then K, but found '\t'`},
		{pair, "7 1 \n", "line 1, column 4: expected the end of the line, but found a space"},
		{pair, "7 1\r\n", "line 1, column 4: expected the end of the line, but found a carriage return"},
		{pair, "7 1", "line 1, column 4: expected the end of the line, but found the end of the input"},
		{pair, "7 1\n\n", "line 2, column 1: expected the end of the input"},
		{pair, "7 1\n\x1b[2J", `line 2, column 1: expected the end of the input, but found '\x1b'`},
		{dec, "2.51\n", "line 1, column 1: x must be in 0..2.5, but is 2.51"},
		{dec, "2\n", "line 1, column 1: x must have 1 to 2 decimal places"},
		{dec, ".5\n", "line 1, column 1: x must be a decimal number"},
		{"- line: {w: [yes, no]}", "yess\n", `line 1, column 1: w must be one of yes, no, but is "yess"`},
		{list(""), "1 2\n", "line 1, column 4: a must have 3 values, but has 2 before the end of the line"},
		{list(""), "1 2 3 4\n", "line 1, column 6: expected the end of the line"},
		{list(", distinct: true"), "1 2 1\n", "line 1, column 5: a must have distinct values, but 1 came before"},
		{list(", sorted: true"), "1 3 2\n", "line 1, column 5: a must be sorted, but 2 follows 3"},
		{"- lines: {p: {permutation: 1..3}}", "1\n3\n3\n", "line 3, column 1: p must have distinct values"},
		{grid, "2\nS..\n.x.\n", `line 3, column 2: g may hold only ".#S", but has "x"`},
		{grid, "2\nS..\n..\n", "line 3, column 3: a row of g must have 3 characters, but has 2"},
		{grid, "1\nS...\n", "line 2, column 4: a row of g must have 3 characters, but has more"},
		{grid, "2\nS..\n.S.\n", `line 3, column 2: g must have exactly 1 of "S", but has more`},
		{grid, "1\n...\n", `line 2, column 1: g must have exactly 1 of "S", but has 0`},
		{grid, "1\n#S.\n", `line 2, column 1: g[0][0] != '#' does not hold: g[0][0] is "#"`},
		{cases, "2\n5\n6\n", "line 3, column 1: sum(N) <= 10 does not hold: sum(N) is 11"},
		{cases, "3\n1\n2\n1\n", "line 4, column 1: the items must be distinct"},
		{until, "1\n", `line 2, column 1: expected the line "0", but found the end of the input`},
		{until, "0\n", "line 1, column 1: expected 1 to 2 repeats"},
		{until, "1\n2\n3\n0\n", `line 3, column 1: expected the line "0" after 2 repeats`},
		{graph(""), "1 2\n2 5\n", "line 2, column 3: a node must be in 1..4, but is 5"},
		{graph(""), "1 2\n2 2\n3 4\n", "line 2, column 1: an edge must join two different nodes"},
		{graph(""), "1 2\n3 4\n2 1\n", "line 3, column 1: edges must be distinct"},
		{graph(", ordered: true"), "1 2\n4 3\n2 3\n", "line 2, column 1: an edge must give its lower node first"},
		{
			graph(", connected: true"), "1 2\n2 3\n3 1\n",
			"line 1, column 1: the graph must be connected, but has 2 parts",
		},
		{graph(", directed: true, acyclic: true"), "1 2\n2 3\n3 1\n", "line 1, column 1: the graph must be acyclic"},
		{
			graph(", directed: true, name: g") + "\n- require: reaches(g, 1, 4)", "1 2\n2 3\n4 3\n",
			"line 1, column 1: reaches(g, 1, 4) does not hold",
		},
		{"- tree: {nodes: 4}", "1 2\n2 3\n3 1\n", "line 3, column 1: there must be no cycle"},
		{"- tree: {nodes: 3, rooted: true}", "1 2\n3 2\n", "line 2, column 1: edges must lead away from the root"},
		{
			"- line: {a: 1..10^18}\n- require: a*a > 0", "4000000000\n",
			"line 1, column 1: a*a > 0 has no value, as it overflows 64 bits",
		},
		{
			"- line: {N: 1..10^18}\n- line: {p: {permutation: 1..N}}", "1000000000000000000\n1\n",
			"line 2, column 2: p must have",
		},
	} {
		err := mustParse(t, c.format).Validate(strings.NewReader(c.input))
		if violation, ok := errors.AsType[*Violation](err); !ok || !strings.HasPrefix(violation.Error(), c.want) {
			t.Errorf("%s on %q\n got %v\nwant %s", c.format, c.input, err, c.want)
		}
	}
}

func TestADecimalMayRoundToMinusZero(t *testing.T) {
	mustValidate(t, mustParse(t, "- line: {x: {values: -1..1, places: 3}}"), []byte("-0.000\n"))
}

func TestASumInsideACaseCoversThatCaseAlone(t *testing.T) {
	f := mustParse(t, `
- repeat: 2
  of:
    - {repeat: 2, of: [line: {k: 1..9}]}
    - require: sum(k) <= 10
- require: sum(k) <= 15`)
	for input, valid := range map[string]bool{"5\n5\n2\n3\n": true, "5\n6\n1\n1\n": false, "5\n5\n3\n3\n": false} {
		if err := f.Validate(strings.NewReader(input)); (err == nil) != valid {
			t.Errorf("%q gave %v", input, err)
		}
	}
}

func TestInputMayArriveInAnyPieces(t *testing.T) {
	forEachExample(t, func(t *testing.T, f *Format) {
		if err := f.Validate(iotest.OneByteReader(bytes.NewReader(mustGenerate(t, f, 3, 0.7)))); err != nil {
			t.Fatal(err)
		}
	})
}

func TestLongRowsAreComparedWhole(t *testing.T) {
	f := mustParse(t, "- lines: {s: {chars: ab, length: 1..10^6, count: 2, distinct: true}}")
	row := strings.Repeat("a", 300_000)
	mustValidate(t, f, []byte("a"+row+"\nb"+row+"\n"))
	if f.Validate(strings.NewReader(row+"\n"+row+"\n")) == nil {
		t.Error("equal rows passed")
	}
}

func TestAFailedReadIsNoViolation(t *testing.T) {
	input := io.MultiReader(strings.NewReader("3\n1 2"), iotest.ErrReader(io.ErrClosedPipe))
	if err := example(t, "list").Validate(input); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestCoverageListsTheBoundsThatNoInputReaches(t *testing.T) {
	coverage := mustParse(t, `- line: {N: 1..9, K: 0..N}
- line: {s: {chars: a-d, length: 1..3, at_most: {a: 2}}}
- require: N*K <= 20`).NewCoverage()
	for _, input := range []string{"1 0\na\n", "6 3\nabb\n"} {
		if err := coverage.Add(strings.NewReader(input)); err != nil {
			t.Fatal(err)
		}
	}
	if coverage.Add(strings.NewReader("9 0\nx\n")) == nil {
		t.Error("an invalid input was counted")
	}
	want := []string{
		"f.yaml:2:13: N never reaches its upper bound 9 (the highest is 6)",
		"f.yaml:2:22: K never reaches its upper bound N",
		`f.yaml:3:10: s never holds "c", "d"`,
		`f.yaml:3:53: the count of "a" in s never reaches its upper bound 2 (the highest is 1)`,
		"f.yaml:4:12: N*K never reaches its upper bound 20 (the highest is 18)",
	}
	if got := coverage.Unreached(); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func FuzzValidate(f *testing.F) {
	var formats []*Format
	for i, file := range examples(f) {
		formats = append(formats, mustParse(f, string(file.Data)))
		f.Add(uint8(i), mustGenerate(f, formats[i], 1, 0.2))
	}
	f.Fuzz(func(t *testing.T, which uint8, input []byte) {
		format := formats[int(which)%len(formats)]
		err := format.Validate(bytes.NewReader(input))
		if _, whole := read.ParseTree(format.model, input); (err == nil) != (whole == nil) {
			t.Fatalf("streamed: %v; whole: %v", err, whole)
		}
		v, ok := errors.AsType[*Violation](err)
		if err != nil && (!ok || v.Line < 1 || v.Column < 1 || v.Line > bytes.Count(input, []byte("\n"))+1) {
			t.Fatalf("not a place in the input: %v", err)
		}
	})
}

func BenchmarkValidate50MB(b *testing.B) {
	f := mustParse(b, "- line: {a: {values: 1..10^9, count: 5e6}}")
	input := append(bytes.Repeat([]byte("123456789 "), 5e6-1), "123456789\n"...)
	b.SetBytes(int64(len(input)))
	b.ReportAllocs()
	for b.Loop() {
		mustValidate(b, f, input)
	}
}
