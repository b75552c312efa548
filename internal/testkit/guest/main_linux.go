// Guest is the first process of the virtual machine that .ci/qemu boots. It runs
// the command in its arguments, and then "judge run", on version 2 cgroups as root and
// as an ordinary user. It prints "guest: PASS" if all went well, and powers off.
package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

const userID = 1000

// judgeRun judges a ready executable, as the guest has no compiler.
var judgeRun = []string{"/judge", "run", "--isolation", "full", "--time", "30s", "/tests", "/solver"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("guest: ")
	if os.Getpid() != 1 || len(os.Args) < 2 {
		log.Fatal("this is the init of a virtual machine: start it with .ci/qemu")
	}
	err := boot()
	if err == nil {
		suite := os.Args[1:]
		err = errors.Join(asRoot(suite), asUserUnit(suite), asRoot(judgeRun), asUserUnit(judgeRun),
			asOldService(judgeRun))
	}
	if err != nil {
		log.Print("FAIL: ", err)
	} else {
		log.Print("PASS")
	}
	_ = unix.IoctlSetInt(unix.Stderr, unix.TCSBRK, 1) // waits until the console has sent everything
	log.Fatal(unix.Reboot(unix.LINUX_REBOOT_CMD_POWER_OFF))
}

func asRoot(args []string) error {
	return run("root in the root cgroup", args, &syscall.SysProcAttr{})
}

// asUserUnit runs the command the way a user's systemd (251 or later) runs a unit with Delegate=yes. The user
// owns the parent cgroup too, and only the user.delegate attribute marks the delegated one.
func asUserUnit(args []string) error {
	manager := filepath.Join(cgroupRoot, "manager")
	unit := filepath.Join(manager, "unit")
	err := errors.Join(
		makeUserOwnedCgroup(manager),
		os.WriteFile(filepath.Join(manager, "cgroup.subtree_control"), []byte("+memory +pids"), 0),
		makeUserOwnedCgroup(unit),
		os.NewSyscallError("setxattr", unix.Setxattr(unit, "user.delegate", []byte("1"), 0)),
	)
	if err != nil {
		return err
	}
	return errors.Join(asUser("a user in a marked cgroup", unit, args), os.Remove(manager))
}

// asOldService runs the command the way systemd before 251 runs a service with User= and Delegate=yes.
func asOldService(args []string) error {
	dir := filepath.Join(cgroupRoot, "service")
	if err := makeUserOwnedCgroup(dir); err != nil {
		return err
	}
	return asUser("a user in a cgroup with no mark", dir, args)
}

func makeUserOwnedCgroup(dir string) error {
	err := os.Mkdir(dir, 0o755)
	for _, name := range []string{".", "cgroup.procs", "cgroup.subtree_control", "cgroup.threads"} {
		err = errors.Join(err, os.Chown(filepath.Join(dir, name), userID, userID))
	}
	return err
}

// asUser runs the command in the cgroup dir, which it then removes.
func asUser(who, dir string, args []string) error {
	group, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer group.Close()
	err = run(who, args, &syscall.SysProcAttr{
		Credential:  &syscall.Credential{Uid: userID, Gid: userID},
		UseCgroupFD: true,
		CgroupFD:    int(group.Fd()),
	})
	// The kernel refuses this while a process is left in the group.
	return errors.Join(err, os.Remove(dir))
}

// run fails if the command does, or if it leaves a cgroup behind.
func run(who string, args []string, attributes *syscall.SysProcAttr) error {
	log.Print("running as ", who)
	before, err := cgroups()
	if err != nil {
		return err
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir = os.TempDir()
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	command.SysProcAttr = attributes
	// Each run gets a new cache, in a folder where any user can create it.
	command.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(os.TempDir(), rand.Text()))
	runErr := runAndReap(command)
	after, err := cgroups()
	if err == nil && !slices.Equal(before, after) {
		err = fmt.Errorf("the cgroups were %v and are %v", before, after)
	}
	if err = errors.Join(runErr, err); err != nil {
		return fmt.Errorf("as %s: %w", who, err)
	}
	return nil
}

// runAndReap also waits for orphans, which would otherwise stay as zombies.
func runAndReap(command *exec.Cmd) error {
	if err := command.Start(); err != nil {
		return err
	}
	for {
		var status unix.WaitStatus
		pid, err := unix.Wait4(-1, &status, 0, nil)
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return os.NewSyscallError("wait4", err)
		case pid != command.Process.Pid:
		case status.Signaled():
			return fmt.Errorf("%s ended by signal: %s", command.Path, status.Signal())
		case status.ExitStatus() != 0:
			return fmt.Errorf("%s exited with status %d", command.Path, status.ExitStatus())
		default:
			return nil
		}
	}
}

func cgroups() (dirs []string, err error) {
	err = filepath.WalkDir(cgroupRoot, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			dirs = append(dirs, path)
		}
		return err
	})
	return dirs, err
}
