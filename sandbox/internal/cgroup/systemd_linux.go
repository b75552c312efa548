package cgroup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const systemdTimeout = 5 * time.Second

// isDelegated reports whether systemd has given the cgroup to the unit in it, by Delegate=yes.
//
// From version 251 systemd marks such a cgroup. Earlier ones set no mark that a user can
// read, but make a system service's User= the owner of its cgroup. A user's own manager
// makes the user the owner of every cgroup, delegated or not, so it has to be asked.
func isDelegated(dir string) bool {
	for _, mark := range []string{"user.delegate", "trusted.delegate"} {
		if _, err := unix.Getxattr(dir, mark, nil); err == nil {
			return true
		}
	}
	if isOwned(dir) && !isOwned(filepath.Dir(dir)) {
		return true
	}
	return isMainOfService(dir) && serviceDelegates()
}

func isOwned(dir string) bool {
	var stat unix.Stat_t
	return unix.Stat(dir, &stat) == nil && int(stat.Uid) == os.Geteuid()
}

// isMainOfService reports whether systemd started this process as the service whose cgroup is dir.
func isMainOfService(dir string) bool {
	return os.Getenv("SYSTEMD_EXEC_PID") == strconv.Itoa(os.Getpid()) && strings.HasSuffix(dir, ".service")
}

// serviceDelegates asks systemd for the Delegate setting of the service that this process is in.
func serviceDelegates() bool {
	ctx, cancel := context.WithTimeout(context.Background(), systemdTimeout)
	defer cancel()
	reply, err := exec.CommandContext(ctx, "busctl", managerFlag(), "get-property",
		"org.freedesktop.systemd1", "/org/freedesktop/systemd1/unit/self", "org.freedesktop.systemd1.Service",
		"Delegate").Output()
	return err == nil && strings.TrimSpace(string(reply)) == "b true"
}

// managerFlag tells busctl which systemd manages this user's units.
func managerFlag() string {
	if os.Geteuid() == 0 {
		return "--system"
	}
	return "--user"
}

// enterScope asks systemd to move this process into a new, delegated scope.
func enterScope(from string) (string, error) {
	pid := strconv.Itoa(os.Getpid())
	if _, err := os.Stat("/run/systemd/system"); err != nil {
		return "", errors.New("systemd is not running")
	}
	if isMainOfService(from) {
		return "", errors.New("its service lacks Delegate=yes")
	}
	unit := fmt.Sprintf("judge-%s-%x.scope", pid, time.Now().UnixNano())
	ctx, cancel := context.WithTimeout(context.Background(), systemdTimeout)
	defer cancel()
	output, err := exec.CommandContext(ctx, "busctl", managerFlag(), "call",
		"org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager",
		"StartTransientUnit", "ssa(sv)a(sa(sv))", unit, "fail",
		"3", "PIDs", "au", "1", pid, "Delegate", "b", "true", "CollectMode", "s", "inactive-or-failed",
		"0").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("systemd gave no scope: %s (%w)", strings.TrimSpace(string(output)), err)
	}
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if dir, err := ownDir(unified); err == nil && filepath.Base(dir) == unit {
			return dir, nil
		}
	}
	return "", errors.New("systemd did not move it into a new scope")
}
