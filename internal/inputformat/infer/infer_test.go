package infer

import (
	"bytes"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	// The search makes much garbage on a tiny heap, which the default setting collects hundreds of times a second.
	debug.SetGCPercent(800)
	m.Run()
}

// inputs reads tests with "|" for a line end.
func inputs(tests ...string) (all [][]byte) {
	for _, test := range tests {
		all = append(all, []byte(strings.ReplaceAll(test, "|", "\n")+"\n"))
	}
	return all
}

var examples = []struct {
	name  string
	tests []string
	want  []string
}{
	{"a list", []string{"3|5 1 5", "2|9 7"}, []string{"{N: 2..3}", "{a: {values: 1..9, count: N}}"}},
	{"one more than the count", []string{"1|5 5", "3|9 7 1 8"}, []string{"count: N+1"}},
	{"a count in its own line", []string{"3 5 1 5", "1 9"}, []string{"{N: 1..3, a: {values: 1..9, count: N}}"}},
	{"an empty list left out", []string{"0|7", "2|5 5|9", "3|1 8 1|6"}, []string{"if: N > 0"}},
	{"a permutation", []string{"3|2 3 1", "4|4 1 3 2"}, []string{"permutation: 1..N"}},
	{"a falling list", []string{"3|9 5 5", "2|8 1"}, []string{"sorted: descending"}},
	{"a total", []string{"3 10|5 1 4", "4 7|1 2 2 2"}, []string{"require: sum(a) == A"}},
	{"no zero", []string{"4|-5 1 4 1", "2|3 -2"}, []string{"a[h] != 0"}},
	{"primes", []string{"2", "3", "7", "11", "13", "97", "101"}, []string{"prime(N)"}},
	{"as many as pairs", []string{"4 6", "5 4", "10 30", "3 2", "5 10"}, []string{"A <= N*(N-1)/2", "A >= N-1"}},
	{"a sentinel", []string{"5|7|0", "12|3|4|4|0"}, []string{`until: "0"`}},
	{"a closing word", []string{"ab|cde|END", "x|yz|q|END"}, []string{`until: "END"`}},
	{"a closing value", []string{"5 7 0", "12 3 4 4 0", "9 0"}, []string{"count: 1..4}, A: 0}"}},
	{"decimals", []string{"2|0.50|1.25", "3|3.00|0.75|0.75"}, []string{"values: 0.5..3, places: 2"}},
	{"keywords", []string{"3|left 1|right 2|left 2", "2|right 7|right 7"}, []string{`["left", "right"]`}},
	{"times", []string{"12:30", "07:05"}, []string{`["07:05", `, `"12:30"]`}},
	{"words beyond ASCII", []string{"größe 1", "añil 2"}, []string{`["añil", "größe"]`}},
	{"a sentence", []string{"the cat sat", "on a mat by me", "hi"}, []string{"count: 1..5"}},
	{"a long number", []string{"123456789012345678901234567890", "5"}, []string{`s[0] != "0"`}},
	{"a grid of digits", []string{"2 3|101|110", "3 4|1000|1111|1010"}, []string{`rows: N, cols: M, chars: "01"`}},
	{"a grid of fixed size", []string{"XO.|.X.|..O", "...|OO.|X.X"}, []string{"rows: 3, cols: 3"}},
	{"a wall", []string{"3 4|####|#@.#|####", "4 4|####|#..#|#.@#|####"}, []string{`exactly: {"@": 1}`, `grid[h][0] == "#"`}},
	{"a distance table", []string{"2|0 5|5 0", "3|0 1 7|1 0 2|7 2 0"}, []string{"a[h][h] == 0", "a[h][g] == a[g][h]"}},
	{"distinct points", []string{"3|5 9|5 8|9 9", "2|7 6|6 6"}, []string{"distinct: true"}},
	{"distinct names", []string{"2|ann 50|bob 50", "3|cy 70|ann 90|di 70"}, []string{"s[h] != s"}},
	{"intervals in order", []string{"2|10 20|30 45", "3|5 6|8 12|40 50"}, []string{"x > y[i-1]"}},
	{"intervals in any order", []string{"2|30 45|10 20", "3|5 6|40 50|8 12"}, []string{"x > y[h] or x[h] > y"}},
	{"words with a sign", []string{"2 +ham -egg", "1 -kale"}, []string{`["+ham", "-egg", "-kale"]`}},
	{"cases whose lines look alike", []string{"2|3 2|1 2|2 3|4 3|1 2|1 3|3 4"}, []string{"repeat: T", "edges: M"}},
	{"a string that may be empty", []string{"ab|5", "|7", "bba|6"}, []string{`{chars: "ab", length: 0..`}},
	{"a tree", []string{"4|2 1|2 3|4 1", "3|3 1|2 3"}, []string{"tree: {nodes: N}"}},
	{"a tree, then a pair", []string{"4|2 1|2 3|4 1|3 4", "5|3 1|2 3|5 4|1 5|2 4"}, []string{"tree: {nodes: N}"}},
	{"a polygon in a line", []string{"4|0 0 5 0 5 5 0 5", "3|1 1 4 1 2 6"}, []string{"points: N", "convex: true"}},
	{"a cap on the cases", []string{
		"1|1000|" + strings.Repeat("a", 1000), "5" + strings.Repeat("|2|ab", 5), "2|1|b|3|bab",
	}, []string{"{T: 1..5}", "require: sum(N) <= 1000"}},
	{"words that mean something in YAML", []string{`4|a"b 1 2|#x: 3|{y},' 4 4 4|#x: 1`, `2|#x: 9|a"b 5 1`},
		[]string{`["#x:", "a\"b", "{y},'"]`}},
	{"an alphabet with a dash", []string{`5|a-c\"`, `3|"-a`}, []string{`chars: "-\"\\ac"`}},
}

func TestExamples(t *testing.T) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			result := mustInfer(t, inputs(e.tests...), Options{})
			for _, want := range e.want {
				if !strings.Contains(result.Text, want) {
					t.Errorf("no %s in\n%s%q", want, result.Text, result.Assumptions)
				}
			}
			if countValid(result.Format, inputs(e.tests...)) < len(e.tests) {
				t.Errorf("a test does not fit\n%s", result.Text)
			}
			draw(t, result.Format, 10, 1)
		})
	}
}

func TestSloppyFilesAndTheirOrderChangeNothing(t *testing.T) {
	want := mustInfer(t, inputs("3|5 1 5|2 2", "2|9 7|1 4"), Options{})
	for _, tests := range [][]string{
		{"2\n9 7\n1 4", "3\n5 1 5\n2 2"},
		{"3 \n5  1\t5 \n 2 2\n\n\n", "\ufeff2\r\n9 7\r\n1 4\r\n"},
		{"\n3\n\n5 1 5\n2 2\n", "2\n9 7\n\n1 4\n"},
	} {
		got := mustInfer(t, [][]byte{[]byte(tests[0]), []byte(tests[1])}, Options{})
		if got.Text != want.Text || !slices.Equal(got.Assumptions, want.Assumptions) {
			t.Errorf("%q gives\n%sand not\n%s", tests, got.Text, want.Text)
		}
	}
}

func TestALargeTestCanOverturnTheLayoutOfTheSmallOnes(t *testing.T) {
	var tests []string
	for i := range 40 {
		tests = append(tests, fmt.Sprintf("2 2|%d 7", i))
	}
	tests = append(tests, "3 20000|"+strings.Repeat("8 ", 20000))
	if result := mustInfer(t, inputs(tests...), Options{}); !strings.Contains(result.Text, "count: M") {
		t.Errorf("the second number does not count the list in\n%s", result.Text)
	}
}

func TestOneSampleGivesSeveralInputs(t *testing.T) {
	for _, sample := range []string{"3|1 2 3", "2|1 2", "3|1 2|2 3", "4|abcd"} {
		result := mustInfer(t, inputs(sample), Options{})
		if drawn := draw(t, result.Format, 30, 1); len(slices.CompactFunc(drawn, bytes.Equal)) < 2 {
			t.Errorf("%q gives only %q, from\n%s", sample, drawn[0], result.Text)
		}
	}
}

func TestAssumptions(t *testing.T) {
	got := mustInfer(t, inputs("3 2|1 5 9", "5 5|2 3 4 8 30"), Options{}).Assumptions
	want := []string{"N is 3..5, A is 2..N, a is 1..30", "a has no value twice and is sorted from low to high"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGuessWidensRangesButKeepsSignsAndStructure(t *testing.T) {
	result := mustInfer(t, inputs("4|15 30 22 15|-7|2 1|2 3|4 1", "3|41 8 9|-20|3 1|2 3"), Options{Guess: true})
	for _, want := range []string{"N: 2..12", "values: 1..100,", "A: -100..-1", "tree:"} {
		if !strings.Contains(result.Text, want) {
			t.Errorf("no %s in\n%s", want, result.Text)
		}
	}
	if !strings.Contains(strings.Join(result.Assumptions, "\n"), "guessed") {
		t.Errorf("the guess is not declared in %q", result.Assumptions)
	}
}

func TestValidatorDecidesRangesAndProperties(t *testing.T) {
	for _, c := range []struct{ known, sample, want string }{
		{`line: {n: 1..1000}; line: {a: {values: -10^9..10^9, count: n}}`, "3|1 2 3",
			"{N: 1..1000}\n  - line: {a: {values: -10^9..10^9, count: N}}"},
		{`line: {n: 2..100}; line: {a: {permutation: 1..n}}`, "3|1 2 3", "{N: 2..100}\n  - line: {a: {permutation: 1..N}}"},
		{`line: {s: {chars: a-z, length: 1..50}}`, "abba", `{chars: "a-z", length: 1..50}`},
		{`line: {n: 0..9}; line: {x: 0..9, y: 0..9}`, "2|5 7", "{N: 0..9}\n  - line: {A: 0..9, B: 0..9}"},
		{`line: {w: [north, south], n: 1..5}`, "north 2", `{s: ["north"], A: 1..5}`},
		{`line: {n: 1..99}; require: n % 2 == 1; line: {a: {values: 1..9, count: n}}`, "5|4 4 1 9 2", "{N: 1..23}"},
		// This one allows an odd character, so it probably checks none.
		{`line: {s: {chars: "A-Z` + "`" + `", length: 1..5}}`, "NEWS", `chars: "ENSW"`},
		// This validator checks no range, so it says nothing about how far values may go.
		{`line: {n: -9*10^18..9*10^18}`, "7", "{N: 0..7}"},
	} {
		known := parseItems(t, c.known)
		accepts := func(input []byte) (bool, error) { return fits(known, input), nil }
		if result := mustInfer(t, inputs(c.sample), Options{Accepts: accepts}); !strings.Contains(result.Text, c.want) {
			t.Errorf("no %s in\n%s", c.want, result.Text)
		}
	}
}

func TestValidatorThatRefusesEverythingChangesNothing(t *testing.T) {
	tests := inputs("3|1 5 9", "2|2 30")
	want := mustInfer(t, tests, Options{})
	got := mustInfer(t, tests, Options{Accepts: func([]byte) (bool, error) { return false, nil }})
	if got.Text != want.Text || len(got.Assumptions) != len(want.Assumptions)+1 {
		t.Errorf("got %q and\n%s", got.Assumptions, got.Text)
	}
}

func TestValidatorErrorEndsInference(t *testing.T) {
	broken := errors.New("broken")
	calls := 0
	_, err := Format(inputs("3|1 5 9"), Options{Accepts: func([]byte) (bool, error) {
		calls++
		return true, broken
	}})
	if !errors.Is(err, broken) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestDecimalsTooLongForAFormatAreDeclared(t *testing.T) {
	result := mustInfer(t, inputs("1.12345678901234567890123", "250.5"), Options{})
	if !strings.Contains(result.Text, "values: 1.12345678901..250.5") ||
		!strings.Contains(strings.Join(result.Assumptions, "\n"), "more decimal places") {
		t.Errorf("got %q and\n%s", result.Assumptions, result.Text)
	}
}

func TestMoreDatesThanAFormatCanListAreDeclared(t *testing.T) {
	test := "1200"
	for year := range 1200 {
		test += fmt.Sprintf("|%d-01-31", 1000+year)
	}
	result := mustInfer(t, inputs("1|1999-12-24", test), Options{})
	if !strings.Contains(result.Text, `"1999-12-24"`) || !strings.Contains(strings.Join(result.Assumptions, "\n"), "more words") {
		t.Errorf("got %q and\n%s", result.Assumptions, result.Text)
	}
}

func TestNoLayout(t *testing.T) {
	for _, c := range []struct {
		tests  [][]byte
		reason string
	}{
		{nil, "no test has any input"},
		{inputs("", " | "), "no test has any input"},
		{inputs("1|\x00\x01"), "not text"},
		{inputs("\xff\xfe"), "not text"},
		{inputs(strings.Repeat("1 ", 1<<20)), "over 1 MiB"},
		{inputs("4|(())", "6|()(())"), "balanced brackets"},
		{inputs(strings.Repeat(")(", 5000)), `as many "(" as ")"`},
		{inputs("1 2|3|4 5 6|7|8 9", "5 5|1 2 3 4|6 6|2|2|3 3 3|1", "7 1|1|1|1 1 1 1 1|4 4|1|9 9 9|2 2"), "no arrangement"},
	} {
		if result, err := Format(c.tests, Options{}); !errors.Is(err, ErrNoLayout) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%.60q: got %v and %v, want %q", c.tests, result, err, c.reason)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, e := range examples[:len(examples)/2] {
		tests := inputs(e.tests...)
		f.Add(tests[0], tests[1], len(e.name)%2 == 0)
	}
	f.Add([]byte("2 ab\n2 155\n"), []byte("49 3\n2 1\n2 1\n1 1 49\n"), true)
	f.Add([]byte("3 1\n1 1 3\n\n0\n"), []byte("1 0 3\n"), true)
	f.Fuzz(func(t *testing.T, a, b []byte, guess bool) {
		result, err := Format([][]byte{a, b}, Options{Guess: guess})
		if err != nil {
			// These two reasons mean that the analysis wrote a format that is wrong.
			if !errors.Is(err, ErrNoLayout) || strings.Contains(err.Error(), "the layout that fits the tests") {
				t.Fatal(err)
			}
			return
		}
		for _, input := range draw(t, result.Format, 2, 0.1) {
			if !fits(result.Format, input) {
				t.Fatalf("%q does not fit\n%s", input, result.Text)
			}
		}
	})
}
