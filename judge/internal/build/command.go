package build

// This file fits a language's compile command to a project.

import (
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
)

// plain returns the language's compilation without any speed-up.
func (b *Builder) plain(t *toolchain, layout language.Layout) compilation {
	c := compilation{env: slices.Concat(t.env, layout.Env), read: slices.Clip(t.read), files: slices.Clip(layout.Files)}
	switch {
	case t.Conventions == language.GoConventions:
		return b.goCommand(t, layout, c)
	case len(layout.Crates) > 0:
		c.args = b.cratesCommand(t, layout)
	default:
		c.args = withFlags(layout.Expand(t.compile, ".", b.Limits.Memory), layout.Flags...)
	}
	c.files = slices.Concat(c.files, layout.Extra)
	return c
}

// withFlags appends flags to a command. A long option such as --edition=2024 replaces the command's own, as
// rustc refuses to take one twice.
func withFlags(args []string, flags ...string) []string {
	args = slices.Clone(args)
	for _, flag := range flags {
		if option, _, _ := strings.Cut(flag, "="); option == "--edition" || option == "--crate-name" {
			args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, option+"=") })
		}
		args = append(args, flag)
	}
	return args
}

// cratesCommand compiles each library of a Rust program, and then the program.
func (b *Builder) cratesCommand(t *toolchain, layout language.Layout) []string {
	flags := append(slices.Clip(layout.Flags), "-L.crates")
	script := "mkdir -p .crates"
	for _, crate := range layout.Crates {
		library := language.Layout{Main: crate.Source, Sources: []string{crate.Source}}
		archive := ".crates/lib" + crate.Name + ".rlib"
		args := withFlags(library.Expand(t.compile, ".", b.Limits.Memory), flags...)
		args = withFlags(args, "--crate-type=rlib", "--crate-name="+crate.Name, "--emit=link="+archive)
		if crate.Edition != "" {
			args = withFlags(args, "--edition="+crate.Edition)
		}
		script += " && " + shellquote.Join(args...)
		flags = append(flags, "--extern="+crate.Name+"="+archive)
	}
	program := withFlags(layout.Expand(t.compile, ".", b.Limits.Memory), flags...)
	return append([]string{"/bin/sh", "-c", script + ` && exec "$@"`, "sh"}, program...)
}

// goModuleScript is given the module's folder as its name, and then the go command. That command ignores a
// go.mod that lies in the temporary folder itself.
const goModuleScript = `top=$PWD; mkdir -p .tmp && cd "./$0" && TMPDIR="$top/.tmp" "$@" || exit
if [ "$PWD" != "$top" ] && [ -f main.out ]; then mv main.out "$top"; fi`

// goCommand has the go command run in the module's folder, for the version of Go that the flags choose or
// else the host's.
func (b *Builder) goCommand(t *toolchain, layout language.Layout, c compilation) compilation {
	goVersion := hostGoVersion(t)
	var flags []string
	for _, flag := range layout.Flags {
		if stated, ok := strings.CutPrefix(flag, language.GoLanguageFlag); ok {
			goVersion = stated
			flag = "-gcflags=" + flag // go.mod does not apply to files that are named on the command line
		}
		flags = append(flags, flag)
	}
	if layout.Module != "" && goVersion != "" {
		c.files = layout.FilesForGo(goVersion)
	}
	inModule := layout
	inModule.Sources = flags
	for _, source := range layout.Sources {
		inModule.Sources = append(inModule.Sources, strings.Replace(source, "./"+layout.Module+"/", "./", 1))
	}
	c.args = append([]string{"/bin/sh", "-c", goModuleScript, layout.Module},
		inModule.Expand(t.compile, ".", b.Limits.Memory)...)
	return c
}

// hostGoVersion returns the toolchain's version of the language, such as "1.22", or "" if it states none.
func hostGoVersion(t *toolchain) string {
	text, _ := os.ReadFile(filepath.Join(filepath.Dir(t.compile[0]), "..", "VERSION"))
	first, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimPrefix(version.Lang(first), "go")
}
