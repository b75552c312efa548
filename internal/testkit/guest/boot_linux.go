package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const cgroupRoot = "/sys/fs/cgroup"

// boot mounts the basic file systems, and enables the cgroup controllers and the loopback interface.
func boot() error {
	for _, m := range []struct{ kind, point, options string }{
		{"devtmpfs", "/dev", ""},
		{"proc", "/proc", ""},
		{"sysfs", "/sys", ""},
		{"cgroup2", cgroupRoot, "nsdelegate"},
		{"tmpfs", os.TempDir(), "mode=1777"},
	} {
		if err := os.MkdirAll(m.point, 0o755); err != nil {
			return err
		}
		if err := unix.Mount(m.kind, m.point, m.kind, 0, m.options); err != nil {
			return fmt.Errorf("mount %s: %w", m.point, err)
		}
	}
	var host unix.Utsname
	if err := unix.Uname(&host); err != nil {
		return os.NewSyscallError("uname", err)
	}
	log.Printf("Linux %s on %s", unix.ByteSliceToString(host.Release[:]), unix.ByteSliceToString(host.Machine[:]))
	control := filepath.Join(cgroupRoot, "cgroup.subtree_control")
	if err := os.WriteFile(control, []byte("+memory +pids"), 0); err != nil {
		return err
	}
	return os.NewSyscallError("raise the loopback interface", enableLoopback())
}

// enableLoopback brings up the loopback interface, so that tests can listen and check that a run cannot
// connect.
func enableLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
