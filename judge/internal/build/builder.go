// Package build turns programs into commands that the sandbox can run. It
// compiles in the sandbox, and caches by content, toolchain and flags.
package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/memcheck"
	"github.com/onlinejudge/onlinejudge/judge/internal/repair"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// maxIdle is how many built programs stay in memory for reuse.
const maxIdle = 32

// programFormat is part of each program's key, under which grading results are stored. Change it when the
// same files, built again, could behave differently.
const programFormat = "program-3"

// entryFormat is part of each cache key. Change it to have the programs in existing caches built again.
const entryFormat = "entry-6"

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Languages language.Registry
	// Encoding is that of sources that are not Unicode; empty to guess.
	Encoding string
	Limits   sandbox.Limits
	Cache    *cache.Cache
	Runner   *runner.Runner

	mu         sync.Mutex
	toolchains map[string]func() (*toolchain, error)
	verified   map[toolchainPart]bool
	shared     map[cache.Key]*cache.Entry
	ready      []*Built // the most recently used last
}

// Build compiles the program unless it is cached. The caller releases the result.
// A program that does not compile is no error.
func (b *Builder) Build(ctx context.Context, program problems.Program) (*Built, error) {
	return b.build(ctx, program, "")
}

// build is [Builder.Build] for a tool of the memory check, unless that is empty.
func (b *Builder) build(ctx context.Context, program problems.Program, tool memcheck.Tool) (*Built, error) {
	id := cache.KeyOf(string(identity(program)), string(tool))
	if built := b.reuseIntact(id); built != nil {
		return built, nil
	}
	built, key, err := b.plan(program)
	if err == nil && tool != "" {
		err = built.instrument(program, tool)
		key = cache.KeyOf(append([]string{string(key), string(tool)}, built.flags...)...)
	}
	if err != nil {
		return nil, err
	}
	return b.buildPlanned(ctx, built, id, key)
}

// reuseIntact is [Builder.reuse], but passes over a program whose files have changed.
func (b *Builder) reuseIntact(id cache.Key) *Built {
	built := b.reuse(id)
	if built != nil && built.CheckFiles(false) != nil {
		built.Release()
		return nil
	}
	return built
}

// buildPlanned compiles a planned program unless it is cached under key, and keeps it in memory under id.
func (b *Builder) buildPlanned(ctx context.Context, built *Built, id, key cache.Key) (_ *Built, err error) {
	built.id = id
	built.users = 1
	// Whose files they are decides whose main wins.
	entryKey := cache.KeyOf(entryFormat, string(key), strconv.Itoa(len(built.layout.IncludedFiles())))
	waitForArchive := b.startJVMArchive(ctx, built)
	built.entry, err = b.Cache.Get(ctx, entryKey, func(dir string) error {
		return b.Runner.WithSlot(ctx, func() error { return b.compileInto(ctx, dir, built) })
	})
	built.jvmArchive = waitForArchive()
	if limited, ok := errors.AsType[*limitError](err); ok {
		built.Failed = true
		built.Log = limited.Error()
		return built, nil
	}
	if err != nil {
		return nil, err
	}
	if err := built.readResult(); err != nil {
		built.entry.Release()
		return nil, err
	}
	built.layout.DropFiles()
	built.data = nil
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ready = append(b.ready, built)
	return built, nil
}

// Key returns a hash of all that decides the program's behaviour. It compiles nothing.
func (b *Builder) Key(program problems.Program) (cache.Key, error) {
	_, key, err := b.plan(program)
	return key, err
}

// Installed returns an error if a language's programs are missing. The only program that it may run is a
// version manager's shim, to ask for the real path.
func (b *Builder) Installed(id string) error {
	l, err := b.Languages.Find(id)
	if err == nil {
		_, err = b.toolchain(l)
	}
	return err
}

// plan finds the program's language, layout, toolchain and key, without compiling it.
func (b *Builder) plan(program problems.Program) (*Built, cache.Key, error) {
	l, err := b.Languages.Identify(program)
	if err != nil {
		return nil, "", err
	}
	layout, err := l.Arrange(program, b.Encoding)
	if err == nil && layout.Interpreter != "" {
		err = checkInterpreter(program.Name, layout.Interpreter)
	}
	if err != nil {
		return nil, "", err
	}
	t, err := b.toolchain(l)
	if layout.Build != nil {
		t, err = b.ownToolchain(l, *layout.Build)
	} else if layout.Scripted {
		t, err = b.scriptToolchain(l, layout)
	}
	if err != nil {
		return nil, "", err
	}
	flags := l.ProblemFlags(program)
	if layout.Build != nil {
		layout.Extra = compilerWrappers(t, program.Flags, "")
	} else {
		t = t.withJars(l.Jars(layout))
		layout.Flags = slices.Concat(layout.Flags, flags)
	}
	if layout.Build == nil && !layout.Strict {
		layout = repair.Always(l, layout)
	}
	data, notes := startingFiles(l, program, layout)
	built := &Built{
		Language: l, Notes: slices.Concat(layout.Notes, notes),
		builder: b, toolchain: t, layout: layout, data: data, dataSize: diskUse(data),
		flags: flags, flagsRemedy: `Correct the problem's "flags"`,
	}
	built.callSources = l.CallSources(layout)
	parts := []string{programFormat, t.identity, layout.Main, layout.Class, strings.Join(layout.Sources, "\x00")}
	if len(data) > 0 {
		parts = append(parts, string(programKey([]string{dataDir}, data)))
	}
	if replaced := layout.Replaced(); len(replaced) > 0 {
		parts = append(parts, string(programKey([]string{"replaced"}, replaced)))
	}
	if len(flags) > 0 || layout.Build != nil {
		parts = append(parts, fmt.Sprintf("flags %q", flags), string(programKey(nil, layout.Extra)))
	}
	return built, programKey(parts, layout.Files), nil
}

// identity hashes everything in a program except its name.
func identity(program problems.Program) cache.Key {
	parts := []string{program.Language, program.Python, program.Entry, string(programKey(nil, program.Files))}
	for _, id := range slices.Sorted(maps.Keys(program.Include)) {
		parts = append(parts, string(programKey([]string{id}, program.Include[id])))
	}
	parts = append(parts, fmt.Sprintf("%q %q", program.Flags, program.Build))
	return cache.KeyOf(parts...)
}

func programKey(parts []string, files []problems.File) cache.Key {
	for _, file := range files {
		parts = append(parts, file.Name, string(file.Data))
	}
	return cache.KeyOf(parts...)
}

// toolchain finds the language's programs on first use, and remembers the result.
func (b *Builder) toolchain(l *language.Language) (*toolchain, error) {
	b.mu.Lock()
	if b.toolchains == nil {
		b.toolchains = map[string]func() (*toolchain, error){}
		b.verified = map[toolchainPart]bool{}
		b.shared = map[cache.Key]*cache.Entry{}
	}
	if b.toolchains[l.ID] == nil {
		b.toolchains[l.ID] = sync.OnceValues(func() (*toolchain, error) { return findToolchain(l) })
	}
	find := b.toolchains[l.ID]
	b.mu.Unlock()
	return find()
}

// reuse returns the program with that id if it is in memory, or else nil. The caller must release it.
func (b *Builder) reuse(id cache.Key) *Built {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.ready, func(built *Built) bool { return built.id == id && !built.damaged })
	if i < 0 {
		return nil
	}
	built := b.ready[i]
	built.users++
	b.ready = append(slices.Delete(b.ready, i, i+1), built)
	return built
}

// Close releases all that the builder holds in the cache.
func (b *Builder) Close() {
	for _, built := range b.ready {
		built.entry.Release()
	}
	for _, entry := range b.shared {
		if entry != nil {
			entry.Release()
		}
	}
}
