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
	// scratchInChroot is the working folder as a run sees it.
	scratchInChroot = "/run/scratch"
	// tempInChroot is where C's tmpfile and many other programs write, whatever $TMPDIR says.
	tempInChroot = "/tmp"
	// maxChroots lets a helper alternate between a few programs without mounting.
	maxChroots = 8
)

// chroot is the workspace on a host with namespaces: a read-only tree of bind mounts, into which the run
// is chrooted, with a tmpfs to work in and another as /tmp. The helper stays outside, and so can build
// more of them. The run cannot get out, as it holds no capability and no descriptor of a folder.
type chroot struct {
	helper *helper
	key    string
	root   string
	disk   int64
	work   tmpfs
	temp   tmpfs
	// readOnly says that work is mounted without the right to write, so that it stays fresh from run to run.
	readOnly bool
}

// chroots caches the helper's chroots, with the most recently used last.
type chroots struct {
	kept  []*chroot
	built int
}

// chrootFor returns a cached chroot with the run's paths and disk limit, or builds one.
func (h *helper) chrootFor(run *wire.Run) (*chroot, error) {
	key, err := chrootKey(run)
	if err != nil {
		return nil, err
	}
	kept := &h.chroots.kept
	if i := slices.IndexFunc(*kept, func(v *chroot) bool { return v.key == key }); i >= 0 {
		found := (*kept)[i]
		*kept = append(slices.Delete(*kept, i, i+1), found)
		return found, nil
	}
	if len(*kept) == maxChroots {
		oldest := (*kept)[0].root
		if err := errors.Join(unix.Unmount(oldest, unix.MNT_DETACH), unix.Rmdir(oldest)); err != nil {
			return nil, fmt.Errorf("remove %s: %w", oldest, err)
		}
		*kept = slices.Delete(*kept, 0, 1)
	}
	h.chroots.built++
	v := &chroot{
		helper: h, key: key, root: filepath.Join(h.home.Path, strconv.Itoa(h.chroots.built)), disk: run.Limits.Disk,
		readOnly: run.Limits.ReadOnly,
	}
	v.work.path = v.root + scratchInChroot
	v.temp.path = v.root + tempInChroot
	*kept = append(*kept, v)
	if err := h.buildRoot(v.root, run.Read); err != nil {
		return nil, err
	}
	return v, errors.Join(v.mountWork(), v.mountTemp())
}

// chrootKey identifies what a run needs of a chroot. It includes inodes, since a folder may be replaced
// under the same name.
func chrootKey(run *wire.Run) (string, error) {
	var key strings.Builder
	fmt.Fprint(&key, run.Limits.Disk, run.Limits.ReadOnly)
	for _, path := range run.Read {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return "", &fs.PathError{Op: "give access to", Path: path, Err: err}
		}
		fmt.Fprintf(&key, "\x00%s\x00%d:%d", path, stat.Dev, stat.Ino)
	}
	return key.String(), nil
}

func (v *chroot) scratch() string { return v.work.path }

func (v *chroot) start(run *wire.Run, stdio []int) (int, error) {
	plan := v.helper.newPlan(run.Limits, stdio)
	plan.Add("enter the run's root", unix.SYS_CHROOT, plan.String(v.root))
	plan.Add("enter the working folder", unix.SYS_CHDIR, plan.String(scratchInChroot))
	v.helper.dropPrivileges(plan, 0)
	return execute(plan, run, scratchInChroot)
}

// isFull applies the disk limit to the two folders together.
func (v *chroot) isFull() bool {
	workBytes, workFiles := v.work.used()
	tempBytes, tempFiles := v.temp.used()
	return workBytes+tempBytes >= v.disk || max(workFiles, tempFiles) >= maxFiles
}

// watch has nothing to do, as each tmpfs is marked when it is mounted.
func (v *chroot) watch() error { return nil }

func (v *chroot) isUntouched() bool { return v.work.isFresh() && v.temp.isFresh() }

func (v *chroot) clear() error {
	return errors.Join(v.work.renew(v.mountWork), v.temp.renew(v.mountTemp))
}

func (v *chroot) mountWork() error {
	if err := mountTmpfs(v.work.path, v.disk, v.helper.User); err != nil {
		return err
	}
	if err := prepareScratch(v.work.path, wire.Limits{ReadOnly: v.readOnly}); err != nil {
		return err
	}
	return v.work.markFresh()
}

// mountTemp covers the chroot's /tmp with a tmpfs. Paths that the run may read can lie
// beneath /tmp, so the tmpfs is made elsewhere, given read-only mounts of those, and then moved.
func (v *chroot) mountTemp() error {
	staging := filepath.Join(v.helper.home.Path, "tmp")
	if err := os.MkdirAll(staging, 0o755); err != nil {
		return err
	}
	if err := mountTmpfs(staging, v.disk, v.helper.User); err != nil {
		return err
	}
	covered, err := os.ReadDir(v.temp.path)
	if err != nil {
		return err
	}
	for _, entry := range covered {
		if err := bind(filepath.Join(v.temp.path, entry.Name()), filepath.Join(staging, entry.Name())); err != nil {
			return err
		}
	}
	if err := mount(staging, v.temp.path, "", unix.MS_MOVE, ""); err != nil {
		return err
	}
	return v.temp.markFresh()
}
