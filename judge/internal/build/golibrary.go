package build

import (
	"bytes"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filecopy"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// usualPackages make up the library that nearly all Go programs share. The judge
// imports most of them, so building the judge has left them in Go's own cache.
var usualPackages = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "io", "io/ioutil", "log", "maps",
	"math", "math/big", "math/bits", "math/rand", "math/rand/v2", "os", "reflect", "regexp", "runtime", "runtime/debug",
	"slices", "sort", "strconv", "strings", "sync", "time", "unicode", "unicode/utf8", "unsafe",
}

const (
	packageList = "packages"
	// goScript is given the folder of Go's tools, and then flags and the sources.
	goScript = `tools=$1; shift
"$tools/compile" -p main -complete -pack -trimpath "$PWD" -importcfg .imports -o .main.a "$@" &&
exec "$tools/link" -importcfg .imports -buildmode exe -s -w -o main.out .main.a`
	// goCacheScript is given a build cache as its name, and then the go command.
	goCacheScript = `export GOCACHE="$PWD/.go-cache"
cp -R "$0" "$GOCACHE" && "$@" && rm -rf "$GOCACHE"`
)

// publicPackage is the form of an import path in the standard library.
var publicPackage = lazyregexp.New(`^[a-z][a-z0-9]*(/[a-z][a-z0-9]*)*$`)

// withGoLibrary calls Go's compiler and linker itself, on a standard library
// that is already compiled. The go command would compile it anew each time,
// as a submission gets no build cache that it could write.
func (b *Builder) withGoLibrary(
	ctx context.Context, t *toolchain, layout language.Layout, plain compilation,
) compilation {
	root := filepath.Dir(filepath.Dir(t.compile[0]))
	tools := filepath.Join(root, "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)
	packages, ok := standardImports(root, layout)
	if _, err := os.Stat(filepath.Join(tools, "link")); !ok || err != nil {
		return b.withGoCache(ctx, t, plain)
	}
	key := cache.KeyOf(append([]string{string(t.Speedup), t.identity}, packages...)...)
	shared := b.sharedEntry(ctx, key, func(dir string) error {
		return b.exportGo(ctx, t, packages, dir)
	})
	if shared == nil {
		return plain
	}
	list, err := os.ReadFile(filepath.Join(shared.Dir, packageList))
	if err != nil {
		return plain
	}
	var imports []byte
	for i, name := range strings.Fields(string(list)) {
		imports = fmt.Appendf(imports, "packagefile %s=%s/%d.a\n", name, shared.Dir, i)
		if short, vendored := strings.CutPrefix(name, "vendor/"); vendored {
			imports = fmt.Appendf(imports, "importmap %s=%s\n", short, name)
		}
	}
	return compilation{
		args:  slices.Concat([]string{"/bin/sh", "-c", goScript, "sh", tools}, layout.Flags, layout.Sources),
		env:   append(plain.env, "GOMAXPROCS=1", "GOGC=400"),
		read:  plain.read,
		files: append(plain.files, problems.File{Name: ".imports", Data: imports}),
	}.withShared(shared)
}

// withGoCache gives the go command a copy of a build cache that holds the
// commonest packages. It serves programs with modules or embedded files.
func (b *Builder) withGoCache(ctx context.Context, t *toolchain, plain compilation) compilation {
	warm := compilation{
		args: []string{
			"/bin/sh", "-c", `GOCACHE="$PWD/cache" exec "$@"`, "sh",
			t.compile[0], "build", "bufio", "embed", "fmt", "sort",
		},
		env:  plain.env,
		read: plain.read,
	}
	shared := b.sharedOutput(ctx, t, warm, "cache")
	if shared == nil {
		return plain
	}
	plain.args = append([]string{"/bin/sh", "-c", goCacheScript, filepath.Join(shared.Dir, "cache")}, plain.args...)
	return plain.withShared(shared)
}

// standardImports returns the usual packages and any others that the program
// imports. It fails for a program that needs more of the go command than that.
func standardImports(root string, layout language.Layout) (packages []string, ok bool) {
	exists := func(name string) bool {
		sources, _ := filepath.Glob(filepath.Join(root, "src", name, "*.go"))
		return len(sources) > 0
	}
	packages = slices.DeleteFunc(slices.Clone(usualPackages), func(name string) bool {
		_, err := os.Stat(filepath.Join(root, "src", name))
		return err != nil
	})
	isForGoCommand := func(flag string) bool { return !strings.HasPrefix(flag, language.GoLanguageFlag) }
	if slices.ContainsFunc(layout.Flags, isForGoCommand) {
		return nil, false
	}
	for _, source := range layout.Sources {
		data := layout.Data(source)
		if bytes.Contains(data, []byte("//go:embed")) || bytes.Contains(data, []byte("//go:debug")) {
			return nil, false
		}
		// The compiler will report a syntax error.
		file, _ := parser.ParseFile(token.NewFileSet(), source, data, parser.ImportsOnly)
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			if slices.Contains(packages, name) {
				continue
			}
			parts := strings.Split(name, "/")
			restricted := slices.Contains(parts, "internal") || parts[0] == "cmd" || parts[0] == "vendor"
			if !publicPackage.MatchString(name) || restricted || !exists(name) {
				return nil, false
			}
			packages = append(packages, name)
		}
	}
	slices.Sort(packages)
	return packages, true
}

// exportGo copies the compiled packages, with all that they import, into dir.
// It runs outside the sandbox to use the user's own build cache, and compiles
// nothing but the standard library.
func (b *Builder) exportGo(ctx context.Context, t *toolchain, packages []string, dir string) error {
	scratch, err := os.MkdirTemp(b.Cache.WorkDir(), "go-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	buildCaches := []string{os.Getenv("GOCACHE"), "", scratch}
	if userCache, err := os.UserCacheDir(); err == nil {
		buildCaches[1] = filepath.Join(userCache, "go-build")
	}
	var listing []byte
	for _, buildCache := range slices.DeleteFunc(buildCaches, func(path string) bool { return path == "" }) {
		command := exec.CommandContext(ctx, t.compile[0], append([]string{"list", "-export", "-deps", "-f",
			"{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}"}, packages...)...)
		command.Dir = scratch
		command.Env = append(slices.Clip(t.env), "GOCACHE="+buildCache, "GOTMPDIR="+scratch, "GO111MODULE=off",
			"GOENV=off")
		if listing, err = command.Output(); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	var names []string
	for line := range strings.Lines(string(listing)) {
		if name, archive, ok := strings.Cut(strings.TrimSuffix(line, "\n"), " "); ok {
			copied := filepath.Join(dir, strconv.Itoa(len(names))+".a")
			if err := filecopy.Overwrite(copied, archive, 0o666); err != nil {
				return err
			}
			names = append(names, name)
		}
	}
	return os.WriteFile(filepath.Join(dir, packageList), []byte(strings.Join(names, "\n")), 0o644)
}
