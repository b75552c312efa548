package build

// This file links C++ with gold, which takes a third of the usual linker's time.

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// sectionOrder has gold put the program's zeroed variables after the library's, as the usual linker does.
// Otherwise a program that writes just past its last variable would overwrite cin, and get another verdict.
var sectionOrder = problems.File{Name: ".judge-section-order", Data: []byte(".bss*\n")}

// goldFlags make gold fail if it has anything to say, so that none of its messages is ever shown.
var goldFlags = []string{"-fuse-ld=gold", "-Wl,--fatal-warnings,--section-ordering-file," + sectionOrder.Name}

// notForLinker matches the words of a command that leave the linking as it usually is.
var notForLinker = lazyregexp.New(`^(?:[^-@]|-(?:o|pipe|pthread)$|-(?:std=|[ODUIgw]|pedantic|iquote|idirafter)|` +
	`-W[^,]*$)`)

// withGold returns the compilation with gold as its linker. It reports false if the host has none, if the
// command says how to link, or if the linker could change the verdict of a program that indexes past a static array.
func withGold(t *toolchain, c compilation) (compilation, bool) {
	// The two linkers' layouts of variables have been compared only on this platform.
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" || len(t.bins) == 0 {
		return c, false
	}
	_, err := exec.LookPath(filepath.Join(t.bins[0], "ld.gold"))
	affectsLinker := func(word string) bool { return !notForLinker.MatchString(word) }
	if err != nil || !strings.Contains(filepath.Base(c.args[0]), "g++") || slices.ContainsFunc(c.args, affectsLinker) ||
		!language.CanAdd(c.files, sectionOrder.Name) || mayHaveStaticArray(c.files) {
		return c, false
	}
	c.args = slices.Concat(c.args, goldFlags)
	c.files = append(slices.Clip(c.files), sectionOrder)
	return c, true
}

// compileWithGold is [Builder.compile], but links with gold if it can. If that fails, the usual linker has the
// last word.
func (b *Builder) compileWithGold(ctx context.Context, t *toolchain, c compilation, out string) (compileResult, error) {
	fast, ok := withGold(t, c)
	result, err := b.compile(ctx, fast, out)
	if !ok || !mayBeLinkerFailure(result, err) {
		return result, err
	}
	return b.recompile(ctx, c, out)
}

// mayBeLinkerFailure reports whether a compile failed, and not for an error in a source or for lack of time.
func mayBeLinkerFailure(result compileResult, err error) bool {
	if err != nil {
		return !ranOutOfTime(err)
	}
	return !result.OK && (linkerFailed.MatchString(result.Log) || !strings.Contains(result.Log, "error: "))
}

// linkerFailed matches what GCC and Clang say when their linker fails or is missing.
var linkerFailed = lazyregexp.New(`\bcollect2\b|linker (?:command|name)|-fuse-ld`)

// recompile is [Builder.compile] after a try whose files must not be kept.
func (b *Builder) recompile(ctx context.Context, c compilation, out string) (compileResult, error) {
	if err := os.RemoveAll(out); err != nil {
		return compileResult{}, err
	}
	return b.compile(ctx, c, out)
}
