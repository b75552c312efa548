package cgroup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/onlinejudge/onlinejudge/internal/files/lockeddir"
)

// file is a control file that stays open, which saves a path lookup on each run.
type file struct {
	fd   int
	path string
}

func open(dir, name string, mode int) (file, error) {
	path := filepath.Join(dir, name)
	fd, err := unix.Open(path, mode|unix.O_CLOEXEC, 0)
	if err != nil {
		return file{}, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return file{fd, path}, nil
}

func (f file) isOpen() bool { return f.path != "" }

func (f file) write(value string) error {
	if _, err := unix.Pwrite(f.fd, []byte(value), 0); err != nil {
		return fmt.Errorf("write %q to %s: %w", value, f.path, err)
	}
	return nil
}

// number reads the value on the line that starts with key. An empty key reads
// a file that holds one number.
func (f file) number(key string) (int64, error) {
	var buffer [4096]byte
	n, err := unix.Pread(f.fd, buffer[:], 0)
	if err != nil {
		return 0, &fs.PathError{Op: "read", Path: f.path, Err: err}
	}
	if key != "" {
		key += " "
	}
	for line := range bytes.Lines(buffer[:n]) {
		if value, ok := bytes.CutPrefix(line, []byte(key)); ok {
			return strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64)
		}
	}
	return 0, fmt.Errorf("%s has no value %q", f.path, key)
}

func write(dir, name, value string) error {
	f, err := open(dir, name, unix.O_WRONLY)
	if err != nil {
		return err
	}
	defer unix.Close(f.fd)
	return f.write(value)
}

// writeOptional is for the files that a kernel without swap accounting lacks.
func writeOptional(dir, name, value string) error {
	if err := write(dir, name, value); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func remove(dir *lockeddir.Dir) error {
	defer dir.Handle.Close()
	if err := rmdir(dir.Path); err != nil {
		return &fs.PathError{Op: "remove", Path: dir.Path, Err: err}
	}
	return nil
}

// rmdir waits a little for processes that are still dying. A killed helper loses
// its lock before the kernel ends the rest of its PID namespace.
func rmdir(path string) error {
	for pause := 100 * time.Microsecond; ; pause *= 2 {
		if err := unix.Rmdir(path); !errors.Is(err, unix.EBUSY) || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}
