package runner

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// LimitVerdicts has the verdict of each limit that has one of its own.
var LimitVerdicts = map[sandbox.Limit]problems.Verdict{
	sandbox.CPULimit:    problems.TLE,
	sandbox.WallLimit:   problems.TLE,
	sandbox.MemoryLimit: problems.MLE,
	sandbox.OutputLimit: problems.OLE,
}

var signalCauses = map[syscall.Signal]string{
	syscall.SIGSEGV: "a bad memory access, or a stack overflow",
	syscall.SIGBUS:  "a bad memory access",
	syscall.SIGABRT: "a failed assertion, an uncaught exception or a damaged heap",
	syscall.SIGFPE:  "a division by zero",
	syscall.SIGILL:  "an illegal instruction, often from a missing return",
}

// Describe says how a run that was not OK ended.
func Describe(o sandbox.Outcome, limits sandbox.Limits) string {
	clocks := fmt.Sprintf("(CPU %s, wall clock %s)", units.FormatDuration(o.CPU), units.FormatDuration(o.Wall))
	switch o.Exceeded {
	case sandbox.CPULimit:
		return fmt.Sprintf("exceeded the CPU time limit of %s %s", units.FormatDuration(limits.CPU), clocks)
	case sandbox.WallLimit:
		const cause = "it may be sleeping, deadlocked or waiting for input"
		return fmt.Sprintf("exceeded the wall-clock limit of %s %s; %s", units.FormatDuration(limits.Wall), clocks,
			cause)
	case sandbox.MemoryLimit:
		return "exceeded the memory limit of " + units.FormatSize(limits.Memory)
	case sandbox.OutputLimit:
		message := "exceeded the output limit of " + units.FormatSize(limits.Output)
		if limits.TotalOutput {
			message += ", which counts standard error and files too"
		}
		return message
	case sandbox.DiskLimit:
		return "exceeded the disk limit of " + units.FormatSize(limits.Disk)
	case sandbox.ProcessLimit:
		return fmt.Sprintf("exceeded the limit of %d processes and threads", limits.Processes)
	}
	if o.Signal == 0 {
		return fmt.Sprintf("exited with code %d", o.ExitCode)
	}
	name := unix.SignalName(o.Signal)
	if name == "" {
		name = fmt.Sprintf("signal %d", o.Signal)
	}
	if cause := signalCauses[o.Signal]; cause != "" {
		name += ": " + cause
	}
	return "killed by " + name
}
