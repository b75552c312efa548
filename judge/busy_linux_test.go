package judge_test

import (
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// busyLimit is the time limit beside the busy loops. The programs below use 60% of it.
const busyLimit = 500 * time.Millisecond

const (
	// worksThenGreets uses its CPU time in one piece.
	worksThenGreets = `#include <stdio.h>
#include <time.h>
int main(void) { while (clock() < %d); puts("hello"); }
`
	// repliesUntilTired uses its CPU time over hundreds of replies, so it often waits for the interactor.
	repliesUntilTired = `#include <stdio.h>
#include <time.h>
int main(void) {
	for (int n; scanf("%%d", &n) == 1 && clock() < %d; fflush(stdout)) {
		for (clock_t start = clock(); clock() < start + 500;);
		printf("%%d\n", n + 1);
	}
	puts("0");
}
`
	// asksUntilZero works as long as the solution does between two questions.
	asksUntilZero = `#include <stdio.h>
#include <time.h>
int main(void) {
	for (int n = 1, reply;; n++) {
		for (clock_t start = clock(); clock() < start + 500;);
		printf("%d\n", n);
		fflush(stdout);
		if (scanf("%d", &reply) != 1 || reply && reply != n + 1) return 43;
		if (!reply) return 42;
	}
}
`
)

// TestABusyHostMakesNoTLE is also a soak: $JUDGE_SOAK_BUSY sets how often each program is judged.
func TestABusyHostMakesNoTLE(t *testing.T) {
	testenv.Need(t, "gcc")
	runs, _ := strconv.Atoi(os.Getenv("JUDGE_SOAK_BUSY"))
	work := busyLimit.Microseconds() * 6 / 10
	plain := hello(file("plain.c", fmt.Sprintf(worksThenGreets, work)))
	interactive := hello(file("interactive.c", fmt.Sprintf(repliesUntilTired, work)))
	interactive.Interactor = &problems.Tool{Protocol: problems.ICPC, Command: problems.Command{Program: file("interactor.c", asksUntilZero)}}

	testenv.CrowdOneCore(t, 10)
	// A soak uses many jobs, which crowd the core further and so finish sooner.
	e := open(t, judge.Options{Jobs: min(max(runs/20, 1), 10)})
	for name, job := range map[string]judge.Job{"plain": plain, "interactive": interactive} {
		t.Run(name, func(t *testing.T) {
			job.Limits.Time = busyLimit
			report := expect(t, e, repeatedTests(job, max(runs, 1)), problems.AC)
			var cpu, wall float64
			for _, test := range report.Tests {
				cpu, wall = max(cpu, test.CPUMillis), max(wall, test.WallMillis)
			}
			t.Logf("%d runs accepted, the longest with %.0f ms of CPU time and %.0f ms in all", len(report.Tests), cpu, wall)
			if wallLimit := 2*busyLimit + time.Second; wall <= float64(wallLimit.Milliseconds()) {
				t.Error("the loops did not hold the program up")
			}
		})
	}
	t.Run("asleep", func(t *testing.T) {
		for _, job := range []judge.Job{hello(script("sleep 100")), talkOf(problems.ICPC, "read n; exit 43", "read n")} {
			job.Limits.Time = 100 * time.Millisecond
			contains(t, expect(t, e, job, problems.TLE).Tests[0].Message, "wall-clock")
		}
	})
}
