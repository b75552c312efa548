package strictyaml_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

type record struct {
	Name  string             `yaml:"name"`
	Count int8               `yaml:"count"`
	Port  uint16             `yaml:"port"`
	Ratio float64            `yaml:"ratio"`
	On    *bool              `yaml:"on"`
	Size  units.Size         `yaml:"size"`
	Words []string           `yaml:"words"`
	Env   map[string]string  `yaml:"env"`
	Kids  []record           `yaml:"kids"`
	Where strictyaml.At[int] `yaml:"where"`
	Later strictyaml.Node    `yaml:"later"`
}

func TestTheGoTypeDecidesHowAScalarIsRead(t *testing.T) {
	for text, want := range map[string]record{
		"":                                    {},
		"---\n# nothing\n---\n":               {},
		"name: 010\ncount: 010\nport: '80'":   {Name: "010", Count: 10, Port: 80},
		"words: [1.50, no, null, ~, '', 1e3]": {Words: []string{"1.50", "no", "null", "~", "", "1e3"}},
		"on: Yes\nratio: 1e-6\nsize: 1K\n---": {On: new(true), Ratio: 1e-6, Size: 1024},
		"on:\nkids: null\nwhere:\nsize: ~":    {},
		"env: {1: 2, a: }":                    {Env: map[string]string{"1": "2", "a": ""}},
		"\nwhere:  7":                         {Where: strictyaml.At[int]{Value: 7, Pos: strictyaml.Position{File: "f", Line: 2, Column: 9}}},
		"kids: [&a {name: a, count: 1}, &b {name: b, port: 2}, {count: 3, <<: [*a, *b]}, *a]": {Kids: []record{
			{Name: "a", Count: 1}, {Name: "b", Port: 2}, {Name: "a", Count: 3, Port: 2}, {Name: "a", Count: 1},
		}},
	} {
		var got record
		if err := strictyaml.Unmarshal("f", []byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestAbsentKeysKeepDefaultsAndNodesDecodeLater(t *testing.T) {
	got := record{Name: "default", Count: 4}
	if err := strictyaml.Unmarshal("f", []byte("name:\nlater: {z: 1, a: x}"), &got); err != nil || got.Name != "default" || got.Count != 4 {
		t.Fatalf("got %+v, %v", got, err)
	}
	entries, err := got.Later.Entries()
	if err != nil || len(entries) != 2 || entries[0].Key.Text() != "z" {
		t.Fatalf("got entries %+v, %v", entries, err)
	}
	if err := strictyaml.Decode(entries[1].Value, new(int)); err == nil || !strings.HasPrefix(err.Error(), "f:2:18: ") {
		t.Errorf("got %v", err)
	}
}

func aliasBomb(leaf string, levels int) string {
	text := "later:\n- &a0 " + leaf + "\n"
	for i := range levels {
		text += fmt.Sprintf("- &a%d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	return text
}

func TestErrorsGivePlaceAndCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"naem: x", `f:1:1: unknown key "naem" (did you mean "name"?)`},
		{"zzzzzz: x", `f:1:1: unknown key "zzzzzz": the keys here are name, count,`},
		{"{count:1}", `f:1:2: unknown key "count:1": put a space`},
		{"env:\n  a: 1\n  a: 2", `f:3:3: duplicate key "a", first given on line 2`},
		{"env: {[a]: 1}", "f:1:7: a key must be text"},
		{"count: 1.9", `f:1:8: expected a whole number in "count", but found "1.9"`},
		{"count: 0x10", "f:1:8: expected a whole number"},
		{"count: 128", `f:1:8: "128" is out of range`},
		{"port: -1", "f:1:7: expected a whole number from 0 up"},
		{"ratio: nan", "f:1:8: expected a number"},
		{"on: maybe", "f:1:5: expected true or false"},
		{"size: 5", `f:1:7: "5" has no unit`},
		{"size: [5]", "f:1:7: expected a single value"},
		{"name: [a]", `f:1:7: expected text in "name", but found a list`},
		{"name: !x y", `f:1:7: the tag "!x" is not supported`},
		{"words: a", "f:1:8: expected a list"},
		{"words:\n- a\n-", "f:3:2: an item"},
		{"- a", "f:1:1: expected a mapping with keys among name"},
		{"<<: 3", "f:1:5: expected a mapping"},
		{"name: a\n---\nname: b", "f:2:1: a second document"},
		{"env:\n  a: 1\n\tb: 2", "f:3:1: a tab indents"},
		{"name: |\n  a\n\tb", "f:3:1: a tab indents"},
		{"count:\u00a01\nname: a", "f:1:7: a no-break space"},
		{"name: é\x1b[2J", "f:1:8: the control character U+001B"},
		{"kids:\n  - name: a\n    count: 1\n    port: 2\n   ratio: 3\nname: b", "f:5:4: invalid YAML"},
		{"count: 1\nname: Case 1: 3", "f:2:1: invalid YAML (mapping values are not allowed in this context): quote"},
		{"count: 1\nname: *x\nport: 1", "f:2:1: invalid YAML (unknown anchor"},
		{"count: 1\nname: \"a\nport: 1", "f:2:1: invalid YAML (found unexpected end of stream): close the quote"},
		{"later: &a [*a]", "f:1:12: the alias *a holds itself"},
		{"kids: [&a {<<: *a}]", "f:1:16: the alias *a holds itself"},
		{aliasBomb("x", 12), "f:8:36: aliases expand the file past the limit"},
		{aliasBomb(strings.Repeat("x", 1<<20), 2), "f:4:28: aliases expand the file past the limit"},
		{strings.Repeat("[", 33) + strings.Repeat("]", 33), "f:1:33: values nest past the limit of 32"},
		{strings.Repeat("[", 1<<20), "f:1:1: values nest past the limit of 32"},
		{strings.Repeat(" ", strictyaml.MaxSize+1), "f: the file is over the limit of 2 MiB"},
	} {
		err := strictyaml.Unmarshal("f", []byte(c.text), new(record))
		if _, placed := errors.AsType[*strictyaml.Error](err); !placed || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.60q\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func FuzzEveryErrorHasAPlace(f *testing.F) {
	for _, seed := range []string{"name: a\nkids: [&a {count: 1}, {<<: *a}]", "env: {a: b}\n---\n", "words:\n- |\n  a\n\t", aliasBomb("x", 2)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		err := strictyaml.Unmarshal("f", data, new(record))
		if placed, ok := errors.AsType[*strictyaml.Error](err); err != nil && (!ok || placed.Pos.Line < 1 && len(data) < 1<<16) {
			t.Errorf("%q gives an error with no line: %v", data, err)
		}
	})
}
