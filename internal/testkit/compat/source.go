package compat

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Source is a package after type checking, without its tests.
type Source struct {
	Package *types.Package
	info    *types.Info
}

// Load checks the types of the package in dir. Its imports come from Go's build cache.
func Load(t testing.TB, dir string) Source {
	t.Helper()
	path, exports := listExports(t, dir)
	found, err := build.ImportDir(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", open)}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	checked, err := config.Check(path, positions, files, info)
	if err != nil {
		t.Fatal(err)
	}
	return Source{checked, info}
}

// listExports returns the import path of dir, and the compiled file of each package that it depends on.
func listExports(t testing.TB, dir string) (path string, exports map[string]string) {
	t.Helper()
	list := exec.Command("go", "list", "-buildvcs=false", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	list.Dir = dir
	list.Stderr = t.Output()
	output, err := list.Output()
	if err != nil {
		t.Fatalf("go list in %s: %v", dir, err)
	}
	exports = map[string]string{}
	for line := range strings.Lines(string(output)) {
		var file string
		path, file, _ = strings.Cut(strings.TrimSpace(line), " ") // The package itself comes last.
		exports[path] = file
	}
	return path, exports
}

// ArgumentTypes lists the type of the first argument in each call of the package's function,
// as [reflect.Type.String] writes it.
func (s Source) ArgumentTypes(function string) (names []string) {
	for expression := range s.info.Types {
		if call, isCall := expression.(*ast.CallExpr); isCall && types.ExprString(call.Fun) == function {
			names = append(names, types.TypeString(s.info.TypeOf(call.Args[0]), (*types.Package).Name))
		}
	}
	return names
}
