package reuse

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	samplePeriod = 50 * time.Millisecond
	// maxSamples covers ten minutes.
	maxSamples = 12000
	// maxOtherLoad is the part of the host's CPU time that other programs may use while it counts as quiet.
	maxOtherLoad = 0.25
	// tick is the unit of /proc/stat.
	tick = 10 * time.Millisecond
)

// LoadMeter records how much CPU time the whole host uses. It works only on Linux.
type LoadMeter struct {
	mu      sync.Mutex
	samples []loadSample // the oldest first
}

// loadSample is the CPU time of all cores since the host started.
type loadSample struct {
	at          time.Time
	busy, total time.Duration
}

// StartLoadMeter returns a meter that records until ctx ends.
func StartLoadMeter(ctx context.Context) *LoadMeter {
	m := &LoadMeter{}
	go func() {
		for ctx.Err() == nil && m.sample() {
			time.Sleep(samplePeriod)
		}
	}()
	return m
}

// sample reports whether the host tells its load.
func (m *LoadMeter) sample() bool {
	sample, ok := parseLoad(startOf("/proc/stat"))
	if !ok {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	sample.at = time.Now()
	m.samples = append(m.samples[max(len(m.samples)-maxSamples, 0):], sample)
	return true
}

// parseLoad reads the first line of /proc/stat: "cpu", then the ticks spent as user, nice, system, idle, iowait, irq,
// softirq and steal.
func parseLoad(stat string) (sample loadSample, ok bool) {
	const idle, ioWait, steal = 4, 5, 8
	line, _, _ := strings.Cut(stat, "\n")
	fields := strings.Fields(line)
	if len(fields) <= steal || fields[0] != "cpu" {
		return sample, false
	}
	for i := 1; i <= steal; i++ {
		ticks, err := strconv.ParseInt(fields[i], 10, 64)
		if err != nil {
			return sample, false
		}
		sample.total += time.Duration(ticks) * tick
		if i != idle && i != ioWait {
			sample.busy += time.Duration(ticks) * tick
		}
	}
	return sample, true
}

// WasQuiet reports whether other programs left most of the host idle during a run that has just ended. It returns
// false if it cannot tell.
func (m *LoadMeter) WasQuiet(run judge.TestResult) bool {
	if !m.sample() {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return wasQuiet(m.samples, run)
}

// wasQuiet takes the last of the samples for the end of the run.
func wasQuiet(samples []loadSample, run judge.TestResult) bool {
	last := samples[len(samples)-1]
	start := last.at.Add(-duration(run.WallMillis))
	for _, first := range slices.Backward(samples) {
		if first.at.Before(start) {
			others := last.busy - first.busy - duration(run.CPUMillis)
			return last.total > first.total && float64(others) <= maxOtherLoad*float64(last.total-first.total)
		}
	}
	return false
}

func duration(millis float64) time.Duration { return time.Duration(millis * float64(time.Millisecond)) }
