package build

// This file compiles with a problem's own flags and jars.

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/repair"
)

// noLeakSanitizer is in the environment of a program whose flags the judge did not choose. LeakSanitizer needs
// ptrace, which the sandbox forbids, so it would fail every program that was compiled with -fsanitize=address.
const noLeakSanitizer = "ASAN_OPTIONS=detect_leaks=0"

// compileStrictly compiles the sources as they were written, so that the problem's flags decide what is an
// error. Only a program that they accept gets the repairs of [repair.Always]. Every accepted program is optimised
// alike in the end, so that all are timed alike.
func (b *Builder) compileStrictly(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	result, err := b.compileProgram(ctx, t, layout, out)
	// GCC finds more to warn of when it optimises, so the judge's own -O2 must not have the last word.
	unoptimised := err == nil && !result.OK && addsOptimisation(t, layout)
	if unoptimised {
		result, err = b.compileProgram(ctx, t, withFlag(layout, "-O0"), out)
	}
	if err != nil || !result.OK {
		return result, err
	}
	layout.Notes = nil
	repaired := repair.Always(t.Language, layout)
	if len(repaired.Notes) == 0 && !unoptimised {
		return result, nil
	}
	next, err := b.compileProgram(ctx, t, withFlag(repaired, "-w"), out)
	next.Notes = append(repaired.Notes, next.Notes...)
	if next.OK {
		next.Log = result.Log
	}
	return next, err
}

// addsOptimisation reports whether the language's command optimises, and the problem's flags do not choose a level.
func addsOptimisation(t *toolchain, layout language.Layout) bool {
	choosesLevel := func(flag string) bool { return strings.HasPrefix(flag, "-O") }
	return layout.Build == nil && slices.Contains(t.compile, "-O2") && !slices.ContainsFunc(layout.Flags, choosesLevel)
}

func withFlag(layout language.Layout, flag string) language.Layout {
	layout.Flags = append(slices.Clip(layout.Flags), flag)
	return layout
}

// checkFlags returns an error if a program failed to compile, with that log, because the compiler refuses the
// flags that were added. It then says the same of the language's hello program.
func (b *Builder) checkFlags(ctx context.Context, built *Built, log string) error {
	if len(built.flags) == 0 || built.Language.Hello == "" {
		return nil
	}
	t, err := b.toolchain(built.Language)
	if err != nil {
		return err
	}
	hello, err := t.Arrange(t.HelloProgram(), "")
	if err != nil {
		return err
	}
	hello.Flags = slices.Concat(hello.Flags, built.flags)
	for _, file := range built.layout.IncludedFiles() { // A flag may name a header or a library.
		if language.CanAdd(hello.Files, file.Name) {
			hello.Extra = append(hello.Extra, file)
		}
	}
	out, err := os.MkdirTemp(b.Cache.WorkDir(), "hello-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(out)
	result, err := b.compileWithSpeedup(ctx, t, hello, out)
	complaint := strings.TrimSpace(result.Log)
	first, _, _ := strings.Cut(complaint, "\n")
	first = first[strings.Index(first, ": ")+1:] // A Makefile may call the compiler by another name.
	if err != nil || result.OK || !strings.Contains(log, first) {
		return err
	}
	return fault.NoToolchainf("the %s compiler refuses the flags %s, even for a program that is known to be right:\n"+
		"%s\n%s", t.Name, strings.Join(built.flags, " "), complaint, built.flagsRemedy)
}

// withJars returns a copy of the toolchain that has the jars at the end of its class paths.
func (t *toolchain) withJars(jars []string) *toolchain {
	if len(jars) == 0 {
		return t
	}
	with := *t
	with.compile = t.extendClassPath(t.compile, ":"+strings.Join(jars, ":"))
	with.run = t.extendClassPath(t.run, ":{dir}/"+strings.Join(jars, ":{dir}/"))
	with.identity += " with jars"
	return &with
}

// extendClassPath appends to the class path of a command. If it states none, that is CLASSPATH or else ".".
func (t *toolchain) extendClassPath(command []string, more string) []string {
	command = slices.Clone(command)
	for i := 1; i < len(command); i++ {
		if slices.Contains([]string{"-cp", "-classpath", "--class-path"}, command[i-1]) {
			command[i] += more
			return command
		}
	}
	classPath := "."
	for _, variable := range t.env {
		if value, ok := strings.CutPrefix(variable, "CLASSPATH="); ok {
			classPath = value
		}
	}
	return slices.Insert(command, min(1, len(command)), "-cp", classPath+more)
}
