package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// A program's cache entry holds the compiler's output and, if it compiled, the program.
const (
	logFile    = "log"
	programDir = "program"
)

const logEnds = 8 << 10

// compilation is one run of a compiler.
type compilation struct {
	args, env, read []string
	files           []problems.File
}

// capError is a compile that hit a limit. It is a compile error, but is not
// cached: the limit or the machine's load may differ next time.
type capError struct{ cause, log string }

func (e *capError) Error() string {
	return strings.TrimSpace("The compiler was stopped: " + e.cause + ".\n" + e.log)
}

// compileInto fills a cache entry. The caller holds a slot.
func (b *Builder) compileInto(ctx context.Context, entry string, t *toolchain, layout language.Layout) error {
	out := filepath.Join(entry, programDir)
	if len(t.compile) == 0 {
		return errors.Join(writeFiles(out, layout.Files, 0o755), os.WriteFile(filepath.Join(entry, logFile), nil, 0o644))
	}
	log, ok, err := b.compile(ctx, b.quickest(ctx, t, layout), out)
	if err == nil && !ok {
		err = errors.Join(os.RemoveAll(out), b.prove(ctx, t))
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(entry, logFile), []byte(log), 0o644)
}

func (b *Builder) plain(t *toolchain, layout language.Layout) compilation {
	return compilation{args: layout.Expand(t.compile, ".", b.Limits.Memory), env: t.env, read: slices.Clip(t.read), files: slices.Clip(layout.Files)}
}

// compile leaves in out what a successful compiler left in its working folder.
func (b *Builder) compile(ctx context.Context, c compilation, out string) (log string, ok bool, err error) {
	sources, err := os.MkdirTemp(b.Cache.WorkDir(), "sources-")
	if err != nil {
		return "", false, err
	}
	defer os.RemoveAll(sources)
	if err := errors.Join(writeFiles(sources, c.files, 0o644), os.MkdirAll(out, 0o755)); err != nil {
		return "", false, err
	}
	var outcome sandbox.Outcome
	err = runner.Retry(ctx, func() (err error) {
		output := &spool.Ends{Size: logEnds}
		outcome, err = b.Runner.Pool.Run(ctx, sandbox.Spec{
			Args: c.args, Env: c.env, Read: c.read, CopyIn: sources, CopyOut: out,
			Stdout: output, Stderr: output, Limits: b.Limits,
		})
		log = output.String()
		return err
	})
	if err != nil {
		return "", false, err
	}
	if outcome.Exceeded = capHit(outcome, log); outcome.Exceeded != "" {
		return "", false, &capError{runner.Describe(outcome, b.Limits), log}
	}
	return log, outcome.OK(), removeHidden(out)
}

// capHit also recognises a compiler that tidied up after filling its folder.
func capHit(outcome sandbox.Outcome, log string) sandbox.Limit {
	if outcome.Exceeded == "" && !outcome.OK() &&
		(strings.Contains(log, "No space left on device") || strings.Contains(log, "File size limit exceeded")) {
		return sandbox.DiskLimit
	}
	return outcome.Exceeded
}

// prove compiles the language's own small program, so that a broken compiler is
// never taken for a broken submission.
func (b *Builder) prove(ctx context.Context, t *toolchain) error {
	b.mu.Lock()
	proven := b.proven[t.ID]
	b.mu.Unlock()
	if proven || t.Hello == "" {
		return nil
	}
	layout, err := t.Arrange(t.HelloProgram(), "")
	if err != nil {
		return err
	}
	out, err := os.MkdirTemp(b.Cache.WorkDir(), "hello-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(out)
	log, ok, err := b.compile(ctx, b.quickest(ctx, t, layout), out)
	if capped := (*capError)(nil); errors.As(err, &capped) {
		log = capped.Error()
	} else if err != nil {
		return err
	}
	if !ok {
		return fault.NoToolchainf("the %s compiler does not work in the sandbox, even on a program that is known to be right. %s\n%s",
			t.Name, installAdvice(t.Language), strings.TrimSpace(log))
	}
	b.mu.Lock()
	b.proven[t.ID] = true
	b.mu.Unlock()
	return nil
}

func writeFiles(dir string, files []problems.File, mode os.FileMode) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Data, mode); err != nil {
			return err
		}
	}
	return nil
}

// removeHidden drops the caches and settings that a compiler keeps in its home.
func removeHidden(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// restoreNames makes a compiler's messages speak of the files as they were submitted.
func restoreNames(log string, renamed map[string]string) string {
	var pairs []string
	for name, submitted := range renamed {
		pairs = append(pairs, "./"+name, strings.ToValidUTF8(submitted, "\uFFFD"))
	}
	return strings.NewReplacer(pairs...).Replace(log)
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	if _, err = io.Copy(target, source); err != nil {
		err = fmt.Errorf("copy %s: %w", from, err)
	}
	return errors.Join(err, target.Close())
}
