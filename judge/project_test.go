package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// project is a program that prints hello, with a part of its notes. "" means that it has none.
type project struct {
	files, included sources
	note            string
}

func expectProjects(t *testing.T, want problems.Verdict, projects map[string]project) {
	e := open(t, judge.Options{})
	for name, p := range projects {
		t.Run(name, func(t *testing.T) {
			report := expect(t, e, including(folder(p.files), "default", p.included), want)
			cause := outcome.PlatformCause(folder(p.files), report)
			if want == problems.CE && (cause == "") != (p.note == "") {
				t.Errorf("grading gives the cause %q", cause)
			}
			notes := strings.Join(report.Notes, "\n")
			if contains(t, notes, p.note); p.note == "" && notes != "" {
				t.Errorf("it has the notes %q", notes)
			}
		})
	}
}

const (
	cargoPackage = "[package]\nname = \"my-hw\"\nversion = \"0.1.0\"\n"
	cargo2021    = cargoPackage + "edition = \"2021\"\n"
	rustWord     = `pub fn word() -> &'static str { "hello" }` + "\n"
	rustCaller   = `fn main() { println!("{}", my_hw::word()); }`
	helloRust    = `fn main() { println!("hello"); }`
	pythonWord   = "def word():\n    return 'hello'\n"
)

func TestProjectsAsToolsLayThemOut(t *testing.T) {
	const module, goWord = "module example.test/app\n", "package words\nconst Word = \"hello\"\n"
	const goCaller = "package main\nimport (\"fmt\"; \"example.test/app/internal/words\")\nfunc main() { fmt.Println(words.Word) }\n"
	expectProjects(t, problems.AC, map[string]project{
		"src and include": {files: sources{
			"src/main.c":      "#include <app/a.h>\n#include \"error.h\"\nint main(void) { puts(A B); }",
			"include/app/a.h": "#include <stdio.h>\n#define A \"hel\"", "include/error.h": "#define B \"lo\"",
		}},
		"a header that pastes a source": {files: sources{
			"src/main.c": "#include \"a.h\"\n" + helloC, "include/a.h": "#include \"../src/a.c\"", "src/a.c": "int one(void) { return 1; }",
		}},
		"a Makefile's macros": {note: "-DK=2", files: sources{
			"Makefile": "N = 2\r\nall:\r\n\tgcc -DK=$(N) a.c # -DLOUD\r\ndebug: CFLAGS += -DLOUD\r\n",
			"a.c":      "#if K != 2 || defined LOUD\n#error\n#endif\n" + helloC,
		}},
		"a Makefile's macros for other builds": {note: "-DK=2", files: sources{
			"Makefile": "F = -DK=2\nF += -Wall\nDEMO = -DLOUD\nifeq ($(OS),Windows_NT)\n  F += -DLOUD\nendif\n" +
				"all: a\na: a.c\n\tgcc $(F) a.c\ndemo:\n\tgcc $(DEMO) a.c\n",
			"a.c": "#if K != 2 || defined LOUD\n#error\n#endif\n" + helloC,
		}},
		"CMake's macros for other builds": {note: "-DK=2", files: sources{
			"CMakeLists.txt": "if(WIN32 AND (A OR B))\n  add_definitions(-DLOUD)\nendif()\nadd_compile_definitions(K=2)",
			"a.c":            "#if K != 2 || defined LOUD\n#error\n#endif\n" + helloC,
		}},
		"Maven with a module and a resource": {files: sources{
			"pom.xml":                        "<project><properties><maven.compiler.release>99</maven.compiler.release></properties></project>",
			"src/main/java/module-info.java": "module app { requires org.junit.jupiter.api; }", "src/main/resources/word.txt": "hello",
			"src/main/java/app/App.java": "package app; public class App { public static void main(String[] a) throws Exception {" +
				`System.out.println(new String(App.class.getResourceAsStream("/word.txt").readAllBytes())); } }`,
		}},
		"Cargo with a library":       {files: sources{"Cargo.toml": cargo2021, "src/lib.rs": rustWord, "src/main.rs": rustCaller}},
		"Cargo with a library alone": {files: sources{"Cargo.toml": cargo2021, "src/lib.rs": rustWord}, included: sources{"driver.rs": rustCaller}},
		"Cargo with src/bin and a local dependency": {files: sources{
			"hw/Cargo.toml": cargo2021 + "[dependencies]\nwords = { path = \"../words\" }\nrand = \"0.8\"\n", "hw/build.rs": "fn main() {}",
			"hw/src/lib.rs": "pub use words::word;", "hw/src/bin/solve.rs": rustCaller,
			"words/Cargo.toml": "[package]\nname = \"words\"\n", "words/src/lib.rs": rustWord,
		}},
		"a go.mod from the future, in a folder": {files: sources{
			"app/go.mod":        module + "go 1.99.1\ntoolchain go1.99.2\nrequire example.test/assert v1.0.0\n",
			"app/cmd/x/main.go": goCaller, "app/cmd/x/a_windows.go": "package main\nbroken", "app/internal/words/words.go": goWord,
		}},
		"a package as the folder": {note: "python -m", files: sources{
			"__init__.py": "N = 1", "types.py": pythonWord, "__main__.py": "from . import N\nfrom .types import word\nprint(word() * N)",
		}},
		"a package that names itself": {note: "python -m", files: sources{
			"util.py": pythonWord, "__main__.py": "from pkg.util import word\nprint(word())",
		}},
		"a package under src": {note: "starts at src/pkg/__main__.py", files: sources{
			"src/pkg/__init__.py": "", "src/pkg/__main__.py": "from pkg.main import main\nmain()", "src/pkg/util.py": pythonWord,
			"src/pkg/main.py": "from .util import word\ndef main(): print(word())",
		}},
		"a script that imports from the top": {note: "python -m", files: sources{
			"app/main.py": "from lib.util import word\nprint(word())", "lib/util.py": pythonWord,
		}},
	})
}

func TestAManifestChoosesTheVersion(t *testing.T) {
	const sharedLoopVariable = "package main\nimport \"fmt\"\nfunc main() {\nvar p []*int\nfor i := 0; i < 2; i++ { p = append(p, &i) }\n" +
		"if p[0] == p[1] { fmt.Println(\"hello\") }\n}\n"
	const cpp14 = "static_assert(__cplusplus == 201402, \"\");\n" + helloC
	const java8 = "public class Main { static class record {} " + javaMain + " }"
	expectProjects(t, problems.AC, map[string]project{
		"Makefile": {files: sources{"Makefile": "STD := c++14\nCXXFLAGS = -Wall \\\n -std=$(STD)\n", "a.cpp": cpp14}},
		"CMake":    {files: sources{"CMakeLists.txt": "set(CMAKE_C_STANDARD 11)\nset(CMAKE_CXX_STANDARD 14)", "a.cpp": cpp14}},
		"past the compiler's": {files: sources{
			"CMakeLists.txt": "target_compile_features(a PRIVATE cxx_std_26)", "a.cpp": "static_assert(__cplusplus > 202002);\n" + helloC,
		}},
		"too old for the code": {note: "does not compile as C++98", files: sources{
			"Makefile": "CXXFLAGS=-std=c++98", "a.cpp": "constexpr auto n = 1;\n" + helloC,
		}},
		"Maven": {files: sources{
			"pom.xml": "<jdk>1.8</jdk><maven.compiler.source>${jdk}</maven.compiler.source>", "Main.java": java8,
		}},
		"Gradle":         {files: sources{"build.gradle.kts": "java { sourceCompatibility = JavaVersion.VERSION_1_8 }", "Main.java": java8}},
		"Cargo":          {files: sources{"Cargo.toml": cargoPackage, "src/main.rs": "fn async() {}\n" + helloRust}},
		"go.mod":         {files: sources{"go.mod": "module a\r\n\r\ngo 1.21.5\r\n", "a.go": sharedLoopVariable}},
		"go.mod, by go":  {files: sources{"go.mod": "module a\ngo 1.21\n", "a.go": "//go:debug panicnil=1\n" + sharedLoopVariable}},
		"go.mod too old": {note: "Go 1.16", files: sources{"go.mod": "module a\ngo 1.16\n", "a.go": helloGo + "var _ any"}},
	})
	e := open(t, judge.Options{LanguageFile: languageFile(t, `  - {id: cpp, compile: [g++, -std=c++14, -o, main.out, "{sources}"]}`)})
	expect(t, e, hello(folder(sources{"Makefile": "CXXFLAGS=-std=c++17", "a.cpp": cpp14})), problems.AC)
	expect(t, e, hello(file("a.cpp", "static_assert(__cplusplus > 202002, \"\");\n"+helloC)), problems.CE)
}

func TestWhatTheHostLacksIsNamed(t *testing.T) {
	expectProjects(t, problems.CE, map[string]project{
		"Cargo": {note: "Cargo.toml asks for fast-rand,", files: sources{
			"Cargo.toml": cargo2021 + "[dependencies]\nfast-rand = \"1\"\nunused = \"1\"", "src/main.rs": "use fast_rand::Rng;\n" + helloRust,
		}},
		"Go": {note: "go.mod asks for example.test/lib,", files: sources{
			"go.mod": "module a\ngo 1.21\nrequire example.test/lib v1.0.0\n", "a.go": "package main\nimport _ \"example.test/lib/x\"\nfunc main() {}",
		}},
		"Gradle": {note: "build.gradle asks for guava,", files: sources{
			"build.gradle": "dependencies {\n testImplementation 'junit:junit:4.13'\n implementation 'com.google.guava:guava:33.0'\n}",
			"Main.java":    "import com.google.common.base.Strings;\n" + helloJava,
		}},
		"Makefile": {note: "Makefile asks for absent,", files: sources{
			"Makefile": "LDLIBS = -lm -labsent", "a.c": "int f(void);\nint main(void) { return f(); }",
		}},
		"a version":         {note: "asks for Go 1.99, which", files: sources{"go.mod": "module a\ngo 1.99\n", "a.go": helloGo + "broken"}},
		"an ordinary error": {files: sources{"Cargo.toml": cargo2021 + "[dependencies]\nrand = \"1\"", "src/main.rs": "fn main() { x }"}},
	})
}

func TestTheProblemsMainWins(t *testing.T) {
	const cWord, note = "const char *word(void) { return \"hello\"; }\nint main(void) { return 1; }", "the problem supplies main, so the one in "
	const javaWord = `class Words { static String word() { return "hello"; } }`
	cDriver := "#include <stdio.h>\nconst char *word(void);\nint main(void) { puts(word()); }"
	goDriver := sources{"main.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Println(word()) }"}
	pythonDriver := sources{"main.py": "import sys\nfrom words import word\nsys.stdin.read()\nprint(word())"}
	expectProjects(t, problems.AC, map[string]project{
		"C":          {sources{"ann.c": cWord}, sources{"zdriver.c": cDriver}, note + "ann.c is"},
		"C++ pasted": {sources{"a.cpp": "struct A { int main(); };\nint A::main() { return 0; }\n" + cWord}, sources{"driver.cpp": "#include \"words.cpp\"\n" + cDriver}, note + "a.cpp is"},
		"C in a file of the driver's name": {
			sources{"main.c": cWord, "word.h": ""}, sources{"main.c": cDriver}, note + "main.c is",
		},
		"C renamed by the problem": {
			files: sources{"a.c": helloC}, included: sources{"driver.c": "#define main theirs\n#include \"b.c\"\n#undef main\nint main(void) { theirs(); }"},
		},
		"Go in a folder": {sources{
			"go.mod": "module a\ngo 1.21\n", "src/a.go": "package main\nimport \"os\"\nfunc word() string { return \"hello\" }\nfunc main() { os.Exit(1) }",
		}, goDriver, note + "src/a.go is"},
		"Java": {
			sources{"Main.java": javaWord + " public class Main { public static void main(String[] a) {} }"},
			sources{"Main.java": "public class Main { public static void main(String[] a) { System.out.println(Words.word()); } }"}, note + "Main.java is",
		},
		"Rust module": {
			sources{"Cargo.toml": cargo2021, "src/words.rs": rustWord + "fn main() {}"},
			sources{"main.rs": `mod words; fn main() { println!("{}", words::word()); }`}, note + "src/words.rs is",
		},
		"Rust pasted": {
			sources{"words.rs": rustWord + "fn main() {}", "notes.txt": ""},
			sources{"main.rs": `include!("words.rs"); fn main() { println!("{}", word()); }`}, note + "words.rs is",
		},
		"Python guard":  {sources{"a.py": pythonWord + "if __name__ == '__main__':\n    print(1)\n"}, pythonDriver, note + "a.py is"},
		"Python script": {sources{"a.py": "def word():\n    return W\nW = 'hello'\nn = int(input())\nprint(n)\n"}, pythonDriver, note + "a.py is"},
		"Python that only seems a script": {
			files: sources{"a.py": "import sys\ndef word():\n    return W\nprint(1, file=sys.stderr)\nif not word: print(input())\nW = 'hello'\n"}, included: pythonDriver,
		},
		"Python script that the problem wants": {
			files: sources{"a.py": pythonWord + "print(word())\n"}, included: sources{"main.py": "import words"},
		},
	})

	// None of these may be taken for a program above, which has the same files for the compiler.
	e := open(t, judge.Options{})
	other := folder(sources{"main.c": strings.Replace(cWord, "hello", "other", 1), "word.h": ""})
	expect(t, e, including(other, "c", sources{"main.c": cDriver}), problems.WA)
	expect(t, e, hello(folder(sources{"submission.c": cWord, "zdriver.c": cDriver})), problems.CE)
	report := expect(t, e, including(file("bo.c", cWord), "c", sources{"zdriver.c": cDriver}), problems.AC)
	contains(t, strings.Join(report.Notes, ""), note+"bo.c is")
}

func TestCodeForANewerStandardCompiles(t *testing.T) {
	expectProjects(t, problems.AC, map[string]project{
		"C23 keywords":   {note: "-std=gnu2x", files: sources{"a.c": "bool ok = true; int *p = nullptr; static_assert(1);\n" + helloC}},
		"C23 separators": {note: "-std=gnu2x", files: sources{"a.c": "int n = 1'000;\n" + helloC}},
		"C++23 member":   {note: "-std=gnu++2b", files: sources{"a.cpp": "#include <string>\nbool b = std::string().contains('a');\n" + helloC}},
		"C++23 name":     {note: "-std=gnu++2b", files: sources{"a.cpp": "#include <bit>\nusing namespace std;\nint n = byteswap(1);\n" + helloC}},
		"Rust 2018":      {note: "--edition=2018", files: sources{"a.rs": "pub fn f(_: &Fn()) {}\n" + helloRust}},
	})
	e := open(t, judge.Options{})
	// With the second try's errors, only y would be named.
	contains(t, expect(t, e, hello(file("a.c", "bool b;\nint main(void) { return y; }")), problems.CE).Message, "unknown type name")

	unstable := file("a.rs", "pub fn f(_: Option<!>) {}\n"+helloRust)
	contains(t, outcome.PlatformCause(unstable, expect(t, e, hello(unstable), problems.CE)), "a newer rustc")

	// This compiler stands for a rustc that knows let chains, which the host's need not.
	bin := publicDir(t)
	write(t, bin, "rustc", "#!/bin/sh\ncase \"$*\" in *=2021*) echo 'let chains are only allowed in Rust 2024 or later'; exit 1;;\n"+
		"*--edition=2024*) printf '#!/bin/sh\\necho hello' > main.out;; *) echo \"$0\";; esac")
	t.Setenv("PATH", bin)
	contains(t, strings.Join(expect(t, open(t, judge.Options{}), hello(file("a.rs", helloRust)), problems.AC).Notes, ""), "--edition=2024")
}

func TestARustcThatRefusesTheManifestsEditionUsesItsOwn(t *testing.T) {
	// This compiler answers as rustc 1.63 does.
	bin := publicDir(t)
	write(t, bin, "rustc", "#!/bin/sh\ncase \"$*\" in *=2024*) echo 'error: the crate requires edition 2024, but the "+
		"latest edition supported by this Rust version is 2021'; exit 1;;\n"+
		"*--edition=2021*) printf '#!/bin/sh\\necho hello' > main.out;; *) echo \"$0\";; esac")
	t.Setenv("PATH", bin)
	crate := folder(sources{"Cargo.toml": cargoPackage + "edition = \"2024\"\n", "src/main.rs": helloRust})
	expect(t, open(t, judge.Options{}), hello(crate), problems.AC)
}
