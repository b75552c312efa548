package judge_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// nap is a command that sleeps, and that no other process has as its command line.
func nap(seconds int) string { return fmt.Sprintf("sleep %d.0%09d", seconds, rand.IntN(1e9)) }

func processes(match func(pid int) bool) (found []int) {
	listing, _ := os.ReadDir("/proc")
	for _, entry := range listing {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && match(pid) {
			found = append(found, pid)
		}
	}
	return found
}

func running(command string) []int {
	return processes(func(pid int) bool {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		return strings.ReplaceAll(string(line), "\x00", " ") == command+" "
	})
}

// parentOf is 0 for a process that is gone.
func parentOf(pid int) (parent int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\nPPid:")
	_, _ = fmt.Sscan(rest, &parent)
	return parent
}

// awaitHelper returns the child of this process under which the command runs,
// or 0 if ctx ends first.
func awaitHelper(ctx context.Context, command string) int {
	for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		for _, pid := range running(command) {
			for ; pid > 1; pid = parentOf(pid) {
				if parentOf(pid) == os.Getpid() {
					return pid
				}
			}
		}
	}
	return 0
}

// killHelpers kills at most so many helpers as they run the command. The result
// ends that, and returns those that were killed.
func killHelpers(t *testing.T, command string, most int) func() []int {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan []int, 1)
	go func() {
		var killed []int
		for len(killed) < most && ctx.Err() == nil {
			if pid := awaitHelper(ctx, command); pid != 0 && !slices.Contains(killed, pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				killed = append(killed, pid)
			}
		}
		done <- killed
	}()
	return func() []int {
		cancel()
		return <-done
	}
}

func TestAKilledHelperIsReplacedAndTheTestRunAgain(t *testing.T) {
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		command := nap(1)
		stop := killHelpers(t, command, 1)
		// Output from the first try would make the answer wrong.
		expect(t, e, hello(script("echo hello; "+command)), problems.AC)
		if len(stop()) != 1 {
			t.Error("no helper was killed")
		}
	})
}

func TestAHelperKilledInACompileIsNoCompileError(t *testing.T) {
	command := nap(1)
	compiler := write(t, publicDir(t), "toyc", "#!/bin/sh\n"+command+" && cp \"$1\" out\n")
	e := open(t, judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, compiler)})
	stop := killHelpers(t, command, 1)
	expect(t, e, hello(file("a.toy", "echo hello")), problems.AC)
	if len(stop()) != 1 {
		t.Error("no helper was killed")
	}
}

func TestHelpersThatKeepDyingAreTheJudgesFailure(t *testing.T) {
	e, command := open(t, judge.Options{}), nap(20)
	stop := killHelpers(t, command, 100)
	contains(t, expectFailure(t, e, hello(script(command))).Error(), "helper")
	stop()
	expect(t, e, hello(script("echo hello")), problems.AC)
}

func TestNoChildOutlivesItsRun(t *testing.T) {
	// Each pipe closes when its child has become the sleeper.
	program := file("leaves.c", `#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
	char seconds[32], failed;
	int p[2];
	if (scanf("sleep %31s", seconds) != 1) return 1;
	for (int detach = 0; detach < 2; detach++) {
		if (pipe2(p, O_CLOEXEC)) return 1;
		if (!fork()) {
			if (detach && (setsid(), fork())) _exit(0);
			execl("/bin/sleep", "sleep", seconds, NULL);
			_exit(write(p[1], "!", 1));
		}
		close(p[1]);
		if (read(p[0], &failed, 1)) return 1;
	}
	puts("hello");
}`)
	atEachLevel(t, func(t *testing.T, e *judge.Engine) {
		command := nap(60)
		expect(t, e, jobOf(program, command, "hello"), problems.AC)
		if left := running(command); len(left) != 0 {
			t.Errorf("the processes %v are left", left)
		}
	})
}

func TestCancellingLeavesNothingBehind(t *testing.T) {
	command := nap(60)
	compiler := write(t, publicDir(t), "toyc", "#!/bin/sh\necho > litter; "+command+"\n")
	tests := obedient("echo > litter; yes | head -c 1000000; "+command, command, command)
	for stage, job := range map[string]judge.Job{"compiling": hello(file("a.toy", "")), "testing": tests} {
		t.Run(stage, func(t *testing.T) {
			options, scratch := judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, compiler), Jobs: 2}, publicDir(t)
			t.Setenv("TMPDIR", scratch)
			with(t, options, func(e *judge.Engine) {
				ctx, cancel := context.WithCancel(t.Context())
				go func() {
					awaitHelper(ctx, command)
					cancel()
				}()
				if report, err := e.Judge(ctx, job, nil); !errors.Is(err, context.Canceled) || report.Verdict != problems.JE || len(report.Tests) != 0 {
					t.Errorf("got the error %v and %+v", err, report)
				}
				if left := running(command); len(left) != 0 {
					t.Errorf("the processes %v are left", left)
				}
			})
			children := processes(func(pid int) bool { return parentOf(pid) == os.Getpid() })
			files, _ := filepath.Glob(filepath.Join(scratch, "*"))
			drafts, _ := filepath.Glob(filepath.Join(options.CacheDir, "v1", "process-*"))
			if len(children)+len(files)+len(drafts) != 0 {
				t.Errorf("left behind: the processes %v and the files %q", children, append(files, drafts...))
			}
		})
	}
}
