package build

// This file builds folders that bring their own build and run scripts.

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// scriptedBuild runs the folder's build script. If run is a symbolic link it is replaced with a copy,
// because only regular files are copied out of the sandbox.
const scriptedBuild = `mkdir -p .tmp && export TMPDIR="$PWD/.tmp" || exit
if [ -f build ]; then ./build || exit; fi
if [ -L run ]; then cp run .run && mv -f .run run; fi
[ -f run ] || { echo "the build script made no file named run" >&2; exit 1; }`

var (
	// commandWord matches a word where a shell looks for a command, or an interpreter on a #! line.
	commandWord = lazyregexp.New("(?m)(?:^|[;&|(`])[ \\t]*" +
		"(?:(?:exec|(?:#!\\S*)?env|then|do|else)[ \\t]+)*([\\w+.-]+)(?:[ \\t]|$)")
	// probesForCommand matches a script that tests whether a program exists, and so may work without it.
	probesForCommand = lazyregexp.New(`\b(?:command -v|which|type|hash) |\|\|`)
	// notFound matches the message with which a shell or env reports a missing program.
	notFound = lazyregexp.New(`(?m)^.*(?:: (?:command )?not found|` +
		`env: .*No such file or directory|: bad interpreter.*)$`)
)

// scriptToolchain adds to the system's programs the toolchains that the scripts name.
func (b *Builder) scriptToolchain(l *language.Language, layout language.Layout) (*toolchain, error) {
	t := &toolchain{Language: l, compile: []string{"/bin/sh", "-c", scriptedBuild}, run: l.Run, identity: scriptedBuild}
	text := layout.Commands()
	words := strings.FieldsFunc(string(text), func(r rune) bool { return strings.ContainsRune(" \t\n;&|()`'\"=/", r) })
	var called, bins []string
	for _, match := range commandWord.FindAllSubmatch(text, -1) {
		called = append(called, string(match[1]))
	}
	for _, other := range b.Languages {
		isIn := func(list []string) bool {
			return slices.ContainsFunc(commandsOf(other), func(name string) bool { return slices.Contains(list, name) })
		}
		if !isIn(words) {
			continue
		}
		found, err := b.toolchain(other)
		if err != nil && isIn(called) && !probesForCommand.Match(text) {
			return nil, err
		}
		if err == nil {
			bins = append(bins, found.bins...)
			t.identity += found.identity
			t.read = append(t.read, found.read...)
			t.env = append(t.env, other.Env...)
		}
	}
	// The system's folders come last in PATH, so that their python3 does not hide the user's.
	bins = slices.DeleteFunc(bins, func(bin string) bool { return slices.Contains(systemBins, bin) })
	t.env = append(environment(bins), t.env...)
	slices.Sort(t.read)
	t.read = slices.Compact(t.read)
	return t, nil
}

// commandsOf lists the commands that a script would use to compile or run the language.
func commandsOf(l *language.Language) []string {
	names := slices.Clone(l.Interpreters)
	switch {
	case l.Conventions == language.JavaConventions:
		names = append(names, "java")
	case len(l.Compile) == 0:
		names = append(names, filepath.Base(l.Run[0]))
	}
	if len(l.Compile) > 0 {
		names = append(names, filepath.Base(l.Compile[0]))
	}
	return names
}

// compileScripted runs the build script. It returns an error, and not a failed build, if the host lacks a
// command or the isolation level forbids what the script does.
func (b *Builder) compileScripted(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	result, err := b.compile(ctx, compilation{args: t.compile, env: t.env, read: t.read, files: layout.Files}, out)
	if missing := notFound.FindString(result.Log); err == nil && !result.OK && missing != "" {
		return result, fault.NoToolchainf("the build script needs a program that is not among the system's; "+
			"install it: %s", missing)
	}
	if err != nil {
		return result, err
	}
	return result, b.checkLandlock(result)
}

// checkLandlock returns an error if a build failed for what the isolation level landlock forbids.
func (b *Builder) checkLandlock(result compileResult) error {
	if result.OK || b.Runner.Pool.Host().Level != sandbox.Landlock || !mentions(result.Log, syscall.EACCES) {
		return nil
	}
	return fmt.Errorf("the isolation level landlock is the likely cause of this failed build: "+
		"a build script cannot write to /tmp, or run a program that it has made; "+
		"\"judge doctor\" says how to get a stronger level\n%s", strings.TrimSpace(result.Log))
}
