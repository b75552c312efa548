package scaffold

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	head = "# Mine.\nversion: 1\nproblems:\n"
	grid = "    - id: grid\n      tests:\n        - name: a\n          answer: '1'   # why\n          input: |\n            #.\n            ##\n"
)

var sum = contestProblem(".go", Tools{})

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "problems.yaml")
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func ids(t *testing.T, path string) []string {
	t.Helper()
	catalogue, err := problems.LoadCatalogue(path)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, p := range catalogue.Problems {
		all = append(all, p.ID)
	}
	return all
}

func indented(n int) string {
	margin := strings.Repeat(" ", n)
	return margin + strings.ReplaceAll(strings.TrimSuffix(sum.entryFor("sum"), "\n"), "\n", "\n"+margin) + "\n"
}

func TestTheUsersTextIsLeftAsItWas(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	utf16 := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	flush := "problems:\n- {id: a, tests: [{name: a, input: a, answer: a}]}\n"
	for name, tt := range map[string]struct{ before, after string }{
		"own indentation":   {head + grid, head + grid + indented(4)},
		"no last newline":   {strings.TrimSuffix(head+grid, "\n"), head + grid + indented(4)},
		"CRLF and a BOM":    {crlf("\ufeff" + head + grid), crlf("\ufeff" + head + grid + indented(4))},
		"UTF-16":            {utf16(head + grid), utf16(head + grid + indented(4))},
		"Windows-1252":      {"# caf\xe9\n" + head + grid, "# caf\xe9\n" + head + grid + indented(4)},
		"a key that trails": {flush + "\n# Last.\nversion: 1\n", flush + indented(0) + "\n# Last.\nversion: 1\n"},
		"a document end":    {"---\n" + head + grid + "...\n", "---\n" + head + grid + indented(4) + "...\n"},
		"an empty list":     {"version: 1\nproblems: [] # soon\n", "version: 1\nproblems: # soon\n" + indented(2)},
		"only a comment":    {"# Mine.", head + indented(2)},
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, tt.before)
			if _, err := sum.Create(path, "sum"); err != nil {
				t.Fatal(err)
			}
			if got := read(t, path); got != tt.after {
				t.Errorf("got:\n%s\nwant:\n%s", got, tt.after)
			}
		})
	}
}

func TestARefusalLeavesNoTrace(t *testing.T) {
	for _, tt := range []struct{ catalogue, id, want string }{
		{head + grid, "../up", `bad id "../up"`},
		{head + grid, "", "id"},
		{head + grid, "GRID", `already has the problem "grid"`},
		{head + grid + "      titel: x\n", "sum", `problems.yaml:11:7: unknown key "titel"`},
		{"version: 1\nproblems: [{id: a}]\n", "sum", "a list written with [ ]"},
	} {
		path := save(t, tt.catalogue)
		if _, err := sum.Create(path, tt.id); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || read(t, path) != tt.catalogue {
			t.Errorf("%q: left %v and:\n%s", tt.want, left, read(t, path))
		}
	}
}

func TestALinkedCatalogueKeepsItsLinkAndMode(t *testing.T) {
	target, link := save(t, head+grid), filepath.Join(t.TempDir(), "problems.yaml")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if _, err := sum.Create(link, "sum"); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o640 || !strings.Contains(read(t, target), "id: sum") {
		t.Errorf("got %v, %v and:\n%s", info, err, read(t, target))
	}
}

func TestIDsThatLookLikeOtherValuesSurviveRunsAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "problems.yaml")
	want := []string{"010", "1e3", "null", "true"}
	var wg sync.WaitGroup
	for _, id := range want {
		wg.Go(func() {
			if _, err := sum.Create(path, id); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if got := slices.Sorted(slices.Values(ids(t, path))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzInsert(f *testing.F) {
	f.Add(head + grid)
	f.Add("problems: [] # soon\r\nversion: 1")
	f.Fuzz(func(t *testing.T, text string) {
		edited, ok := insert(text, "- id: new\n")
		if !ok {
			return
		}
		// Every byte survives in order, but for those of an empty list.
		rest := edited
		for _, b := range []byte(text) {
			if i := strings.IndexByte(rest, b); !strings.ContainsRune("[] \t", rune(b)) {
				if i < 0 {
					t.Fatalf("%q became %q", text, edited)
				}
				rest = rest[i+1:]
			}
		}
	})
}
