package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Every program here ends by itself within 512 MiB, should a limit fail to hold.

func touchingGlobal(size string) string {
	return `#include <stdio.h>
volatile char cells[` + size + `];
int main(void) {
	for (long i = 0; i < 256L << 20; i += 4096) cells[i] = 1;
	puts("hello");
}`
}

func TestAGlobalArrayOverTheLimitIsMLE(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expectEach(t, e, map[string]string{
			"touched.c":    touchingGlobal("256L << 20"),
			"touched.cpp":  touchingGlobal("256L << 20"),
			"unmappable.c": touchingGlobal("1L << 40"),
			"touched.go":   "package main\nvar cells [256 << 20]byte\nfunc main() { for i := range cells { cells[i] = 1 } }",
		}, 64*mib, problems.MLE)
	})
}

func TestAGlobalArrayThatIsNotTouchedCostsNothing(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expect(t, e, helloWithin(file("spare.c", "volatile char cells[256 << 20];\n"+helloC), 64*mib), problems.AC)
	})
}

func TestASignalAloneIsNeverMLE(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for signal, source := range map[string]string{
			"SIGABRT": "#include <assert.h>\nint main(void) { assert(0); }",
			"SIGSEGV": "volatile char cells[256 << 20]; int *volatile nowhere;\nint main(void) { return *nowhere + cells[0]; }",
			"SIGKILL": "#include <signal.h>\nint main(void) { raise(SIGKILL); }",
		} {
			report := expect(t, e, helloWithin(file("dies.c", source), 64*mib), problems.RTE)
			contains(t, report.Tests[0].Message, signal)
		}
	})
}

func TestARuntimeOutOfMemoryIsMLE(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expectEach(t, e, map[string]string{
			"grows.cpp":   "#include <vector>\nint main() { std::vector<char> v(512 << 20, 1); return v[5] - 1; }",
			"at_once.cpp": "char *volatile p;\nint main() { p = new char[1L << 55]; }",
			"grows.go":    "package main\nvar all [][]byte\nfunc main() { for range 512 { b := make([]byte, 1<<20); for i := range b { b[i] = 1 }; all = append(all, b) } }",
			"at_once.go":  "package main\nvar all []byte\nfunc main() { all = make([]byte, 1<<47) }",
			"grows.java":  "class Main { public static void main(String[] a) { long[][] all = new long[512][1 << 17]; } }",
			"grows.js":    "const all = []; for (let i = 0; i < 512; i++) all.push(new Array(1 << 17).fill(0.5));",
			"buffer.js":   "new Uint8Array(512 << 20).fill(1);",
			"grows.py":    "cells = [[1] * (1 << 17) for _ in range(512)]",
			"at_once.py":  "cells = [0] * (1 << 52)",
			"at_once.rs":  `fn main() { let v = vec![1u8; 1 << 55]; println!("{:p}", v.as_ptr()); }`,
		}, 64*mib, problems.MLE)
	})
}

func TestEveryLanguageRunsIn64MiB(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		sources := map[string]string{
			// These make several times the limit in garbage, and keep none.
			"garbage.go": "package main\nimport \"fmt\"\nvar last []byte\n" +
				"func main() { for range 4000 { last = make([]byte, 1<<16); last[0] = 1 }; fmt.Println(\"hello\") }",
			"garbage.java": `class Main { static byte[] last; public static void main(String[] a) {
				for (int i = 0; i < 4000; i++) last = new byte[1 << 16]; System.out.println("hello"); } }`,
			"garbage.js": `for (let i = 0; i < 4000; i++) globalThis.last = new Array(1 << 13).fill(i); console.log("hello");`,
		}
		for _, language := range e.Languages() {
			if tools[language.Extensions[0]] != nil {
				sources[language.Hello.Name] = string(language.Hello.Files[0].Data)
			}
		}
		expectEach(t, e, sources, 64*mib, problems.AC)
	})
}

func TestMemoryLeavesOutTheInputAndOutput(t *testing.T) {
	data := strings.Repeat(strings.Repeat("x", 1023)+"\n", 50<<10)
	job := jobOf(file("copy.c", `#include <stdio.h>
int main(void) { char b[4096]; for (size_t n; (n = fread(b, 1, sizeof b, stdin));) fwrite(b, 1, n, stdout); }`), data, data)
	job.Limits.Memory = 32 * mib
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		if used := expect(t, e, job, problems.AC).Tests[0].MemoryBytes; used <= 0 || used > 8*mib {
			t.Errorf("copying 50 MiB through a small buffer used %d bytes", used)
		}
	})
}

func TestTheStackMayUseTheMemoryLimit(t *testing.T) {
	const recursion = `#include <stdio.h>
int down(int n) { volatile char frame[32]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
int main(void) { if (down(1000000) == 1000000) puts("hello"); }`
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expectEach(t, e, map[string]string{
			"array.c": `#include <stdio.h>
int main(void) { volatile char cells[20000000]; for (int i = 0; i < 20000000; i += 512) cells[i] = 1; puts("hello"); }`,
			"deep.c": recursion, "deep.cpp": recursion,
			"deep.go": "package main\nimport \"fmt\"\nfunc down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }\n" +
				"func main() { if down(1e6) == 1e6 { fmt.Println(\"hello\") } }",
			"deep.java": `class Main { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
				public static void main(String[] a) { if (down(1000000) == 1000000) System.out.println("hello"); } }`,
			"deep.js": `const down = n => n ? down(n - 1) + 1 : 0; if (down(1e6) == 1e6) console.log("hello");`,
			"deep.py": "import sys\nsys.setrecursionlimit(1 << 30)\ndef down(n): return n and down(n - 1) + 1\n" +
				"if down(10**6 if sys.version_info >= (3, 11) else 10**5): print('hello')",
			"deep.rs": `fn down(n: u32) -> u32 { if n == 0 { 0 } else { (unsafe { std::ptr::read_volatile(&down(n - 1)) }) + 1 } }
				fn main() { if down(1000000) == 1000000 { println!("hello") } }`,
		}, 256*mib, problems.AC)
	})
}
