package sandbox

import (
	"bytes"
	"io"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// startupCost is the CPU time of a program that does nothing. Times in the tests
// grow with it, so that they mean the same under emulation.
func startupCost(t *testing.T, pool *Pool) time.Duration {
	return min(succeed(t, pool, act("exit", 0)).CPU, succeed(t, pool, act("exit", 0)).CPU)
}

func TestExitCodesAndSignalsAreReported(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		for _, code := range []int{0, 1, 127, 255} {
			if end := finish(t, pool, act("exit", code)); end.ExitCode != code || end.Signal != 0 || end.Exceeded != "" || end.OK() != (code == 0) {
				t.Errorf("exit %d: %+v", code, end)
			}
		}
		for _, signal := range []unix.Signal{unix.SIGABRT, unix.SIGSEGV, unix.SIGFPE, unix.SIGPIPE, unix.SIGKILL} {
			if end := finish(t, pool, act("raise", int(signal))); end.Signal != signal || end.ExitCode != -1 || end.Exceeded != "" {
				t.Errorf("%v: %+v", signal, end)
			}
		}
	})
}

func TestCPULimitCountsThreadsAndChildren(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		limit := max(150*time.Millisecond, 5*startupCost(t, pool))
		for name, spec := range map[string]Spec{
			"one thread":        act("spin", 20*limit, 1),
			"threads":           act("spin", 20*limit, 4),
			"children together": act("delegate", "together", 6, "spin", limit*3/4, 1),
			"children in turn":  act("delegate", "in-turn", 40, "spin", limit/2, 1),
			"unwaited children": act("delegate", "unwaited", 40, "spin", limit/2, 1),
		} {
			t.Run(name, func(t *testing.T) {
				spec.Limits.CPU = limit
				if end := exceed(t, pool, spec, CPULimit); end.CPU <= limit || end.CPU > 10*limit {
					t.Errorf("stopped after %v with a limit of %v", end.CPU, limit)
				}
			})
		}
	})
}

func TestCPULimitCountsChildrenTooBriefToSample(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("delegate", "in-turn", 2000, "exit", 0)
		spec.Limits.CPU = 20 * startupCost(t, pool)
		if end := exceed(t, pool, spec, CPULimit); end.Signal != unix.SIGKILL || end.CPU > 4*spec.Limits.CPU {
			t.Errorf("with a limit of %v: %+v", spec.Limits.CPU, end.Outcome)
		}
	})
}

func TestWallLimitEndsASleeper(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("sleep", patience)
		spec.Limits.Wall = 100 * time.Millisecond
		if end := exceed(t, pool, spec, WallLimit); end.Wall < spec.Limits.Wall || end.Signal != unix.SIGKILL {
			t.Errorf("%+v", end)
		}
	})
}

func TestMemoryLimitStopsAHog(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		limited := func(spec Spec) Spec {
			spec.Limits.Memory = 64 * mib
			return spec
		}
		succeed(t, pool, limited(act("allocate", 32*mib, 30*time.Millisecond)))
		// Each step is taken only if the milder one before it was stopped.
		for _, spec := range []Spec{
			act("allocate", 80*mib, 0),
			act("map", -1, 80*mib, patience/4),
			act("delegate", "together", 3, "allocate", 30*mib, patience/4),
			act("allocate", 512*mib, patience/4),
		} {
			if end := exceed(t, pool, limited(spec), MemoryLimit); end.Memory < 64*mib {
				t.Errorf("%v passed the limit with only %d bytes", spec.Args[2:], end.Memory)
			}
		}
	})
}

func TestRunsThatTakeTurnsGetTheirOwnLimits(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		for _, limit := range []int64{40, 128, 40, 96, 128, 40} {
			spec := act("allocate", 16*mib, 0)
			spec.Limits.Memory = limit * mib
			succeed(t, pool, spec)
			if limit > 64 {
				spec.Args = act("allocate", 64*mib, 0).Args
				succeed(t, pool, spec)
			}
		}
		spec := act("allocate", 64*mib, patience/4)
		spec.Limits.Memory = 40 * mib
		exceed(t, pool, spec, MemoryLimit)
	})
}

func TestStackMayUseTheMemoryLimit(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		size := 96 * mib
		if most := int(pool.Host().MaxStack); most > 0 {
			size = min(size, most*3/4)
		}
		spec := act("stack", size)
		spec.Limits.Memory = 128 * mib
		if end := succeed(t, pool, spec); end.Memory < int64(size)-2*mib {
			t.Errorf("a stack of %d bytes was measured as %d", size, end.Memory)
		}
		spec.Limits.Memory = 64 * mib
		spec.Args = act("stack", 96*mib).Args
		if end := finish(t, pool, spec); end.OK() {
			t.Errorf("the stack grew past the memory limit: %+v", end)
		}
	})
}

func TestOutputLimitIsExact(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		if end := succeed(t, pool, act("print", mib)); len(end.stdout) != mib {
			t.Errorf("got %d bytes of %d", len(end.stdout), mib)
		}
		for _, size := range []int{mib + 1, 1 << 30} {
			var stdout bytes.Buffer
			spec := act("print", size)
			spec.Stdout = &stdout
			if end := exceed(t, pool, spec, OutputLimit); stdout.Len() != mib || size == 1<<30 && end.Signal != unix.SIGKILL {
				t.Errorf("kept %d bytes of %d: %+v", stdout.Len(), size, end)
			}
		}
		spec := act("complain", 2*mib)
		spec.Stdout = io.Discard
		if end := succeed(t, pool, spec); len(end.stderr) != 2*mib {
			t.Errorf("got %d bytes of standard error", len(end.stderr))
		}
	})
}

func TestDiskLimitCountsBytesAndFiles(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		succeed(t, pool, act("fill", 7, mib))
		exceed(t, pool, act("fill", 1, 16*mib), DiskLimit)
		exceed(t, pool, act("fill", 16, mib), DiskLimit)
	})
	t.Run("files", func(t *testing.T) {
		atEachLevel(t, func(t *testing.T, pool *Pool) { exceed(t, pool, act("fill", 17000, 0), DiskLimit) })
	})
}

func TestProcessLimitStopsAForkLoop(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		limited := func(spec Spec) Spec {
			spec.Limits.Processes = 32
			return spec
		}
		succeed(t, pool, limited(act("fork", 8, 30*time.Millisecond)))
		// Each step is taken only if the milder one before it was stopped.
		exceed(t, pool, limited(act("threads", 48)), ProcessLimit)
		exceed(t, pool, limited(act("fork", 48, patience/4)), ProcessLimit)
		exceed(t, pool, limited(act("fork", 2000, patience/4)), ProcessLimit)
	})
}
