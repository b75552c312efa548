package language

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// arrangeFiles takes a name and a content for each file.
func arrangeFiles(t *testing.T, files ...string) (*Language, Layout, error) {
	t.Helper()
	registry, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	program := problems.Program{Name: "program"}
	for i := 0; i < len(files); i += 2 {
		program.Files = append(program.Files, problems.File{Name: files[i], Data: []byte(files[i+1])})
	}
	language, err := registry.Identify(program)
	if err != nil {
		return nil, Layout{}, err
	}
	layout, err := language.Arrange(program, "")
	return language, layout, err
}

func TestAChoiceOfEntryIsNoted(t *testing.T) {
	const start = "the program starts at "
	alice, bob := "class Alice {"+mainMethod+"}", "class Bob {"+mainMethod+"}"
	for _, c := range []struct {
		files []string
		note  string
	}{
		{[]string{"Alice.java", alice, "Bob.java", bob}, start + "the class Alice in Alice.java; " + KeepOneProgram},
		{[]string{"Bob.java", alice + bob}, start + "the class Bob in Bob.java"},
		{[]string{"Alice.java", alice, "Util.java", "class Util {}"}, ""},
		{[]string{"bob.py", "", "main.PY", ""}, start + "main.PY; " + KeepOneProgram},
		{[]string{"sum.py", "import util", "util.py", ""}, start + "sum.py"},
		{[]string{"sum.py", ""}, ""},
	} {
		if _, layout, err := arrangeFiles(t, c.files...); err != nil || strings.Join(layout.Notes, "\n") != c.note {
			t.Errorf("%q: got %q and the error %v, want %q", c.files, layout.Notes, err, c.note)
		}
	}
	if _, _, err := arrangeFiles(t, "alice.py", "", "bob.py", ""); err == nil || !strings.Contains(err.Error(), KeepOneProgram) {
		t.Errorf("two scripts got the error %v", err)
	}
}

func TestAnUpperCaseCIsCppWhenItShows(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.C", "\uFEFF#include <iostream>\r\n", "cpp"},
		{"a.C", "#include<bits/stdc++.h>", "cpp"},
		{"a.C", "#include <stdio.h>\nusing namespace std;", "cpp"},
		{"a.C", "#include <stdio.h>\n// using namespace std;", "c"},
		{"a.c", "#include <iostream>", "c"},
	} {
		language, layout, err := arrangeFiles(t, c.name, c.source)
		if err != nil || language.ID != c.want || layout.Sources[0] != "./main."+c.want {
			t.Errorf("%s holding %q: got %q and the error %v, want %s", c.name, c.source, layout.Sources, err, c.want)
		}
	}
}

func TestASourceSavedAsTxtGetsTheRemedy(t *testing.T) {
	for name, want := range map[string]string{"sol.py.txt": "drop the .txt", "notes.txt": "use one of the extensions"} {
		if _, _, err := arrangeFiles(t, name, "print(1)"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", name, err, want)
		}
	}
}

func TestARunCommandThatCannotFindMainIsRefused(t *testing.T) {
	_, err := Registry{}.with("f", []byte(`{version: 1, languages: [{id: awk, extensions: [.awk], run: [awk, -f, "{main}"]}]}`))
	if err == nil || !strings.Contains(err.Error(), `write "{dir}/{main}"`) {
		t.Errorf("got the error %v", err)
	}
}
