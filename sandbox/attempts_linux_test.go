package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/mark"
)

// attempts are the programs that a sandbox must stop. Each succeeds only if it
// got its way, and is aimed at something that the test made.
var attempts = map[string]func(arguments) error{
	"read":     func(a arguments) error { _, err := os.ReadFile(a[0]); return err },
	"read-dir": func(a arguments) error { _, err := os.ReadDir(a[0]); return err },
	"write":    func(a arguments) error { return os.WriteFile(a[0], []byte("planted"), 0o666) },
	"remove":   func(a arguments) error { return os.Remove(a[0]) },
	"rename":   func(a arguments) error { return os.Rename(a[0], a[0]+".moved") },
	"truncate": func(a arguments) error { return os.Truncate(a[0], 0) },
	"open":     func(a arguments) error { _, err := unix.Open(a[0], a.int(1), 0); return err },
	"chmod":    func(a arguments) error { return changeMode(a[0]) },
	"touch":    func(a arguments) error { return unix.UtimesNano(a[0], make([]unix.Timespec, 2)) },
	"symlink":  func(a arguments) error { return readThrough(os.Symlink, a[0]) },
	"link":     func(a arguments) error { return readThrough(os.Link, a[0]) },
	"tcp":      func(a arguments) error { return connect(unix.AF_INET, loopback(a.int(0))) },
	"unix":     func(a arguments) error { return connect(unix.AF_UNIX, &unix.SockaddrUnix{Name: a[0]}) },
	"datagram": func(a arguments) error { return sendFromPair(a[0]) },
	"kill":     func(a arguments) error { return unix.Kill(a.int(0), unix.Signal(a.int(1))) },
	"tgkill":   func(a arguments) error { return unix.Tgkill(a.int(0), a.int(0), unix.Signal(a.int(1))) },
	"pidfd":    func(a arguments) error { return killByDescriptor(a.int(0), unix.Signal(a.int(1))) },
	"trace":    func(a arguments) error { return unix.PtraceSeize(a.int(0)) },
	"limit":    func(a arguments) error { return unix.Prlimit(a.int(0), unix.RLIMIT_MSGQUEUE, &unix.Rlimit{}, nil) },
	"unmark":   func(arguments) error { return unix.Setrlimit(mark.Resource, &unix.Rlimit{}) },
	"shm":      func(a arguments) error { _, err := unix.SysvShmGet(a.int(0), 4096, a.int(1)); return err },
	"unshare":  func(arguments) error { return newUserNamespace() },
	"scribble": func(arguments) error { return changeInput() },

	"descriptors": func(arguments) error { _, err := fmt.Print(inheritedDescriptors()); return err },
}

// inheritedDescriptors leaves out the Go runtime's own, which close on exec.
func inheritedDescriptors() (fds []int) {
	for fd := range 1024 {
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			fds = append(fds, fd)
		}
	}
	return fds
}

func loopback(port int) *unix.SockaddrInet4 {
	return &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: port}
}

func changeMode(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(os.Chmod(path, 0o600), file.Chmod(0o600), os.Chmod(fmt.Sprint("/proc/self/fd/", file.Fd()), 0o600))
}

func readThrough(link func(target, name string) error, target string) error {
	if err := link(target, "link"); err != nil {
		return err
	}
	_, err := os.ReadFile("link")
	return err
}

func connect(family int, address unix.Sockaddr) error {
	fd, err := unix.Socket(family, unix.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	return unix.Connect(fd, address)
}

func sendFromPair(path string) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	return unix.Sendto(pair[0], []byte("hello"), 0, &unix.SockaddrUnix{Name: path})
}

func killByDescriptor(pid int, signal unix.Signal) error {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return err
	}
	return unix.PidfdSendSignal(fd, signal, nil, 0)
}

// newUserNamespace tries clone, then clone3, which Go uses for a time namespace.
func newUserNamespace() error {
	_, err := spawn(&syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWUSER}, "exit", "0")
	if err != nil {
		_, err = spawn(&syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWTIME}, "exit", "0")
	}
	return err
}

// changeInput succeeds if any way of changing standard input does.
func changeInput() error {
	fds := []int{0}
	if fd, err := unix.Open("/dev/stdin", unix.O_RDWR, 0); err == nil {
		fds = append(fds, fd)
	}
	var failures []string
	for _, fd := range fds {
		_, writing := unix.Pwrite(fd, []byte("x"), 0)
		_, mapping := unix.Mmap(fd, 0, 1, unix.PROT_WRITE, unix.MAP_SHARED)
		for _, err := range []error{writing, mapping, unix.Ftruncate(fd, 0)} {
			if err == nil {
				return nil
			}
			failures = append(failures, err.Error())
		}
	}
	return errors.New(strings.Join(failures, ", "))
}
