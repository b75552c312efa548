package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	mib = 1 << 20
	// patience bounds whatever is not the subject of a test, even under emulation.
	patience = 2 * time.Minute
)

// actor is a copy of the test binary that any user may execute.
var actor string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "sandbox-test-")
	if err == nil {
		actor = filepath.Join(dir, "actor")
		err = copySelf(actor)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, "copy the test binary:", err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func copySelf(to string) error {
	self, err := os.ReadFile("/proc/self/exe")
	if err == nil {
		err = os.WriteFile(to, self, 0o755)
	}
	if err == nil {
		err = os.Chmod(to, 0o755)
	}
	return err
}

// atEachLevel runs test at the levels in $JUDGE_TEST_LEVELS, or else at those
// that the host offers.
func atEachLevel(t *testing.T, test func(*testing.T, *Pool)) {
	for _, level := range levelsToTest(t) {
		t.Run(string(level), func(t *testing.T) { test(t, openPool(t, level)) })
	}
}

// atEachVariant adds Landlock as Linux 5.13 and 6.7 have it.
func atEachVariant(t *testing.T, test func(*testing.T, *Pool)) {
	atEachLevel(t, test)
	if !slices.Contains(levelsToTest(t), Landlock) {
		return
	}
	for _, abi := range []int{1, 4} {
		t.Run(fmt.Sprint("landlock-abi", abi), func(t *testing.T) {
			pool := freshPool(t, openPool(t, Landlock))
			pool.setup.LandlockABI = min(pool.setup.LandlockABI, abi)
			test(t, pool)
		})
	}
}

var offered []Level

func levelsToTest(t *testing.T) (levels []Level) {
	if names := os.Getenv("JUDGE_TEST_LEVELS"); names != "" {
		for name := range strings.SplitSeq(names, ",") {
			levels = append(levels, Level(strings.TrimSpace(name)))
		}
		return levels
	}
	if offered == nil {
		for _, level := range []Level{Full, Namespaces, Landlock} {
			if pool, err := Open(level); err != nil {
				t.Logf("not tested: %v", err)
			} else {
				offered = append(offered, level)
				must(t, pool.Close())
			}
		}
		offered = append(offered, None)
	}
	return offered
}

// openPool gives the pool a temporary folder of its own.
func openPool(t *testing.T, level Level) *Pool {
	t.Setenv("TMPDIR", publicDir(t))
	pool, err := Open(level)
	must(t, err)
	t.Cleanup(func() { must(t, pool.Close()) })
	return pool
}

// freshPool is set up as model is, and has no helper yet.
func freshPool(t *testing.T, model *Pool) *Pool {
	pool := &Pool{host: model.host, setup: model.setup, release: func() {}}
	t.Cleanup(func() { must(t, pool.Close()) })
	return pool
}

// publicDir is open to every user, so that only the sandbox can keep a run out.
func publicDir(t *testing.T) string {
	dir, err := os.MkdirTemp(filepath.Dir(actor), "")
	must(t, err)
	must(t, os.Chmod(dir, 0o777))
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

func publicFile(t *testing.T, dir, name, content string) string {
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
	must(t, os.Chmod(path, 0o666))
	return path
}

// act is a run of one of the [programs], under limits that it will not meet.
func act(program string, args ...any) Spec {
	spec := Spec{
		Args: []string{actor, actFlag, program}, Read: []string{actor},
		// With huge pages, the size of the Go runtime varies by 2 MiB from run to run.
		Env:    []string{"GOMAXPROCS=2", "GODEBUG=disablethp=1"},
		Limits: Limits{CPU: patience, Wall: patience, Memory: 256 * mib, Output: mib, Disk: 8 * mib, Processes: 128},
	}
	for _, arg := range args {
		spec.Args = append(spec.Args, fmt.Sprint(arg))
	}
	return spec
}

// ending is an outcome with what the run wrote.
type ending struct {
	Outcome
	stdout, stderr string
}

func try(t *testing.T, pool *Pool, spec Spec) (ending, error) {
	var stdout, stderr bytes.Buffer
	if spec.Stdout == nil {
		spec.Stdout = &stdout
	}
	spec.Stderr = &stderr
	outcome, err := pool.Run(t.Context(), spec)
	return ending{outcome, stdout.String(), stderr.String()}, err
}

func finish(t *testing.T, pool *Pool, spec Spec) ending {
	t.Helper()
	end, err := try(t, pool, spec)
	must(t, err)
	return end
}

func succeed(t *testing.T, pool *Pool, spec Spec) ending {
	t.Helper()
	end := finish(t, pool, spec)
	if !end.OK() {
		t.Fatalf("%v failed: %+v", spec.Args[2:], end)
	}
	return end
}

// exceed also checks that the run leaves no mark on the next.
func exceed(t *testing.T, pool *Pool, spec Spec, limit Limit) ending {
	t.Helper()
	end := finish(t, pool, spec)
	if end.Exceeded != limit || end.OK() {
		t.Fatalf("%v should pass its limit on %s: %+v, %q", spec.Args[2:], limit, end.Outcome, end.stderr)
	}
	checkNextRun(t, pool)
	return end
}

func checkNextRun(t *testing.T, pool *Pool) {
	t.Helper()
	if left := actors(); len(left) > 0 {
		t.Errorf("processes %v outlived their run", left)
	}
	if end := succeed(t, pool, act("list")); end.stdout != "" {
		t.Errorf("the next run found %q in its folder", end.stdout)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience / 4); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
