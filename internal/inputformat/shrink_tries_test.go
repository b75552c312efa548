package inputformat

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// values gives all the numbers of an input.
func values(text string) (all []int) {
	for word := range strings.FieldsSeq(text) {
		n, _ := strconv.Atoi(word)
		all = append(all, n)
	}
	return all
}

// triesCase is a failure that must shrink to at most the given bytes, in at most the given tries.
type triesCase struct {
	name, format, input string
	fails               func(v []int) bool
	bytes, tries        int
}

// run shrinks until the input has at most enough bytes, or to the end.
func (c triesCase) run(t *testing.T, enough int) {
	if !c.fails(values(c.input)) {
		t.Fatal("the input does not fail")
	}
	tries := 0
	best := len(c.input)
	got, err := mustParse(t, c.format).Shrink([]byte(c.input), func(candidate []byte) (bool, error) {
		if best <= enough {
			return false, io.EOF
		}
		if tries++; tries > c.tries {
			return false, fmt.Errorf("over %d tries", c.tries)
		}
		fails := c.fails(values(string(candidate)))
		if fails {
			best = len(candidate)
		}
		return fails, nil
	})
	t.Logf("%d bytes to %d in %d tries: %.60q", len(c.input), len(got), tries, got)
	if err != nil && best > enough || len(got) > c.bytes {
		t.Errorf("want at most %d bytes; the error is %v", c.bytes, err)
	}
}

func TestLargeValuesThatDependOnEachOtherShrinkTogether(t *testing.T) {
	const (
		three   = "- line: {a: 1..10^18, b: 1..10^18, c: 1..10^18}"
		signed  = "- line: {a: -10^9..10^9, b: -10^9..10^9, c: -10^9..10^9}"
		list    = "- line: {n: 1..9}\n- line: {a: {values: 1..10^9, count: n}}\n- line: {k: 1..10^10}"
		ranges  = "- line: {N: 1..10^18, q: 1..9}\n- {repeat: q, of: [line: {l: 1..N, r: l..N}]}"
		polygon = "- line: {n: 3..9}\n- polygon: {points: n, values: -10^9..10^9}"
	)
	near := func(a, b, within int) bool { return 3 <= b-a && b-a <= within }
	for _, c := range []triesCase{
		{"a == b", three, "987654321987654321 987654321987654321 55555555555\n",
			func(v []int) bool { return v[0] == v[1] }, 6, 10},
		{"b == a+1", three, "987654321987654321 987654321987654322 55555555555\n",
			func(v []int) bool { return v[1] == v[0]+1 }, 6, 10},
		{"a+b == c", three, "387654321987654321 123456789123456789 511111111111111110\n",
			func(v []int) bool { return v[0]+v[1] == v[2] && v[0] > v[1] }, 6, 15},
		{"a*b == c", three, "987654321 123456789 121932631112635269\n",
			func(v []int) bool { return v[2]%v[0] == 0 && v[2]/v[0] == v[1] }, 6, 15},
		{"a+b+c == 0", signed, "-987654321 123456789 864197532\n",
			func(v []int) bool { return v[0]+v[1]+v[2] == 0 && v[1] != 0 }, 7, 30},
		{"close", three, "987654321987654321 987654321987654328 987654321987654335\n",
			func(v []int) bool { return near(v[0], v[1], 9) && near(v[1], v[2], 9) }, 6, 80},
		{"close, and past 32 bits", three, "987654321987654321 987654321987654328 7\n",
			func(v []int) bool { return near(v[0], v[1], 9) && v[0] >= 1<<31 }, 24, 110},
		{"close, beside a value that stays large", three, "987654321 987654821 987654321987654321\n",
			func(v []int) bool { return near(v[0], v[1], 1000) && v[2] >= 1<<53 }, 21, 120},
		{"a ratio", three, "400000000123456789 900000000987654321 1\n",
			func(v []int) bool { return 2*v[0] < v[1] && 2*v[1] < 5*v[0] }, 7, 50},
		{"a sum of two in a list", list, "5\n918273645 192837465 564738291 837465192 746352819\n1030302657\n",
			func(v []int) bool {
				a := v[1 : len(v)-1]
				return slices.ContainsFunc(a, func(x int) bool {
					y := v[len(v)-1] - x
					return x != y && slices.Contains(a, y)
				})
			}, 8, 40},
		{"touching ranges", ranges,
			"999999999999999999 3\n5000000000 777777777777777777\n9 88888\n777777777777777778 777777777777777999\n",
			func(v []int) bool { return len(v) > 4 && v[len(v)-2] == v[3]+1 }, 12, 25},
		{"a right angle", polygon, "4\n912345678 -812345678\n912345978 -812345278\n912345178 -812344678\n0 0\n",
			func(v []int) bool { return (v[3]-v[1])*(v[5]-v[3])+(v[4]-v[2])*(v[6]-v[4]) == 0 }, 20, 150},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, 0) })
	}
}

func TestAMegabyteShrinksInFewTries(t *testing.T) {
	const (
		n     = 100_000
		list  = "- line: {n: 1..10^6}\n- line: {a: {values: 0..10^9, count: n}}"
		pairs = "- line: {n: 1..10^6}\n- {repeat: n, of: [line: {a: 0..10^9, b: 0..10^9}]}"
		tree  = "- line: {n: 1..10^6}\n- tree: {nodes: n}"
		cases = "- line: {t: 1..1000}\n- {repeat: t, of: [line: {n: 1..10^5}, line: {a: {values: 0..10^9, count: n}}]}"
		grid  = "- line: {r: 1..1000, c: 1..1000}\n- grid: {rows: r, cols: c, values: 0..10^9}"
	)
	random := rand.New(rand.NewPCG(1, 2))
	// No drawn value is a multiple of 1000, but for the marks 1000, 2000, ... at the given indexes.
	rows := func(width int, start func(row int) string, marks ...int) string {
		var text strings.Builder
		for i := range n {
			if i%width == 0 {
				text.WriteString(start(i / width))
			}
			value := random.IntN(1e9) | 1
			if mark := slices.Index(marks, i); mark >= 0 {
				value = 1000 * (mark + 1)
			}
			text.WriteString(strconv.Itoa(value) + map[bool]string{false: " ", true: "\n"}[(i+1)%width == 0])
		}
		return text.String()
	}
	plain := func(int) string { return "" }
	has := func(marks ...int) func(v []int) bool {
		return func(v []int) bool {
			return !slices.ContainsFunc(marks, func(mark int) bool { return !slices.Contains(v[1:], mark) })
		}
	}
	var edges strings.Builder
	for row := range n {
		fmt.Fprintln(&edges, 1+random.IntN(row+1), row+2)
	}
	for _, c := range []triesCase{
		{"a prefix", list, "100000\n" + rows(n, plain, 2, 9), has(1000, 2000), 200, 5},
		{"a suffix", pairs, "50000\n" + rows(2, plain, n-2, n-9), has(1000, 2000), 200, 10},
		{"one element", list, "100000\n" + rows(n, plain, 61803), has(1000), 200, 30},
		{"three elements", list, "100000\n" + rows(n, plain, 11111, 61803, 90001), has(1000, 2000, 3000), 200, 130},
		{"eight elements", list, "100000\n" + rows(n, plain, 11111, 23456, 37000, 49999, 61803, 70707, 81818, 90001),
			has(1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000), 200, 230},
		{"a long list", list, "100000\n" + rows(n, plain), func(v []int) bool { return v[0] > 1000 }, 2007, 130},
		{"one case", cases, "100\n" + rows(1000, func(int) string { return "1000\n" }, 5, 61803), has(2000), 200, 30},
		{"one cell", grid, "250 400\n" + rows(400, plain, 61803), has(1000), 200, 45},
		{"what a validator allows", list, "100000\n" + rows(n, plain, 61803),
			func(v []int) bool { return v[0]%2 == 0 && v[0] >= 4 && !slices.Contains(v, 0) && has(1000)(v) }, 200, 60},
		{"a branching tree", tree, "100001\n" + edges.String(), func(v []int) bool {
			return hasDegree(slices.Collect(slices.Chunk(v[1:], 2)), 3)
		}, 200, 10},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, c.bytes) })
	}
}
