package build

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// compileWithSpeedup compiles with the language's speed-up. If the speed-up's files turn out to be
// damaged, it discards the result, rebuilds them and compiles once more.
func (b *Builder) compileWithSpeedup(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	if t.Speedup == language.PrecompiledHeader && !usesWholeLibrary(layout) {
		return b.compileWithPrefix(ctx, t, layout, out)
	}
	for range 2 {
		c := b.fastestCompilation(ctx, t, layout)
		var result compileResult
		var err error
		if t.Speedup == language.PrecompiledHeader {
			result, err = b.compileWithGold(ctx, t, c, out)
		} else {
			result, err = b.compile(ctx, c, out)
		}
		if c.shared == nil || entryMatches(c.shared, !result.OK) {
			return result, err
		}
		b.mu.Lock()
		maps.DeleteFunc(b.shared, func(_ cache.Key, entry *cache.Entry) bool { return entry == c.shared })
		b.mu.Unlock()
		c.shared.Release()
	}
	return compileResult{}, errCacheChanged
}

// fastestCompilation returns the fastest compilation that gives the same program as the plain one. If the
// speed-up cannot be built, it returns the plain one.
func (b *Builder) fastestCompilation(ctx context.Context, t *toolchain, layout language.Layout) compilation {
	plain := b.plain(t, layout)
	switch t.Speedup {
	case language.PrecompiledHeader:
		return b.withHeader(ctx, t, plain)
	case language.ClassSharing:
		return b.withClasses(ctx, t, plain)
	case language.GoLibrary:
		return b.withGoLibrary(ctx, t, layout, plain)
	}
	return plain
}

// withShared gives the compilation read access to a speed-up's files.
func (c compilation) withShared(shared *cache.Entry) compilation {
	c.shared = shared
	c.read = append(c.read, shared.Dir)
	return c
}

// sharedEntry returns a cache entry that many compiles read and none can write, or nil if it cannot be
// built. No part of a submission may go into one.
func (b *Builder) sharedEntry(ctx context.Context, key cache.Key, build func(dir string) error) *cache.Entry {
	b.mu.Lock()
	stale, tried := b.shared[key]
	b.mu.Unlock()
	if tried && (stale == nil || stale.InPlace()) {
		return stale
	}
	entry, _ := b.Cache.Get(ctx, key, build)
	b.mu.Lock()
	defer b.mu.Unlock()
	if other := b.shared[key]; other != nil && other != stale {
		if entry != nil {
			entry.Release()
		}
		return other
	}
	if entry != nil || ctx.Err() == nil && !tried {
		if stale != nil {
			stale.Release()
		}
		b.shared[key] = entry
	}
	return entry
}

// sharedKey returns the key of the shared entry that c builds.
func sharedKey(t *toolchain, c compilation) cache.Key {
	return programKey(slices.Concat([]string{"shared", t.identity}, c.args), c.files)
}

// sharedOutput runs c to build a shared entry. It returns nil unless c creates the file or folder called
// name.
func (b *Builder) sharedOutput(ctx context.Context, t *toolchain, c compilation, name string) *cache.Entry {
	return b.sharedEntry(ctx, sharedKey(t, c), func(dir string) error {
		result, err := b.compile(ctx, c, dir)
		if err == nil && !result.OK {
			return errors.New(result.Log)
		}
		_, missing := os.Stat(filepath.Join(dir, name))
		return errors.Join(err, missing)
	})
}

// classSample makes the compiler load the classes that ordinary programs need.
const classSample = `import java.io.*;
import java.util.*;

public class Main {
    static class Pair<T> { T first; long[] rest = {1, 2}; }

    public static void main(String[] args) throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
            List<Integer> list = new ArrayList<>();
            for (String word : in.readLine().split(" ")) list.add(Integer.parseInt(word));
            list.sort((a, b) -> b - a);
            switch (list.size()) { case 1: System.out.println("n = " + list.get(0) * 1.5); break; default: }
        }
    }
}
`

// withClasses starts the compiler from an archive of its own loaded classes.
func (b *Builder) withClasses(ctx context.Context, t *toolchain, plain compilation) compilation {
	const archive = "compiler.jsa"
	c := b.plain(t, language.Layout{
		Sources: []string{"Main.java"},
		Files:   []problems.File{{Name: "Main.java", Data: []byte(classSample)}},
	})
	c.args = slices.Insert(c.args, 1, "-J-XX:ArchiveClassesAtExit="+archive)
	shared := b.sharedOutput(ctx, t, c, archive)
	if shared == nil || strings.Contains(shared.Dir, ":") {
		return plain
	}
	plain.args = slices.Insert(plain.args, 1, "-J-XX:SharedArchiveFile="+filepath.Join(shared.Dir, archive),
		"-J-Xshare:auto")
	return plain.withShared(shared)
}
