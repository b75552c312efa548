package infer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checkDrawn infers a format from the samples, with and without a guess. All its inputs must be legal, and a guess
// must give at least the wanted number of different ones.
func checkDrawn(t *testing.T, samples []string, wanted int, isLegal func(input string) bool) {
	t.Helper()
	for _, guess := range []bool{false, true} {
		result := mustInfer(t, inputs(samples...), Options{Guess: guess})
		seen := map[string]bool{}
		for _, input := range draw(t, result.Format, 100, 1) {
			if seen[string(input)] = true; !isLegal(string(input)) {
				t.Fatalf("%q gives %q, from\n%s", samples, input, result.Text)
			}
		}
		if guess && len(seen) < wanted {
			t.Errorf("%q gives only %d inputs, from\n%s", samples, len(seen), result.Text)
		}
	}
}

func TestEachTagHasItsOwnBounds(t *testing.T) {
	const queries = `line: {n: 1..99, q: 1..99}; line: {a: {values: 1..100, count: n}}; {repeat: q, of: [part: {k: [%s, %s]},
		{if: k == "%[1]s", then: [line: {p: 1..n, x: 1..100}], else: [line: {l: 1..n, r: l..n}]}]}`
	for _, c := range []struct {
		known   string
		samples []string
	}{
		{fmt.Sprintf(queries, "1", "2"), []string{"8 4|3 2 4 5 1 1 5 3|2 1 4|2 5 6|1 3 1|2 1 4"}},
		{fmt.Sprintf(queries, "0", "1"), []string{"5 4|1 2 3 4 5|1 1 5|0 4 2|1 3 3|0 1 10", "3 2|7 7 1|0 3 1|1 2 3"}},
		{fmt.Sprintf(queries, "set", "sum"), []string{"5 4|1 2 3 4 5|sum 1 5|set 4 2|sum 3 3|set 1 10"}},
		// The starts of these intervals only look like tags.
		{`line: {n: 1..99}; {repeat: n, of: [line: {l: 1..99, r: l+1..99, v: 1..100}]}`, []string{"4|1 5 20|3 7 9|1 2 9|3 4 1"}},
	} {
		known := parseItems(t, c.known)
		checkDrawn(t, c.samples, 50, func(input string) bool { return fits(known, []byte(input)) })
	}
}

func TestNothingIsTakenFromAnEmptyStack(t *testing.T) {
	checkDrawn(t, []string{"6|push 3|push 5|max|pop|push 2|max"}, 50, func(input string) bool {
		depth := 0
		for word := range strings.FieldsSeq(input) {
			if depth == 0 && (word == "pop" || word == "max") {
				return false
			}
			depth += map[string]int{"push": 1, "pop": -1}[word]
		}
		return true
	})
}

func TestBracketsStayBalanced(t *testing.T) {
	pairs := strings.NewReplacer("()", "", "[]", "", "{}", "")
	for _, samples := range [][]string{{"(()(()))"}, {"(()(()))", "()()"}, {"{[()]}", "[]()"}} {
		checkDrawn(t, samples, 15, func(input string) bool {
			for range len(input) {
				input = pairs.Replace(input)
			}
			return input == "\n"
		})
	}
}

func TestEqualCountsAreKept(t *testing.T) {
	for _, c := range []struct{ sample, a, b string }{
		{"3|2|)(|4|()()|8|())()()(", "(", ")"},
		{"3|ba|aabb|abbaab", "a", "b"},
		{"))((", "(", ")"},
		{"2000|" + strings.Repeat(")(", 1000), "(", ")"},
	} {
		checkDrawn(t, []string{c.sample}, 15, func(input string) bool {
			return !slices.ContainsFunc(strings.Fields(input), func(word string) bool {
				return strings.Count(word, c.a) != strings.Count(word, c.b)
			})
		})
	}
}

func TestWordsKeepTheirPattern(t *testing.T) {
	for _, c := range []struct {
		samples []string
		legal   string
		wanted  int
	}{
		{[]string{"12:05"}, `([01]\d|2[0-3]):[0-5]\d`, 10},
		{[]string{"24:00", "09:30"}, `([01]\d|2[0-3]):[0-5]\d|24:00`, 10},
		{[]string{"07:05:45PM"}, `(0[1-9]|1[0-2])(:[0-5]\d){2}PM`, 10},
		{[]string{"2024-02-29", "1999-12-31"}, `\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|2024-02-29|1999-12-31`, 10},
		{[]string{"e4"}, `[a-h][1-8]`, 10},
		{[]string{"555-0123"}, `\d{3}-\d{4}`, 1},
		{[]string{"09:00 17:00"}, `09:00 17:00`, 1},
	} {
		checkDrawn(t, c.samples, c.wanted, regexp.MustCompile(`^(`+c.legal+`)\n$`).MatchString)
	}
}

func TestAFileMayHoldOneCase(t *testing.T) {
	for sample, want := range map[string]string{
		"3|4|2 1 4 3|1|1|3|2 3 1": "{T: 1..3}",
		"3|word|longer|longest":   "{N: 1..3}",
		"3|10 5|70 8|20 20":       "{N: 3}",
	} {
		if result := mustInfer(t, inputs(sample), Options{}); !strings.Contains(result.Text, want) {
			t.Errorf("no %s in\n%s", want, result.Text)
		}
	}
}

func TestAGuessDropsAnOrderThatFewRowsShow(t *testing.T) {
	for _, c := range []struct {
		sample      string
		guess, kept bool
	}{
		{"3|90 15|70 20|90 45", false, true},
		{"3|90 15|70 20|90 45", true, false},
		{"4|90 15|70 20|90 45|80 50", true, true},
	} {
		text := mustInfer(t, inputs(c.sample), Options{Guess: c.guess}).Text
		if strings.Contains(text, "require: i == 0 or y > y[i-1]") != c.kept || strings.Contains(text, "if(") {
			t.Errorf("%+v gives\n%s", c, text)
		}
	}
}

func TestALongColumnHasItsOrderInItsBounds(t *testing.T) {
	const rows = 300
	test := fmt.Sprint(rows)
	for i := range rows {
		test += fmt.Sprintf("|%d %d", 5000+i, 90000-i/2*5)
	}
	result := mustInfer(t, inputs(test), Options{})
	if !strings.Contains(result.Text, "if(i > 0, x[i-1]+1") || !strings.Contains(result.Text, "if(i > 0, y[i-1]") {
		t.Errorf("an order is lost in\n%s", result.Text)
	}
	draw(t, result.Format, 5, 1)
}
