package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Conversion is a run of one of the host's programs that makes a file from other files, as TeX does.
type Conversion struct {
	// Args starts with the absolute path of the program.
	Args []string
	// Env is added to the environment, and Read to what the run may read of the host.
	Env, Read []string
	// Files start out in the working folder.
	Files []problems.File
	// Output names the file that the program writes there.
	Output string
}

var conversionLimits = sandbox.Limits{
	CPU: 20 * time.Second, Wall: 40 * time.Second, Memory: 1 << 30, Disk: 128 << 20, Output: 1 << 20, Processes: 64,
}

// Convert runs a conversion in the sandbox and returns its output, which is cached. If the program fails, the
// error has what it printed after its first line. A run has 20 s of CPU time, 1 GiB of memory and 128 MiB of files.
func (e *Engine) Convert(ctx context.Context, c Conversion) ([]byte, error) {
	if len(c.Args) == 0 || !filepath.IsLocal(c.Output) {
		return nil, fault.Invalidf("a conversion needs a program, and an output in its working folder")
	}
	program, err := os.Stat(c.Args[0])
	if err != nil {
		return nil, err
	}
	parts := []string{"conversion", fmt.Sprintf("%q %q %q", c.Args, c.Env, c.Output),
		fmt.Sprint(program.Size(), program.ModTime().UnixNano())}
	for _, file := range c.Files {
		parts = append(parts, file.Name, string(file.Data))
	}
	key := cache.KeyOf(parts...)
	e.cache.DiscardIfRenewing(ctx, key)
	entry, err := e.cache.Get(ctx, key, func(dir string) error {
		return e.runner.WithSlot(ctx, func() error { return e.convert(ctx, c, filepath.Join(dir, "output")) })
	})
	if err != nil {
		return nil, err
	}
	defer entry.Release()
	return os.ReadFile(filepath.Join(entry.Dir, "output"))
}

// convert runs c, and moves its output to target.
func (e *Engine) convert(ctx context.Context, c Conversion, target string) error {
	work, err := os.MkdirTemp(e.cache.WorkDir(), "convert")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	in, out := filepath.Join(work, "in"), filepath.Join(work, "out")
	if err := errors.Join(os.Mkdir(in, 0o755), os.Mkdir(out, 0o755)); err != nil {
		return err
	}
	for _, file := range c.Files {
		if !filepath.IsLocal(file.Name) {
			return fault.Invalidf("the file %q of a conversion is outside its working folder", file.Name)
		}
		name := filepath.Join(in, file.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, file.Data, 0o644)); err != nil {
			return err
		}
	}
	var outcome sandbox.Outcome
	var stdout, stderr strings.Builder
	err = runner.Retry(ctx, func() (err error) {
		stdout.Reset()
		stderr.Reset()
		outcome, err = e.runner.Pool.Run(ctx, sandbox.Spec{
			Args: c.Args, Env: append([]string{"PATH=" + filepath.Dir(c.Args[0]) + ":/usr/bin:/bin"}, c.Env...),
			Read: c.Read, CopyIn: in, CopyOut: out, Stdout: &stdout, Stderr: &stderr, Limits: conversionLimits,
		})
		return err
	})
	switch name := filepath.Base(c.Args[0]); {
	case err != nil:
		return err
	case outcome.Exceeded != "":
		return fmt.Errorf("%s passed its limit on %s", name, outcome.Exceeded)
	case !outcome.OK() || os.Rename(filepath.Join(out, c.Output), target) != nil:
		return fmt.Errorf("%s failed\n%s%s", name, stdout.String(), stderr.String())
	}
	return nil
}
