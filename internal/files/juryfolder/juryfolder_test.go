package juryfolder

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

type files map[string]string

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestWhichFormatAFolderIsIn(t *testing.T) {
	const list = "- id: a\n"
	for _, c := range []struct {
		files
		isJurys bool
	}{
		{files{"problems.yaml": list}, true},
		{files{"problems.json": "[", "problems/a/a.zip": ""}, true},
		{files{"problems.json": "[", "contest.json": "{}"}, true},
		{files{"problems.json": `[{"id": "a"}]`}, false},
		{files{"problemset.yaml": "problems: [{short-name: a}]", "a/problem.yaml": ""}, true},
		{files{"problems.yaml": list, "contest.yaml": "id: ["}, true},
		{files{"problems.yaml": "# none yet", "contest.yaml": "title: T"}, true},
		{files{"contest.yaml": "title: T"}, true},
		{files{"contest.yaml": "short-name: T\nproblems: [{short-name: a}]"}, true},
		{files{"problems.yaml": "- id: [", "contest.yaml": "title: T"}, true},
		{files{}, false},
		{files{"problems.json": `{"version": 1, "problems": [{"id": "a", "tests": 2}]}`}, false},
		{files{"contest.yaml": "id: c\nduration: 1h"}, false},
		{files{"problems.yaml": ""}, false},
		{files{"problems.yaml": "- {id: a, tests: []}"}, false},
		{files{"problems.yaml": "problems: [{id: a}]", "contest.yaml": "title: T"}, false},
		{files{"problemset.yaml": "problems: [{id: a, tests: []}]"}, false},
		{files{"problems.yaml": list, "contest.yaml": "version: 1"}, false},
		{files{"problems.yaml": list, "contest.yaml": "problems: [a]\ntitle: T"}, false},
	} {
		if got := Is(c.write(t)); got != c.isJurys {
			t.Errorf("%q: got %v", c.files, got)
		}
	}
}

func TestAFieldLosesOnlyASpreadsheetsQuotes(t *testing.T) {
	for field, want := range map[string]string{
		`"The ""A"", too"`: `The "A", too`, `"A" and "B"`: `"A" and "B"`, `5"`: `5"`, `"`: `"`, `""`: "",
	} {
		if got := (Row{field}).Field(1); got != want {
			t.Errorf("%s: got %s, want %s", field, got, want)
		}
	}
}

func TestReadProblems(t *testing.T) {
	for _, c := range []struct {
		files
		want string
	}{
		{files{"problems.yaml": "- {id: b}\n- {id: a, label: A, rgb: '#0Af', color: sky}"}, `^b B   \|a A #00aaff sky \|$`},
		{files{"problemset.yaml": "problems: [{short-name: a, letter: X, color: '#123456'}]", "a.zip": ""}, `^a X #123456  \|$`},
		{files{"contest.yaml": "title: T", "y/problem.yaml": "", "x/problem.yaml": "", "z/a": ""}, `^x A   \|y B   \|$`},
		{files{"problems.yaml": "- {id: a, time_limt: 1, uuid: u}"}, `\|\S+:1:11: the unknown key "time_limt" .*"time_limit"\?\)$`},
		{files{"problems.yaml": "[]"}, `there are 0 problems`},
		{files{"problems.yaml": "- id: ../a"}, `:1:3: the id "../a" is not usable`},
		{files{"problems.yaml": "- label: A"}, `:1:3: the id "" is not usable`},
		{files{"problems.yaml": "- id: a\n- id: A"}, `:2:3: the id "A" is also on line 1`},
		{files{"problems.yaml": "- {id: a, label: x}\n- {id: b, label: X}"}, `:2:3: the label "X" is also on line 1`},
		{files{"problems.yaml": "- {id: a, rgb: '#12g'}"}, `"#12g" is not a colour`},
	} {
		problems, warnings, err := ReadProblems(ProblemList(c.write(t)))
		got := ""
		for _, p := range problems {
			got += fmt.Sprintf("%s %s %s %s %s|", p.ID, p.Label, p.RGB, p.ColorName, p.Name)
		}
		got += strings.Join(warnings, "|")
		if err != nil {
			got = err.Error()
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q: got %q, want %s", c.files, got, c.want)
		}
	}
}

func TestReadCover(t *testing.T) {
	for text, want := range map[string]Cover{
		"id: c\nname: Cup\nproblems: [a]\nstart_time: 2027-03-06T00:30:00+01:00":                  {Title: "Cup", Date: "6 March 2027"},
		"name: c\ntitle: Cup\nsubtitle:\nauthor: Us\nyear: 2025\nstart_time: " + placeholderStart: {Title: "Cup", Author: "Us", Date: "2025"},
	} {
		if got, err := ReadCover(files{"contest.yaml": text}.write(t)); err != nil || got != want {
			t.Errorf("%q: got %+v and %v", text, got, err)
		}
	}
}

// Many writers of JSON escape every character beyond ASCII, and the slash.
func FuzzAJSONStringReadsBack(f *testing.F) {
	for _, text := range []string{"😀", `\ud83d\ude00`, `a/b\/`, "Müller", `\😀`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plain, err := json.Marshal([]string{text})
		if err != nil || !utf8.ValidString(text) {
			return
		}
		var escaped []byte
		for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(string(plain), "/", `\/`))) {
			if unit < 0x7f {
				escaped = append(escaped, byte(unit))
			} else {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		root, err := Parse("a.json", fmt.Appendf(nil, `{"a": %s}`, escaped[1:len(escaped)-1]))
		if got, _ := root.Get("a"); err != nil || got.Text() != text {
			t.Errorf("%s: got %q and %v", escaped, got.Text(), err)
		}
	})
}

func FuzzTSVRowsKeepTheirLines(f *testing.F) {
	f.Add([]byte("teams\t1\r\n\r\n1\t2\t3\tName\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, _ := parseTSV("teams.tsv", data, func(row Row) Row { return row })
		for i, row := range rows {
			if len(row.Value) < 2 || i > 0 && row.Pos.Line <= rows[i-1].Pos.Line {
				t.Errorf("got %q at %s", row.Value, row.Pos)
			}
		}
	})
}
