package helper

import (
	"os"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// process is one sample of one of a run's processes.
type process struct {
	pid     int
	cpu     time.Duration // its own, without its children's
	waited  time.Duration // the CPU time of the children that it has waited for
	threads int
	private int64 // resident memory that no file backs
	mapped  int64 // resident pages of files, such as libraries
}

// samplingMeter measures a run on a host without cgroups. It samples the processes from outside, and uses
// the kernel's totals for reaped processes to cover what happens between two samples.
type samplingMeter struct {
	limits    wire.Limits
	tree      *processTree
	cpu       map[int]time.Duration
	seen      time.Duration // the sum of cpu, with the processes that have gone
	used      usage
	maxMapped int64
}

func (h *helper) newSamplingMeter(limits wire.Limits) *samplingMeter {
	return &samplingMeter{limits: limits, tree: h.newProcessTree(), cpu: map[int]time.Duration{}}
}

// sample takes the larger of two sums of CPU time. w.seen misses children that start and exit between two
// samples, and accounted misses children that no process waits for.
func (w *samplingMeter) sample(reaped usage) (usage, error) {
	processes, err := w.tree.list()
	var memory int64
	threads, accounted := 0, reaped.cpu
	for _, p := range processes {
		accounted += p.cpu + p.waited
		w.seen += max(p.cpu-w.cpu[p.pid], 0)
		w.cpu[p.pid] = p.cpu
		w.maxMapped = max(w.maxMapped, p.mapped)
		memory += p.private
		threads += p.threads
	}
	if memory > w.limits.Memory && len(processes) > 1 {
		memory = w.tree.withoutSharing(processes)
	}
	w.used.cpu = max(w.used.cpu, w.seen, accounted)
	w.used.memory = max(w.used.memory, memory)
	w.used.outOfMemory = w.used.memory > w.limits.Memory
	w.used.tooManyProcesses = w.used.tooManyProcesses || threads > w.limits.Processes
	return w.used, err
}

func (w *samplingMeter) finish(reaped usage) (usage, error) {
	w.used.cpu = max(w.used.cpu, reaped.cpu)
	// The kernel starts a child's peak at its parent's, so a lower one is unknown.
	if reaped.memory > ownPeak() {
		w.used.memory = max(w.used.memory, reaped.memory-w.maxMapped)
		w.used.outOfMemory = w.used.memory > w.limits.Memory
	} else if w.used.memory == 0 {
		// No sample saw the run, but it took a fault for each page that it came to own.
		w.used.memory = min(reaped.faults*int64(os.Getpagesize()), reaped.memory, w.limits.Memory)
	}
	return w.used, nil
}
