package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// cgroupsOf lists the folders of the cgroups that the pool made for a process.
func cgroupsOf(t *testing.T, pool *Pool, pid int) (dirs []string) {
	for line := range strings.Lines(procFile(pid, "cgroup")) {
		if name := filepath.Base(strings.TrimSpace(line)); strings.HasPrefix(name, "judge-run-") {
			for _, parent := range pool.setup.Cgroups {
				dirs = append(dirs, filepath.Join(parent, name))
			}
		}
	}
	if dirs = existing(dirs); (len(dirs) > 0) != (pool.host.Level == Full) {
		t.Fatalf("the run has the cgroups %v", dirs)
	}
	return dirs
}

func existing(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !exists(path) })
}

// ownPool is a judge with a run in progress. It is given the test's own setup,
// as a version 2 cgroup is delegated to one process only.
func ownPool(setup string) error {
	pool := &Pool{}
	if err := json.Unmarshal([]byte(setup), &pool.setup); err != nil {
		return err
	}
	actor = os.Args[0]
	spec := act("hold", 2)
	spec.Stdin, spec.Stdout = os.Stdin, os.Stdout
	_, err := pool.Run(context.Background(), spec)
	return err
}

func startOwner(t *testing.T, model *Pool) *exec.Cmd {
	setup, err := json.Marshal(model.setup)
	must(t, err)
	stdin, _ := pipe(t)
	output, stdout := pipe(t)
	owner := exec.CommandContext(t.Context(), actor, actFlag, "own", string(setup))
	owner.Stdin, owner.Stdout, owner.Stderr = stdin, stdout, os.Stderr
	must(t, owner.Start())
	stdout.Close()
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return owner
}

func TestNothingOutlivesAKilledJudge(t *testing.T) {
	for name, withHelper := range map[string]bool{"alone": false, "with its helper": true} {
		t.Run(name, func(t *testing.T) {
			atEachLevel(t, func(t *testing.T, pool *Pool) { killJudge(t, pool, withHelper) })
		})
	}
}

func killJudge(t *testing.T, bystander *Pool, withHelper bool) {
	survivor, homes := nextHelper(t, bystander), namesIn(bystander.setup.TempDir)
	owner := startOwner(t, bystander)
	helper := childrenOf(owner.Process.Pid)[0]
	groups := cgroupsOf(t, bystander, childrenOf(helper)[0])
	if withHelper {
		// Once stopped, the judge cannot clean up after its helper.
		must(t, owner.Process.Signal(unix.SIGSTOP))
		must(t, unix.Waitid(unix.P_PID, owner.Process.Pid, nil, unix.WSTOPPED, nil))
		must(t, unix.Kill(helper, unix.SIGKILL))
	}
	must(t, owner.Process.Kill())
	_ = owner.Wait()
	eventually(t, "the helper is gone", func() bool { return isGone(helper) })

	if withHelper {
		next, err := Open(bystander.host.Level)
		must(t, err)
		must(t, next.Close())
	}
	if now := namesIn(bystander.setup.TempDir); !slices.Equal(now, homes) || len(existing(groups)) > 0 {
		t.Errorf("found the folders %v, want %v, and the cgroups %v", now, homes, existing(groups))
	}
	if strings.Contains(procFile(os.Getpid(), "mountinfo"), bystander.setup.TempDir) {
		t.Error("a mount is left")
	}
	checkNextRun(t, bystander)
	if nextHelper(t, bystander) != survivor {
		t.Error("the helper of a living pool was ended")
	}
}

// holdings counts what the pool and its helpers hold between runs.
type holdings struct {
	descriptors, helperDescriptors, mounts, helperMounts, processes, files int
}

// mountsOf counts the mounts that a process sees. In the host's namespace, where other programs mount and
// unmount too, it counts only those in the tests' folder.
func mountsOf(pool *Pool, pid int) int {
	if hasOwn := pid != os.Getpid() && (pool.host.Level == Full || pool.host.Level == Namespaces); hasOwn {
		return strings.Count(procFile(pid, "mountinfo"), "\n")
	}
	return strings.Count(procFile(pid, "mountinfo"), filepath.Dir(actor))
}

func holdingsOf(t *testing.T, pool *Pool) holdings {
	h := holdings{
		descriptors: len(namesIn("/proc/self/fd")),
		mounts:      mountsOf(pool, os.Getpid()),
		processes:   len(actors()) + len(childrenOf(os.Getpid())),
	}
	for _, helper := range pool.idle {
		pid := helper.process.Process.Pid
		// Only root may list a helper's descriptors. Others see the size of their table.
		h.helperDescriptors += cmp.Or(len(namesIn(fmt.Sprintf("/proc/%d/fd", pid))), number(field(procFile(pid, "status"), "FDSize")))
		h.helperMounts += mountsOf(pool, pid)
		h.processes += len(childrenOf(pid))
	}
	must(t, filepath.WalkDir(pool.setup.TempDir, func(_ string, _ os.DirEntry, err error) error { h.files++; return err }))
	return h
}

// nestCgroups keeps the pool's cgroups apart from those of other judges on the
// host. A parent in which one is left cannot be removed, which fails the test.
func nestCgroups(t *testing.T, parents []string) (nested []string) {
	for _, parent := range parents {
		dir := filepath.Join(parent, filepath.Base(filepath.Dir(actor)))
		if !slices.Contains(nested, dir) {
			must(t, os.Mkdir(dir, 0o755))
			t.Cleanup(func() { must(t, unix.Rmdir(dir)) })
		}
		nested = append(nested, dir)
	}
	if len(nested) == 1 {
		must(t, os.WriteFile(filepath.Join(nested[0], "cgroup.subtree_control"), []byte("+memory +pids"), 0))
	}
	return nested
}

// mixedRun does the i-th run of a cycle through the ways in which one can end.
func mixedRun(ctx context.Context, pool *Pool, i int, dirs []string) error {
	spec, want, wantErr := act("exit", 0), Outcome{}, error(nil)
	switch i % 25 {
	case 1, 2:
		spec, want.ExitCode = act("exit", 7), 7
	case 3, 4:
		spec, want.ExitCode = act("raise", int(unix.SIGABRT)), -1
	case 5, 6, 7:
		spec = act("fill", 3, 5000)
	case 8, 9:
		spec = act("hold", 1)
	case 10, 11:
		spec.Args, wantErr = []string{actor + "-absent"}, ErrCannotExecute
	case 12:
		spec, want.Exceeded = act("print", 2*mib), OutputLimit
	case 13:
		spec, want.Exceeded = act("fill", 1, mib), DiskLimit
		spec.Limits.Disk = 64 << 10
	case 14:
		spec, want.Exceeded = act("sleep", patience), WallLimit
		spec.Limits.Wall = time.Millisecond
	case 15:
		spec, want.Exceeded = act("allocate", 32*mib, patience), MemoryLimit
		spec.Limits.Memory = 16 * mib
	case 16:
		spec, want.Exceeded = act("fork", 24, patience), ProcessLimit
		spec.Limits.Processes = 16
	case 17:
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(i%7)*time.Millisecond)
		defer cancel()
		spec, wantErr = act("sleep", patience), context.DeadlineExceeded
	case 18, 19:
		spec.CopyIn = dirs[0]
		spec.Read = append(spec.Read, dirs[i%len(dirs)])
	}
	got, err := pool.Run(ctx, spec)
	if !errors.Is(err, wantErr) || got.Exceeded != want.Exceeded || want.Exceeded == "" && got.ExitCode != want.ExitCode {
		return errors.Join(fmt.Errorf("run %d, %v: %+v", i, spec.Args, got), err)
	}
	return nil
}

// The runs, 2,000 or $JUDGE_SOAK_RUNS, are shared among the levels.
func TestManyRunsLeaveNothing(t *testing.T) {
	runs := cmp.Or(number(os.Getenv("JUDGE_SOAK_RUNS")), 2000) / len(levelsToTest(t))
	dirs := make([]string, 11)
	for i := range dirs {
		dirs[i] = filepath.Dir(publicFile(t, publicDir(t), "file", "text"))
	}
	atEachLevel(t, func(t *testing.T, model *Pool) {
		nested := nestCgroups(t, model.setup.Cgroups)
		pools := [2]*Pool{freshPool(t, model), freshPool(t, model)}
		for _, pool := range pools {
			pool.setup.Cgroups, pool.setup.TempDir = nested, publicDir(t)
		}
		unused := holdingsOf(t, pools[0])
		before := [2]holdings{}
		settle(t, pools[:], dirs)
		for i, pool := range pools {
			before[i] = holdingsOf(t, pool)
		}
		soak(t, pools[:], runs, dirs)
		settle(t, pools[:], dirs)
		for i, pool := range pools {
			if after := holdingsOf(t, pool); after != before[i] {
				t.Errorf("held %+v at first, and %+v after %d runs", before[i], after, runs)
			}
		}
		for _, parent := range nested {
			if groups, _ := filepath.Glob(parent + "/judge-*"); len(groups) > len(pools) {
				t.Errorf("%d helpers have the cgroups %v", len(pools), groups)
			}
		}
		for _, pool := range pools {
			must(t, pool.Close())
		}
		for _, pool := range pools {
			pool.idle = nil
			if closed := holdingsOf(t, pool); closed != unused {
				t.Errorf("held %+v before the first run, and %+v after Close", unused, closed)
			}
		}
		t.Logf("%d runs", runs)
	})
}

func soak(t *testing.T, pools []*Pool, runs int, dirs []string) {
	var jobs sync.WaitGroup
	for _, pool := range pools {
		jobs.Go(func() {
			for i := 0; i < runs/len(pools) && !t.Failed(); i++ {
				if err := mixedRun(t.Context(), pool, i, dirs); err != nil {
					t.Error(err)
				}
			}
		})
	}
	jobs.Wait()
}

// settle brings helpers to a known state: a full set of views, and a cgroup open.
func settle(t *testing.T, pools []*Pool, dirs []string) {
	for _, pool := range pools {
		for _, dir := range dirs {
			spec := act("exit", 0)
			spec.Read = append(spec.Read, dir)
			succeed(t, pool, spec)
		}
		spec := act("exit", 0)
		spec.Args = []string{actor + "-absent"}
		if _, err := try(t, pool, spec); !errors.Is(err, ErrCannotExecute) {
			t.Fatal(err)
		}
	}
}
