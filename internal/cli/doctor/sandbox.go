package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	shell      = "/bin/sh"
	bash       = "/bin/bash"
	tempPrefix = "judge-doctor-"
)

var generousLimits = sandbox.Limits{
	CPU:       10 * time.Second,
	Wall:      20 * time.Second,
	Memory:    256 << 20,
	Output:    1 << 20,
	Disk:      1 << 20,
	Processes: 16,
}

// limitProbes each exceed one limit. Every script ends by itself, in case the limit is not enforced.
var limitProbes = []struct {
	limit   sandbox.Limit
	what    string
	script  string
	tighten func(*sandbox.Limits)
}{
	{sandbox.CPULimit, "a busy loop", `i=0; while [ $i -lt 5000000 ]; do i=$((i+1)); done`,
		func(l *sandbox.Limits) { l.CPU = 50 * time.Millisecond }},
	{sandbox.WallLimit, "a sleep", `sleep 5`, func(l *sandbox.Limits) { l.Wall = 50 * time.Millisecond }},
	{sandbox.MemoryLimit, "a 64 MiB string", `s=x; i=0; while [ $i -lt 26 ]; do s=$s$s; i=$((i+1)); done`,
		func(l *sandbox.Limits) { l.Memory = 16 << 20 }},
	{sandbox.OutputLimit, "8 MiB of output", `head -c 8388608 /dev/zero`, func(*sandbox.Limits) {}},
	{sandbox.DiskLimit, "an 8 MiB file", `head -c 8388608 /dev/zero > big`, func(*sandbox.Limits) {}},
	{
		sandbox.ProcessLimit,
		"a crowd of 40 processes",
		`i=0; while [ $i -lt 40 ]; do sleep 2 & i=$((i+1)); done; wait`,
		func(*sandbox.Limits) {},
	},
}

func trySandbox(ctx context.Context, level sandbox.Level) (checks []Check, err error) {
	pool, err := sandbox.Open(level)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	for _, probe := range limitProbes {
		limits := generousLimits
		probe.tighten(&limits)
		outcome, _, err := runScript(ctx, pool, limits, shell, probe.script)
		check := Check{string(probe.limit), Works, probe.what + " was stopped"}
		if err != nil {
			check.Status = Broken
			check.Detail = err.Error()
		} else if outcome.Exceeded != probe.limit {
			check.Status = Broken
			check.Detail = fmt.Sprintf("%s was not stopped by this limit: %+v", probe.what, outcome)
		}
		checks = append(checks, check)
	}
	accessChecks, err := tryForbiddenAccesses(ctx, pool)
	return append(checks, accessChecks...), errors.Join(err, ctx.Err())
}

// tryForbiddenAccesses checks that a program cannot reach a temporary folder or a loopback listener, both of
// which it creates for the purpose.
func tryForbiddenAccesses(ctx context.Context, pool *sandbox.Pool) ([]Check, error) {
	lockeddir.Sweep(os.TempDir(), tempPrefix, lockeddir.RemoveAll)
	dir, err := lockeddir.Make(os.TempDir(), tempPrefix)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Remove() }()
	// Anyone may access the folder and the file, so only the sandbox can block the probes.
	answer := filepath.Join(dir.Path, "answer")
	err = errors.Join(
		os.WriteFile(answer, []byte("42\n"), 0o600),
		os.Chmod(answer, 0o666),
		os.Chmod(dir.Path, 0o755),
	)
	if err != nil {
		return nil, err
	}
	checks := []Check{
		tryAccess(ctx, pool, "reading", "read a file outside its folder", shell, `cat "$1"`, answer),
		tryAccess(ctx, pool, "writing", "write a file outside its folder", shell, `echo >> "$1"`, answer),
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if _, bashErr := os.Stat(bash); err != nil || bashErr != nil {
		checks = append(checks, Check{"network", Untried, "the check needs " + bash + " and a loopback address"})
	} else {
		port := fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
		const connect = `: > "/dev/tcp/127.0.0.1/$1"`
		checks = append(checks, tryAccess(ctx, pool, "network", "open a connection", bash, connect, port))
	}
	if listener != nil {
		listener.Close()
	}
	return checks, nil
}

// tryAccess runs command on target in the sandbox, and checks that it is blocked.
func tryAccess(ctx context.Context, pool *sandbox.Pool, name, action, interpreter, command, target string) Check {
	script := "if (" + command + ") >/dev/null; then echo passed; else echo blocked; fi"
	_, output, err := runScript(ctx, pool, generousLimits, interpreter, script, target)
	switch {
	case err != nil:
		return Check{name, Broken, err.Error()}
	case output == "blocked\n":
		return Check{name, Works, "a program could not " + action}
	case output != "passed\n":
		return Check{name, Broken, "the check did not run"}
	case pool.Host().Level == sandbox.None:
		return Check{name, Missing, "a program can " + action}
	}
	return Check{name, Broken, "a program can " + action}
}

func runScript(
	ctx context.Context, pool *sandbox.Pool, limits sandbox.Limits, interpreter, script string, args ...string,
) (sandbox.Outcome, string, error) {
	var output strings.Builder
	outcome, err := pool.Run(ctx, sandbox.Spec{
		Args: append([]string{interpreter, "-c", script, "probe"}, args...),
		Env:  []string{"PATH=/usr/bin:/bin"}, Stdout: &output, Limits: limits,
	})
	return outcome, output.String(), err
}
