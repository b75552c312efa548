package problems

import (
	"strings"
	"testing"
)

func TestABadCallIsAnErrorAtItsPlace(t *testing.T) {
	for keys, want := range map[string][2]string{
		"call: f(1\nreturns: 1":              {":4:", "where ) should be"},
		"call: f(1)\nreturns: hello":         {":5:", "needs quotes"},
		"call: f(1)\nreturns: [1]":           {":5:", "put it in quotes"},
		"call: f(1)\nreturns: ''":            {":5:", "is empty"},
		"call: f(1)\nreturns: true":          {":5:", "spelt True"},
		"call: f(1)":                         {":4:", `give it "returns"`},
		"returns: 1":                         {":4:", `no "call"`},
		"call: f(1)\nanswer: 1":              {":4:", `"returns" in place of "answer"`},
		"call: f(1)\nreturns: 1\ninput: a\n": {":4:", "its own arguments"},
	} {
		text := "problems:\n- id: a\n  tests:\n  - " + strings.ReplaceAll(keys, "\n", "\n    ")
		_, err := LoadCatalogueFS(withFiles(text), catalogueName)
		if err == nil || !strings.Contains(err.Error(), want[0]) || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%q: got %v, want %q", keys, err, want)
		}
	}
}

func TestACallCannotHaveABuild(t *testing.T) {
	const text = "problems: [{id: a, build: {command: [make], run: [./a]}, tests: [{call: f(), returns: 1}]}]"
	_, err := LoadCatalogueFS(withFiles(text), catalogueName)
	if err == nil || !strings.Contains(err.Error(), `nothing that "build" makes`) {
		t.Errorf("got %v", err)
	}
}

func TestCallsFitTheSchema(t *testing.T) {
	for test, valid := range map[string]bool{
		`{call: "f([1])", returns: "[1]"}`: true, "{call: f(), returns: 1}": true, "{call: f(), answer: 1}": false,
		"{input: a, answer: b, returns: 1}": false, "{call: f(), returns: [1]}": false,
	} {
		text := "problems: [{id: a, tests: [" + test + "]}]"
		agree(t, text, withFiles(text), valid)
	}
}
