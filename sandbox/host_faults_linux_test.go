package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func newCgroup(t *testing.T, parent string) string {
	dir, err := os.MkdirTemp(parent, "small-host-")
	must(t, err)
	t.Cleanup(func() { eventually(t, "the cgroup is removed", func() bool { return unix.Rmdir(dir) == nil }) })
	return dir
}

// onSmallHost is a pool like model whose runs share a cgroup of size bytes, made beneath parent.
func onSmallHost(t *testing.T, model *Pool, parent string, size int) *Pool {
	dir := newCgroup(t, parent)
	set := func(name, value string) {
		if path := filepath.Join(dir, name); exists(path) {
			must(t, os.WriteFile(path, []byte(value), 0))
		}
	}
	set("memory.limit_in_bytes", fmt.Sprint(size))
	set("memory.swappiness", "0")
	set("memory.max", fmt.Sprint(size))
	set("memory.swap.max", "0")

	pool := freshPool(t, model)
	if model.host.Level == Full {
		set("cgroup.subtree_control", "+memory +pids")
		pool.setup.Cgroups = append([]string{dir}, model.setup.Cgroups[1:]...)
	} else {
		set("cgroup.procs", fmt.Sprint(nextHelper(t, pool)))
	}
	return pool
}

func TestAHostOutOfMemoryGivesNoOutcome(t *testing.T) {
	if !slices.Contains(levelsToTest(t), Full) {
		t.Log("not tested: it takes a cgroup to make a small host")
		return
	}
	parent := openPool(t, Full).setup.Cgroups[0]
	for name, spec := range map[string]Spec{
		"first process": act("allocate", 200*mib, "0s"),
		"child": {
			Args: append([]string{"/bin/sh", "-c", `"$@" || exit 1`, "sh"}, act("allocate", 200*mib, "0s").Args...),
			Read: act("").Read, Env: act("").Env, Limits: act("").Limits,
		},
	} {
		if !exists(spec.Args[0]) {
			t.Logf("not tested: there is no %s", spec.Args[0])
			continue
		}
		t.Run(name, func(t *testing.T) {
			atEachLevel(t, func(t *testing.T, model *Pool) {
				end, err := try(t, onSmallHost(t, model, parent, 160*mib), spec)
				if err == nil || !strings.Contains(err.Error(), "host ran out of memory") {
					t.Errorf("%+v, %v", end.Outcome, err)
				}
			})
		})
	}
}

func TestAHostOutOfProcessesGivesNoOutcome(t *testing.T) {
	if !slices.Contains(levelsToTest(t), Full) {
		t.Log("not tested: it takes a cgroup to make a small host")
		return
	}
	model := openPool(t, Full)
	parents := slices.Clone(model.setup.Cgroups)
	if len(parents) == 1 {
		t.Log("not tested: version 2 counts a refusal in the cgroup whose limit caused it")
		return
	}
	parents[1] = newCgroup(t, parents[1])
	if !exists(filepath.Join(parents[1], "pids.peak")) {
		t.Log("not tested: the kernel records no peak of processes")
		return
	}
	must(t, os.WriteFile(filepath.Join(parents[1], "pids.max"), []byte("20"), 0))
	pool := freshPool(t, model)
	pool.setup.Cgroups = parents
	if end, err := try(t, pool, act("fork", 40, "0s")); err == nil || !strings.Contains(err.Error(), "host ran out of processes") {
		t.Errorf("%+v, %v", end.Outcome, err)
	}
}
