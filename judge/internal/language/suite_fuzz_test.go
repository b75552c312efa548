package language

import (
	"bytes"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// FuzzInGoPackage checks that the rewritten source keeps its lines, by which errors are reported.
func FuzzInGoPackage(f *testing.F) {
	f.Add("// package a\npackage b\nfunc main() { main() }\nfunc (T) main() {}\n")
	f.Add("package")
	f.Fuzz(func(t *testing.T, source string) {
		got := inGoPackage(problems.File{Name: "a.go", Data: []byte(source)}, "other")
		if bytes.Count(got, []byte("\n")) != bytes.Count([]byte(source), []byte("\n")) {
			t.Errorf("got %q", got)
		}
	})
}

// FuzzPlacePackage checks that no test file or file name leads to a layout that cannot be written.
func FuzzPlacePackage(f *testing.F) {
	f.Add("from shop.sale.cart import (a, # b\n c as d)\nd.e", "src/sale/Cart.py", "c.py")
	f.Add("from shop import cart\ncart.size()", "cart.py", "shop/__init__.py")
	f.Fuzz(func(t *testing.T, tests, first, second string) {
		layout := Layout{Files: []problems.File{{Name: first}, {Name: second}}, Renamed: map[string]string{}}
		if checkFiles("", layout.Files) != nil {
			return
		}
		if paths := layout.submodules("shop", nil, tests); len(paths) > 0 {
			layout.placeSubmodules(paths)
		}
		for _, file := range layout.Files {
			if !isPlainPath(file.Name) {
				t.Errorf("got the name %q", file.Name)
			}
		}
		packagesUsed(tests, []string{first})
	})
}
