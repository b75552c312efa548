//go:build !linux

package chromium

import "syscall"

// yield gives the group of a process that has just started the lowest priority.
func yield(pid int) error {
	const lowestPriority = 19
	return syscall.Setpriority(syscall.PRIO_PGRP, pid, lowestPriority)
}
