package build

// This file builds a program with its problem's own command, such as make.

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/memcheck"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ownBuildScript is given the file that is run as its name, and then the problem's command. If that file is a
// symbolic link it is replaced with a copy, because only regular files are copied out of the sandbox.
const ownBuildScript = `mkdir -p .tmp && export TMPDIR="$PWD/.tmp" PATH="$PWD/` + wrapperDir + `:$PATH" || exit
"$@" || exit
if [ -L "$0" ]; then cp "$0" .run && mv -f .run "$0"; fi`

// wrapperDir holds scripts that stand in for the compilers, and add flags to whatever a Makefile gives them.
const wrapperDir = ".compilers"

// maxMissingFolders bounds how often a build is tried again with a folder that it expected.
const maxMissingFolders = 4

var (
	// compilers are the names by which a Makefile calls the compiler of each language.
	compilers = map[string][]string{"c": {"cc", "gcc", "clang"}, "cpp": {"c++", "g++", "clang++"}}
	// missingFolder matches a compiler's error for an output in a folder that does not exist, and captures that.
	missingFolder = lazyregexp.New(`(?:can't create|cannot open output file|opening dependency file) ` +
		`(\S+)/[^/\s]+: No such file`)
	// missingProgram matches how make or a shell reports a program that it cannot find on the PATH.
	missingProgram = lazyregexp.New(`(?m)^\S*(?:make(?:\[\d+\])?|sh|` + wrapperDir + `/\S+): (?:(?:line )?\d+: )?` +
		`(?:exec: )?([\w+.-]+): (?:(?:[cC]ommand )?not found|No such file or directory\n.*Error 127)`)
	// makefileError matches make's own complaint about a line of a Makefile.
	makefileError = lazyregexp.New(`(?m)^(?:GNUm|M|m)akefile:(\d+): \*\*\* (.*?)\.? +Stop\.`)
	// unknownFlag matches the error of GCC or Clang for a flag that it does not have.
	unknownFlag = lazyregexp.New(`(?m)^[\w+-]+: error: (?:unrecognized command.line option|unknown argument).*`)
)

// ownToolchain returns the language's toolchain with the problem's commands in the place of its own.
func (b *Builder) ownToolchain(l *language.Language, build problems.Build) (*toolchain, error) {
	base, err := b.toolchain(l)
	if err != nil {
		return nil, err
	}
	t := &toolchain{
		Language: l, base: base, read: slices.Clone(base.read), bins: slices.Clone(base.bins),
		identity: fmt.Sprintf("%s %q", base.identity, build),
	}
	command, run := slices.Clone(build.Command), slices.Clone(build.Run)
	for _, words := range [][]string{command, run} {
		name := words[0]
		if isBuiltPath(name) {
			continue
		}
		if words[0], err = t.add(name); err != nil {
			return nil, fault.NoToolchainf(`the problem's "build" needs %s: %v. Install it; on Debian or Ubuntu: `+
				`sudo apt install %s. If it is a file of the program, write ./%[3]s`, name, err, path.Base(name))
		}
		t.bins = append(t.bins, filepath.Dir(words[0]))
	}
	t.compile = append([]string{"/bin/sh", "-c", ownBuildScript, build.Run[0]}, command...)
	if isBuiltPath(run[0]) {
		run[0] = "{dir}/" + path.Clean(run[0])
	}
	t.run = run
	t.env = slices.Concat(environment(t.bins), slices.DeleteFunc(slices.Clone(base.env), func(variable string) bool {
		return strings.HasPrefix(variable, "PATH=") || strings.HasPrefix(variable, "LANG=")
	}))
	return t, nil
}

// isBuiltPath reports whether a command's first word names a file of the program, and not one of the host.
func isBuiltPath(name string) bool { return strings.Contains(name, "/") && !path.IsAbs(name) }

// compilerWrappers returns a script for each compiler that has flags to add: the problem's, and then those of the
// memory check's tool, unless that is empty.
func compilerWrappers(t *toolchain, flags map[string][]string, tool memcheck.Tool) (wrappers []problems.File) {
	for _, id := range []string{"c", "cpp"} {
		for _, name := range compilers[id] {
			added, filter := flags[id], ""
			if tool != "" {
				added = slices.Concat(added, tool.Flags(name))
				filter = fmt.Sprintf(`for word; do shift; case $word in %s) ;; *) set -- "$@" "$word";; esac; done`,
					strings.Join(memcheck.HindersCheck, "|"))
			}
			if len(added) == 0 {
				continue
			}
			script := fmt.Sprintf("#!/bin/sh\nexport %s\nset -- \"$@\" %s\n%s\nexec %s \"$@\"\n",
				shellquote.Join(environment(t.bins)[0]), shellquote.Join(added...), filter, name)
			wrappers = append(wrappers, problems.File{Name: path.Join(wrapperDir, name), Data: []byte(script)})
		}
	}
	return wrappers
}

// compileOwn runs the problem's command. Uploads lose their empty folders, so it adds those that the build misses.
func (b *Builder) compileOwn(
	ctx context.Context, t *toolchain, layout language.Layout, out string,
) (compileResult, error) {
	c := compilation{args: t.compile, env: t.env, read: t.read, files: slices.Clone(layout.Files)}
	c.files = slices.DeleteFunc(c.files, func(file problems.File) bool {
		return strings.HasPrefix(file.Name+"/", wrapperDir+"/")
	})
	c.files = append(c.files, layout.Extra...)
	for tries := 0; ; tries++ {
		result, err := b.compile(ctx, c, out)
		if err != nil {
			return result, err
		}
		if result.OK {
			return checkBuilt(result, layout, out)
		}
		folder := missingFolder.FindStringSubmatch(result.Log)
		if folder == nil || tries == maxMissingFolders || !language.CanAdd(c.files, path.Join(folder[1], ".keep")) {
			return b.explainFailedBuild(result, layout)
		}
		c.files = append(c.files, problems.File{Name: path.Join(folder[1], ".keep")})
	}
}

// checkBuilt fails a build that has not made the file that is to be run.
func checkBuilt(result compileResult, layout language.Layout, out string) (compileResult, error) {
	name := layout.Build.Run[0]
	if info, err := os.Stat(filepath.Join(out, name)); !isBuiltPath(name) || err == nil && info.Mode().IsRegular() {
		return result, nil
	}
	complaint := fmt.Sprintf("%q ended without making %s", strings.Join(layout.Build.Command, " "), name)
	if _, isIncluded := layout.Makefile(); isIncluded {
		return result, fault.NoToolchainf(`%s; correct the problem's Makefile, or "run" in its "build"`, complaint)
	}
	return compileResult{Log: complaint + ", which is the program that the tests run.\n" + result.Log}, nil
}

// explainFailedBuild starts the log with the cause in plain words. It returns an error if the cause is the
// problem's Makefile or the host.
func (b *Builder) explainFailedBuild(result compileResult, layout language.Layout) (compileResult, error) {
	makefile, isIncluded := layout.Makefile()
	usesMake := strings.HasSuffix(layout.Build.Command[0], "make") && path.Base(layout.Build.Command[0]) != "cmake"
	missing := missingProgram.FindStringSubmatch(result.Log)
	broken := makefileError.FindStringSubmatch(result.Log)
	switch {
	case missing != nil && (isIncluded || makefile == ""):
		return result, fault.NoToolchainf("the problem's build needs %s, which is not among the system's programs; "+
			"install it", missing[1])
	case missing != nil:
		result.Notes = append(result.Notes, fmt.Sprintf("%s asks for %s, which this host does not have; have it installed",
			makefile, missing[1]))
	case broken != nil && isIncluded:
		return result, fault.NoToolchainf("the problem's own Makefile is broken; correct it:\n%s", broken[0])
	case isIncluded && unknownFlag.MatchString(result.Log):
		return result, fault.NoToolchainf(`the compiler refuses a flag; correct the problem's Makefile or "flags":`+"\n%s",
			unknownFlag.FindString(result.Log))
	case broken != nil:
		cause := broken[2]
		if strings.HasPrefix(cause, "missing separator") {
			cause = "it is neither a rule nor a variable, and a rule's commands must start with a tab"
		}
		result.Log = fmt.Sprintf("The Makefile is broken at line %s: %s.\n%s", broken[1], cause, result.Log)
	case usesMake && makefile == "":
		result.Log = "There is no Makefile: this problem is built with make, so send one with the sources, " +
			"in the top folder.\n" + result.Log
	}
	return result, b.checkLandlock(result)
}
