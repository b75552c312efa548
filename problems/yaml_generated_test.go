package problems

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func loadGenerated(tests string) (*Problem, error) {
	return loadSubtasks("groups: [], generator: plain.py, tests: [" + tests + "], format: " +
		"[line: {n: 1..1000, kind: [add, ask], size: 1..9}, line: {a: {values: 0..10^9, count: n}}]")
}

func mustLoadGenerated(t *testing.T, tests string) (names, inputs []string) {
	t.Helper()
	p, err := loadGenerated(tests)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range p.Tests {
		names = append(names, test.Name)
		if test.Generator != nil {
			inputs = append(inputs, strings.Join(test.Generator.Args, " "))
			continue
		}
		data, err := test.Input.Open()
		if err != nil {
			t.Fatal(err)
		}
		input, _ := io.ReadAll(data)
		inputs = append(inputs, string(input))
	}
	return names, inputs
}

func TestSeedsGiveARangeOfGeneratedTests(t *testing.T) {
	names, args := mustLoadGenerated(t, `{name: big, generate: [1..5], seeds: 9..10}, `+
		`{generate: ["-s={seed}", 3], seeds: 1..2}, {name: one, generate: [], seeds: 4}, {generate: ["{seed}"]}`)
	if !slices.Equal(names, []string{"big-09", "big-10", "test-2-1", "test-2-2", "one", "test-4"}) ||
		!slices.Equal(args, []string{"1..5 9", "1..5 10", "-s=1 3", "-s=2 3", "4", "{seed}"}) {
		t.Errorf("got %q with %q", names, args)
	}
}

func TestARangeOfRandomTestsIsItsTestsOneByOne(t *testing.T) {
	names, inputs := mustLoadGenerated(t, "{name: r, random: {seed: 4..6, size: 0..1}}")
	_, want := mustLoadGenerated(t, "random: {seed: 4, size: 0}, random: {seed: 5, size: 0.5}, random: {seed: 6}")
	if !slices.Equal(names, []string{"r-4", "r-5", "r-6"}) || !slices.Equal(inputs, want) {
		t.Errorf("got %q with %.50q", names, inputs)
	}
}

func TestARandomTestFixesValues(t *testing.T) {
	_, inputs := mustLoadGenerated(t, "random: {seed: 1..9, n: 100, kind: ask, a: n..n+5, constraints: size == 3}")
	for _, input := range inputs {
		values, ok := strings.CutPrefix(input, "100 ask 3\n")
		if !ok || slices.ContainsFunc(strings.Fields(values), func(word string) bool {
			a, _ := strconv.Atoi(word)
			return a < 100 || a > 105
		}) {
			t.Errorf("got %.80q", input)
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(inputs))); len(distinct) < 5 {
		t.Errorf("only %d inputs differ", len(distinct))
	}
}

func TestABadGeneratedTestIsExplained(t *testing.T) {
	for test, want := range map[string]string{
		"random: {seed: 5..1}":                                           "the range 5..1 is empty",
		"random: {seed: 0..1000}":                                        "past the limit of 1000 tests",
		"random: {seed: 1-20}":                                           "or a range such as 1..20",
		"random: {seeds: 1..20}":                                         `the key "seed" is missing`,
		"random: {seed: 1, size: 0..1}":                                  "a range of sizes needs several tests",
		"random: {seed: 1, size: 100}":                                   `the size is "100": give one from 0`,
		"random: {seed: 1, size: nan}":                                   `the size is "nan"`,
		"random: {seed: 1, m: 100}":                                      `unknown name "m"`,
		"random: {seed: 1, n: [1, 2]}":                                   `"n" needs one value`,
		"{random: {seed: 1}, seeds: 1..3}":                               `"seeds" is for a test with "generate"`,
		"{name: r, random: {seed: 1..2}}, {name: r-2, input: ''}":        `duplicate test name "r-2"`,
		"{name: " + strings.Repeat("x", 199) + ", random: {seed: 1..2}}": "bad test name",
	} {
		if _, err := loadGenerated(test); err == nil || !strings.HasPrefix(err.Error(), catalogueName+":1:") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%.60s\n got %v\nwant %s", test, err, want)
		}
	}
}
