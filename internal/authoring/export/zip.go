package export

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
)

// isZip reports whether target names a zip, and not a folder.
func isZip(target string) bool {
	return slices.Contains([]string{".zip", ".kpp"}, strings.ToLower(filepath.Ext(target)))
}

func checkZipTarget(target string) error {
	switch _, err := os.Lstat(target); {
	case err == nil:
		return invalidError{fmt.Errorf("%s exists: remove it, or name a new file", target)}
	case !errors.Is(err, fs.ErrNotExist):
		return cannotWrite(target, err)
	}
	return nil
}

func cannotWrite(target string, cause error) error {
	return invalidError{fmt.Errorf("%s cannot be written (%w): name another file", target, cause)}
}

// saveZip writes the files at the top of a zip, where DOMjudge looks for them. The zip appears only once it is whole.
func saveZip(ctx context.Context, target string, files []file) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return cannotWrite(target, err)
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	err := atomicfile.File{Path: target, Mode: 0o644, Durable: true}.Write(func(w io.Writer) error {
		archive := zipWriter{zip.NewWriter(w), map[string]bool{".": true}}
		for _, f := range files {
			if err := cmp.Or(ctx.Err(), archive.add(f)); err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
		}
		return cmp.Or(archive.Close(), checkZipTarget(target))
	})
	if errors.Is(err, fs.ErrPermission) {
		return cannotWrite(target, err)
	}
	return err
}

type zipWriter struct {
	*zip.Writer
	// written holds the names of the entries so far.
	written map[string]bool
}

func (z zipWriter) add(f file) error {
	if !filepath.IsLocal(f.name) || z.written[f.name] {
		return errors.New("the name is taken, or leads outside the package")
	}
	z.written[f.name] = true
	if err := z.addFolder(path.Dir(f.name)); err != nil {
		return err
	}
	source, err := f.open()
	if err != nil {
		return err
	}
	defer source.Close()
	entry, err := z.create(f.name, f.mode())
	if err == nil {
		_, err = io.Copy(entry, source)
	}
	return err
}

// addFolder gives a folder an entry of its own. DOMjudge finds a solution of several files only by that.
func (z zipWriter) addFolder(name string) error {
	if z.written[name] {
		return nil
	}
	z.written[name] = true
	err := z.addFolder(path.Dir(name))
	if err == nil {
		_, err = z.create(name+"/", fs.ModeDir|0o755)
	}
	return err
}

// create gives every entry the same time, so that the zip follows from its files alone.
func (z zipWriter) create(name string, mode fs.FileMode) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(mode)
	return z.CreateHeader(header)
}
