package cgroup

import (
	"errors"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

// maxLeftoverCharge is how much may stay charged to an empty group that is used again.
// It bounds the error that one run adds to the memory figure of the next.
const maxLeftoverCharge = 1 << 20

// pageCacheMargin is how far the kernel's limit lies above the run's. A group is also charged for the
// files that it is first to read, including its own code. Without the margin, a run at its limit would
// keep rereading those pages, very slowly, and never be killed.
const pageCacheMargin = 64 << 20

// Group is a cgroup with fixed limits, for one run at a time.
type Group struct {
	Memory    int64
	Processes int
	// Tasks are the version 1 files to which a process writes "0" to join.
	// Attaching it by id from outside would wait some 10 ms for a kernel lock.
	Tasks []int
	// Dir is the descriptor of a version 2 group, for clone3; 0 in version 1.
	Dir int

	dirs                                       []*lockeddir.Dir
	opened                                     []file
	cpu, peak, usage, stat, oomEvents, refused file
	peakProcesses                              file // not open before Linux 6.1
	peakResets                                 bool
	cpuBefore                                  time.Duration
}

// New creates a group beneath parents, which come from [Parents].
func New(parents []string, memory int64, processes int) (*Group, error) {
	g := &Group{Memory: memory, Processes: processes}
	// Version 1 controllers may share a hierarchy, where a process has one group.
	made := map[string]string{}
	var paths []string
	for _, parent := range parents {
		if made[parent] == "" {
			dir, err := lockeddir.Make(parent, groupPrefix)
			if err != nil {
				return nil, errors.Join(err, g.Remove())
			}
			g.dirs = append(g.dirs, dir)
			made[parent] = dir.Path
		}
		paths = append(paths, made[parent])
	}
	var err error
	if len(paths) == 1 {
		err = g.setUpV2(paths[0])
	} else {
		err = g.setUpV1(paths[0], paths[1], paths[2])
	}
	if err != nil {
		return nil, errors.Join(err, g.Remove())
	}
	return g, nil
}

func (g *Group) setUpV1(memory, pids, cpu string) error {
	for _, dir := range g.dirs {
		var tasks file
		if err := g.open(&tasks, dir.Path, "tasks", unix.O_WRONLY); err != nil {
			return err
		}
		g.Tasks = append(g.Tasks, tasks.fd)
	}
	g.peakResets = true
	_ = g.open(&g.peakProcesses, pids, "pids.peak", unix.O_RDONLY)
	limit := strconv.FormatInt(g.Memory+pageCacheMargin, 10)
	return errors.Join(
		write(memory, "memory.limit_in_bytes", limit),
		writeOptional(memory, "memory.memsw.limit_in_bytes", limit),
		write(memory, "memory.swappiness", "0"),
		write(pids, "pids.max", strconv.Itoa(g.Processes)),
		g.open(&g.cpu, cpu, "cpuacct.usage", unix.O_RDONLY),
		g.open(&g.peak, memory, "memory.max_usage_in_bytes", unix.O_RDWR),
		g.open(&g.usage, memory, "memory.usage_in_bytes", unix.O_RDONLY),
		g.open(&g.stat, memory, "memory.stat", unix.O_RDONLY),
		g.open(&g.oomEvents, memory, "memory.oom_control", unix.O_RDONLY),
		g.open(&g.refused, pids, "pids.events", unix.O_RDONLY),
	)
}

func (g *Group) setUpV2(dir string) error {
	g.Dir = int(g.dirs[0].Handle.Fd())
	_ = g.open(&g.peakProcesses, dir, "pids.peak", unix.O_RDONLY)
	// memory.peak came in Linux 5.19, and can be reset since 6.12.
	if g.open(&g.peak, dir, "memory.peak", unix.O_RDWR) == nil {
		g.peakResets = g.peak.write("0") == nil
	} else {
		_ = g.open(&g.peak, dir, "memory.peak", unix.O_RDONLY)
	}
	return errors.Join(
		write(dir, "memory.max", strconv.FormatInt(g.Memory+pageCacheMargin, 10)),
		writeOptional(dir, "memory.swap.max", "0"),
		write(dir, "pids.max", strconv.Itoa(g.Processes)),
		g.open(&g.cpu, dir, "cpu.stat", unix.O_RDONLY),
		g.open(&g.usage, dir, "memory.current", unix.O_RDONLY),
		g.open(&g.stat, dir, "memory.stat", unix.O_RDONLY),
		g.open(&g.oomEvents, dir, "memory.events", unix.O_RDONLY),
		g.open(&g.refused, dir, "pids.events", unix.O_RDONLY),
	)
}

func (g *Group) open(into *file, dir, name string, mode int) (err error) {
	if *into, err = open(dir, name, mode); err == nil {
		g.opened = append(g.opened, *into)
	}
	return err
}

// Begin zeroes the measurements before a run.
func (g *Group) Begin() (err error) {
	g.cpuBefore = 0
	g.cpuBefore, err = g.CPU()
	if err != nil || !g.peakResets {
		return err
	}
	return g.peak.write("0")
}

// CPU is the time used since [Group.Begin].
func (g *Group) CPU() (time.Duration, error) {
	key, unit := "", time.Nanosecond
	if g.Dir != 0 {
		key = "usage_usec"
		unit = time.Microsecond
	}
	n, err := g.cpu.number(key)
	return time.Duration(n)*unit - g.cpuBefore, err
}

// LimitEvents reports whether the group ever had a process killed for want of
// memory, or was refused a new process. Such a group is not used again. A refusal
// below the group's own limit came from a cgroup above it, and is an error.
func (g *Group) LimitEvents() (killed, refused bool, err error) {
	kills, err1 := g.oomEvents.number("oom_kill")
	refusals, err2 := g.refused.number("max")
	if refusals > 0 && g.peakProcesses.isOpen() {
		if most, err := g.peakProcesses.number(""); err == nil && most < int64(g.Processes) {
			return false, false, errors.New("the host ran out of processes; " +
				"use fewer jobs, or raise its limit on tasks")
		}
	}
	return kills > 0, refusals > 0, errors.Join(err1, err2)
}

// IsOverLimit reports whether the group now holds more than its limit, page cache aside.
func (g *Group) IsOverLimit() (bool, error) {
	before, err := g.usage.number("")
	if err != nil || !g.Exceeds(before) {
		return false, err
	}
	// The cache may grow or shrink between two readings.
	cached, err1 := g.cached()
	after, err2 := g.usage.number("")
	return g.Exceeds(min(before, after) - cached), errors.Join(err1, err2)
}

// Exceeds reports whether a charge is over the limit by more than earlier runs can have left in the group.
func (g *Group) Exceeds(charge int64) bool { return charge > g.Memory+maxLeftoverCharge }

func (g *Group) cached() (int64, error) {
	active, err1 := g.stat.number("active_file")
	inactive, err2 := g.stat.number("inactive_file")
	return active + inactive, errors.Join(err1, err2)
}

// MemoryUse is the memory use of a finished run.
type MemoryUse struct {
	// Peak is the highest charge, or 0 on a kernel that does not record it.
	Peak int64
	// Cached is the part of it that is page cache: files that the run was the
	// first to read. That depends on earlier runs, so it is not counted.
	Cached int64
	// Reusable says that the group can measure another run.
	Reusable bool
}

// MemoryUse measures the run, all of whose processes must have ended.
func (g *Group) MemoryUse() (f MemoryUse, err error) {
	if !g.peak.isOpen() {
		return f, nil
	}
	if f.Peak, err = g.peak.number(""); err != nil {
		return f, err
	}
	leftover, err := g.usage.number("")
	if err != nil || leftover <= maxLeftoverCharge {
		f.Reusable = g.peakResets
		return f, err
	}
	f.Cached, err = g.cached()
	return f, err
}

// Remove deletes the group, which must be empty.
func (g *Group) Remove() (err error) {
	for _, f := range g.opened {
		unix.Close(f.fd)
	}
	for _, dir := range g.dirs {
		err = errors.Join(err, remove(dir))
	}
	return err
}
