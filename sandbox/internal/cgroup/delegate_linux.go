package cgroup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

const leafPrefix = "judge-main-"

// delegation is the version 2 cgroup that was delegated to this process, shared by all its pools. Version
// 2 gives controllers only to the children of a cgroup that holds no process, so the process moves into a
// leaf below it.
var delegation struct {
	sync.Mutex
	users int
	dir   string
	leaf  *lockeddir.Dir
	scope string // the systemd scope made for this process
}

func acquireUnified() (string, error) {
	delegation.Lock()
	defer delegation.Unlock()
	if delegation.users == 0 {
		if err := takeDelegation(); err != nil {
			return "", err
		}
	}
	delegation.users++
	return delegation.dir, nil
}

func releaseUnified() {
	delegation.Lock()
	defer delegation.Unlock()
	delegation.users--
	if delegation.users == 0 {
		leaveLeaf()
	}
}

// takeDelegation finds or asks for a cgroup in which this process may create others. delegation must be
// locked.
func takeDelegation() error {
	dir, err := ownDir(unified)
	if err != nil {
		return err
	}
	delegation.dir = dir
	if hasControllers(dir, "cgroup.subtree_control") && unix.Access(dir, unix.W_OK) == nil {
		return nil // the root of the hierarchy
	}
	if !isOurs(dir) {
		if delegation.dir, err = enterScope(dir); err != nil {
			return fmt.Errorf("%s is not delegated to this process, and %w", dir, err)
		}
		delegation.scope = delegation.dir
	}
	return enterLeaf()
}

// isOurs reports whether the cgroup was handed to this process alone, by systemd
// or as the root of a container.
func isOurs(dir string) bool {
	if !slices.Equal(words(dir, "cgroup.procs"), []string{strconv.Itoa(os.Getpid())}) ||
		unix.Access(dir, unix.W_OK) != nil {
		return false
	}
	membership, _ := os.ReadFile("/proc/self/cgroup")
	return dir == delegation.scope || string(membership) == "0::/\n" || isDelegated(dir)
}

func enterLeaf() error {
	if !hasControllers(delegation.dir, "cgroup.controllers") {
		return fmt.Errorf("%s lacks the memory or pids controller", delegation.dir)
	}
	leaf, err := lockeddir.Make(delegation.dir, leafPrefix)
	if err != nil {
		return err
	}
	delegation.leaf = leaf
	if err = write(leaf.Path, "cgroup.procs", "0"); err == nil {
		err = write(delegation.dir, "cgroup.subtree_control", "+memory +pids")
	}
	if err != nil {
		leaveLeaf()
	}
	return err
}

// leaveLeaf undoes enterLeaf. It ignores errors, as systemd removes what is left when the scope ends.
func leaveLeaf() {
	if delegation.leaf == nil {
		return
	}
	_ = write(delegation.dir, "cgroup.subtree_control", "-memory -pids")
	_ = write(delegation.dir, "cgroup.procs", "0")
	_ = remove(delegation.leaf)
	delegation.leaf = nil
}

func hasControllers(dir, file string) bool {
	list := words(dir, file)
	return slices.Contains(list, "memory") && slices.Contains(list, "pids")
}

func words(dir, file string) []string {
	data, _ := os.ReadFile(filepath.Join(dir, file))
	return strings.Fields(string(data))
}
