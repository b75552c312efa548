package judge_test

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const library = "#include <bits/stdc++.h>\n"

func TestAGreedyCompileIsCENamingItsCap(t *testing.T) {
	const endless = "constexpr long spin(long n) { for (int i = 0; i < 60000; i++) n = n * 3 % 1009; return n; }\n" +
		"template <int N> struct T { static_assert(spin(N) >= 0); static const int v = T<2 * N>::v + T<2 * N + 1>::v; };\n" +
		"template <int N> requires (N > 99999) struct T<N> { static const int v = 0; };\nint main() { return T<1>::v; }"
	doubling := "#define A0 1,1,1,1,1,1,1,1,\n"
	for i := range 20 {
		doubling += fmt.Sprintf("#define A%d A%[2]d A%[2]d\n", i+1, i)
	}
	for want, c := range map[string]struct {
		limits  problems.Limits
		program problems.Program
	}{
		"(CPU time|wall-clock) limit": {problems.Limits{Time: 3 * time.Second}, file("slow.cpp", endless)},
		"memory limit of 96 MiB":      {problems.Limits{Memory: 96 * mib}, file("large.c", doubling+"int cells[] = {A20};\nint main(void) {}")},
		"disk limit of 8 MiB":         {problems.Limits{Output: 8 * mib}, file("wide.c", "char cells[64 << 20] = {1};\nint main(void) {}")},
	} {
		t.Run(want, func(t *testing.T) {
			// A compiler read from a cold disk would have its own pages counted against the cap.
			expect(t, open(t, judge.Options{}), hello(file(c.program.Name, unseen(helloC))), problems.AC)
			report := expect(t, open(t, judge.Options{CompileLimits: c.limits}), hello(c.program), problems.CE)
			if !regexp.MustCompile(want).MatchString(report.Message) {
				t.Errorf("the cap is not named in:\n%s", report.Message)
			}
		})
	}
}

func TestACompileThatHitACapIsTriedAgainUnderALargerOne(t *testing.T) {
	dir, job := t.TempDir(), hello(file("wide.c", "char cells[4 << 20] = {1};\n"+helloC))
	expect(t, open(t, judge.Options{CacheDir: dir, CompileLimits: problems.Limits{Output: mib}}), job, problems.CE)
	expect(t, open(t, judge.Options{CacheDir: dir}), job, problems.AC)
}

func TestACompilerCannotReadAnAnswer(t *testing.T) {
	secret := "s" + rand.Text()
	answer := write(t, publicDir(t), "1.ans", `"`+secret+`"`)
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for name, form := range map[string]string{
			"include.c":   "#include <stdio.h>\nint main(void) { puts(\n#include \"%s\"\n); }",
			"include.cpp": "#include <cstdio>\nint main() { puts(\n#include \"%s\"\n); }",
			"incbin.c":    `__asm__(".incbin \"%s\""); int main(void) {}`,
			"embed.go":    "package main\nimport _ \"embed\"\n//go:embed %s\nvar s string\nfunc main() { println(s) }",
			"include.rs":  `fn main() { println!(include!("%s")) }`,
		} {
			t.Run(name, func(t *testing.T) {
				report := expect(t, e, jobOf(file(name, unseen(fmt.Sprintf(form, answer))), "", secret), problems.CE)
				if contains(t, report.Message, "1.ans"); strings.Contains(report.Message, secret) {
					t.Errorf("the compiler's output gives the answer away:\n%s", report.Message)
				}
			})
		}
	})
}

func TestAPrecompiledHeaderChangesNothing(t *testing.T) {
	const greet = "\nsigned main() { std::puts(\"hello\"); }"
	sources := map[string]string{
		"plain.cpp":   "// A comment.\n" + library + "static_assert(ONLINE_JUDGE && __OPTIMIZE__);" + greet,
		"twice.cpp":   library + "#define NDEBUG\n" + library + "int never = (assert(false), 0);" + greet,
		"after.cpp":   library + "#define int long long\nstatic_assert(sizeof(int) == 8);" + greet,
		"debug.cpp":   "#define _GLIBCXX_DEBUG\n" + library + "static_assert(sizeof(std::vector<int>) > 3 * sizeof(void *));" + greet,
		"ndebug.cpp":  "#define NDEBUG\n" + library + "int never = (assert(false), 0);" + greet,
		"pragma.cpp":  "#pragma pack(1)\n" + library + "static_assert(sizeof(std::pair<char, int>) == 5);" + greet,
		"spliced.cpp": "// The next line is part of this comment. \\\n" + library + "#include <cstdio>\nnamespace std { int vector; }" + greet,
	}
	for name, source := range sources {
		sources[name] = unseen(source)
	}
	e := open(t, judge.Options{})
	expectEach(t, e, sources, roomy.Memory, problems.AC)
	t.Run("a macro that breaks the library", func(t *testing.T) {
		expect(t, e, hello(file("before.cpp", unseen("#define int long long\n"+library+greet))), problems.CE)
	})
}

func TestThePrecompiledHeaderIsUsed(t *testing.T) {
	e := open(t, judge.Options{LanguageFile: languageFile(t, `  - {id: cpp, compile: [g++, -std=gnu++11, -H, -o, main.out, "{sources}"]}`)})
	report := expect(t, e, hello(file("a.cpp", unseen("/* A comment. */\n"+library+helloC))), problems.AC)
	if first, _, _ := strings.Cut(report.Message, "\n"); !strings.HasPrefix(first, "! ") || !strings.HasSuffix(first, "stdc++.h.gch") {
		t.Errorf("the first header that the compiler read is %q", first)
	}
}

func TestJavaCompilesFromSharedClasses(t *testing.T) {
	e := open(t, judge.Options{LanguageFile: languageFile(t, `  - {id: java, compile: [javac, "-J-Xlog:class+load", -d, ., "{sources}"]}`)})
	contains(t, expect(t, e, hello(file("a.java", unseen(helloJava))), problems.AC).Message, "source: shared objects file (top)")
}

func TestGoReachesTheWholeStandardLibraryAndNothingElse(t *testing.T) {
	e := open(t, judge.Options{})
	const source = "package main\nimport (\"container/ring\"; \"fmt\")\nfunc main() { if ring.New(2).Len() == 2 { fmt.Println(\"hello\") } }"
	expect(t, e, hello(file("a.go", unseen(source))), problems.AC)
	for _, path := range []string{"example.test/other", "internal/abi"} {
		report := expect(t, e, hello(file("a.go", unseen("package main\nimport _ \""+path+"\"\nfunc main() {}"))), problems.CE)
		contains(t, report.Message, path)
	}
}

func TestCodeForCpp17AndCpp20BothCompile(t *testing.T) {
	const older = "#include <iostream>\nusing namespace std;\nchar s[9];\nint main() { cin >> (s + 1); cout << s + 1; }"
	const newer = "#include <bit>\n#include <cstdio>\nint main() { if (std::popcount(7u) == 3) std::puts(\"hello\"); }"
	e := open(t, judge.Options{})
	contains(t, strings.Join(expect(t, e, jobOf(file("a.cpp", unseen(older)), "hello", "hello"), problems.AC).Notes, "\n"), "-std=gnu++17")
	if notes := expect(t, e, hello(file("a.cpp", unseen(newer))), problems.AC).Notes; len(notes) != 0 {
		t.Errorf("C++20 has the notes %q", notes)
	}
}
