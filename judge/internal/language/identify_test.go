package language

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// programOf takes names and contents in turn.
func programOf(parts ...string) (program problems.Program) {
	for i := 0; i < len(parts); i += 2 {
		program.Files = append(program.Files, problems.File{Name: parts[i], Data: []byte(parts[i+1])})
	}
	return program
}

func builtinRegistry(t *testing.T) Registry {
	t.Helper()
	registry, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func TestAFirstLineChoosesAmongThePythons(t *testing.T) {
	registry := builtinRegistry(t)
	for _, c := range []struct {
		want  string
		files []string
	}{
		{"python3", []string{"a.py", "print 1"}},
		{"python3", []string{"a.py", "#!/usr/bin/env python\n"}},
		{"python3", []string{"a.py", "#!/usr/bin/env node\n"}},
		{"python3", []string{"a", "#!/usr/bin/python3.9\n"}},
		{"pypy3", []string{"a.py", "#!/usr/bin/env pypy3\r\n"}},
		{"python2", []string{"a.py", "\uFEFF#!/usr/bin/python2.7 -u\n"}},
		{"python2", []string{"a.py2", ""}},
		{"python2", []string{"a", "#!/usr/bin/env pypy2\n"}},
		{"python2", []string{"lib.py", "", "main.py", "#!/usr/bin/python2\n"}},
		{"csharp", []string{"a.cs", ""}},
		{"haskell", []string{"a.hs", "#!/usr/bin/env runghc\n"}},
		{"kotlin", []string{"a.kt", ""}},
	} {
		if got, err := registry.Identify(programOf(c.files...)); err != nil || got.ID != c.want {
			t.Errorf("%q is taken for %+v, %v; want %s", c.files, got, err, c.want)
		}
	}
}

func TestPyPyGetsTheFilesIncludedForPython(t *testing.T) {
	program := programOf("a.py", "")
	program.Include = map[string][]problems.File{"python3": programOf("main.py", "import solution").Files, "default": nil}
	pypy, _ := builtinRegistry(t).Find("pypy3")
	if layout, err := pypy.Arrange(program, ""); err != nil || layout.Main != "./main.py" || layout.Files[0].Name != "solution.py" {
		t.Errorf("got %+v, %v", layout, err)
	}
}

func TestKotlinStartsAtTheClassOfItsMainFunction(t *testing.T) {
	kotlin, _ := builtinRegistry(t).Find("kotlin")
	driven, named := programOf("a.kt", "fun main() {}"), programOf("a.kt", "fun main() {}", "b.kt", "fun main() {}")
	driven.Include, named.Entry = map[string][]problems.File{"kotlin": programOf("grader.kt", "fun main() {}").Files}, "p.BKt"
	for want, program := range map[string]problems.Program{
		"MainKt":     programOf("any name.kt", "class A { fun main() {} }\nfun main() {}"),
		"a.b.MainKt": programOf("a.kt", "package a.b\nfun main(args: Array<String>) {}"),
		"Own":        programOf("a.kt", "@file:JvmName(\"Own\")\nfun main() {}"),
		"Solver":     programOf("a.kt", "// fun main() {}\nclass Solver { companion object { @JvmStatic fun main(a: Array<String>) {} } }"),
		"_2nd_tryKt": programOf("2nd-try.kt", "fun main() {}", "lib.kt", "fun f() {}"),
		"GraderKt":   driven,
		named.Entry:  named,
	} {
		if layout, err := kotlin.Arrange(program, ""); err != nil || layout.Class != want {
			t.Errorf("got the class %q, %v; want %s", layout.Class, err, want)
		}
	}
}
