package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// quickest returns the fastest compilation that gives the same program as the
// plain one. A speed-up that cannot be built is done without.
func (b *Builder) quickest(ctx context.Context, t *toolchain, layout language.Layout) compilation {
	plain := b.plain(t, layout)
	switch t.Speedup {
	case language.PrecompiledHeader:
		return b.withHeader(ctx, t, layout, plain)
	case language.ClassSharing:
		return b.withClasses(ctx, t, plain)
	case language.GoLibrary:
		return b.withGoLibrary(ctx, t, layout, plain)
	}
	return plain
}

// share returns the folder of an entry that many compiles read and none can
// write, or "" if it cannot be built. No part of a submission goes into one.
func (b *Builder) share(ctx context.Context, key cache.Key, build func(dir string) error) string {
	b.mu.Lock()
	entry, tried := b.shared[key]
	b.mu.Unlock()
	if !tried || entry != nil && !entry.InPlace() {
		entry, _ = b.Cache.Get(ctx, key, build)
		b.mu.Lock()
		if other := b.shared[key]; other != nil && entry != nil {
			other.Release()
		}
		if entry != nil || ctx.Err() == nil && !tried {
			b.shared[key] = entry
		}
		b.mu.Unlock()
	}
	if entry == nil {
		return ""
	}
	return entry.Dir
}

// shareOutput shares the file that a compilation writes, under the path name.
func (b *Builder) shareOutput(ctx context.Context, t *toolchain, c compilation, name string) string {
	return b.share(ctx, cache.KeyOf(string(t.Speedup), t.identity), func(dir string) error {
		out := filepath.Join(dir, filepath.Dir(name))
		log, ok, err := b.compile(ctx, c, out)
		if err == nil && !ok {
			return errors.New(log)
		}
		_, missing := os.Stat(filepath.Join(dir, name))
		return errors.Join(err, missing)
	})
}

// startsWithLibrary matches a source in which only comments precede the include.
// A macro, a pragma or another header before it could change what it means.
// Backslashes, which can splice lines, are not allowed in those comments.
var startsWithLibrary = regexp.MustCompile(`\A(?:\s|//[^\n\r\\]*[\n\r]|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>`)

func (b *Builder) withHeader(ctx context.Context, t *toolchain, layout language.Layout, plain compilation) compilation {
	const source, header = "library.h", "stdc++.h.gch"
	if slices.ContainsFunc(layout.Sources, func(source string) bool { return !startsWithLibrary.Match(layout.Data(source)) }) {
		return plain
	}
	// The header is compiled with the very flags that submissions are.
	c := b.plain(t, language.Layout{
		Sources: []string{"-x", "c++-header", source},
		Files:   []problems.File{{Name: source, Data: []byte("#include <bits/stdc++.h>\n")}},
	})
	output := slices.Index(c.args, "-o") + 1
	if output == 0 || output == len(c.args) {
		return plain
	}
	c.args[output] = header
	c.args = append(c.args, "-c")
	dir := b.shareOutput(ctx, t, c, "bits/"+header)
	if dir == "" {
		return plain
	}
	plain.args, plain.read = slices.Insert(plain.args, 1, "-I", dir), append(plain.read, dir)
	return plain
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
	c := b.plain(t, language.Layout{Sources: []string{"Main.java"}, Files: []problems.File{{Name: "Main.java", Data: []byte(classSample)}}})
	c.args = slices.Insert(c.args, 1, "-J-XX:ArchiveClassesAtExit="+archive)
	dir := b.shareOutput(ctx, t, c, archive)
	if dir == "" || strings.Contains(dir, ":") {
		return plain
	}
	plain.args = slices.Insert(plain.args, 1, "-J-XX:SharedArchiveFile="+filepath.Join(dir, archive), "-J-Xshare:auto")
	plain.read = append(plain.read, dir)
	return plain
}
