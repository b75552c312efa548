package problems_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

// files maps paths to contents. Contents of "-> TARGET" make a link.
type files map[string]string

// enter writes the files into a new folder, and makes that the current one.
func (f files) enter(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func wantError(t *testing.T, err error, prefix string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), prefix) {
		t.Errorf("\n got %v\nwant %s", err, prefix)
	}
}

func read(t *testing.T, data problems.Data) string {
	t.Helper()
	if data == nil {
		return "none"
	}
	r, err := data.Open()
	must(t, err)
	defer r.Close()
	text, err := io.ReadAll(r)
	must(t, err)
	return string(text)
}

// describeTests gives a line for each test, with * after the name of a sample.
func describeTests(t *testing.T, p *problems.Problem) []string {
	t.Helper()
	var lines []string
	for _, test := range p.Tests {
		name, input := test.Name, read(t, test.Input)
		if test.Sample {
			name += "*"
		}
		if test.Generator != nil {
			input = fmt.Sprintf("%s%q", test.Generator.Program.Name, test.Generator.Args)
		}
		lines = append(lines, name+"|"+input+"|"+read(t, test.Answer))
	}
	return lines
}
