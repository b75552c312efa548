package upload

// This file reads what is sent as one program, to a command or to the server.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrTooLarge is in the error for files that together pass the size that the caller allows.
var ErrTooLarge = errors.New("leave out data and build output")

// Read reads a file, a folder or an archive that the user names as one program, without what [Gather] leaves out.
func Read(name string) (problems.Program, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		if files, err := readFolder(name); err == nil && len(files) > 0 {
			return problems.Program{Name: name, Files: files}, nil
		}
		// The user's own folder may have what a student's may not, such as a link to a folder or a damaged zip.
		return problems.ReadProgram(name)
	}
	program, err := problems.ReadProgram(name)
	if err == nil {
		program.Files, err = Unpack(program.Files, archiveLimits, maxSourcesSize)
	}
	return program, err
}

func readFolder(name string) ([]problems.File, error) {
	root, closer, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	// A Python package may import itself by the name of its folder.
	as := ""
	if _, err := os.Stat(filepath.Join(name, "__init__.py")); err == nil {
		absolute, _ := filepath.Abs(name) // Without it, the package has no name.
		as = filepath.Base(absolute)
	}
	return readAll(archiveLimits, maxSourcesSize, func(c *collector) error { return c.addFolder(root, as, root.Path) })
}

// Unpack replaces each archive among the files with its content, less what [Gather] leaves out. Archives that pass
// the limits give an [archive.LimitError], and a result of more than maxSize bytes gives [ErrTooLarge].
func Unpack(sent []problems.File, limits archive.Limits, maxSize int64) ([]problems.File, error) {
	return readAll(limits, maxSize, func(c *collector) (err error) {
		for _, file := range InMemory(sent) {
			switch {
			case len(sent) == 1 && isOtherArchive(file.Name):
				err = fmt.Errorf("%s %w", file.Name, errOtherArchive)
			case len(sent) == 1 && isArchive(file.Name):
				err = c.addArchive(file, "")
			case isArchive(file.Name):
				c.addArchiveOrFile(file)
			default:
				c.files = append(c.files, file)
			}
		}
		return err
	})
}

// readAll reads the files that list collects. Compiled files count if they are all there is, or come with scripts.
func readAll(limits archive.Limits, maxSize int64, list func(*collector) error) ([]problems.File, error) {
	c := collector{left: limits, keepsTextOutput: true}
	err := list(&c)
	if err == nil && len(c.leftovers) > 0 && (len(c.files) == 0 || slices.ContainsFunc(c.files, isOwnScript)) {
		c = collector{left: limits, keepsBuilt: true}
		err = list(&c)
	}
	if err != nil {
		return nil, err
	}
	found, err := c.result()
	files := make([]problems.File, len(found))
	left := maxSize
	for i, file := range found {
		if left -= file.Size; left < 0 {
			return nil, fmt.Errorf("the files are over the limit of %s for a program: %w",
				units.FormatSize(maxSize), ErrTooLarge)
		}
		files[i].Name = file.Name
		if files[i].Data, err = file.read(maxSize); err != nil {
			return nil, err
		}
	}
	return files, err
}
