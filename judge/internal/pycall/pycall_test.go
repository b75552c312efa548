package pycall

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestValuesAreComparedAsValues(t *testing.T) {
	loose := problems.Checker{Kind: problems.Floats, Absolute: 0.01, IgnoreCase: true}
	for _, c := range []struct {
		checker         problems.Checker
		want, got, says string // says is "" for equal values
	}{
		{want: "{'a': 1, 'b': {2, 3}}", got: `{"b": {3, 2.0}, "a": True}`},
		{want: "0.3", got: "0.30000000000000004"},
		{want: "0", got: "5e-17"},
		{want: "{(0.3, 1)}", got: "{(0.30000000000000004, 1)}"},
		{want: "[nan, inf]", got: "[nan, inf]"},
		{want: "1180591620717411303424", got: "1.1805916207174113e+21"},
		{want: "1000000000000000001", got: "1000000000000000000", says: "was expected"},
		{want: "1000000000000000001", got: "1e18", says: "was expected"},
		{want: "1.0", got: "nan", says: "was expected"},
		{want: "inf", got: "1e308", says: "was expected"},
		{want: "6.67e-11", got: "0", says: "was expected"},
		{want: "3.14", got: "3.14159", says: "was expected"},
		{want: "[3.14, 'a']", got: "[3.14159, 'A']", checker: loose},
		{want: "[1]", got: "(1,)", says: "that is a tuple, where a list"},
		{want: "1", got: "'1'", says: "that is a string, where an int"},
		{want: "'a'", got: "b'a'", says: "that is bytes"},
		{want: "False", got: "None", says: "without a return"},
		{want: "'a b'", got: "'a  b'", says: "white space"},
		{want: "'a'", got: "'A'", says: "letter case"},
		{want: "[1, 2]", got: "[2, 1]", says: "their order"},
		{want: "[1, 2]", got: "[1]", says: "the length of the result is 1, not 2"},
		{want: "[{'a': [1]}]", got: "[{'a': [2]}]", says: "result[0]['a'][0] is 2, not 1"},
		{want: "{1: 2, 3: 4}", got: "{1: 2}", says: "lacks 3"},
		{want: "{1}", got: "{1, 2}", says: "should not have 2"},
		{want: "set()", got: "{}", says: "that is a dict"},
		{want: "1", got: "[", says: "cannot be compared"},
	} {
		want, err := pyvalue.Parse(c.want)
		if err != nil {
			t.Fatal(err)
		}
		d := Compare(c.checker, want, Report{Kind: Returned, Text: c.got})
		if (d == nil) != (c.says == "") || d != nil && !strings.Contains(d.Message+d.Hint, c.says) {
			t.Errorf("%s against %s: got %+v, want %q", c.got, c.want, d, c.says)
		}
	}
}

func TestOnlyTheDriverCanBlameTheSetUp(t *testing.T) {
	for output, want := range map[string]Kind{
		"setup\n''\nbad": Setup, "ready\nsetup\n''\nbad": Failed, "ready\n": Failed, "ready\nreturned\n''\n1": Returned,
	} {
		if report, err := ReadReport(strings.NewReader(output)); err != nil || report.Kind != want {
			t.Errorf("%q: got %+v, %v; want %s", output, report, err, want)
		}
	}
}
