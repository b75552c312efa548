package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
)

func TestAFailedWriteKeepsTheOldFileAndItsTemporaryFileIsRecognised(t *testing.T) {
	for _, durable := range []bool{false, true} {
		dir := t.TempDir()
		file := atomicfile.File{Path: filepath.Join(dir, "grades.csv"), Mode: 0o600, Durable: durable}
		if err := file.WriteBytes([]byte("old")); err != nil {
			t.Fatal(err)
		}
		failure := errors.New("failure")
		err := file.Write(func(io.Writer) error {
			entries, _ := os.ReadDir(dir)
			if len(entries) != 2 || !atomicfile.IsTemporary(entries[0].Name()) {
				t.Errorf("during the write the folder holds %v", entries)
			}
			return failure
		})
		data, _ := os.ReadFile(file.Path)
		entries, _ := os.ReadDir(dir)
		if !errors.Is(err, failure) || string(data) != "old" || len(entries) != 1 {
			t.Errorf("got the error %v, the content %q and the files %v", err, data, entries)
		}
	}
}

func TestAUsersHiddenFilesAreNotTemporary(t *testing.T) {
	for _, name := range []string{".gitignore", ".grades.csv1", ".backup20261226100000", ".grades.csv.20261226100000"} {
		if atomicfile.IsTemporary(name) {
			t.Errorf("%s is taken for a temporary file", name)
		}
	}
}
