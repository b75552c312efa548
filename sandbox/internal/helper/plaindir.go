package helper

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	// maxFiles caps the files and folders in a scratch folder.
	maxFiles = 16384
	// maxDescriptors caps the open files of each process.
	maxDescriptors = 1024
)

// plainDir is the workspace that isolates nothing: a plain scratch folder on the host.
type plainDir struct {
	path string
	disk int64
}

func (h *helper) newPlainDir(run *wire.Run) (plainDir, error) {
	f := plainDir{path: filepath.Join(h.home.Path, "scratch"), disk: run.Limits.Disk}
	return f, os.Mkdir(f.path, 0o755)
}

func (f plainDir) scratch() string { return f.path }
func (f plainDir) clear() error    { return lockeddir.RemoveAll(f.path) }

// isFull reports whether the folder has reached the disk limit or maxFiles. A folder that cannot be read
// counts as full.
func (f plainDir) isFull() bool {
	var size, files int64
	err := filepath.WalkDir(f.path, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		size += info.Size()
		files++
		if size >= f.disk || files > maxFiles {
			return errTooLarge
		}
		return nil
	})
	return err != nil
}

// start lowers the helper's own soft limits while it forks, so that the run inherits them. Portable code
// cannot set a child's limits.
func (f plainDir) start(run *wire.Run, stdio []int) (int, error) {
	for _, limit := range resourceLimits(run.Limits) {
		var before unix.Rlimit
		if err := unix.Getrlimit(limit.resource, &before); err != nil {
			return 0, err
		}
		lowered := unix.Rlimit{Cur: min(limit.value, before.Max), Max: before.Max}
		if err := unix.Setrlimit(limit.resource, &lowered); err != nil {
			return 0, fmt.Errorf("set resource limit %d: %w", limit.resource, err)
		}
		defer func() { _ = unix.Setrlimit(limit.resource, &before) }()
	}
	pid, err := syscall.ForkExec(run.Args[0], run.Args, &syscall.ProcAttr{
		Dir:   f.path,
		Env:   environment(run, f.path),
		Files: []uintptr{uintptr(stdio[0]), uintptr(stdio[1]), uintptr(stdio[2])},
		Sys:   &syscall.SysProcAttr{Setpgid: true},
	})
	if errno, ok := errors.AsType[syscall.Errno](err); ok && !isTransient(errno) {
		return 0, execError{errno}
	}
	return pid, err
}

type resourceLimit struct {
	resource int
	value    uint64
}

func resourceLimits(limits wire.Limits) []resourceLimit {
	const pageMultiple = 64 << 10 // macOS refuses a stack that is not whole pages
	return append(processRlimit(limits.Processes),
		resourceLimit{unix.RLIMIT_STACK, uint64(limits.Memory) &^ (pageMultiple - 1)},
		resourceLimit{unix.RLIMIT_FSIZE, uint64(limits.Disk)},
		resourceLimit{unix.RLIMIT_NOFILE, maxDescriptors},
	)
}
