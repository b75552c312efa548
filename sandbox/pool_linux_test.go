package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOpenPicksTheStrongestLevelAndExplainsTheRest(t *testing.T) {
	host := openPool(t, "").Host()
	order := []Level{Full, Namespaces, Landlock, None}
	if rank := slices.Index(order, host.Level); len(host.Missing) != rank || rank > slices.Index(order, levelsToTest(t)[0]) {
		t.Errorf("%+v", host)
	}
	for _, missing := range host.Missing {
		if _, err := Open(missing.Level); err == nil || missing.Cause == "" || !strings.Contains(err.Error(), missing.Remedy) {
			t.Errorf("%+v, and forcing it gives %v", missing, err)
		}
	}
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		if host := pool.Host(); string(host.Level) != filepath.Base(t.Name()) || (host.Level == Full) != (len(host.Warnings) == 0) {
			t.Errorf("%+v", host)
		}
	})
	if _, err := Open("strong"); err == nil || !strings.Contains(err.Error(), "landlock") {
		t.Errorf("an unknown level gives %v", err)
	}
}

func TestABadSpecIsAnError(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		for message, spoil := range map[string]func(*Spec){
			"positive":   func(s *Spec) { s.Limits.Disk = 0 },
			"no program": func(s *Spec) { s.Args = nil },
			"absolute":   func(s *Spec) { s.Read = []string{"relative"} },
			"clean":      func(s *Spec) { s.CopyOut = "/a/../b" },
			"NUL":        func(s *Spec) { s.Args = append(s.Args, "a\x00b") },
			"absent":     func(s *Spec) { s.CopyIn = actor + "-absent" },
		} {
			spec := act("exit", 0)
			spoil(&spec)
			if _, err := try(t, pool, spec); err == nil || errors.Is(err, ErrCannotExecute) || !strings.Contains(err.Error(), message) {
				t.Errorf("want an error about %q, got %v", message, err)
			}
			checkNextRun(t, pool)
		}
	})
}

func TestAProgramThatCannotStartIsToldApart(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		dir := publicDir(t)
		garbage := publicFile(t, dir, "garbage", "MZ not a program")
		must(t, os.Chmod(garbage, 0o755))
		for path, cause := range map[string]error{
			filepath.Join(dir, "absent"):          unix.ENOENT,
			publicFile(t, dir, "no-run-bit", "x"): unix.EACCES,
			garbage:                               unix.ENOEXEC,
		} {
			spec := act("")
			spec.Args, spec.Read = []string{path}, []string{dir}
			if _, err := try(t, pool, spec); !errors.Is(err, ErrCannotExecute) || !errors.Is(err, cause) || !strings.Contains(err.Error(), path) {
				t.Errorf("want %v, got %v", cause, err)
			}
			checkNextRun(t, pool)
		}
	})
}

func TestCancellingEndsEveryProcessOfARun(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		ctx, cancel := context.WithCancel(t.Context())
		running := hold(ctx, t, pool, 2)
		cancel()
		if outcome, err := running.Wait(); !errors.Is(err, context.Canceled) || outcome != (Outcome{}) {
			t.Errorf("%+v, %v", outcome, err)
		}
		checkNextRun(t, pool)
		if _, err := pool.Run(ctx, act("exit", 0)); !errors.Is(err, context.Canceled) {
			t.Errorf("a run after the end of its context gives %v", err)
		}
	})
}

func TestCloseWaitsForRunsInProgress(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		running := hold(t.Context(), t, pool, 0)
		closed := make(chan error, 1)
		go func() { closed <- pool.Close() }()
		eventually(t, "the pool refuses runs", func() bool {
			_, err := try(t, pool, act("exit", 0))
			return err != nil && strings.Contains(err.Error(), "closed")
		})
		if len(closed) > 0 {
			t.Error("Close returned during a run")
		}
		if outcome, err := running.release(); err != nil || !outcome.OK() {
			t.Errorf("%+v, %v", outcome, err)
		}
		must(t, <-closed)
		if left := namesIn(pool.setup.TempDir); len(left) > 0 || !isGone(running.helper) {
			t.Errorf("the helper or its files %v are left", left)
		}
	})
}

func TestAHelperKilledWhileIdleIsReplaced(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		helper := nextHelper(t, pool)
		must(t, unix.Kill(helper, unix.SIGKILL))
		eventually(t, "the helper is dead", func() bool { return isGone(helper) })
		checkNextRun(t, pool)
		if homes := namesIn(pool.setup.TempDir); len(homes) != 1 {
			t.Errorf("one helper has the folders %v", homes)
		}
	})
}

func TestAHelperKilledDuringARunGivesAnError(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		running := hold(t.Context(), t, pool, 2)
		groups := cgroupsOf(t, pool, running.pid)
		must(t, unix.Kill(running.helper, unix.SIGKILL))
		if outcome, err := running.Wait(); err == nil || errors.Is(err, ErrCannotExecute) || outcome != (Outcome{}) {
			t.Errorf("%+v, %v", outcome, err)
		}
		if left := slices.Concat(existing(groups), namesIn(pool.setup.TempDir)); len(left) > 0 {
			t.Errorf("%v are left", left)
		}
		checkNextRun(t, pool)
	})
}
