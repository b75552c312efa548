package cgroup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

const groupPrefix = "judge-run-"

// unified stands for the version 2 hierarchy where a controller is expected.
const unified = ""

// Parents finds the folders beneath which groups can be created: one for
// version 2, or those of memory, pids and cpuacct for version 1. After success
// the caller must call release, once its groups are gone.
func Parents() (dirs []string, release func(), err error) {
	if _, err := ownDir("memory"); err != nil {
		dir, err := acquireUnified()
		return []string{dir}, releaseUnified, err
	}
	for _, controller := range []string{"memory", "pids", "cpuacct"} {
		dir, err := ownDir(controller)
		if err != nil {
			return nil, nil, err
		}
		if err := unix.Access(dir, unix.W_OK); err != nil {
			return nil, nil, fmt.Errorf("cannot create a cgroup in %s: %w", dir, err)
		}
		dirs = append(dirs, dir)
	}
	return dirs, func() {}, nil
}

// Sweep removes the groups that killed helpers and judges left in parents.
func Sweep(parents []string) {
	for _, parent := range parents {
		lockeddir.Sweep(parent, groupPrefix, rmdir)
		lockeddir.Sweep(parent, leafPrefix, unix.Rmdir)
	}
}

// ownDir is the folder of this process's cgroup in the controller's hierarchy.
func ownDir(controller string) (string, error) {
	membership, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return "", err
	}
	mounts, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return "", err
	}
	return locate(controller, string(membership), string(mounts))
}

// locate reads the formats of cgroups(7) and proc_pid_mountinfo(5).
func locate(controller, membership, mounts string) (string, error) {
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3)
		if len(fields) < 3 || !slices.Contains(strings.Split(fields[1], ","), controller) {
			continue
		}
		for mount := range strings.Lines(mounts) {
			root, point, ok := hierarchy(controller, mount)
			// Outside a cgroup namespace a path starts with "/..", so none may be cleaned.
			rest, beneath := strings.CutPrefix(fields[2]+"/", strings.TrimSuffix(root, "/")+"/")
			if ok && beneath && !slices.Contains(strings.Split(rest, "/"), "..") {
				return filepath.Join(point, rest), nil
			}
		}
	}
	if controller == unified {
		return "", errors.New("no cgroup file system is mounted")
	}
	return "", fmt.Errorf("the %s cgroup controller is not mounted", controller)
}

// hierarchy reports whether a line of mountinfo mounts the controller, and where.
func hierarchy(controller, mount string) (root, point string, ok bool) {
	before, after, _ := strings.Cut(mount, " - ")
	place, kind := strings.Fields(before), strings.Fields(after)
	if len(place) < 5 || len(kind) < 3 {
		return "", "", false
	}
	if controller == unified {
		ok = kind[0] == "cgroup2"
	} else {
		ok = kind[0] == "cgroup" && slices.Contains(strings.Split(kind[2], ","), controller)
	}
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`)
	return unescape.Replace(place[3]), unescape.Replace(place[4]), ok
}
