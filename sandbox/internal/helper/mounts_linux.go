package helper

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
)

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

var deviceLinks = map[string]string{
	"/dev/fd":     "/proc/self/fd",
	"/dev/stdin":  "/proc/self/fd/0",
	"/dev/stdout": "/proc/self/fd/1",
	"/dev/stderr": "/proc/self/fd/2",
	"/dev/shm":    scratchInChroot,
}

func (h *helper) setUpNamespaces() error {
	if os.Getpid() != 1 {
		return errors.New("the helper is not in a PID namespace of its own")
	}
	if err := mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte("sandbox")); err != nil {
		return os.NewSyscallError("sethostname", err)
	}
	if err := mount("tmpfs", h.home.Path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=700"); err != nil {
		return err
	}
	h.proc = filepath.Join(h.home.Path, "proc")
	if err := os.Mkdir(h.proc, 0o755); err != nil {
		return err
	}
	// The kernel insists on the access-time flag of the host's own /proc.
	const flags = unix.MS_RDONLY | unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC
	if mount("proc", h.proc, "proc", flags|unix.MS_NOATIME, "hidepid=2") == nil {
		return nil
	}
	return mount("proc", h.proc, "proc", flags, "hidepid=2")
}

// buildRoot makes a read-only tree that holds the system's paths and read.
func (h *helper) buildRoot(root string, read []string) error {
	if err := os.Mkdir(root, 0o755); err != nil {
		return err
	}
	if err := mount("tmpfs", root, "tmpfs", unix.MS_NOSUID, "mode=755"); err != nil {
		return err
	}
	// Links come after the mounts, so that no mount point is reached through one.
	paths := slices.Concat(devices, h.System, read)
	slices.Sort(paths)
	var bound []string
	for _, path := range paths {
		if _, covered := system.Within(path, bound); covered {
			continue
		}
		if err := bind(path, root+path); err != nil {
			return err
		}
		bound = append(bound, path)
	}
	err := errors.Join(
		h.hideSockets(root),
		bind(h.proc, root+"/proc"),
		os.MkdirAll(root+scratchInChroot, 0o755),
		os.MkdirAll(root+tempInChroot, 0o755),
	)
	for link, target := range deviceLinks {
		// A path in read may have made the link's name a folder.
		if linkErr := os.Symlink(target, root+link); !errors.Is(linkErr, os.ErrExist) {
			err = errors.Join(err, linkErr)
		}
	}
	if err != nil {
		return err
	}
	sealed := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID, Propagation: unix.MS_PRIVATE}
	if err := unix.MountSetattr(unix.AT_FDCWD, root, unix.AT_RECURSIVE, &sealed); err != nil {
		return fmt.Errorf("make the root read-only, which needs Linux 5.12: %w", err)
	}
	return nil
}

func bind(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(target, 0o755)
	} else if err = os.MkdirAll(filepath.Dir(target), 0o755); err == nil {
		err = os.WriteFile(target, nil, 0o644)
	}
	if err != nil {
		return err
	}
	return mount(source, target, "", unix.MS_BIND|unix.MS_REC, "")
}

func mount(source, target, kind string, flags uintptr, options string) error {
	if err := unix.Mount(source, target, kind, flags, options); err != nil {
		return fmt.Errorf("mount %s on %s: %w", source, target, err)
	}
	return nil
}
