package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/memcheck"
	"github.com/onlinejudge/onlinejudge/judge/internal/pycall"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Built is the result of compiling a program, whether or not that succeeded.
type Built struct {
	Language *language.Language
	// Failed says that it did not compile.
	Failed bool
	// Log is the compiler's output.
	Log   string
	Notes []string

	builder   *Builder
	id        cache.Key
	toolchain *toolchain
	layout    language.Layout
	data      []problems.File // the starting files, until they are in the cache
	dataSize  int64
	entry     *cache.Entry
	users     int
	damaged   bool
	// jvmArchive, unless nil, holds the classes that the JVM starts with. The builder releases it.
	jvmArchive *cache.Entry
	// flags were added to the compiler's command, and flagsRemedy says what to do if it refuses them.
	flags       []string
	flagsRemedy string
	// callSources are the files that a test loads to call a function. Only Python has any.
	callSources []pycall.Source
	// tool is set on a build for the memory check, and ownFiles then names its submitted files.
	tool     memcheck.Tool
	ownFiles []string
}

// Release ends one caller's use of the program.
func (p *Built) Release() {
	b := p.builder
	b.mu.Lock()
	defer b.mu.Unlock()
	p.users--
	excess := len(b.ready) - maxIdle
	b.ready = slices.DeleteFunc(b.ready, func(built *Built) bool {
		if excess <= 0 || built.users > 0 {
			return false
		}
		excess--
		built.entry.Release()
		return true
	})
}

// ToolSpec is [Built.Spec] without the data files. It is for a checker or an interactor, whose working folder
// is read as its feedback.
func (p *Built) ToolSpec(limits sandbox.Limits, args ...string) sandbox.Spec {
	dir := filepath.Join(p.entry.Dir, programDir)
	spec := sandbox.Spec{
		Args:   append(p.layout.Expand(p.toolchain.run, dir, limits.Memory), args...),
		Env:    slices.Concat(p.toolchain.env, p.layout.Expand(p.Language.RunEnv, dir, limits.Memory)),
		Read:   append(slices.Clip(p.toolchain.read), dir),
		Limits: limits,
	}
	if p.layout.Strict || p.layout.Build != nil {
		spec.Env = append(spec.Env, noLeakSanitizer)
	}
	if p.layout.Scripted { // its script may look for the other files in the working folder
		spec.CopyIn = dir
	}
	return withJVMArchive(spec, p.jvmArchive)
}

func (p *Built) readResult() error {
	var result compileResult
	data, err := os.ReadFile(filepath.Join(p.entry.Dir, resultFile))
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		return fmt.Errorf("read the compiler's output: %w", err)
	}
	p.Failed = !result.OK
	p.Log = restoreNames(result.Log, p.layout.Renamed)
	for _, note := range result.Notes {
		p.Notes = append(p.Notes, strings.Replace(restoreNames(note, p.layout.Renamed), " in ./", " in ", 1))
	}
	if len(result.Fallback) > 0 {
		flags := strings.Join(result.Fallback, " ")
		p.Notes = append(p.Notes, "it does not compile with the usual flags, and was compiled with "+flags)
	}
	return nil
}
