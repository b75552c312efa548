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
