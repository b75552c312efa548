// Package filecopy copies the contents of one file.
package filecopy

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Create copies from into a new file with the given mode, less the umask. It fails if to exists.
func Create(to, from string, mode fs.FileMode) error { return copyFile(to, from, os.O_EXCL, mode) }

// Overwrite is [Create], except that a file that exists gets the new contents and keeps its mode.
func Overwrite(to, from string, mode fs.FileMode) error { return copyFile(to, from, os.O_TRUNC, mode) }

func copyFile(to, from string, flag int, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|flag, mode)
	if err != nil {
		return err
	}
	if _, err = io.Copy(target, source); err != nil {
		err = fmt.Errorf("copy %s: %w", from, err)
	}
	return errors.Join(err, target.Close())
}
