package helper

import (
	"github.com/onlinejudge/onlinejudge/sandbox/internal/cgroup"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// cgroupMeter measures a run with the helper's cgroup.
type cgroupMeter struct{ *helper }

// newCgroupMeter reuses a cgroup of the helper that has the same limits, and otherwise creates one. The helper
// keeps two, as a submission often takes turns with a reference or a checker, and making one costs as much as a run.
func (h *helper) newCgroupMeter(limits wire.Limits) (a cgroupMeter, err error) {
	a = cgroupMeter{h}
	fits := func(g *cgroup.Group) bool {
		return g != nil && g.Memory == limits.Memory && g.Processes == limits.Processes
	}
	if !fits(h.group) {
		h.group, h.spare = h.spare, h.group
	}
	if h.group != nil && !fits(h.group) {
		err = a.removeGroup()
	}
	if err == nil && h.group == nil {
		h.group, err = cgroup.New(h.Cgroups, limits.Memory, limits.Processes)
	}
	if err != nil {
		return a, err
	}
	return a, h.group.Begin()
}

func (a cgroupMeter) sample(usage) (used usage, err error) {
	if used.cpu, err = a.group.CPU(); err == nil {
		used.outOfMemory, used.tooManyProcesses, err = a.group.LimitEvents()
	}
	if err == nil && !used.outOfMemory {
		used.outOfMemory, err = a.group.IsOverLimit()
	}
	return used, err
}

func (a cgroupMeter) finish(reaped usage) (usage, error) {
	used, err := a.sample(reaped)
	if err != nil {
		return used, err
	}
	memoryUse, err := a.group.MemoryUse()
	if err != nil {
		return used, err
	}
	limit := a.group.Memory
	used.cpu = max(used.cpu, reaped.cpu)
	switch {
	case used.outOfMemory && memoryUse.Peak > 0 && memoryUse.Peak <= limit:
		return used, errHostMemory
	case used.outOfMemory:
		used.memory = limit
		// A spike between two samples counts only if the cgroup's peak and the resident size both show it.
		// The peak may include page cache that has since been reclaimed, and the resident size includes libraries.
	case a.group.Exceeds(memoryUse.Peak-memoryUse.Cached) && reaped.memory > limit:
		used.memory = limit
		used.outOfMemory = true
	case memoryUse.Peak == 0:
		used.memory = min(reaped.memory, limit)
	default:
		used.memory = min(max(memoryUse.Peak-memoryUse.Cached, 0), limit)
	}
	if used.outOfMemory || used.tooManyProcesses || !memoryUse.Reusable {
		err = a.removeGroup()
	}
	return used, err
}

// removeGroup deletes the cgroup, so that the next run gets a new one.
func (a cgroupMeter) removeGroup() error {
	group := a.group
	a.group = nil
	return group.Remove()
}
