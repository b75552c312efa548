package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/judge"
)

type contents = fileset.Contents

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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
	for _, path := range []string{c.AsZip(t), c.AsFolder(t), wrapped.AsZip(t)} {
		d := open(t, path)
		if d.Layout != layout {
			t.Errorf("%s has the layout %s, want %s", path, d.Layout, layout)
		}
		equal(t, describe(d), want...)
	}
}

var languages = []judge.Language{{Extensions: []string{".c"}}}
