package problems

import (
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

const twoGroups = "groups: [{name: a, points: 30}, {name: b, points: 70}]"

// loadSubtasks loads a problem that has a reference, a format and the keys. It has a test in both groups unless
// the keys list others.
func loadSubtasks(keys string) (*Problem, error) {
	text := "problems: [{<<: {id: p, reference: ref.py, format: [line: {n: 1..1000}], " + twoGroups +
		", tests: [{name: t, input: '1', group: [a, b]}]}, " + keys + "}]"
	catalogue, err := LoadCatalogueFS(fstest.MapFS{
		catalogueName:               {Data: []byte(text)},
		"ref.py":                    {},
		"test_x.py":                 {},
		"s/partially_accepted/x.py": {},
		"plain.py":                  {Data: []byte("# group")},
		"testlib.h":                 {Data: []byte("// group")},
		"blind.cpp":                 {Data: []byte("#include \"testlib.h\"\n")},
		"asks.cpp":                  {Data: []byte("#include \"testlib.h\"\nauto g = validator.group();\n")},
	}, catalogueName)
	if err != nil {
		return nil, err
	}
	return catalogue.Problems[0], nil
}

func mustLoadSubtasks(t *testing.T, keys string) *Problem {
	t.Helper()
	p, err := loadSubtasks(keys)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOnlyATestlibValidatorThatAsksIsToldItsGroup(t *testing.T) {
	p := mustLoadSubtasks(t, "validators: [plain.py, blind.cpp, {program: asks.cpp, args: [x]}], "+
		"groups: [{name: a, points: 30, validator_args: [--max, 10]}, {name: b, points: 70}]")
	var got []string
	for _, test := range p.Tests {
		for _, validator := range test.Validators {
			got = append(got, strings.Join(validator.Args, " "))
		}
	}
	if want := []string{"--max 10", "--max 10", "x --max 10 --group a", "", "", "x --group b"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASharedTestCountsInEachGroupAndStaysHidden(t *testing.T) {
	p := mustLoadSubtasks(t, "groups: [{name: a, points: 30, show: diff}, {name: b, points: 70, show: name}], "+
		"tests: [{name: s, input: '1', sample: true, group: [a, b]}, {name: t, input: '2', group: [a, b]}]")
	type summary struct {
		name, group string
		points      float64
		sample      bool
		show        Show
	}
	var got []summary
	for _, test := range p.Tests {
		got = append(got, summary{test.Name, test.Group, test.Points, test.Sample, test.Feedback.Show})
	}
	want := []summary{
		{"s", "a", 30, true, ""},
		{"s@b", "b", 70, false, ShowName},
		{"t", "a", 30, false, ShowName},
		{"t@b", "b", 70, false, ShowName},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARandomTestMeetsTheConstraintsOfAllItsGroups(t *testing.T) {
	p := mustLoadSubtasks(t, "groups: [{name: a, points: 30, constraints: n <= 7}, "+
		"{name: b, points: 70, constraints: [n >= 7]}], tests: [{random: {seed: 1, size: 1}, group: [a, b]}]")
	for _, test := range p.Tests {
		data, err := test.Input.Open()
		if err != nil {
			t.Fatal(err)
		}
		if input, _ := io.ReadAll(data); string(input) != "7\n" {
			t.Errorf("%s is %q", test.Name, input)
		}
	}
}

func TestAnExpectedScoreAddsToTheRuleOfAFolder(t *testing.T) {
	p := mustLoadSubtasks(t, "solutions: [{path: ./s/partially_accepted/x.py, score: [20, 30]}, s, {path: plain.py, passes: b}]")
	if len(p.Solutions) != 2 || p.Solutions[0].Expected.Name != partialFolder ||
		*p.Solutions[0].Also[0].Score != (ScoreRange{Min: 20, Max: 30}) ||
		!reflect.DeepEqual(p.Solutions[1].Also[0].Tests, []string{"t@b"}) {
		t.Errorf("got %+v", p.Solutions)
	}
}

func TestMistakesInSubtasksAreExplained(t *testing.T) {
	for keys, want := range map[string]string{
		"groups: [{name: a, points: 1, constraints: m < 3}]":     "m < 3",
		"groups: [{name: a, points: 1, validator_args: [x]}]":    "no validator to take",
		"tests: [{input: '1', group: [a, c]}]":                   `unknown group "c"`,
		"tests: [{input: '1', group: [a, b, a]}]":                "listed twice",
		"tests: [{input: '1', group: []}]":                       "is in no group",
		"tests: [{pytest: test_x.py, group: [a, b]}]":            "only one group",
		"solutions: [{path: plain.py}]":                          "nothing is expected",
		"solutions: [{path: plain.py, passes: [c]}]":             `unknown group "c"`,
		"solutions: [{path: plain.py, passes: [a], fails: [a]}]": "under both",
		"solutions: [{path: plain.py, score: 101}]":              "from 0 to 100",
		"solutions: [{path: plain.py, score: [50, 30]}]":         "the lowest and the highest",
		"solutions: [{path: gone.py, score: 30}]":                "gone.py",
		"solutions: [{path: , score: 30}]":                       "path",
	} {
		_, err := loadSubtasks(keys)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), catalogueName+":1:") {
			t.Errorf("%s: got %v, want a place and %q", keys, err, want)
		}
	}
}
