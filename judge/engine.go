// Package judge compiles submissions, runs them on a problem's tests in the
// sandbox, checks their output and scores them.
//
// Open an [Engine], turn a problem into a [Job] with [Engine.Prepare], set the
// job's submission, and call [Engine.Judge] for a [Report].
package judge

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/files/usercache"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/pyfork"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

var (
	// ErrInvalid marks an error in what the caller gave: options, a problem or a file.
	ErrInvalid = fault.ErrInvalid
	// ErrNoToolchain marks a compiler or interpreter that is missing or does not work.
	ErrNoToolchain = fault.ErrNoToolchain
)

// Options configure an [Engine]. Each has a default.
type Options struct {
	// CacheDir defaults to $JUDGE_CACHE_DIR, else to judge in the user's cache folder.
	CacheDir string
	// CacheSize, in bytes, defaults to $JUDGE_CACHE_SIZE, else to 2 GiB.
	CacheSize int64
	// Jobs is how many programs run at once: by default, one for each core.
	Jobs int
	// Isolation defaults to the strongest level that works.
	Isolation sandbox.Level
	// LanguageFile adds and overrides languages. It defaults to
	// judge/languages.yaml in the user's configuration folder, if that exists.
	LanguageFile string
	// Encoding is that of sources that are not Unicode. By default it is guessed.
	Encoding string
	// Python, if set, overrules every problem's [problems.LanguageRules.Python].
	Python string
	// CompileLimits default to 60 s, 2 GiB of memory and 512 MiB of files.
	CompileLimits problems.Limits
}

// Engine is the [Judger] that runs on this machine. It is safe for concurrent use.
type Engine struct {
	cache    *cache.Cache
	blobs    *blobStore
	runner   *runner.Runner
	builder  *build.Builder
	testDirs *tool.TestDirPool
	python   string

	warmPrograms *pyfork.Programs
}

// New starts an engine, which the caller must close.
func New(options Options) (*Engine, error) {
	if err := textenc.Check(options.Encoding); options.Encoding != "" && err != nil {
		return nil, fault.Invalidf("%w", err)
	}
	languages, err := language.Load(cmp.Or(options.LanguageFile, system.UserLanguageFile()))
	if err != nil {
		return nil, err
	}
	if _, err := languages.FindPython(options.Python); err != nil {
		return nil, err
	}
	store, err := openCache(options)
	if err != nil {
		return nil, err
	}
	pool, err := sandbox.Open(options.Isolation)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	slots := cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	e := &Engine{cache: store, blobs: newBlobStore(store), runner: runner.New(pool, slots)}
	e.python = options.Python
	e.warmPrograms = &pyfork.Programs{}
	e.testDirs = tool.NewTestDirPool(store.WorkDir())
	e.builder = &build.Builder{
		Languages: languages, Encoding: options.Encoding, Limits: compileLimits(options.CompileLimits),
		Cache: store, Runner: e.runner,
	}
	return e, nil
}

// Close ends the engine's processes and removes its temporary files. No other
// call may be in progress.
func (e *Engine) Close() error {
	err := e.runner.Pool.Close()
	e.builder.Close()
	e.blobs.close()
	return errors.Join(err, e.cache.Close())
}

// Host tells what the engine's sandbox enforces.
func (e *Engine) Host() sandbox.Host { return e.runner.Pool.Host() }

// Jobs is how many programs the engine runs at once.
func (e *Engine) Jobs() int { return e.runner.Slots }

func openCache(options Options) (*cache.Cache, error) {
	const remedy = "set JUDGE_CACHE_DIR to a folder that you can write"
	size, err := usercache.Size(options.CacheSize)
	if err != nil {
		return nil, fault.Invalidf("%w", err)
	}
	dir, err := usercache.Dir(options.CacheDir)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, remedy)
	}
	store, err := cache.Open(dir, size)
	if err != nil {
		return nil, fmt.Errorf("cannot open the cache: %w; %s", err, remedy)
	}
	if err := checkHidden("the cache", dir); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// checkHidden returns an error if dir, which holds answers, is inside a system path that submissions can
// read.
func checkHidden(what, dir string) error {
	path, _ := filepath.Abs(dir)
	path, _ = filepath.EvalSymlinks(path)
	if root, visible := system.Within(path, system.Paths()); visible {
		return fault.Invalidf("%s is in %s, and submissions can read all of %s; move it elsewhere", what, dir, root)
	}
	return nil
}

func compileLimits(given problems.Limits) sandbox.Limits {
	cpu := cmp.Or(given.Time, time.Minute)
	return sandbox.Limits{
		CPU: cpu, Wall: 2 * cpu, Memory: cmp.Or(given.Memory, 2<<30), Disk: cmp.Or(given.Output, 512<<20),
		Output: 64 << 20, Processes: 512,
	}
}
