package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

// Host is what a [Pool] enforces on this machine.
type Host struct {
	Level Level `json:"level"`
	// Warnings say in plain words what is not enforced.
	Warnings []string `json:"warnings,omitempty"`
	// Missing lists the stronger levels that were tried and failed.
	Missing []MissingLevel `json:"missing,omitempty"`
	// MaxStack is the host's cap on a stack in bytes, or 0 if it has none.
	MaxStack int64 `json:"max_stack_bytes,omitempty"`
}

// MissingLevel says why the host lacks a level, and how to get it.
type MissingLevel struct {
	Level  Level  `json:"level"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

var warnings = map[Level][]string{
	Namespaces: {samplingWarning},
	Landlock:   {samplingWarning, "Runs can see the names and sizes of files, and the host's processes."},
	None: {
		"There is no isolation: a program can read the answers, change your files and use the network. " +
			"Judge only code that you trust.",
		samplingWarning,
	},
}

const samplingWarning = "Memory and process limits are checked by sampling, " +
	"so a run can pass them briefly before it is stopped."

// Open starts a pool at the given level or, when that is empty, at the strongest
// that works. It removes what killed pools left behind.
//
// On a host with version 2 cgroups, [Full] moves the calling process into a
// cgroup of its own, asking systemd for a scope if need be.
func Open(level Level) (*Pool, error) {
	candidates := []Level{Full, Namespaces, Landlock, None}
	if slices.Contains(candidates, level) {
		candidates = []Level{level}
	} else if level != "" {
		return nil, fmt.Errorf("unknown isolation level %q: use one of %v", level, candidates)
	}
	var missing []MissingLevel
	for _, candidate := range candidates {
		pool, err := openAt(candidate)
		if err == nil {
			pool.host = Host{Level: candidate, Warnings: warnings[candidate], Missing: missing, MaxStack: maxStack()}
			return pool, nil
		}
		missing = append(missing, MissingLevel{candidate, err.Error(), remedy(candidate)})
	}
	last := missing[len(missing)-1]
	if last.Level == None {
		return nil, fmt.Errorf("cannot run programs: %s", last.Cause)
	}
	return nil, fmt.Errorf("isolation level %q is not available: %s. %s", last.Level, last.Cause, last.Remedy)
}

// openAt opens a pool at one level, and checks with a trial run that the level works.
func openAt(level Level) (*Pool, error) {
	tempDir, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	pool := &Pool{setup: wire.Setup{System: system.Paths(), TempDir: tempDir}}
	if pool.release, err = configure(level, &pool.setup); err != nil {
		return nil, err
	}
	sweep(pool.setup)
	// Executing a folder always fails, so this tests every step of starting a run and runs nothing.
	_, err = pool.Run(context.Background(), Spec{
		Args:   []string{"/"},
		Limits: Limits{CPU: time.Second, Wall: time.Second, Memory: 64 << 20, Output: 1, Disk: 1 << 20, Processes: 1},
	})
	if !errors.Is(err, ErrCannotExecute) {
		_ = pool.Close()
		return nil, cmp.Or(errors.Unwrap(err), errors.New("a folder was executed"))
	}
	return pool, nil
}

// sweep removes the processes, folders and cgroups that killed helpers left behind.
func sweep(setup wire.Setup) {
	lockeddir.Sweep(setup.TempDir, wire.HomePrefix, func(home string) error {
		killLeftovers(home)
		return lockeddir.RemoveAll(home)
	})
	sweepCgroups(setup.Cgroups)
}

func maxStack() int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &limit) != nil || limit.Max >= unix.RLIM_INFINITY {
		return 0
	}
	return int64(limit.Max)
}
