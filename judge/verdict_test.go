package judge_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestASleeperIsTLEByTheWallClock(t *testing.T) {
	job := hello(script("sleep 60; echo hello"))
	job.Limits.Time = 200 * time.Millisecond
	result := expect(t, open(t, judge.Options{}), job, problems.TLE).Tests[0]
	contains(t, result.Message, "wall-clock limit", "CPU ", "wall clock ")
	if result.CPUMillis >= 200 || result.WallMillis < 200 {
		t.Errorf("CPU %v ms and wall clock %v ms", result.CPUMillis, result.WallMillis)
	}
}

// spin uses 60 ms of CPU time in the calling thread, however loaded the machine.
const spin = `#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
void *spin(void *unused) {
	struct timespec t;
	do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_sec == 0 && t.tv_nsec < 60000000);
	return unused;
}
`

func TestCPUTimeOfThreadsAndChildrenCounts(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		for name, body := range map[string]string{
			"threads":  "pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, spin, 0); for (int i = 0; i < 4; i++) pthread_join(t[i], 0);",
			"children": "for (int i = 0; i < 4; i++) if (!fork()) { spin(0); _exit(0); } while (wait(0) > 0);",
			"orphans":  "int p[2]; char c; if (pipe(p)) return 1; for (int i = 0; i < 4; i++) if (!fork()) { if (!fork()) spin(0); _exit(0); } close(p[1]); if (read(p[0], &c, 1)) return 1;",
		} {
			job := hello(file(name+".c", spin+"int main(void) { "+body+` puts("hello"); }`))
			if used := expect(t, e, job, problems.AC).Tests[0].CPUMillis; used < 230 {
				t.Errorf("four %s of 60 ms each were measured as %v ms", name, used)
			}
			job.Limits.Time = 100 * time.Millisecond
			expect(t, e, job, problems.TLE)
		}
	})
}

func TestEndlessOutputIsOLE(t *testing.T) {
	report := expect(t, open(t, judge.Options{}), hello(script("exec yes hello")), problems.OLE)
	contains(t, report.Tests[0].Message, "output limit")
}

func TestTheOutputCapGrowsWithTheAnswer(t *testing.T) {
	e, program := open(t, judge.Options{}), script("yes 1234567 | head -c 25165824")
	expect(t, e, jobOf(program, "", "1234567\n"), problems.OLE)
	job := jobOf(program, "", strings.Repeat("1234567\n", 3*mib))
	expect(t, e, job, problems.AC)
	job.Limits.Output = mib
	expect(t, e, job, problems.OLE)
}

func TestStderrIsFreeAndIsKeptShort(t *testing.T) {
	e := open(t, judge.Options{})
	expect(t, e, hello(script("yes debug | head -c 40000000 >&2; echo hello")), problems.AC)

	job := hello(script("echo first >&2; exec yes debug >&2"))
	job.Limits.Time = 200 * time.Millisecond
	stderr := expect(t, e, job, problems.TLE).Tests[0].Stderr
	contains(t, stderr, "first", "left out")
	if len(stderr) > 16<<10 {
		t.Errorf("kept %d bytes of stderr", len(stderr))
	}
}

func TestRightOutputWithAFailingExitIsRTE(t *testing.T) {
	report := expect(t, open(t, judge.Options{}), hello(script("echo hello; exit 3")), problems.RTE)
	contains(t, report.Tests[0].Message, "code 3")
}

func TestAProgramNeedNotReadItsInput(t *testing.T) {
	e, input := open(t, judge.Options{}), strings.Repeat("unread\n", mib)
	expect(t, e, jobOf(script("echo hello"), input, "hello\n"), problems.AC)
	expect(t, e, jobOf(script("echo goodbye"), input, "hello\n"), problems.WA)
}

func TestInputCanBeOpenedByName(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		expect(t, e, jobOf(script("cat /dev/stdin"), "7\n", "7\n"), problems.AC)
		expect(t, e, jobOf(file("a.js", `console.log(require("fs").readFileSync("/dev/stdin", "utf8"))`), "7\n", "7\n"), problems.AC)
	})
}

func TestPythonCanLeaveThroughExit(t *testing.T) {
	expect(t, open(t, judge.Options{}), hello(file("a.py", helloPython+"exit()\nprint('more')")), problems.AC)
}
