package chromium

import "golang.org/x/sys/unix"

// yield gives a process that has just started, and its children, only the time that others leave.
// A nice value would not do: under root, Chromium sets its own.
func yield(pid int) error { return unix.SchedSetAttr(pid, &unix.SchedAttr{Policy: unix.SCHED_IDLE}, 0) }
