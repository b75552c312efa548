package grade

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
)

// The contents of the output folder.
const (
	csvFile     = "grades.csv"
	xlsxFile    = "grades.xlsx"
	jsonFile    = "grades.json"
	marksFile   = "marks.csv"
	indexFile   = "index.html"
	uploadStem  = "upload"
	studentsDir = "students"
	storeDir    = ".results"
)

// Folder is the output folder, locked against a second run.
type Folder struct {
	dir   string
	lock  *os.File
	store *store
}

// OpenFolder creates dir if need be. It refuses one with files that it would overwrite and did not write.
func OpenFolder(dir string) (*Folder, error) {
	f := &Folder{dir: dir, store: &store{filepath.Join(dir, storeDir)}}
	if _, err := os.Stat(f.store.dir); err != nil {
		for _, name := range []string{csvFile, xlsxFile, jsonFile, indexFile, studentsDir, uploadStem + ".csv"} {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return nil, fmt.Errorf(
					"%s already holds %s, with no sign that judge wrote it; give --out another folder", dir, name)
			}
		}
	}
	err := cmp.Or(os.MkdirAll(f.store.dir, 0o755), os.MkdirAll(filepath.Join(dir, studentsDir), 0o755))
	if err == nil {
		f.lock, err = os.Open(f.store.dir)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; give --out a folder that you can write", err)
	}
	err = syscall.Flock(int(f.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		f.Close()
		return nil, fmt.Errorf("another judge is grading into %s; wait for it, or give --out another folder", dir)
	}
	for _, sub := range []string{".", studentsDir, storeDir} {
		f.removeIn(sub, atomicfile.IsTemporary)
	}
	return f, nil
}

// Overwrites reports whether grading into dir may replace the spreadsheet at path.
func Overwrites(dir, path string) bool {
	given, err := os.Stat(path)
	outputs := []string{csvFile, xlsxFile, uploadStem + filepath.Ext(path)}
	return err == nil && slices.ContainsFunc(outputs, func(name string) bool {
		written, err := os.Stat(filepath.Join(dir, name))
		return err == nil && os.SameFile(given, written)
	})
}

// Close releases the folder.
func (f *Folder) Close() { f.lock.Close() }

func (f *Folder) removeIn(sub string, stale func(name string) bool) {
	entries, _ := os.ReadDir(filepath.Join(f.dir, sub))
	for _, entry := range entries {
		if stale(entry.Name()) {
			_ = os.Remove(filepath.Join(f.dir, sub, entry.Name()))
		}
	}
}

// writeFile replaces a file atomically. It is for what the next run can make again cheaply.
func writeFile(path string, write func(io.Writer) error) error {
	return atomicfile.File{Path: path, Mode: 0o666}.Write(write)
}

// writeDurably is [writeFile], and also waits until the file is on disk.
func writeDurably(path string, write func(io.Writer) error) error {
	return atomicfile.File{Path: path, Mode: 0o666, Durable: true}.Write(write)
}
