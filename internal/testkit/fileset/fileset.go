// Package fileset writes the folders and archives that tests hand in.
package fileset

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Contents holds the text of files by name. A text that starts with "->" is a link's target.
type Contents map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Zipped returns the bytes of a zip of the files.
func (c Contents) Zipped(t testing.TB) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		text, isLink := strings.CutPrefix(c[name], "->")
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := w.CreateHeader(header)
		check(t, err)
		_, err = file.Write([]byte(text))
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

// AsFolder writes the files to a temporary folder, and returns its path.
func (c Contents) AsFolder(t testing.TB) string {
	dir := t.TempDir()
	for name, text := range c {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			check(t, os.Symlink(target, path))
		} else {
			check(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

// AsZip writes the files to a temporary zip, and returns its path.
func (c Contents) AsZip(t testing.TB) string {
	return filepath.Join(Contents{"download.zip": c.Zipped(t)}.AsFolder(t), "download.zip")
}
