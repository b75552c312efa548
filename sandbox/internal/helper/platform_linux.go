package helper

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/cgroup"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/filter"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/mark"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	descriptorDir = "/proc/self/fd"
	samplePeriod  = 10 * time.Millisecond
	maxRSSUnit    = 1 << 10
	waitAll       = unix.WALL
	adoptsOrphans = true

	defaultTimerSlack = 50 * time.Microsecond
	lastSignal        = 64
	sigsetBytes       = 8
)

type platform struct {
	proc    string // a proc file system that numbers processes as the helper does
	chroots chroots
	// group measures the current run. spare has the limits of an earlier one.
	group, spare *cgroup.Group
	// sockets is the host's /proc/net/unix. The helper's own lists only its network namespace.
	sockets *os.File
	// server is nil until the helper is asked for a forked run.
	server *forkServer
}

func (h *helper) setUpPlatform() error {
	h.proc = "/proc"
	mark.Set(h.home.Path)
	err := errors.Join(
		unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0),
		unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
		unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(defaultTimerSlack), 0, 0, 0),
		dropSignalHandlers(),
	)
	switch {
	case err != nil:
		return fmt.Errorf("protect the helper: %w", err)
	case h.Namespaces:
		h.sockets = os.NewFile(wire.SocketTableFD, "/proc/net/unix")
		err = h.setUpNamespaces()
	case h.LandlockABI > 0:
		err = h.setUpLandlock()
	default:
		return nil
	}
	if err != nil {
		return err
	}
	program := filter.Base().Header()
	if h.Namespaces {
		program = filter.InNamespaces().Header()
	}
	if _, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(program))); errno != 0 {
		return fmt.Errorf("install the seccomp filter: %w", errno)
	}
	return nil
}

func (h *helper) tearDownPlatform() {
	if h.server != nil {
		h.server.killAndReapAll()
	}
	for _, group := range []*cgroup.Group{h.group, h.spare} {
		if group != nil {
			_ = group.Remove()
		}
	}
	if h.Namespaces {
		_ = unix.Unmount(h.home.Path, unix.MNT_DETACH)
	}
}

// dropSignalHandlers gives every signal its default action. Package vfork needs
// that, runs inherit it, and PID 1 gets no signal from inside that it does not handle.
func dropSignalHandlers() error {
	var defaultAction [4]uint64
	for signal := unix.Signal(1); signal <= lastSignal; signal++ {
		if signal == unix.SIGKILL || signal == unix.SIGSTOP {
			continue
		}
		if _, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal),
			uintptr(unsafe.Pointer(&defaultAction)), 0, sigsetBytes, 0, 0); errno != 0 {
			return errno
		}
	}
	return unix.PthreadSigmask(unix.SIG_SETMASK, &unix.Sigset_t{}, nil)
}

func (h *helper) workspaceFor(run *wire.Run) (workspace, error) {
	if h.Namespaces {
		return h.chrootFor(run)
	}
	plain, err := h.newPlainDir(run)
	if h.LandlockABI > 0 {
		return landlockDir{plain, h}, err
	}
	return plain, err
}

func (h *helper) meterFor(limits wire.Limits) (meter, error) {
	if len(h.Cgroups) > 0 {
		return h.newCgroupMeter(limits)
	}
	return h.newSamplingMeter(limits), nil
}

// hostOOMKills counts the processes that the kernel has killed for want of memory,
// anywhere on the host. It is 0 when the run has a cgroup, which counts its own.
func (h *helper) hostOOMKills() (kills int64) {
	if len(h.Cgroups) == 0 {
		counters, _ := os.ReadFile("/proc/vmstat")
		_, line, _ := strings.Cut(string(counters), "\noom_kill ")
		_, _ = fmt.Sscan(line, &kills)
	}
	return kills
}

// kill signals all that is left of the run whose first process was group.
func (h *helper) kill(group int) {
	if h.Namespaces && os.Getpid() == 1 {
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	_ = unix.Kill(-group, unix.SIGKILL)
	if h.LandlockABI > 0 {
		return // the run could not leave its group
	}
	leftovers, _ := h.newProcessTree().list()
	for _, leftover := range leftovers {
		_ = unix.Kill(leftover.pid, unix.SIGKILL)
	}
}

// openPidFD returns a descriptor that is readable once pid has exited, or -1.
func openPidFD(pid int) int {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return -1
	}
	return fd
}

// poll calls ppoll(2) without telling Go's scheduler that it blocks. The helper has nothing else to run,
// and handing the processor over and back costs two thread switches.
func poll(events []unix.PollFd, timeout time.Duration) error {
	limit := unix.NsecToTimespec(timeout.Nanoseconds())
	if _, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)),
		uintptr(unsafe.Pointer(&limit)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// processRlimit returns an RLIMIT_NPROC that bounds a fork loop until the next sample ends it. The kernel
// counts all of the user's threads against it, so it is set above the host's total.
func processRlimit(processes int) []resourceLimit {
	const headroom = 256
	var host unix.Sysinfo_t
	_ = unix.Sysinfo(&host)
	return []resourceLimit{{unix.RLIMIT_NPROC, uint64(int(host.Procs) + processes + headroom)}}
}
