package sandbox

import (
	"bytes"
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// succeedSampled runs a program that may stop itself, and continues it once its memory has been sampled.
func succeedSampled(t *testing.T, pool *Pool, spec Spec) ending {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() { continueOnceSampled(ctx) })
	return succeed(t, pool, spec)
}

// continueOnceSampled counts how often the helper of a stopped program sleeps, which it does between two samples.
func continueOnceSampled(ctx context.Context) {
	const enough = 6
	sleepsAtStop := map[int]int{}
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		for _, pid := range actors() {
			if field(procFile(pid, "status"), "State") != "T" {
				continue
			}
			sleeps := number(field(procFile(parentOf(pid), "status"), "voluntary_ctxt_switches"))
			if before, seen := sleepsAtStop[pid]; !seen {
				sleepsAtStop[pid] = sleeps
			} else if sleeps >= before+enough {
				_ = unix.Kill(pid, unix.SIGCONT) // The next round tries again.
			}
		}
	}
}

func TestCPUTimeIsWithinTwoPercent(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		// The program's own clock cannot count its exit.
		total := max(400*time.Millisecond, 50*startupCost(t, pool))
		for name, spec := range map[string]Spec{
			"one thread":   act("spin", total, 1),
			"four threads": act("spin", total, 4),
		} {
			end := succeed(t, pool, spec)
			own := time.Duration(number(end.stdout))
			off := 100 * float64(end.CPU-own) / float64(own)
			t.Logf("%s: %+.2f%% of %v", name, off, own)
			if own < total || math.Abs(off) > 2 {
				t.Errorf("%s: measured %v, and the program %v", name, end.CPU, own)
			}
		}
	})
}

func TestPeakMemoryIsWithinTwoMiB(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		// The largest comes first, so that a peak carried over to the next run would show.
		for _, run := range []struct {
			size int64
			keep time.Duration
		}{{96 * mib, untilSampled}, {32 * mib, untilSampled}, {64 * mib, 0}} {
			end := succeedSampled(t, pool, act("allocate", run.size, run.keep))
			own := int64(number(end.stdout)) << 10
			off := float64(end.Memory-own) / mib
			t.Logf("%d MiB kept for %v: %+.2f MiB", run.size/mib, run.keep, off)
			if own < run.size-mib || math.Abs(off) > 2 {
				t.Errorf("measured %d bytes, and the program %d", end.Memory, own)
			}
		}
	})
}

// checkSmall leaves room for the few MiB of a Go program, and none for 50.
func checkSmall(t *testing.T, pool *Pool, what string, spec Spec) ending {
	t.Helper()
	spec.Limits.Memory, spec.Limits.Output = 40*mib, 64*mib
	idle := succeedSampled(t, pool, act("allocate", 4096, untilSampled))
	end := succeedSampled(t, pool, spec)
	own := int64(number(idle.stdout)) << 10
	t.Logf("%s: %.2f MiB, where an idle program counts %.2f of its own", what, float64(end.Memory)/mib, float64(own)/mib)
	if end.Memory <= 0 || end.Memory > own+20*mib {
		t.Errorf("%s: charged %d bytes", what, end.Memory)
	}
	return end
}

func TestInputAndOutputAreNotChargedAsMemory(t *testing.T) {
	data := make([]byte, 50*mib)
	file, err := os.Create(filepath.Join(publicDir(t), "large"))
	must(t, err)
	defer file.Close()
	must(t, file.Chmod(0o644))
	_, err = file.Write(data)
	must(t, err)
	must(t, file.Sync())

	atEachLevel(t, func(t *testing.T, pool *Pool) {
		input, output, uncached := act("count", "/proc/self/fd/0"), act("print", len(data)), act("count", file.Name())
		input.Stdin, output.Stdout, uncached.Read = bytes.NewReader(data), io.Discard, []string{actor, file.Name()}
		must(t, unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED))
		checkSmall(t, pool, "writing", output)
		mapping := act("map", 0, len(data), untilSampled)
		mapping.Stdin = bytes.NewReader(data)
		checkSmall(t, pool, "mapping input", mapping)
		for what, spec := range map[string]Spec{"reading input": input, "reading an uncached file": uncached} {
			if end := checkSmall(t, pool, what, spec); number(end.stdout) != len(data) {
				t.Errorf("%s: got %s bytes", what, strings.TrimSpace(end.stdout))
			}
		}
	})
}

func TestALargeJudgeIsNotChargedToItsRuns(t *testing.T) {
	ballast, err := unix.Mmap(-1, 0, 128*mib, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_POPULATE)
	must(t, err)
	defer func() { must(t, unix.Munmap(ballast)) }()
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		checkSmall(t, pool, "a brief run", act("exit", 0))
		checkSmall(t, pool, "a longer run", act("sleep", untilSampled))
	})
}

func TestABriefRunIsNotChargedForItsHelper(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("exit", 0)
		spec.Args = []string{"/bin/sh", "-c", ":"}
		if end := succeed(t, pool, spec); end.Memory <= 0 || end.Memory > 3*mib {
			t.Errorf("charged %d bytes", end.Memory)
		}
	})
}
