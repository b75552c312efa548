package intake

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// contents holds files by name. One that starts with "->" is a link.
type contents map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c contents) zipped(t testing.TB) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range sortedKeys(c) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		text, isLink := strings.CutPrefix(c[name], "->")
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := w.CreateHeader(header)
		must(t, err)
		_, err = file.Write([]byte(text))
		must(t, err)
	}
	must(t, w.Close())
	return out.String()
}

func (c contents) asFolder(t testing.TB) string {
	dir := t.TempDir()
	for name, text := range c {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

func (c contents) asZip(t testing.TB) string {
	return filepath.Join(contents{"download.zip": c.zipped(t)}.asFolder(t), "download.zip")
}

func open(t testing.TB, path string) *Download {
	t.Helper()
	d, err := Open(path)
	must(t, err)
	t.Cleanup(func() { d.Close() })
	return d
}

// describe gives a line for each student, with what their files hold.
func describe(d *Download) (lines []string) {
	for _, s := range d.Students {
		line := s.ID + "|" + s.Name + "|"
		if s.Late {
			line += " late"
		}
		if !s.Submitted.IsZero() {
			line += s.Submitted.Format(" 2006-01-02T15:04:05Z07")
		}
		for _, file := range s.Files {
			data, err := file.Read()
			if err != nil {
				data = []byte("unreadable")
			}
			line += fmt.Sprintf(" %s=%s", file.Name, data)
		}
		if s.Err != nil {
			line += " broken"
		}
		lines = append(lines, line)
	}
	return lines
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

// expect checks the same files as a zip and as a folder, bare and in a wrapper.
func expect(t *testing.T, c contents, layout string, want ...string) {
	t.Helper()
	wrapped := contents{"__MACOSX/._Week 3": "", ".DS_Store": ""}
	for name, text := range c {
		wrapped["Week 3/"+name] = text
	}
	for _, path := range []string{c.asZip(t), c.asFolder(t), wrapped.asZip(t)} {
		d := open(t, path)
		if d.Layout != layout {
			t.Errorf("%s has the layout %s, want %s", path, d.Layout, layout)
		}
		equal(t, describe(d), want...)
	}
}

func isSource(name string) bool {
	return slices.Contains([]string{".c", ".cpp", ".go", ".java", ".js", ".py", ".rs", ".kt"}, extension(name))
}
