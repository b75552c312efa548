package build_test

import (
	"crypto/rand"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/build/buildtest"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// recordingCompiler leaves its arguments in a file. An old standard makes the headers quick to read.
var recordingCompiler = []string{
	"/bin/sh", "-c", `echo "$@" > arguments; exec g++ "$@"`, "sh", "-std=c++98", "-I.", "-o", "main.out", "{sources}",
}

// cppBuilder returns a builder of C++ with an empty cache.
func cppBuilder(t *testing.T, speedup language.Speedup, command ...string) *build.Builder {
	t.Helper()
	testenv.Need(t, "g++")
	b := buildtest.NewBuilder(t)
	b.Limits.Memory = 1 << 30
	b.Limits.Disk = 256 << 20
	b.Languages = language.Registry{{
		ID: "cpp", Name: "C++", Extensions: []string{".cpp"}, Speedup: speedup,
		Compile: command, Run: []string{"{dir}/main.out"},
	}}
	return b
}

// buildCpp builds a source that the cache has never seen, with other files.
func buildCpp(t *testing.T, b *build.Builder, source string, others ...problems.File) *build.Built {
	t.Helper()
	main := problems.File{Name: "main.cpp", Data: []byte(source + "\n// " + rand.Text() + "\n")}
	built, err := b.Build(t.Context(), problems.Program{Name: "main", Files: append([]problems.File{main}, others...)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(built.Release)
	return built
}

func executableOf(built *build.Built) string { return built.Spec(buildtest.Limits).Args[0] }

// prefixOf returns the path of the precompiled prefix that recordingCompiler was given, or "".
func prefixOf(t *testing.T, built *build.Built) string {
	t.Helper()
	arguments, err := os.ReadFile(filepath.Join(filepath.Dir(executableOf(built)), "arguments"))
	if err != nil {
		t.Fatal(err)
	}
	_, path, _ := strings.Cut(strings.TrimSpace(string(arguments)), "-include ")
	return path
}

func TestIncludesThatRecurArePrecompiledAndChangeNothing(t *testing.T) {
	const includes = "#include <cassert>\n#include <list>\n"
	const usual = includes + "int main() { return std::list<int>().size(); }"
	fast := cppBuilder(t, language.PrecompiledHeader, recordingCompiler...)
	plain := cppBuilder(t, language.NoSpeedup, recordingCompiler...)
	for i := range 3 {
		if prefixOf(t, buildCpp(t, fast, usual)) != "" {
			t.Fatalf("source %d had a precompiled header", i+1)
		}
	}
	for _, c := range []struct {
		name, source string
		others       []problems.File
		used, fails  bool
	}{
		{name: "the same includes", source: "// Mine.\n" + usual, used: true},
		{name: "more includes", source: includes + "#include <set>\nstd::set<int> s;\nint main() {}", used: true},
		{name: "a warning", source: includes + "int main() { char c = 999; }", used: true},
		{name: "fewer includes", source: "#include <cassert>\nstd::list<int> l;\nint main() {}", fails: true},
		{name: "a macro first", source: "#define NDEBUG\n" + includes + "int main() { assert(undeclared); }"},
		{name: "an error in a header", source: includes + "std::list<int &> l;\nint main() {}", fails: true},
		{name: "a missing function", source: includes + "int f();\nint main() { f(); }", fails: true},
		{name: "a header of its own", source: usual, others: []problems.File{{Name: "list"}}, fails: true},
		{
			name: "a source without them", source: usual, fails: true,
			others: []problems.File{{Name: "other.cpp", Data: []byte("std::list<int> l;")}},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := buildCpp(t, fast, c.source, c.others...)
			want := buildCpp(t, plain, c.source, c.others...)
			if got.Failed != c.fails || want.Failed != c.fails {
				t.Fatalf("Failed is %v, and without the speed-up %v:\n%s", got.Failed, want.Failed, got.Log)
			}
			// The linker names a temporary file.
			if got.Log != want.Log && !strings.Contains(want.Log, "undefined reference") {
				t.Errorf("the log is\n%s\nand without the speed-up\n%s", got.Log, want.Log)
			}
			if used := prefixOf(t, got) != ""; used != c.used {
				t.Errorf("the precompiled header was used: %v", used)
			}
		})
	}
	t.Run("a damaged header", func(t *testing.T) {
		header := prefixOf(t, buildCpp(t, fast, usual))
		if err := os.Remove(header + ".gch"); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(header, []byte("int extra;\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if !buildCpp(t, fast, includes+"int main() { return extra; }").Failed {
			t.Error("a program compiled because of the damage")
		}
		if _, err := os.Stat(header); err == nil {
			t.Error("the header is still in the cache")
		}
	})
}

func TestGoldLinksAsTheUsualLinkerDoes(t *testing.T) {
	testenv.Need(t, "ld.gold")
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("gold is used only on linux/amd64")
	}
	b := cppBuilder(t, language.PrecompiledHeader, "g++", "-o", "main.out", "{sources}")
	file, err := elf.Open(executableOf(buildCpp(t, b, "#include <cstdio>\nlong last;\nint main() { fflush(stdout); }")))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if file.Section(".note.gnu.gold-version") == nil {
		t.Error("gold was not used")
	}
	symbols, _ := file.Symbols()
	addresses := map[string]uint64{}
	for _, symbol := range symbols {
		addresses[symbol.Name] = symbol.Value
	}
	if addresses["stdout"] == 0 || addresses["stdout"] > addresses["last"] {
		t.Errorf("stdout is at %#x, and the program's variable at %#x", addresses["stdout"], addresses["last"])
	}

	withArray, err := elf.Open(executableOf(buildCpp(t, b, "int dp[9];\nint main() { return dp[0]; }")))
	if err != nil {
		t.Fatal(err)
	}
	defer withArray.Close()
	if withArray.Section(".note.gnu.gold-version") != nil {
		t.Error("gold linked a program that has a global array")
	}

	// Gold words these messages in other ways.
	for source, want := range map[string]string{
		"int f();\nint main() { f(); }":                "undefined reference to `f()'",
		"#include <cstdio>\nint main() { tmpnam(0); }": "in function `main'",
	} {
		if log := buildCpp(t, b, source).Log; !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
}
