package upload

import (
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestFilesSentAsOneProgramLoseOnlyWhatIsInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		files           contents
		language, entry string
		want            string
	}{
		"data":                 {files: contents{"p/a.c": `int main() { fopen("d.txt"); }`, "p/d.txt": ""}, want: "a.c d.txt"},
		"a generated main":     {files: contents{"a.c": cMain, "build/probe.c": cMain}, language: "c", want: "a.c"},
		"a test in Python":     {files: contents{"a.c": cMain, "tests/check.py": pyMain}, want: "a.c"},
		"a helper named setup": {files: contents{"a.c": cMain, "setup.c": cHelper}, want: "a.c setup.c"},
		"a JUnit test":         {files: contents{"A.java": javaMain, "ATest.java": "import org.junit.Test;"}, want: "A.java"},
		"two scripts":          {files: contents{"main.py": pyMain, "old.py": pyMain}, want: "main.py old.py"},
		"a ready script":       {files: contents{"a.sh": shMain, "README": ""}, want: "a.sh"},
		"build and run":        {files: contents{"a.sh": shMain, "run": shMain}, want: "a.sh run"},
		"a stated language":    {files: contents{"a.c": cMain, "test.py": pyMain}, language: "python3", want: "a.c test.py"},
		"a stated entry":       {files: contents{"A.java": javaMain, "ATest.java": javaMain}, entry: "ATest", want: "A.java ATest.java"},
	} {
		var files []problems.File
		for name, text := range c.files {
			files = append(files, problems.File{Name: name, Data: []byte(text)})
		}
		sent := problems.Program{Files: files, Language: c.language, Entry: c.entry}
		program, _, err := ChooseProgram(sent, &problems.Problem{ID: "flood"}, languages)
		var got []string
		for _, file := range program.Files {
			got = append(got, file.Name)
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestNamesDecideInAnUploadThatMayHoldOtherProblems(t *testing.T) {
	files := gathered(t, contents{"fire.c": cMain, "flood.c": cMain})
	request := Request{Problems: []string{"flood"}, Languages: languages}
	if choices, _ := Choose(files, request); !choices[0].IsAmbiguous {
		t.Errorf("chose %q of two programs for one problem", choices[0].Names())
	}
	request.MayHoldOthers = true
	if choices, _ := Choose(files, request); !slices.Equal(choices[0].Names(), []string{"flood.c"}) {
		t.Errorf("chose %q: %s", choices[0].Names(), choices[0].Reason)
	}
}
