package inputformat

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkedShrink checks each candidate against the contract, and returns the result and the candidates.
func checkedShrink(t *testing.T, f *Format, input []byte, fails func(string) bool) (result string, offered []string) {
	t.Helper()
	best := input
	seen := map[string]bool{string(input): true}
	got, err := f.Shrink(input, func(candidate []byte) (bool, error) {
		mustValidate(t, f, candidate)
		if seen[string(candidate)] || len(candidate) > len(best) {
			t.Fatalf("offered again, or longer than the best:\n%.300s", candidate)
		}
		seen[string(candidate)] = true
		offered = append(offered, string(candidate))
		if !fails(string(candidate)) {
			return false, nil
		}
		best = candidate
		return true, nil
	})
	if err != nil || !bytes.Equal(got, best) {
		t.Fatalf("got %.300q and %v, want %.300q", got, err, best)
	}
	return string(got), offered
}

func TestWhateverIsOfferedIsValidNewAndRepeats(t *testing.T) {
	forEachExample(t, func(t *testing.T, f *Format) {
		for seed := range uint64(6) {
			input := mustGenerate(t, f, seed, 0.1*float64(seed))
			fails := func(text string) bool { return crc32.ChecksumIEEE([]byte(text))%uint32(2+3*seed) == 0 }
			_, first := checkedShrink(t, f, input, fails)
			if _, second := checkedShrink(t, f, input, fails); !slices.Equal(first, second) {
				t.Fatalf("seed %d shrank in two ways", seed)
			}
		}
	})
}

// numbers gives the numbers on each line.
func numbers(text string) (lines [][]int) {
	for line := range strings.Lines(text) {
		var row []int
		for _, word := range strings.Fields(line) {
			n, _ := strconv.Atoi(word)
			row = append(row, n)
		}
		lines = append(lines, row)
	}
	return lines
}

func hasDegree(edges [][]int, degree int) bool {
	counts := map[int]int{}
	return slices.ContainsFunc(edges, func(edge []int) bool {
		counts[edge[0]]++
		counts[edge[1]]++
		return max(counts[edge[0]], counts[edge[1]]) >= degree
	})
}

func TestShrinkingEndsAtTheSmallestInput(t *testing.T) {
	for _, c := range []struct {
		name, format string
		fails        func(text string, n [][]int) bool
		// want is the result, or its start where several are as small.
		want string
	}{
		{"a threshold", "list", func(_ string, n [][]int) bool { return slices.Max(n[1]) > 65535 }, "1\n65536\n"},
		{"a length", "list", func(_ string, n [][]int) bool {
			return n[0][0] > 1000
		}, "1001\n" + strings.Repeat("0 ", 1000)},
		{"equal values", "list", func(_ string, n [][]int) bool {
			return len(n[1]) > 1 && n[1][0] > 99 && n[1][0] == n[1][1]
		}, "2\n100 100\n"},
		{"one case of many", "cases of grids", func(s string, _ [][]int) bool {
			return strings.Contains(s, "F#F")
		}, "1\n1 4\n"},
		{"a wide grid", "grid", func(_ string, n [][]int) bool { return n[0][1] > 32 }, "1 33\n"},
		{"an indexed cell", "indexed grid", func(_ string, n [][]int) bool {
			return n[1+n[0][2]][n[0][3]] == 6
		}, "5 5 "},
		{"a branching tree", "tree", func(_ string, n [][]int) bool { return hasDegree(n[1:len(n)-1], 3) }, "4\n"},
		{"a cycle", "connected graph", func(_ string, n [][]int) bool { return n[0][1] >= n[0][0] }, "3 3\n"},
		{"a late parent", "parent arrays", func(_ string, n [][]int) bool {
			return len(n[1]) > 0 && n[1][0] > 2
		}, "3\n3 1\n"},
		{"words before an arrow", "lists within a line", func(s string, _ [][]int) bool {
			return strings.Count(strings.Split(s, "\n")[1], " ") > 2
		}, "1\nA A -> A\n0 0 0 a\n|\n"},
		{"a closing line", "sentinel and eof", func(s string, _ [][]int) bool {
			return strings.Contains(s, "2 1\n")
		}, "2 1\n0 0\n0\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := example(t, c.format)
			fails := func(text string) bool { return c.fails(text, numbers(text)) }
			for seed, found := uint64(0), 0; found < 5; seed++ {
				if input := mustGenerate(t, f, seed, 0.95-0.25*float64(seed%2)); len(input) < 50_000 &&
					fails(string(input)) {
					found++
					if got, offered := checkedShrink(t, f, input, fails); !strings.HasPrefix(got, c.want) ||
						len(offered) > 3000 {
						t.Errorf("seed %d took %d tries to reach %.200q", seed, len(offered), got)
					}
				}
			}
		})
	}
}

func TestShrinkingRepairsWhatDependsOnACut(t *testing.T) {
	for _, c := range []struct {
		format, input string
		fails         func(string) bool
		want          string
	}{
		{
			"- line: {N: 1..9, K: 1..N}\n- line: {a: {values: 0..9, count: N}}", "5 4\n1 2 3 7 5\n",
			func(s string) bool { n := numbers(s); return n[1][n[0][1]-1] == 7 }, "1 1\n7\n",
		},
		{
			"- line: {N: 1..9}\n- line: {p: {permutation: 1..N}}", "6\n1 2 6 3 4 5\n",
			func(s string) bool { return !slices.IsSorted(numbers(s)[1]) }, "2\n2 1\n",
		},
		{
			"- line: {x: {values: 0..100, places: 0..6}}", "73.123456\n",
			func(s string) bool { x, _ := strconv.ParseFloat(strings.TrimSpace(s), 64); return x > 2.5 }, "3\n",
		},
		{
			"- line: {a: 1..10^9, b: 1..10^9}", "987654321 987654322\n",
			func(s string) bool { n := numbers(s)[0]; return n[1] == n[0]+1 }, "1 2\n",
		},
		{
			"- line: {s: {chars: a-z, length: 1..99}}", "thequickbrownfoxx\n",
			func(s string) bool { return len(s) > 2 && s[len(s)-2] == s[len(s)-3] }, "aa\n",
		},
	} {
		if got, _ := checkedShrink(t, mustParse(t, c.format), []byte(c.input), c.fails); got != c.want {
			t.Errorf("%q shrank to %q, want %q", c.input, got, c.want)
		}
	}
}

func TestShrinkingStopsAtAnErrorWithTheBestSoFar(t *testing.T) {
	f := example(t, "list")
	calls := 0
	var best []byte
	got, err := f.Shrink([]byte("4\n5 6 7 8\n"), func(candidate []byte) (bool, error) {
		calls++
		if calls > 1 {
			return true, io.ErrClosedPipe
		}
		best = candidate
		return true, nil
	})
	if !errors.Is(err, io.ErrClosedPipe) || calls != 2 || !bytes.Equal(got, best) {
		t.Errorf("got %q and %v after %d calls", got, err, calls)
	}
}

func TestAnInvalidInputIsNotShrunk(t *testing.T) {
	got, err := example(t, "list").Shrink([]byte("2\n5\n"), nil)
	if _, ok := errors.AsType[*Violation](err); !ok || string(got) != "2\n5\n" {
		t.Errorf("got %q and %v", got, err)
	}
}
