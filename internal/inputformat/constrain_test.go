package inputformat

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

const casesOfLists = `
- line: {T: 1..1000}
- repeat: T
  of:
    - line: {n: 0..10^6, k: 0..n, s: {chars: ab, length: 1..1000}}
    - line: {a: {values: -10^9..10^9, count: n}}
- line: {last: 1..1000}
- require: sum(n) <= 10^6`

func mustConstrain(t testing.TB, f *Format, conditions ...string) *Format {
	t.Helper()
	constrained, err := f.Constrain(conditions...)
	if err != nil {
		t.Fatal(err)
	}
	return constrained
}

func TestAConstraintAppliesWhereItsNamesAreInScope(t *testing.T) {
	const input = "3\n2 1 ab\n5 -7\n0 0 a\n\n3 1 abb\n1 2 100\n3\n"
	f := mustParse(t, casesOfLists)
	for condition, want := range map[string]string{
		"n <= 3 and T == 3 and sum(n) == 5": "",
		"n <= 2":                            "line 6, column 1: n <= 2 does not hold: n is 3",
		"n <= 3 and k == 1":                 "line 4, column 3: k == 1 does not hold: k is 0",
		"n == 0 or k == 1 and n > 1":        "",
		"-7 <= a <= 100":                    "",
		"a < 100":                           "line 7, column 1: a < 100 does not hold: a is 100",
		"abs(a) != 7":                       "line 3, column 1: abs(a) != 7 does not hold: abs(a) is 7",
		"max(a) <= 100 and min(a) >= -7":    "",
		"max(a) <= 99":                      "line 7, column 1: max(a) <= 99 does not hold: a is 100",
		"sum(a) <= 102":                     "line 7, column 1: sum(a) <= 102 does not hold: sum(a) is 103",
		"sum(n) >= 6":                       "line 6, column 1: sum(n) >= 6 does not hold: sum(n) is 5",
		"sum(len(s)) == 6 and max(n) == 3":  "",
		"len(s) < 3":                        "line 6, column 5: len(s) < 3 does not hold: len(s) is 3",
		"n <= last and n[2] == 3":           "",
		"n < last":                          "line 8, column 1: n < last does not hold: n is 3 and last is 3",
	} {
		got := ""
		if err := mustConstrain(t, f, condition).Validate(strings.NewReader(input)); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", condition, got, want)
		}
	}
	mustValidate(t, f, []byte(input))
}

func TestAConstraintAppliesInEachBranch(t *testing.T) {
	f := mustConstrain(t, mustParse(t,
		"- part: {k: 1..3}\n- {if: k == 1, then: [line: {x: 1..9}], else: [line: {y: 0, x: 1..9}]}"), "x < 5")
	for input, valid := range map[string]bool{"1 4\n": true, "1 5\n": false, "2 0 4\n": true, "2 0 5\n": false} {
		if err := f.Validate(strings.NewReader(input)); (err == nil) != valid {
			t.Errorf("%q gave %v", input, err)
		}
	}
}

func TestABadConstraintIsExplained(t *testing.T) {
	for condition, want := range map[string]string{
		"n < 9 and size < 3": `in "n < 9 and size < 3": unknown name "size": the format names T, n, k, s, a, last`,
		"n = 3":              "= is not an operator: write ==",
		"n":                  "n is a whole number: write a condition",
		"":                   "expected a number or a name",
		"a < last":           "its names are not in scope together",
	} {
		_, err := mustParse(t, casesOfLists).Constrain(condition)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", condition, err, want)
		}
	}
	_, err := mustConstrain(t, example(t, "list"), "N == 10^6").Generate(1, 0)
	if err == nil || !strings.Contains(err.Error(), "found no input that meets N: 1..1e5 and N == 10^6:") {
		t.Errorf("got %v", err)
	}
}

func TestGeneratingAndShrinkingKeepToConstraints(t *testing.T) {
	for _, condition := range []string{
		"n <= 10", "n == 100", "n >= 1000", "k == 500", "k == n and 1 <= a <= n", "abs(a) < 3", "max(a) <= -5",
		"sum(n) <= 500", "len(s) == 40", "T == 7 and a % 2 == 0 and n < 50", "a != 0",
	} {
		f := mustConstrain(t, mustConstrain(t, mustParse(t, casesOfLists), "last > 5"), condition)
		for seed := range uint64(20) {
			mustValidate(t, f, mustGenerate(t, f, seed, float64(seed)/50))
		}
		got, _ := checkedShrink(t, f, mustGenerate(t, f, 1, 0.1), func(string) bool { return true })
		if !strings.HasSuffix(got, "\n6\n") {
			t.Errorf("%s: shrank to %.100q", condition, got)
		}
	}
}

func TestALongListMeetsAConstraintOnEachElement(t *testing.T) {
	f := mustConstrain(t, example(t, "list"), "N == 20000", "a == 0 or a == 1 or a % 1000 == 7")
	for seed := range uint64(5) {
		mustValidate(t, f, mustGenerate(t, f, seed, 1))
	}
}

func TestSizeSpansWhatTheConstraintsAllow(t *testing.T) {
	f := mustConstrain(t, example(t, "list"), "5 < N <= 10")
	var lengths []int
	for seed := range uint64(100) {
		lengths = append(lengths, numbers(string(mustGenerate(t, f, seed, 1)))[0][0])
	}
	if got := slices.Compact(slices.Sorted(slices.Values(lengths))); !slices.Equal(got, []int{6, 7, 8, 9, 10}) {
		t.Errorf("the lengths are %v", got)
	}
}

func FuzzConstrain(f *testing.F) {
	files := examples(f)
	for i := range files {
		f.Add(uint8(i), "N <= 7 and N > 2")
		f.Add(uint8(i), "max(a) < 500")
	}
	f.Fuzz(func(t *testing.T, which uint8, condition string) {
		plain := mustParse(t, string(files[int(which)%len(files)].Data))
		format, err := plain.Constrain(condition)
		if err != nil {
			return
		}
		if input, err := format.Generate(1, 0.1); err == nil {
			mustValidate(t, plain, input)
			mustValidate(t, format, input)
		}
		// Narrowing must not refuse an input that meets the condition.
		if input := mustGenerate(t, plain, 2, 0.1); format.Validate(strings.NewReader(string(input))) == nil {
			_, err := format.Shrink(input, func([]byte) (bool, error) { return false, errors.ErrUnsupported })
			if err != nil && !errors.Is(err, errors.ErrUnsupported) {
				t.Fatal(err)
			}
		}
	})
}
