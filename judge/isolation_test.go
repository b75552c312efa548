package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// needsSharedFolders are correct programs that use /tmp, /dev/shm or a local socket.
var needsSharedFolders = map[string]string{
	"tmpfile.c": `#include <stdio.h>
int main(void) { char word[9]; FILE *f = tmpfile(); fputs("hello", f); rewind(f); puts(fgets(word, 9, f)); }`,
	"mkstemp.c": `#include <stdio.h>
#include <stdlib.h>
int main(void) { char name[] = "/tmp/workXXXXXX"; if (mkstemp(name) >= 0) puts("hello"); }`,
	"copy.py": `import shutil, tempfile
open("a", "w").write("hello")
with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    print(open(shutil.copy2("a", folder)).read())
`,
	"pool.py": `import multiprocessing
if __name__ == "__main__":
    for method in "fork", "spawn", "forkserver":
        with multiprocessing.get_context(method).Pool(2) as pool:
            letters = pool.map(str.lower, "HELLO")
    with multiprocessing.Manager() as manager:
        print("".join(manager.list(letters)))
`,
}

func TestOrdinaryProgramsRunOrTheLevelIsNamed(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for name, source := range needsSharedFolders {
			job := hello(file(name, source))
			if e.Host().Level != sandbox.Landlock {
				expect(t, e, job, problems.AC)
				continue
			}
			report, err := e.Judge(t.Context(), job, nil)
			must(t, err)
			contains(t, strings.Join(report.Notes, "\n"), "isolation level landlock is the likely cause")
		}
		if e.Host().Level == sandbox.Landlock {
			generator := problems.Command{Program: file("tmpfile.c", needsSharedFolders["tmpfile.c"])}
			run, err := e.Run(t.Context(), generator, judge.NewBlob(nil), roomy)
			must(t, err)
			contains(t, run.Failure, "isolation level landlock is the likely cause")
		}
		if notes := expect(t, e, hello(file("crash.py", "exit(1) # no multiprocessing here")), problems.RTE).Notes; len(notes) > 0 {
			t.Errorf("a plain crash has the notes %q", notes)
		}
	})
}

func scriptedFolder(build string) problems.Program {
	program := folder(map[string]string{"build": build, "hello.c": helloC})
	program.Language = language.Executable
	return program
}

func TestWhatLandlockBuildsRunsAtEveryLevel(t *testing.T) {
	testenv.Need(t, "gcc")
	cache := t.TempDir()
	runsItsOwnTool := hello(scriptedFolder("gcc -o tool hello.c && ./tool && cp tool run"))
	for _, level := range []sandbox.Level{sandbox.Landlock, sandbox.Namespaces} {
		e := open(t, judge.Options{CacheDir: cache, Isolation: level})
		expect(t, e, hello(file("hello.c", helloC)), problems.AC)
		expect(t, e, hello(scriptedFolder("gcc -o run hello.c")), problems.AC)
		if level == sandbox.Landlock {
			contains(t, expectFailure(t, e, runsItsOwnTool).Error(), "isolation level landlock")
		} else {
			expect(t, e, runsItsOwnTool, problems.AC)
		}
	}
}
