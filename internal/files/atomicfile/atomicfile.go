// Package atomicfile replaces files so that a kill at any moment leaves the old content or all of the new.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Prefix starts the name of a file that is being written, which a kill leaves behind.
const Prefix = ".draft-"

// File is a file to replace.
type File struct {
	Path string
	// Mode is before the umask.
	Mode fs.FileMode
	// Durable makes the promise hold across a power cut too.
	Durable bool
}

// Write gives the file what write writes, unless that fails.
func (f File) Write(write func(io.Writer) error) error {
	name := filepath.Join(filepath.Dir(f.Path), Prefix+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.Mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = cmp.Or(write(buffered), buffered.Flush()); err == nil && f.Durable {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(name, f.Path)
	}
	if err != nil {
		_ = os.Remove(name)
		return fmt.Errorf("write %s: %w", f.Path, err)
	}
	return nil
}

// WriteBytes is [File.Write] for data that is at hand.
func (f File) WriteBytes(data []byte) error {
	return f.Write(func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
