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
	// tempInView is where C's tmpfile and many other programs write, whatever $TMPDIR says.
	tempInView = "/tmp"
	// maxViews lets a helper alternate between a few programs without mounting.
	maxViews = 8
)

// view is the room of a host with namespaces: a read-only tree of bind mounts,
// into which the run is chrooted, with a tmpfs to work in and another as /tmp. The
// helper stays outside, and so can build more views. The run has no way back: it
// holds no capability and no descriptor of a folder.
type view struct {
	helper *helper
	key    string
	root   string
	disk   int64
	work   tmpfs
	temp   tmpfs
}

// views are the most recently used last.
type views struct {
	kept  []*view
	built int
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
	v.work.path, v.temp.path = v.root+scratchInView, v.root+tempInView
	*kept = append(*kept, v)
	if err := h.buildRoot(v.root, run.Read); err != nil {
		return nil, err
	}
	return v, errors.Join(v.mountWork(), v.mountTemp())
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

func (v *view) scratch() string { return v.work.path }

func (v *view) start(run *wire.Run, stdio []int) (int, error) {
	plan := v.helper.newPlan(run.Limits, stdio)
	plan.Add("enter the run's root", unix.SYS_CHROOT, plan.String(v.root))
	plan.Add("enter the working folder", unix.SYS_CHDIR, plan.String(scratchInView))
	v.helper.dropPrivileges(plan, 0)
	return execute(plan, run, scratchInView)
}

// isFull applies the disk limit to the two folders together.
func (v *view) isFull() bool {
	workBytes, workFiles := v.work.used()
	tempBytes, tempFiles := v.temp.used()
	return workBytes+tempBytes >= v.disk || max(workFiles, tempFiles) >= maxFiles
}

func (v *view) clear() error {
	return errors.Join(v.work.renew(v.mountWork), v.temp.renew(v.mountTemp))
}

func (v *view) mountWork() error {
	if err := mountTmpfs(v.work.path, v.disk, v.helper.User); err != nil {
		return err
	}
	return v.work.markFresh()
}

// mountTemp covers the view's /tmp with a tmpfs. Paths that the run may read can lie
// beneath /tmp, so the tmpfs is made elsewhere, given read-only mounts of those, and then moved.
func (v *view) mountTemp() error {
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
