package inputformat

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestWhateverIsGeneratedIsValidAndRepeats(t *testing.T) {
	forEachExample(t, func(t *testing.T, f *Format) {
		for seed := range uint64(300) {
			size := math.Pow(float64(seed%100)/99, 2)
			input := mustGenerate(t, f, seed, size)
			mustValidate(t, f, input)
			if seed%10 == 0 && !bytes.Equal(input, mustGenerate(t, f, seed, size)) {
				t.Fatalf("seed %d gave two inputs", seed)
			}
		}
	})
}

func TestSizeZeroIsTheTiniestInputWithAnyValues(t *testing.T) {
	grid := example(t, "grid")
	list := example(t, "list")
	extreme := false
	for seed := range uint64(100) {
		if input := mustGenerate(t, grid, seed, 0); len(input) > len("2 1\nS\nD\n") {
			t.Fatalf("got %q", input)
		}
		input := string(mustGenerate(t, list, seed, 0))
		if !strings.HasPrefix(input, "1\n") {
			t.Fatalf("got %q", input)
		}
		extreme = extreme || input == "1\n1000000000\n"
	}
	if !extreme {
		t.Error("no value was at its upper bound")
	}
}

func TestGeneratedInputsReachEveryBound(t *testing.T) {
	for _, name := range []string{
		"cases of grids", "indexed grid", "list", "tree", "connected graph", "sum over cases",
	} {
		f := example(t, name)
		coverage := f.NewCoverage()
		for seed := uint64(0); seed < 200 && len(coverage.Unreached()) > 0; seed++ {
			if err := coverage.Add(bytes.NewReader(mustGenerate(t, f, seed, float64(seed%2)))); err != nil {
				t.Fatal(err)
			}
		}
		if left := coverage.Unreached(); len(left) > 0 {
			t.Errorf("%s: %q", name, left)
		}
	}
}

func TestThinGridsComeWhileInputsAreSmall(t *testing.T) {
	f := example(t, "cases of grids")
	wide := false
	tall := false
	for seed := range uint64(300) {
		input := mustGenerate(t, f, seed, 0.4)
		if len(input) > 3000 {
			t.Fatalf("seed %d gave %d bytes", seed, len(input))
		}
		var cases, rows, cols int
		if _, err := fmt.Sscan(string(input), &cases, &rows, &cols); err != nil {
			t.Fatal(err)
		}
		wide = wide || cols > 127 && rows <= 3
		tall = tall || rows > 127 && cols <= 3
	}
	if !wide || !tall {
		t.Errorf("wide: %t, tall: %t", wide, tall)
	}
}

func TestTreesIncludePathsAndStars(t *testing.T) {
	f := mustParse(t, "- tree: {nodes: 30}")
	degrees := []int{}
	for seed := range uint64(50) {
		counts := map[string]int{}
		highest := 0
		for _, node := range strings.Fields(string(mustGenerate(t, f, seed, 1))) {
			counts[node]++
			highest = max(highest, counts[node])
		}
		degrees = append(degrees, highest)
	}
	if slices.Min(degrees) != 2 || slices.Max(degrees) != 29 {
		t.Errorf("the highest degrees are %v", degrees)
	}
}

func TestParentArraysIncludeEveryTree(t *testing.T) {
	// By Cayley's formula, 4 nodes make 16 trees, and each can have 4 roots.
	for format, want := range map[string]int{"": 16, ", root: 0": 64, ", ordered: true": 6} {
		f := mustParse(t, "- line: {p: {parents: 1..4"+format+"}}")
		seen := map[string]bool{}
		for seed := range uint64(3000) {
			seen[string(mustGenerate(t, f, seed, 1))] = true
		}
		if len(seen) != want {
			t.Errorf("%q gave %d trees, want %d", format, len(seen), want)
		}
	}
}

func TestPolygonsFillTightAndHugeRanges(t *testing.T) {
	for _, rules := range []string{
		"points: 4, values: 0..1", "points: 22, values: 0..10", "points: 21, values: 0..10",
		"points: 16, values: 0..9, convex: true", "points: 40, values: 0..10, convex: true, collinear: true",
		"points: 3, values: 0..1, collinear: true", "points: 2000, values: 0..20000, convex: true",
		"points: 2000, values: -10^18..10^18, collinear: true",
	} {
		f := mustParse(t, "- polygon: {"+rules+"}")
		seen := map[string]bool{}
		for seed := range uint64(12) {
			input := mustGenerate(t, f, seed, 1)
			mustValidate(t, f, input)
			seen[string(input)] = true
		}
		if len(seen) < 4 {
			t.Errorf("%s gave %d polygons", rules, len(seen))
		}
	}
}

func TestPolygonsUseTheFreedomThatTheyHave(t *testing.T) {
	f := mustParse(t, "- polygon: {points: 6, values: 0..10^9, collinear: true}")
	for _, rule := range []string{
		"collinear: false", "collinear: true, convex: true", "collinear: true, orientation: clockwise",
	} {
		stricter := mustParse(t, "- polygon: {points: 6, values: 0..10^9, "+rule+"}")
		meeting := 0
		for seed := range uint64(200) {
			if stricter.Validate(bytes.NewReader(mustGenerate(t, f, seed, 1))) == nil {
				meeting++
			}
		}
		if meeting < 20 || meeting > 180 {
			t.Errorf("%d of 200 polygons meet %s", meeting, rule)
		}
	}
}

func TestASumCapIsSharedAmongManyCases(t *testing.T) {
	f := mustParse(t,
		"- {repeat: 10^4, of: [line: {N: 1..2e5}, line: {a: {values: 0..1, count: N}}]}\n- require: sum(N) <= 200000")
	for seed := range uint64(5) {
		input := mustGenerate(t, f, seed, 1)
		mustValidate(t, f, input)
		if len(input) < 300_000 {
			t.Errorf("seed %d used little of the cap: %d bytes", seed, len(input))
		}
	}
}

func TestAnUnsatisfiableFormatNamesTheRule(t *testing.T) {
	for _, c := range []struct{ format, want string }{
		{"- line: {N: 1..9}\n- require: N > 9", "f.yaml:3:12: found no input that meets N > 9"},
		{"- line: {N: 1..9, K: 10..N}", "f.yaml:2:19: found no input that meets K: 10..N"},
		{
			"- line: {a: {values: 1..3, count: 4, distinct: true}}",
			"f.yaml:2:10: found no input that meets distinct values in a",
		},
		{
			"- grid: {rows: 1, cols: 1, chars: SD, exactly: {S: 1, D: 1}}",
			"f.yaml:2:9: found no input that meets the counts in the grid",
		},
		{"- polygon: {points: 9, values: 0..2, convex: true}", "such a polygon with 9 points in 0..2"},
		{"- graph: {nodes: 5, edges: 3, connected: true}", "such a graph with 5 nodes and 3 edges"},
		{
			"- {repeat: 3, distinct: true, of: [line: {a: 0..1}]}",
			"f.yaml:2:3: found no input that meets distinct repeats",
		},
		{
			"- {repeat: 100, of: [line: {N: 2..9}]}\n- require: sum(N) <= 150",
			"f.yaml:3:12: found no input that meets sum(N) <= 150",
		},
		{"- line: {N: 1..100}\n- line: {a: {values: 1..9, count: N}}\n- require: sum(a) < N", "sum(a) < N"},
		{"- line: {a: {values: 1..9, count: 10^12}}", "the limit of 256 MiB"},
		{"- require: all(i, 1..10^18, i > 0)", "all(i, 1..10^18, i > 0)"},
	} {
		if _, err := mustParse(t, c.format).Generate(1, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got %v\nwant %s", c.format, err, c.want)
		}
	}
}

func TestASizeOutOfRangeIsRefused(t *testing.T) {
	for _, size := range []float64{-0.1, 1.1, math.NaN()} {
		if _, err := example(t, "list").Generate(1, size); err == nil {
			t.Errorf("size %g passed", size)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, c := range []struct {
		name string
		size float64
	}{{"grid", 0.2}, {"grid", 1}, {"sum over cases", 1}} {
		b.Run(fmt.Sprint(c.name, " at ", c.size), func(b *testing.B) {
			f := example(b, c.name)
			for seed := uint64(0); b.Loop(); seed++ {
				mustGenerate(b, f, seed, c.size)
			}
		})
	}
}
