package reuse

import (
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// maxSlowdown is how many times slower other work can make a program, by sharing its caches and its core.
	maxSlowdown = 2
	// maxPassShare is the part of its time limit above which a run may not finish in time again.
	maxPassShare = 0.9
	// maxWaitShare is the part of its time limit that a failed run may have spent off the processor.
	maxWaitShare = 0.25
)

// IsRepeatable reports whether another run can be expected to give the same verdict: it is not one that a busy host
// may have caused, nor one that hangs on a small difference in time. limit is the program's time limit, and wasQuiet
// is what [LoadMeter.WasQuiet] said of the run.
func IsRepeatable(result judge.TestResult, limit time.Duration, wasQuiet bool) bool {
	cpu := duration(result.CPUMillis)
	waited := duration(result.WallMillis) - cpu
	switch {
	case result.Verdict == problems.JE:
		return false
	case result.Verdict == problems.TLE:
		// With less CPU time than the limit, the wall clock stopped it.
		return cpu >= maxSlowdown*limit || cpu >= limit && wasQuiet
	case float64(cpu) > maxPassShare*float64(limit):
		return false
	}
	// A program that watches the clock, or its interactor, may fail because it was kept waiting.
	return result.Verdict == problems.AC || float64(waited) <= maxWaitShare*float64(limit)
}
