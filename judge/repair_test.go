package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestHabitsFromWindowsAreRepairedWithANote(t *testing.T) {
	e := open(t, judge.Options{})
	for name, tt := range map[string]struct {
		files map[string]string
		note  string
	}{
		"a pause takes no input": {map[string]string{"a.c": `#include <stdio.h>
#include<CONIO.H>
int time, div;
void main() { char w[9]; clrscr(); getch(); scanf("%s", w); puts(w); if (1) _getch();
#ifdef DEBUG
#endif
getch(); return; }`}, "clrscr, getch"},
		"an end-of-file mark": {map[string]string{"a.c": "#include <stdio.h>\nint main() { puts(\"hello\"); }\r\n\x1a"}, "Ctrl-Z"},
		"the console": {map[string]string{"a.c": `#include <Windows.h>
#include <Stdio.h>
int main() { SetConsoleOutputCP(CP_UTF8); Sleep(99000); system("cls"); puts("hello"); return system("pause"); }`},
			"SetConsoleOutputCP, Sleep"},
		"secure functions in C": {map[string]string{"a.c": `#include "stdafx.h"
int main() {
	char a, b[3], c[9], all[9]; int n; FILE *f;
	scanf_s("%c%2[^]x]%s %*s %d", &a, 1, b, 3, c, (unsigned)_countof(c), &n);
	sprintf_s(all, 9, "%c", a); strcat_s(all, 9, b); strncat_s(all, 9, c, 2);
	errno_t failed = fopen_s(&f, "none", "r");
	if (failed && n == 7) printf_s("%s\n", strrev(_strrev(all)));
}`}, "scanf_s"},
		"secure functions in C++": {map[string]string{"a.cpp": `#include "pch.h"
#include <tchar.h>
int _tmain(int argc, _TCHAR *argv[]) {
	char line[99], word[9], out[9];
	gets_s(line); strncpy_s(word, line, 5); strcpy_s(line, word); sprintf_s(out, "%s", line); std::cout << out;
}`}, "gets_s"},
		"its own function stays": {map[string]string{"a.c": `#include <stdio.h>
#include <conio.h>
int getch(void) { return puts("hello"); }
int main() { getch(); }`}, "stand-ins for conio.h"},
		"void main in C++": {map[string]string{"a.cpp": `#include <cstdio>
struct A { void main() { std::puts("hello"); } };
void main(int argc, const char *argv[]) { [] { return; }(); A().main(); }`}, "main is declared void"},
		"headers that come with iostream": {map[string]string{
			"a.cpp": `#include "a.h"
int main() {
	int n[] = {INT_MAX, 16}; std::sort(n, n + 2); std::cin.ignore(std::numeric_limits<int>::max(), ' ');
	if (sqrt(n[0]) == strlen("four")) std::cout << "hello"; _getch();
}`,
			"a.h": "#include <conio.h>\n#include <iostream>\n",
		}, "with <algorithm>, <climits>, <cmath>, <cstring>, <limits>"},
		"wide integers": {map[string]string{"a.c": `#include <stdio.h>
int main() { long long n = 0; sscanf("9876543210", "%I64d", &n); if (n == 9876543210) puts("hello"); }`}, "%lld"},
		"spellings of headers": {map[string]string{
			"main.c":      "#include \"Lib\\say.h\"\nint main() { say(); }",
			"lib/Say.h":   "#include <stdio.h>\n#include \"..\\WORD.H\"\nstatic void say(void) { puts(WORD); }",
			"word.h":      `#define WORD "hello"`,
			"lib/other.h": "",
		}, "a copy includes lib/Say.h"},
	} {
		t.Run(name, func(t *testing.T) {
			report := expect(t, e, jobOf(folder(tt.files), "hello skipped 7\n", "hello\n"), problems.AC)
			contains(t, strings.Join(report.Notes, "\n"), tt.note)
		})
	}
}

func TestARepairHidesNoErrorAndIsMadeOnlyWhenNeeded(t *testing.T) {
	e := open(t, judge.Options{})
	report := expect(t, e, hello(file("a.c", "#include <conio.h>\nint main() { getch(); return 0 }")), problems.CE)
	contains(t, report.Message, "a.c:2:", "expected")

	const portable = "#ifdef _WIN32\n#include <conio.h>\n#endif\n#include <stdio.h>\n#include <stdlib.h>\n"
	for source, verdict := range map[string]problems.Verdict{
		portable + `int main() { system("cls"); puts("hello"); system("pause"); } // void main() {}`: problems.AC,
		portable + `int main() { return 0 }`: problems.CE,
	} {
		if notes := expect(t, e, hello(file("a.c", source)), verdict).Notes; len(notes) > 0 {
			t.Errorf("%s\nhas the notes %q", source, notes)
		}
	}
	const complete = "#include <iostream>\n#include <math.h>\nint main() { return sqrt(4) + std::string().find('a') }"
	if notes := expect(t, e, hello(file("a.cpp", complete)), problems.CE).Notes; len(notes) > 0 {
		t.Errorf("a program that lacks no header has the notes %q", notes)
	}
	expect(t, e, hello(file("a.py", "import os\nos.system('cls')\nprint('hello')\nos.system('pause')")), problems.AC)
}

func TestAProgramMayRaiseItsStackLimitButNotItsMemory(t *testing.T) {
	const python = `import resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
threading.stack_size(1 << 29)
threading.Thread(target=lambda: print("hello")).start()`
	const c = `#include <stdio.h>
#include <sys/resource.h>
int down(int n) { volatile char page[1024]; page[0] = 0; return n ? down(n - 1) + page[0] : 0; }
int main(void) {
	struct rlimit more = {1 << 30, 1 << 30};
	int kibibytes;
	if (setrlimit(RLIMIT_STACK, &more) || scanf("%d", &kibibytes) != 1) return 1;
	if (down(kibibytes) == 0) puts("hello");
}`
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expect(t, e, hello(file("a.py", python)), problems.AC)
		for kibibytes, verdict := range map[string]problems.Verdict{"16000": problems.AC, "128000": problems.MLE} {
			job := jobOf(file("a.c", c), kibibytes, "hello")
			job.Limits.Memory = 32 * mib
			expect(t, e, job, verdict)
		}
	})
}
