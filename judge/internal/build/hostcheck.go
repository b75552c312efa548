package build

// This file keeps faults of the host or the problem from being blamed on a submission.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

var errCacheChanged = errors.New("the cache was cleared or damaged while it was in use; try again")

// toolchainPart names the compiler or the interpreter of a language.
type toolchainPart struct{ language, part string }

// CheckFiles returns an error if the program's files in the cache have changed. The caller
// must then discard what its runs gave, and the next [Builder.Build] compiles it again.
// A thorough check reads the files even if their metadata is as it was.
func (p *Built) CheckFiles(thorough bool) error {
	if entryMatches(p.entry, thorough) && p.builder.checkJVMArchive(p.jvmArchive, thorough) {
		return nil
	}
	p.builder.mu.Lock()
	defer p.builder.mu.Unlock()
	p.damaged = true
	return errCacheChanged
}

// entryMatches reports whether the entry's files are unchanged. If thorough is set, it reads them all.
func entryMatches(entry *cache.Entry, thorough bool) bool {
	if thorough {
		return entry.IsIntact()
	}
	return entry.IsUnchanged()
}

// CheckInterpreter verifies, if the program crashed, that its interpreter can run the language's hello
// program. If it fails, the caller must report JE. The caller must not hold a slot.
func (p *Built) CheckInterpreter(ctx context.Context, crashed bool) error {
	b := p.builder
	if !crashed || strings.Contains(p.Language.Run[0], "{") {
		return nil
	}
	return b.verifyOnce(p.toolchain, "interpreter", func() (string, bool, error) {
		return b.runHello(ctx, p.toolchain)
	})
}

// runHello builds and runs the language's hello program.
func (b *Builder) runHello(ctx context.Context, t *toolchain) (log string, ok bool, err error) {
	hello, err := b.Build(ctx, t.HelloProgram())
	if err != nil {
		return "", false, err
	}
	defer hello.Release()
	if hello.Failed {
		return hello.Log, false, nil
	}
	var outcome sandbox.Outcome
	err = b.Runner.WithSlot(ctx, func() (err error) {
		outcome, log, err = b.run(ctx, hello.Spec(b.Limits))
		return err
	})
	return runner.Describe(outcome, b.Limits) + "\n" + log, outcome.OK(), err
}

// verifyCompiler checks that the compiler can build the language's hello program. The caller must hold a
// slot.
func (b *Builder) verifyCompiler(ctx context.Context, t *toolchain) error {
	if t.base != nil {
		t = t.base
	}
	return b.verifyOnce(t, "compiler", func() (string, bool, error) {
		layout, err := t.Arrange(t.HelloProgram(), "")
		if err != nil {
			return "", false, err
		}
		out, err := os.MkdirTemp(b.Cache.WorkDir(), "hello-")
		if err != nil {
			return "", false, err
		}
		defer os.RemoveAll(out)
		result, err := b.compileWithSpeedup(ctx, t, layout, out)
		if limited, ok := errors.AsType[*limitError](err); ok {
			return limited.Error(), false, nil
		}
		return result.Log, result.OK, err
	})
}

// verifyOnce calls try, unless an earlier call has succeeded for this part of the toolchain.
func (b *Builder) verifyOnce(t *toolchain, part string, try func() (log string, ok bool, err error)) error {
	b.mu.Lock()
	verified := b.verified[toolchainPart{t.ID, part}]
	b.mu.Unlock()
	if verified || t.Hello == "" {
		return nil
	}
	log, ok, err := try()
	if err != nil {
		return err
	}
	if !ok {
		return fault.NoToolchainf("the %s %s does not work in the sandbox, "+
			"even on a program that is known to be right:\n%s\n"+
			"If a languages file changes its command, check that. Otherwise the %s may be incomplete. %s",
			t.Name, part, strings.TrimSpace(log), part, installAdvice(t.Language))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.verified[toolchainPart{t.ID, part}] = true
	return nil
}

// checkIncludedPython returns an error if the log of a failed compile is about one of the problem's Python files.
// Python compiles each file by itself, so unlike in C the submission cannot be the cause.
func checkIncludedPython(built *Built, log string) error {
	place := pythonErrorPlace.FindStringSubmatch(log)
	if place == nil || !built.Language.IsPython3() || built.layout.Scripted {
		return nil
	}
	name := place[1] + place[2]
	isNamed := func(file problems.File) bool { return file.Name == place[1] || path.Base(file.Name) == place[2] }
	files := built.layout.Files // The submission's come first.
	if slices.IndexFunc(files, isNamed) < len(files)-len(built.layout.IncludedFiles()) {
		return nil
	}
	return fault.NoToolchainf("the problem's included file %s is not valid Python; correct it:\n%s", name,
		strings.TrimRight(log, "\n"))
}

// pythonErrorPlace captures the file in py_compile's two forms of error: its path, or for
// indentation its base name.
var pythonErrorPlace = lazyregexp.New(`(?m)^  File "\./(.+)", line \d+$|^Sorry: \w+: .* \((.+), line \d+\)$`)

// checkSourcesExist returns an error if a source was deleted from dir during the compile, as happens when
// the user clears the cache.
func checkSourcesExist(dir string, files []problems.File) error {
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Name)); err != nil {
			return errCacheChanged
		}
	}
	return nil
}

// checkHostDisk returns an error if the compiler ran out of space because the host's disk is full, and not
// because of its disk limit. A compiler writes to the host's disk only at the levels without namespaces.
func (b *Builder) checkHostDisk(log string) error {
	level := b.Runner.Pool.Host().Level
	if level == sandbox.Full || level == sandbox.Namespaces || !mentions(log, syscall.ENOSPC) {
		return nil
	}
	var disk unix.Statfs_t
	if unix.Statfs(os.TempDir(), &disk) == nil && float64(disk.Bavail)*float64(disk.Bsize) >= float64(b.Limits.Disk) {
		return nil
	}
	return fmt.Errorf("the compiler found no space left in %s; free some, or set TMPDIR to another folder",
		os.TempDir())
}
