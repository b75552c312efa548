package problems_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestOneFileKeepsItsNameAndBytes(t *testing.T) {
	files{"d/-my 풀이.CPP": "\ufeffa\r\n\xff"}.enter(t)
	got, err := problems.ReadProgram("./d/-my 풀이.CPP")
	must(t, err)
	equal(t, got, problems.Program{Name: "./d/-my 풀이.CPP", Files: []problems.File{{Name: "-my 풀이.CPP", Data: []byte("\ufeffa\r\n\xff")}}})
}

func TestAFolderGivesItsSourcesWithoutLitter(t *testing.T) {
	files{
		"s/main.py": "m", "s/Lib/a10.py": "x", "s/Lib/a2.py": "-> ../main.py", "alias": "-> s",
		"s/.git/HEAD": "", "s/.env": "-> /", "s/__MACOSX/main.py": "", "s/Lib/__pycache__/a.pyc": "", "s/main.py~": "",
		"s/#main.py#": "", "s/node_modules/x.js": "", "s/target/debug/s": "", "s/Thumbs.db": "", "s/main.py.bak": "",
	}.enter(t)
	for _, path := range []string{"s", "alias"} {
		got, err := problems.ReadProgram(path)
		must(t, err)
		equal(t, got.Files, []problems.File{
			{Name: "Lib/a10.py", Data: []byte("x")}, {Name: "Lib/a2.py", Data: []byte("m")}, {Name: "main.py", Data: []byte("m")},
		})
	}
}

func TestBadProgramsAreRefused(t *testing.T) {
	many := files{}
	for i := range 1001 {
		many[fmt.Sprintf("sol/%d.c", i)] = ""
	}
	for want, tree := range map[string]files{
		`sol does not exist (did you mean "sol.c"?)`: {"sol.c": ""},
		"sol holds no source files":                  {"sol/.DS_Store": ""},
		"sol/a.h is a link to nothing within sol":    {"sol/a.h": "-> ../sol2/1.ans", "sol2/1.ans": ""},
		"sol/up is a link to nothing within sol":     {"sol/up": "-> .."},
		"sol/self links to a folder that holds it":   {"sol/self": "-> ."},
		"sol holds more than the limit of 1000":      many,
	} {
		t.Run(want, func(t *testing.T) {
			tree.enter(t)
			_, err := problems.ReadProgram("sol")
			wantError(t, err, want)
		})
	}
}

func TestTheSizeLimitCoversAllOfAProgramsFiles(t *testing.T) {
	files{"sol/a": "x", "sol/b": ""}.enter(t)
	must(t, os.Truncate("sol/b", 64<<20))
	_, err := problems.ReadProgram("sol")
	wantError(t, err, "sol is over the limit of 64 MiB")
}
