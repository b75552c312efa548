package helper

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	// scratchInView is the working folder as a run sees it.
	scratchInView = "/run/scratch"
	// maxViews lets a helper alternate between a few programs without mounting.
	maxViews = 8
)

// view is the room of a host with namespaces: a read-only tree of bind mounts,
// into which the run is chrooted, with a tmpfs for scratch. The helper stays
// outside, and so can build more views. The run has no way back: it holds no
// capability and no descriptor of a folder.
type view struct {
	helper *helper
	key    string
	root   string
	disk   int64
	fresh  scratchState
}

// views are the most recently used last.
type views struct {
	kept  []*view
	built int
}

// scratchState changes with anything that a run can leave in a tmpfs.
type scratchState struct {
	accessed, modified, changed unix.Timespec
	mode                        uint32
	freeBlocks, freeFiles       uint64
}

func (h *helper) viewFor(run *wire.Run) (*view, error) {
	key, err := viewKey(run)
	if err != nil {
		return nil, err
	}
	kept := &h.views.kept
	if i := slices.IndexFunc(*kept, func(v *view) bool { return v.key == key }); i >= 0 {
		found := (*kept)[i]
		*kept = append(slices.Delete(*kept, i, i+1), found)
		return found, nil
	}
	if len(*kept) == maxViews {
		oldest := (*kept)[0].root
		if err := errors.Join(unix.Unmount(oldest, unix.MNT_DETACH), unix.Rmdir(oldest)); err != nil {
			return nil, fmt.Errorf("remove %s: %w", oldest, err)
		}
		*kept = slices.Delete(*kept, 0, 1)
	}
	h.views.built++
	v := &view{helper: h, key: key, root: filepath.Join(h.home.Path, strconv.Itoa(h.views.built)), disk: run.Limits.Disk}
	*kept = append(*kept, v)
	if err := h.buildRoot(v.root, run.Read); err != nil {
		return nil, err
	}
	return v, v.mountScratch()
}

// viewKey includes inodes, since a folder may be replaced under the same name.
func viewKey(run *wire.Run) (string, error) {
	var key strings.Builder
	fmt.Fprint(&key, run.Limits.Disk)
	for _, path := range run.Read {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return "", &fs.PathError{Op: "give access to", Path: path, Err: err}
		}
		fmt.Fprintf(&key, "\x00%s\x00%d:%d", path, stat.Dev, stat.Ino)
	}
	return key.String(), nil
}

func (v *view) scratch() string { return v.root + scratchInView }

func (v *view) start(run *wire.Run, stdio []int) (int, error) {
	plan := v.helper.newPlan(run.Limits, stdio)
	plan.Add("enter the run's root", unix.SYS_CHROOT, plan.String(v.root))
	plan.Add("enter the working folder", unix.SYS_CHDIR, plan.String(scratchInView))
	v.helper.dropPrivileges(plan, 0)
	return execute(plan, run, scratchInView)
}

func (v *view) isFull() bool {
	var space unix.Statfs_t
	return unix.Statfs(v.scratch(), &space) == nil && (space.Bfree == 0 || space.Ffree == 0)
}

// clear keeps a tmpfs that the run never touched, as most runs do not.
func (v *view) clear() error {
	if state, err := v.state(); err == nil && state == v.fresh {
		return nil
	}
	if err := unix.Unmount(v.scratch(), unix.MNT_DETACH); err != nil {
		return err
	}
	return v.mountScratch()
}

func (v *view) mountScratch() (err error) {
	options := fmt.Sprintf("size=%d,nr_inodes=%d,mode=755,uid=%[3]d,gid=%[3]d", v.disk, maxFiles, v.helper.User)
	if err := mount("tmpfs", v.scratch(), "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, options); err != nil {
		return err
	}
	// From the epoch, a change shows even within one tick of the clock.
	if err := unix.UtimesNano(v.scratch(), make([]unix.Timespec, 2)); err != nil {
		return os.NewSyscallError("utimensat", err)
	}
	v.fresh, err = v.state()
	return err
}

func (v *view) state() (scratchState, error) {
	var stat unix.Stat_t
	var space unix.Statfs_t
	err := errors.Join(unix.Stat(v.scratch(), &stat), unix.Statfs(v.scratch(), &space))
	return scratchState{stat.Atim, stat.Mtim, stat.Ctim, stat.Mode, space.Bfree, space.Ffree}, err
}
