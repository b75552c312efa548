package helper

import (
	"github.com/onlinejudge/onlinejudge/sandbox/internal/cgroup"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// account is the meter that reads the helper's cgroup.
type account struct{ *helper }

func (h *helper) newAccount(limits wire.Limits) (a account, err error) {
	a = account{h}
	if h.group != nil && (h.group.Memory != limits.Memory || h.group.Processes != limits.Processes) {
		err = a.retire()
	}
	if err == nil && h.group == nil {
		h.group, err = cgroup.New(h.Cgroups, limits.Memory, limits.Processes)
	}
	if err != nil {
		return a, err
	}
	return a, h.group.Begin()
}

func (a account) sample(usage) (used usage, err error) {
	if used.cpu, err = a.group.CPU(); err == nil {
		used.outOfMemory, used.tooMany, err = a.group.Breaches()
	}
	if err == nil && !used.outOfMemory {
		used.outOfMemory, err = a.group.IsOverLimit()
	}
	return used, err
}

func (a account) finish(reaped usage) (usage, error) {
	used, err := a.sample(reaped)
	if err != nil {
		return used, err
	}
	footprint, err := a.group.Footprint()
	if err != nil {
		return used, err
	}
	limit := a.group.Memory
	used.cpu = max(used.cpu, reaped.cpu)
	switch {
	case used.outOfMemory && footprint.Peak > 0 && footprint.Peak <= limit:
		return used, errHostMemory
	case used.outOfMemory:
		used.memory = limit
	// A spike between two samples needs both witnesses: the host may have taken
	// back page cache that is in the peak, and libraries are in a resident size.
	case a.group.Exceeds(footprint.Peak-footprint.Cached) && reaped.memory > limit:
		used.memory, used.outOfMemory = limit, true
	case footprint.Peak == 0:
		used.memory = min(reaped.memory, limit)
	default:
		used.memory = min(max(footprint.Peak-footprint.Cached, 0), limit)
	}
	if used.outOfMemory || used.tooMany || !footprint.Reusable {
		err = a.retire()
	}
	return used, err
}

func (a account) retire() error {
	group := a.group
	a.group = nil
	return group.Remove()
}
