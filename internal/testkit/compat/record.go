// Package compat lets tests compare the product with its last release.
//
// A test describes a part of the product as lines of text, each of them one fact that a user can
// rely on. A record is a file with the lines of the last release. "make records" rewrites the records.
package compat

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func recording() bool { return os.Getenv("JUDGE_TEST_RECORD") != "" }

// CheckKept fails the test if lines lack a line of the record at path. New lines pass.
// "make records" adds them to the record, and never removes one.
func CheckKept(t testing.TB, path string, lines []string) {
	t.Helper()
	recorded := read(t, path)
	if lost := lostFrom(recorded, lines); len(lost) > 0 {
		t.Fatalf("the last release had these, as %s records, and they are gone or changed; restore them:\n%s",
			path, strings.Join(lost, "\n"))
	}
	if recording() {
		write(t, path, lines)
	}
}

// CheckSame fails the test with the advice unless lines are exactly the record at path.
// "make records" writes a record that is missing, and never changes one.
func CheckSame(t testing.TB, path string, lines []string, advice string) {
	t.Helper()
	recorded := read(t, path)
	if recorded == nil {
		write(t, path, lines)
		return
	}
	removed := without(recorded, lines)
	added := without(lines, recorded)
	if len(removed)+len(added) > 0 {
		t.Fatalf("%s no longer holds; %s\nremoved:\n%s\nadded:\n%s",
			path, advice, strings.Join(removed, "\n"), strings.Join(added, "\n"))
	}
}

// lostFrom returns the recorded lines that are gone. A JSON field that was optional and is now always present
// does not count as gone.
func lostFrom(recorded, lines []string) []string {
	return slices.DeleteFunc(without(recorded, lines), func(line string) bool {
		return slices.Contains(lines, strings.TrimSuffix(line, optional))
	})
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// read returns nil only for a record that is about to be written for the first time.
func read(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && recording() {
		return nil
	}
	if err != nil {
		t.Fatalf(`%v; restore the record, or write a new one with "make records"`, err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func write(t testing.TB, path string, lines []string) {
	t.Helper()
	sorted := slices.Compact(slices.Sorted(slices.Values(lines)))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(sorted, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}
