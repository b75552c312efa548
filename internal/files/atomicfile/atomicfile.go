// Package atomicfile replaces files so that a kill at any moment leaves the old content or all of the new.
package atomicfile

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2"
)

// File is a file to replace. Its name must leave room for the 20 bytes that a temporary name adds.
type File struct {
	Path string
	// Mode is the permissions, before the umask is applied.
	Mode fs.FileMode
	// KeepMode uses the permissions of the old file, if there is one, in place of Mode.
	KeepMode bool
	// Durable syncs the content before the rename, so that a power cut cannot leave a partial file either.
	Durable bool
}

// Write replaces the file with what write writes. If write fails, the file is left as it was.
func (f File) Write(write func(io.Writer) error) error {
	options := []renameio.Option{renameio.WithTempDir(filepath.Dir(f.Path)), renameio.WithPermissions(f.Mode)}
	if f.KeepMode {
		options = append(options, renameio.WithExistingPermissions())
	}
	pending, err := renameio.NewPendingFile(f.Path, options...)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(pending)
	err = cmp.Or(write(buffered), buffered.Flush())
	if err == nil {
		err = f.commit(pending)
	}
	if err != nil {
		_ = pending.Cleanup()
		return fmt.Errorf("write %s: %w", f.Path, err)
	}
	return nil
}

func (f File) commit(pending *renameio.PendingFile) error {
	if f.Durable {
		return pending.CloseAtomicallyReplace()
	}
	// renameio always syncs, which a caller that writes thousands of files cannot wait for.
	if err := pending.Close(); err != nil {
		return err
	}
	return os.Rename(pending.Name(), f.Path)
}

// WriteBytes replaces the file with data.
func (f File) WriteBytes(data []byte) error {
	return f.Write(func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// temporaryName matches renameio's names: a dot, the target's name and a random 63-bit number.
// It demands 15 digits, which all but 1 in 90,000 such numbers have and a date with a time has not.
// The second form is what earlier releases left.
var temporaryName = regexp.MustCompile(`^\.(?:.+\d{15}|draft-[A-Z2-7]+)$`)

// IsTemporary reports whether name is that of a temporary file, which a kill during
// [File.Write] leaves beside its target.
func IsTemporary(name string) bool { return temporaryName.MatchString(name) }
