package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/repair"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// A program's cache entry holds a [compileResult] and, if it compiled, the program.
const (
	resultFile = "result.json"
	programDir = "program"
)

// logKept is how many bytes are kept from each end of a compiler's output.
const logKept = 8 << 10

// compilation is one run of a compiler.
type compilation struct {
	args, env, read []string
	files           []problems.File
	// shared is the speed-up that it reads, if any.
	shared *cache.Entry
}

type compileResult struct {
	OK       bool     `json:"ok"`
	Fallback []string `json:"fallback,omitempty"`
	Log      string   `json:"log,omitempty"`
	// Notes say what was changed to make it compile, or what it asks for and the host lacks.
	Notes []string `json:"notes,omitempty"`
}

// limitError means that a compiler exceeded a limit. The verdict is CE, but it is not cached, because the
// limit or the machine's load may differ next time.
type limitError struct {
	limit      sandbox.Limit
	cause, log string
}

func (e *limitError) Error() string {
	return strings.TrimSpace("The compiler was stopped: " + e.cause + ".\n" + e.log)
}

// ranOutOfTime reports whether err says that a compiler exceeded a time limit.
func ranOutOfTime(err error) bool {
	limited, ok := errors.AsType[*limitError](err)
	return ok && (limited.limit == sandbox.CPULimit || limited.limit == sandbox.WallLimit)
}

// compileInto compiles the program into a new cache entry. The caller must hold a slot.
func (b *Builder) compileInto(ctx context.Context, entry string, built *Built) error {
	t := built.toolchain
	result, err := b.compileOrRepair(ctx, t, built.layout, filepath.Join(entry, programDir))
	if _, limited := errors.AsType[*limitError](err); limited || err == nil && !result.OK {
		err = cmp.Or(b.verifyCompiler(ctx, t), err)
	}
	if err == nil && !result.OK {
		err = cmp.Or(checkIncludedPython(built, result.Log), b.checkFlags(ctx, built, result.Log))
	}
	if err == nil && result.OK {
		err = errors.Join(makeRunnable(filepath.Join(entry, programDir)),
			writeFiles(built.startingDir(entry), built.data))
	}
	if err != nil {
		return err
	}
	data, err := json.Marshal(result)
	return errors.Join(err, os.WriteFile(filepath.Join(entry, resultFile), data, 0o644))
}

// compileOrRepair compiles the program, and then a repaired copy if it fails for a habit from Windows. If the
// copy fails too, its errors are returned, as those are the ones that remain to be mended.
func (b *Builder) compileOrRepair(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	if layout.Strict {
		return b.compileStrictly(ctx, t, layout, out)
	}
	result, err := b.compileProgram(ctx, t, layout, out)
	if err != nil || result.OK || layout.Build != nil {
		return result, err
	}
	repaired, notes := repair.AfterFailure(t.Language, layout, result.Log)
	if len(notes) == 0 {
		return result, nil
	}
	withStandIns := *t
	withStandIns.compile = slices.Concat(t.compile, repair.Flags)
	result, err = b.compileProgram(ctx, &withStandIns, repaired, out)
	result.Notes = append(notes, result.Notes...)
	return result, err
}

// compile runs the compiler in the sandbox, and copies its working folder to out.
func (b *Builder) compile(ctx context.Context, c compilation, out string) (compileResult, error) {
	sources, err := os.MkdirTemp(b.Cache.WorkDir(), "sources-")
	if err != nil {
		return compileResult{}, err
	}
	defer os.RemoveAll(sources)
	if err := errors.Join(writeFiles(sources, c.files), os.MkdirAll(out, 0o755)); err != nil {
		return compileResult{}, err
	}
	spec := sandbox.Spec{Args: c.args, Env: c.env, Read: c.read, CopyIn: sources, CopyOut: out, Limits: b.Limits}
	outcome, log, err := b.run(ctx, spec)
	if errors.Is(err, sandbox.ErrCannotExecute) {
		return compileResult{}, fault.NoToolchainf("the compiler does not start: %w; install it again", err)
	}
	if err == nil && !outcome.OK() {
		err = cmp.Or(checkSourcesExist(sources, c.files), b.checkHostDisk(log))
	}
	if err != nil {
		return compileResult{}, err
	}
	outcome.Exceeded = exceededLimit(outcome, log)
	if outcome.Exceeded != "" {
		return compileResult{}, &limitError{outcome.Exceeded, runner.Describe(outcome, b.Limits), log}
	}
	return compileResult{OK: outcome.OK(), Log: log}, removeHidden(out)
}

// run runs spec, and returns its standard output and error as one log. The caller must hold a slot.
func (b *Builder) run(ctx context.Context, spec sandbox.Spec) (outcome sandbox.Outcome, log string, err error) {
	err = runner.Retry(ctx, func() (err error) {
		output := &spool.Ends{Size: logKept}
		spec.Stdout = output
		spec.Stderr = output
		outcome, err = b.Runner.Pool.Run(ctx, spec)
		log = output.String()
		if err == nil && wasKilled(outcome, log) {
			return errors.New("something outside the judge killed the compiler")
		}
		return err
	})
	return outcome, log, err
}

// wasKilled reports whether something other than the sandbox killed the compiler, or one of gcc's
// children.
func wasKilled(outcome sandbox.Outcome, log string) bool {
	return outcome.Exceeded == "" && (outcome.Signal == syscall.SIGKILL || outcome.Signal == syscall.SIGTERM ||
		!outcome.OK() && childKilled.MatchString(log))
}

var childKilled = lazyregexp.New(`(?m)^[\w+-]+: fatal error: (Killed|Terminated) signal terminated program`)

// exceededLimit returns the limit that the compiler exceeded, if any. It also reads the log, because
// a compiler that fills its folder may delete its files before the sandbox measures them.
func exceededLimit(outcome sandbox.Outcome, log string) sandbox.Limit {
	if outcome.Exceeded != "" || outcome.OK() {
		return outcome.Exceeded
	}
	if mentions(log, syscall.ENOSPC) || mentions(log, syscall.EFBIG) ||
		strings.Contains(log, "File size limit exceeded") {
		return sandbox.DiskLimit
	}
	return ""
}

func mentions(log string, errno syscall.Errno) bool {
	return strings.Contains(strings.ToLower(log), errno.Error())
}
