package build

// This file starts Java and Kotlin programs from an archive of the JDK's classes.
//
// The JDK's own archive lacks Scanner, the locale data and much else that programs load. This one is static, so it
// takes the place of that one. A dynamic archive, which adds to it, starts no faster and needs JDK 13.

import (
	"context"
	_ "embed"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	jvmArchiveFile = "runtime.jsa"
	// maxJVMArchiveMemory is the highest memory limit at which the archive is used. Near 32 GiB of heap the JVM stops
	// compressing pointers. It would then refuse the archive, and not fall back on the JDK's own.
	maxJVMArchiveMemory = 30 << 30
)

//go:embed RuntimeSample.java
var runtimeSample []byte

// jvmArchiveFlags returns the flags that make the JVM use an archive, or silently do without if it does not fit.
func jvmArchiveFlags(archive string) []string {
	return []string{
		"-XX:SharedArchiveFile=" + archive, "-Xshare:auto", "-Xlog:disable",
		// At a random address, which is the default, each start rewrites all the archive's pointers. That would
		// guard nothing here, as the program is free to run any code. JDK 11 lacks the option.
		"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0",
	}
}

// startJVMArchive looks up or builds the archive for a program in the background, so that its first use overlaps the
// compile. The caller must call wait, and must not hold a slot. wait returns nil if the program gets no archive.
func (b *Builder) startJVMArchive(ctx context.Context, p *Built) (wait func() *cache.Entry) {
	l := p.Language
	runsOnJVM := l.Conventions == language.JavaConventions || l.Conventions == language.KotlinConventions
	if !runsOnJVM || l.Speedup == language.NoSpeedup || p.layout.Build != nil || maySeeHashCodes(p.layout.Files) {
		return func() *cache.Entry { return nil }
	}
	result := make(chan *cache.Entry, 1)
	go func() { result <- b.jvmArchive(ctx, l) }()
	return func() *cache.Entry { return <-result }
}

// maySeeHashCodes reports whether a program's output may depend on identity hash codes, as the order of a HashMap
// whose keys are enums does. Those are the same in each run, but others with the archive, so such a program gets none.
func maySeeHashCodes(files []problems.File) bool {
	return slices.ContainsFunc(files, func(file problems.File) bool {
		text := strings.ToLower(string(file.Data))
		return strings.Contains(text, "hash") || strings.Contains(text, "collectors")
	})
}

// jvmArchive returns the entry that holds the language's archive, or nil if there is none.
func (b *Builder) jvmArchive(ctx context.Context, l *language.Language) *cache.Entry {
	t, err := b.toolchain(l) // A program's own toolchain may name its jars.
	if err != nil {
		return nil
	}
	c, ok := jvmArchiveCompilation(t)
	if !ok {
		return nil
	}
	key := programKey(slices.Concat([]string{"shared", t.identity}, c.args), c.files)
	build := func(dir string) error {
		return b.Runner.WithSlot(ctx, func() error { return b.buildJVMArchive(ctx, c, dir) })
	}
	entry := b.sharedEntry(ctx, key, build)
	if !b.checkJVMArchive(entry, false) {
		entry = b.sharedEntry(ctx, key, build)
	}
	if entry == nil || strings.Contains(entry.Dir, ":") { // A colon separates two archives.
		return nil
	}
	if _, err := os.Stat(filepath.Join(entry.Dir, jvmArchiveFile)); err != nil {
		return nil
	}
	return entry
}

// jvmArchiveCompilation returns a script that lists the classes that the sample loads, archives them together with
// those of the JDK's own list, and checks that the language's command accepts the result. ok is false unless that
// command starts a class with the java of a JDK.
func jvmArchiveCompilation(t *toolchain) (c compilation, ok bool) {
	const sample, list, memory = "RuntimeSample", ".classes", 256 << 20
	java := t.run[0]
	javac := filepath.Join(filepath.Dir(java), "javac")
	class := slices.Index(t.run, "{class}")
	if _, err := os.Stat(javac); err != nil || class < 1 || filepath.Base(java) != "java" {
		return c, false
	}
	options := language.Layout{}.Expand(t.run[1:class], ".sample", memory)
	var script []string
	for _, command := range [][]string{
		{javac, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx256m",
			"-proc:none", "-d", ".sample", sample + ".java"},
		slices.Concat([]string{java}, options, []string{"-XX:DumpLoadedClassList=" + list, "-cp", ".sample", sample}),
		// Under G1 the archive also gets the objects of a started JVM, which newer JDKs load under any collector. The
		// sample's own classes are not on this class path, so they are left out and any class path fits the archive.
		{java, "-Xshare:dump", "-XX:+UseG1GC", "-Xmx128m", "-XX:-UsePerfData",
			"-XX:ExtraSharedClassListFile=" + list, "-XX:SharedArchiveFile=" + jvmArchiveFile},
		slices.Concat([]string{java}, jvmArchiveFlags(jvmArchiveFile), options, []string{"-Xshare:on", "-version"}),
	} {
		script = append(script, shellquote.Join(command...))
	}
	return compilation{
		args: []string{"/bin/sh", "-c", strings.Join(script, " && ")}, env: t.env, read: t.read,
		files: []problems.File{{Name: sample + ".java", Data: runtimeSample}},
	}, true
}

// buildJVMArchive fills a new cache entry. If the JDK cannot make an archive, the entry holds the reason in its place,
// so that later processes do not try again. The caller must hold a slot.
func (b *Builder) buildJVMArchive(ctx context.Context, c compilation, dir string) error {
	result, err := b.compile(ctx, c, dir)
	if err != nil || result.OK {
		return err
	}
	return errors.Join(os.RemoveAll(filepath.Join(dir, jvmArchiveFile)),
		os.WriteFile(filepath.Join(dir, "failure.log"), []byte(result.Log), 0o644))
}

// checkJVMArchive is [entryMatches] for an archive, which may be nil. It drops one that has changed, so that the next
// program gets a new one. The JVM checks only the header, and can crash on damage elsewhere.
func (b *Builder) checkJVMArchive(archive *cache.Entry, thorough bool) bool {
	if archive == nil || entryMatches(archive, thorough) {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.shared, func(_ cache.Key, entry *cache.Entry) bool { return entry == archive })
	archive.Release()
	return false
}

// withJVMArchive makes a run of java use the archive, unless that is nil. The language's own flags come later, and win.
func withJVMArchive(spec sandbox.Spec, archive *cache.Entry) sandbox.Spec {
	if archive == nil || spec.Limits.Memory > maxJVMArchiveMemory {
		return spec
	}
	spec.Args = slices.Insert(spec.Args, 1, jvmArchiveFlags(filepath.Join(archive.Dir, jvmArchiveFile))...)
	spec.Read = append(spec.Read, archive.Dir)
	return spec
}
