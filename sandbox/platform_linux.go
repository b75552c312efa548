package sandbox

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/cgroup"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/mark"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	// Runs started by root take an id from a range that no system hands out, or
	// else the id of nobody.
	firstRunID = 0x7000_0000
	runIDs     = 1 << 24
	nobody     = 65534
)

// configure fills in what the level needs, or says why the host lacks it.
func configure(level Level, setup *wire.Setup) (release func(), err error) {
	setup.Namespaces = level == Full || level == Namespaces
	switch level {
	case Full:
		setup.Cgroups, release, err = cgroup.Parents()
		return release, err
	case Landlock:
		version, _, errno := unix.RawSyscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0,
			unix.LANDLOCK_CREATE_RULESET_VERSION)
		if errno != 0 {
			return nil, fmt.Errorf("the kernel does not offer Landlock: %w", errno)
		}
		setup.LandlockABI = int(version)
	}
	return func() {}, nil
}

func killLeftovers(home string) { mark.Kill(home) }

func sweepCgroups(parents []string) { cgroup.Sweep(parents) }

// helperCommand returns the command that starts a helper. It also sets setup.User, the user that its runs
// will have.
func helperCommand(setup *wire.Setup) (*exec.Cmd, error) {
	attributes := &syscall.SysProcAttr{}
	users, groups := mappedIDs("uid_map"), mappedIDs("gid_map")
	if (setup.Namespaces || setup.LandlockABI > 0) && canChangeUser() {
		for _, id := range []int{nobody, firstRunID + rand.IntN(runIDs)} {
			if isMapped(users, id) && isMapped(groups, id) {
				setup.User = id
			}
		}
	}
	var files []*os.File
	if setup.Namespaces {
		sockets, err := os.Open("/proc/net/unix")
		if err != nil {
			return nil, err
		}
		files = append(files, sockets)
		attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNS |
			unix.CLONE_NEWNET | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC
		if setup.User == 0 {
			users = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
			groups = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
		}
		attributes.UidMappings = users
		attributes.GidMappings = groups
		attributes.GidMappingsEnableSetgroups = setup.User != 0
	}
	// This path holds even when the program's file is replaced or deleted.
	return &exec.Cmd{Path: "/proc/self/exe", SysProcAttr: attributes, ExtraFiles: files}, nil
}

// startHelper lets the helper's threads inherit a long timer slack. Go's monitor
// thread would otherwise wake every 20 µs, which costs a tenth of a short run. The
// thread that starts runs takes the usual slack back.
func startHelper(process *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(20*time.Millisecond), 0, 0, 0) == nil {
		// 0 restores the slack that the thread began with.
		defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }()
	}
	return process.Start()
}

// canChangeUser reports whether this is root, with the capabilities that it
// takes to start, manage and kill processes of another user.
func canChangeUser() bool {
	const needed = 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID | 1<<unix.CAP_SETPCAP | 1<<unix.CAP_KILL |
		1<<unix.CAP_CHOWN | 1<<unix.CAP_FOWNER | 1<<unix.CAP_DAC_OVERRIDE
	var held [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &held[0])
	return err == nil && os.Geteuid() == 0 && held[0].Effective&needed == needed
}

// mappedIDs maps each id that exists in this user namespace to itself.
func mappedIDs(file string) (ranges []syscall.SysProcIDMap) {
	table, _ := os.ReadFile("/proc/self/" + file)
	for line := range strings.Lines(string(table)) {
		var first, outside, size int
		if _, err := fmt.Sscan(line, &first, &outside, &size); err == nil {
			ranges = append(ranges, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
		}
	}
	return ranges
}

func isMapped(ranges []syscall.SysProcIDMap, id int) bool {
	for _, r := range ranges {
		if r.HostID <= id && id < r.HostID+r.Size {
			return true
		}
	}
	return false
}
