package build

// This file precompiles the lists of standard headers that C++ sources often start with. A source gets only a prefix
// of its own includes, in its own order, so the compiler sees the same declarations as it would without one.

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The cache entry of a prefix holds its includes, their precompiled form, and a list of the files that they read.
const (
	prefixSource       = "judge-prefix.h"
	prefixOutput       = prefixSource + ".gch"
	prefixDependencies = "judge-prefix.d"
)

// prefixFlag matches the flags of a problem or a manifest that a prefix may be compiled with.
var prefixFlag = lazyregexp.New(`^-(?:std=[\w+]+|O\w*|g\d?|w|W[\w+=-]+|pedantic(?:-errors)?|pthread)$`)

// unusedByHeaders matches the flags that have no effect on a standard header, unless the program has a file that is
// named like one.
var unusedByHeaders = lazyregexp.New(`^-(?:iquote.|idirafter.|l\w)`)

// quickHeader matches the headers of the C library that take less time to read than a precompiled one to load.
var quickHeader = lazyregexp.New(`^(?:c(?:assert|ctype|errno|float|inttypes|limits|locale|signal|std\w+|string|` +
	`time|wchar|wctype)|(?:assert|ctype|errno|float|inttypes|limits|locale|memory|signal|std\w+|string|time|unistd|` +
	`wchar)\.h)$`)

// prefix is a list of includes that can be precompiled.
type prefix struct {
	key         cache.Key
	compilation compilation
}

// compileWithPrefix compiles with the longest of the program's prefixes that is in the cache. If the program
// compiles, it then asks for the longer ones.
func (b *Builder) compileWithPrefix(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	var missing []prefix
	var entry *cache.Entry
	for _, p := range b.prefixes(t, layout) {
		if entry = b.Cache.Lookup(p.key); entry != nil {
			defer entry.Release()
			break
		}
		missing = append(missing, p)
	}
	result, err := b.compileWithPrefixEntry(ctx, t, b.plain(t, layout), entry, out)
	if err == nil && result.OK && len(missing) > 0 {
		b.requestPrefix(ctx, missing)
	}
	return result, err
}

// prefixes returns the prefixes that the program could be compiled with, the longest first.
func (b *Builder) prefixes(t *toolchain, layout language.Layout) (prefixes []prefix) {
	flags := slices.DeleteFunc(slices.Clone(layout.Flags), unusedByHeaders.MatchString)
	if slices.ContainsFunc(flags, func(flag string) bool { return !prefixFlag.MatchString(flag) }) {
		return nil
	}
	var includes string
	slow := false
	for _, header := range commonHeaders(layout) {
		includes += "#include <" + header + ">\n"
		slow = slow || !quickHeader.MatchString(header)
		c, ok := b.headerCompilation(t, flags, prefixOutput, problems.File{Name: prefixSource, Data: []byte(includes)})
		if ok && slow {
			c.args = append(c.args, "-MD", "-MF", prefixDependencies)
			prefixes = append(prefixes, prefix{sharedKey(t, c), c})
		}
	}
	slices.Reverse(prefixes)
	return prefixes
}

// requestPrefix counts a use for each prefix, and builds one if the cache finds it worth building.
func (b *Builder) requestPrefix(ctx context.Context, prefixes []prefix) {
	var keys []cache.Key
	for _, p := range prefixes {
		keys = append(keys, p.key)
	}
	chosen := b.Cache.Request(keys)
	if chosen < 0 {
		return
	}
	entry, err := b.Cache.Get(ctx, keys[chosen], func(dir string) error {
		result, err := b.compile(ctx, prefixes[chosen].compilation, dir)
		// A warning about a header would be missing from the log of each program that uses it.
		if err == nil && (!result.OK || result.Log != "") {
			return errors.New(result.Log)
		}
		return err
	})
	if err == nil {
		entry.Release()
	}
}

// compileWithPrefixEntry runs the plain compilation with a precompiled prefix, unless entry is nil. It runs it again
// without if the prefix could have changed the result. So every error comes from a compilation without one.
func (b *Builder) compileWithPrefixEntry(
	ctx context.Context, t *toolchain, plain compilation, entry *cache.Entry, out string,
) (compileResult, error) {
	if entry == nil {
		return b.compileWithGold(ctx, t, plain, out)
	}
	// The header is tens of MiB, so it is verified while the compiler runs.
	isIntact := sync.OnceValue(func() bool { return b.Cache.Verify(entry) })
	go isIntact()
	defer isIntact()
	if mayShadowHeader(plain.files, entry) {
		return b.compileWithGold(ctx, t, plain, out)
	}
	fast, _ := withGold(t, plain.withShared(entry))
	fast.args = slices.Concat(fast.args, []string{"-include", filepath.Join(entry.Dir, prefixSource)})
	result, err := b.compile(ctx, fast, out)
	if isIntact() && entry.IsUnchanged() {
		if ranOutOfTime(err) || err == nil && result.OK && !mentionsHeader(result.Log) {
			return result, err
		}
		if mayBeLinkerFailure(result, err) {
			return b.recompile(ctx, plain, out)
		}
	}
	if err := os.RemoveAll(out); err != nil {
		return compileResult{}, err
	}
	return b.compileWithGold(ctx, t, plain, out)
}

// mentionsHeader reports whether a log may have a message about a header, which says where that was included from.
func mentionsHeader(log string) bool {
	return strings.Contains(log, prefixSource) || strings.Contains(log, "included from") || len(log) >= logKept
}

// mayShadowHeader reports whether one of the files has the name of a header that the prefix read. With a flag such
// as -I, the plain compilation might read that file in its place.
func mayShadowHeader(files []problems.File, entry *cache.Entry) bool {
	dependencies, err := os.ReadFile(filepath.Join(entry.Dir, prefixDependencies))
	if err != nil {
		return true
	}
	names := map[string]bool{}
	for dependency := range strings.FieldsSeq(string(dependencies)) {
		names[path.Base(dependency)] = true
	}
	return slices.ContainsFunc(files, func(file problems.File) bool { return names[path.Base(file.Name)] })
}
