package helper

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// tmpfs is an in-memory folder that a run may write.
type tmpfs struct {
	path  string
	fresh tmpfsState
}

// tmpfsState changes with anything that a run can leave in a tmpfs.
type tmpfsState struct {
	accessed, modified, changed unix.Timespec
	mode                        uint32
	freeBlocks, freeFiles       uint64
}

func mountTmpfs(path string, size int64, user int) error {
	options := fmt.Sprintf("size=%d,nr_inodes=%d,mode=755,uid=%[3]d,gid=%[3]d", size, maxFiles, user)
	return mount("tmpfs", path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, options)
}

// markFresh records the folder's present state as the one that no run has touched.
func (t *tmpfs) markFresh() (err error) {
	// Set the times to the epoch, so that a change shows even within one tick of the clock.
	if err := unix.UtimesNano(t.path, make([]unix.Timespec, 2)); err != nil {
		return os.NewSyscallError("utimensat", err)
	}
	t.fresh, err = t.state()
	return err
}

// renew replaces the tmpfs by calling mountNew. It keeps one that the run never touched, as most runs do not.
func (t *tmpfs) renew(mountNew func() error) error {
	if t.isFresh() {
		return nil
	}
	if err := unix.Unmount(t.path, unix.MNT_DETACH); err != nil {
		return err
	}
	return mountNew()
}

func (t *tmpfs) isFresh() bool {
	state, err := t.state()
	return err == nil && state == t.fresh
}

func (t *tmpfs) state() (tmpfsState, error) {
	var stat unix.Stat_t
	var space unix.Statfs_t
	err := errors.Join(unix.Stat(t.path, &stat), unix.Statfs(t.path, &space))
	return tmpfsState{stat.Atim, stat.Mtim, stat.Ctim, stat.Mode, space.Bfree, space.Ffree}, err
}

// used is the bytes and the files that the folder holds.
func (t *tmpfs) used() (bytes, files int64) {
	var space unix.Statfs_t
	if unix.Statfs(t.path, &space) != nil {
		return 0, 0
	}
	return int64(space.Blocks-space.Bfree) * space.Bsize, int64(space.Files - space.Ffree)
}
