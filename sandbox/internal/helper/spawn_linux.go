package helper

import (
	"errors"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/vfork"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// newPlan starts the steps that every isolated run takes.
func (h *helper) newPlan(limits wire.Limits, stdio []int) *vfork.Plan {
	plan := &vfork.Plan{}
	if h.group != nil {
		plan.Cgroup = h.group.Dir
		for _, tasks := range h.group.Tasks {
			plan.Add("join the cgroup", unix.SYS_WRITE, uintptr(tasks), plan.String("0"), 1)
		}
	}
	plan.Add("start a process group", unix.SYS_SETPGID, 0, 0)
	for target, fd := range stdio {
		plan.Add("redirect a stream", unix.SYS_DUP3, uintptr(fd), uintptr(target), 0)
	}
	for _, limit := range append(resourceLimits(limits), resourceLimit{unix.RLIMIT_MEMLOCK, 0}) {
		var allowed unix.Rlimit
		_ = unix.Getrlimit(limit.resource, &allowed)
		value := min(limit.value, allowed.Max)
		lowered := &unix.Rlimit{Cur: value, Max: value}
		if limit.resource == unix.RLIMIT_STACK {
			// Programs that recurse deeply raise this limit. That gains them nothing: a stack counts as memory.
			lowered.Max = allowed.Max
		}
		plan.Add("set a resource limit", unix.SYS_PRLIMIT64, 0, uintptr(limit.resource),
			vfork.Pointer(plan, lowered), 0)
	}
	return plan
}

// dropPrivileges leaves the run only the given capabilities. With no new
// privileges allowed, even user 0 gets none back on exec.
func (h *helper) dropPrivileges(plan *vfork.Plan, capabilities uint32) {
	if id := uintptr(h.User); id != 0 {
		plan.Add("leave all groups", unix.SYS_SETGROUPS, 0, 0)
		plan.Add("change group", unix.SYS_SETRESGID, id, id, id)
		plan.Add("change user", unix.SYS_SETRESUID, id, id, id)
	}
	plan.Add("drop capabilities", unix.SYS_CAPSET,
		vfork.Pointer(plan, &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}),
		vfork.Pointer(plan, &[2]unix.CapUserData{
			{Effective: capabilities, Permitted: capabilities, Inheritable: capabilities},
		}))
}

// execute starts the plan and the run's program. It returns an execError if the kernel refuses the
// program.
func execute(plan *vfork.Plan, run *wire.Run, scratch string) (int, error) {
	if run.Server != nil {
		plan.Add("adopt the orphans of forked runs", unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1)
	}
	pid, err := plan.Start(run.Args, environment(run, scratch))
	failed, ok := errors.AsType[*vfork.Error](err)
	if ok && failed.Step == vfork.ExecStep && !isTransient(failed.Errno) {
		return 0, execError{failed.Errno}
	}
	return pid, err
}
