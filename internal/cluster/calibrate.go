package cluster

import (
	"math"
	"runtime"
	"syscall"
	"time"
)

// calibrate times a fixed mix of arithmetic, branches and scattered memory accesses. It takes
// the best of several rounds, in CPU time, so that other work on the machine matters little.
func calibrate() time.Duration {
	const rounds, steps, cells = 10, 2_000_000, 1 << 16
	table := make([]uint32, cells)
	best := time.Duration(math.MaxInt64)
	for range rounds {
		start := cpuTime()
		x := uint32(1)
		clear(table)
		for range steps {
			x = x*1664525 + 1013904223
			if cell := &table[x>>16]; (*cell^x)&0x8000 == 0 {
				*cell += x / (*cell | 1)
			} else {
				x ^= *cell
			}
		}
		best = min(best, cpuTime()-start)
	}
	runtime.KeepAlive(table)
	return best
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for this process.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
