package helper

import (
	"fmt"
	"io/fs"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/filter"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/vfork"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	// The versions of Landlock that brought each feature.
	abiRefer    = 2
	abiTruncate = 3
	abiSignals  = 6

	// firstRights are all those of version 1.
	firstRights = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
	readRights  = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_READ_DIR
	deviceRights = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE

	// keepCapabilities is SECBIT_NO_SETUID_FIXUP.
	keepCapabilities = 1 << 2
)

// landlockDir is the workspace on a host without namespaces: a plain folder, and a Landlock domain that
// denies everything else.
type landlockDir struct {
	plainDir
	helper *helper
}

func (h *helper) setUpLandlock() error {
	if h.User == 0 {
		return nil
	}
	if err := unix.Prctl(unix.PR_SET_SECUREBITS, keepCapabilities, 0, 0, 0); err != nil {
		return fmt.Errorf("keep capabilities across a change of user: %w", err)
	}
	return nil
}

func (l landlockDir) start(run *wire.Run, stdio []int) (int, error) {
	ruleset, err := l.ruleset(run)
	if err != nil {
		return 0, err
	}
	defer unix.Close(ruleset)

	plan := l.helper.newPlan(run.Limits, stdio)
	plan.Add("enter the working folder", unix.SYS_CHDIR, plan.String(l.path))
	if l.helper.User == 0 {
		l.helper.dropPrivileges(plan, 0)
	} else {
		// What the run may read can lie beneath root's private folders. Landlock
		// holds whatever the capabilities, so the run may pass through them.
		l.helper.dropPrivileges(plan, 1<<unix.CAP_DAC_OVERRIDE)
		plan.Add("keep a capability", unix.SYS_PRCTL, unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE,
			unix.CAP_DAC_OVERRIDE)
	}
	plan.Add("die with the helper", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
	plan.Add("enter the Landlock domain", unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(ruleset), 0)
	program, pid := filter.ForLandlock(l.helper.LandlockABI >= abiSignals)
	plan.PID = pid
	plan.Add("install the seccomp filter", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, vfork.Pointer(plan, program.Header()))
	return execute(plan, run, l.path)
}

// watch dates the empty folder to the epoch. A run cannot set times, so any use of the folder then shows.
func (l landlockDir) watch() error { return unix.UtimesNano(l.path, make([]unix.Timespec, 2)) }

func (l landlockDir) isUntouched() bool {
	var stat unix.Stat_t
	return unix.Stat(l.path, &stat) == nil && stat.Atim.Nano() == 0 && stat.Mtim.Nano() == 0
}

func (l landlockDir) ruleset(run *wire.Run) (int, error) {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: firstRights}
	if l.helper.LandlockABI >= abiRefer {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if l.helper.LandlockABI >= abiTruncate {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if l.helper.LandlockABI >= abiSignals {
		attributes.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	fd, _, errno := unix.RawSyscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)),
		unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return 0, fmt.Errorf("create a Landlock ruleset: %w", errno)
	}
	ruleset := int(fd)
	writable := []string{l.path}
	if run.Limits.ReadOnly { // The folder's mode does not bind a run that root started.
		writable = nil
	}
	for rights, paths := range map[uint64][]string{
		attributes.Handled_access_fs: writable,
		readRights:                   slices.Concat(l.helper.System, run.Read, []string{"/proc", l.path}),
		deviceRights:                 devices,
	} {
		for _, path := range paths {
			if err := allow(ruleset, path, rights); err != nil {
				unix.Close(ruleset)
				return 0, &fs.PathError{Op: "give access to", Path: path, Err: err}
			}
		}
	}
	return ruleset, nil
}

func allow(ruleset int, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &^= unix.LANDLOCK_ACCESS_FS_READ_DIR
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	if _, _, errno := unix.RawSyscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(ruleset), unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
