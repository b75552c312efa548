// Package workfiles holds, outside the sandbox, the files that one run starts with and those that it leaves.
package workfiles

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/onlinejudge/onlinejudge/sandbox"
)

// largestPage bounds the space that a file takes beyond its size.
const largestPage = 64 << 10

// File is a file for the working folder. Its name is a slash-separated path within that folder.
type File struct {
	Name string
	Data *io.SectionReader
}

// FileOf returns a file that holds data.
func FileOf(name string, data []byte) File {
	return File{name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
}

// Folder is a temporary folder with the files of one run.
type Folder struct {
	// Out is the folder to give as [sandbox.Spec.CopyOut].
	Out string

	root   string
	opened []*os.File
}

// Stage makes a folder under parent, and has spec start from it: with the files that spec had, less those named
// in drop, and with files laid over them. The caller must call Remove.
func Stage(parent string, spec *sandbox.Spec, files []File, drop []string) (_ *Folder, err error) {
	root, err := os.MkdirTemp(parent, "files-")
	if err != nil {
		return nil, err
	}
	folder := &Folder{Out: filepath.Join(root, "out"), root: root}
	defer func() {
		if err != nil {
			folder.Remove()
			err = fmt.Errorf("prepare the test's files: %w", err)
		}
	}()
	in := filepath.Join(root, "in")
	if err := errors.Join(os.Mkdir(in, 0o755), os.Mkdir(folder.Out, 0o755)); err != nil {
		return nil, err
	}
	if spec.CopyIn != "" {
		if err := os.CopyFS(in, os.DirFS(spec.CopyIn)); err != nil {
			return nil, err
		}
	}
	for _, name := range drop {
		if err := makeRoom(in, name); err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		if err := write(in, file); err != nil {
			return nil, err
		}
		spec.Limits.Disk += file.Data.Size() + largestPage // The limit is on what the run writes.
	}
	spec.CopyIn = in
	return folder, nil
}

// makeRoom removes what has that name in dir, and any file that lies where one of its folders should be.
func makeRoom(dir, name string) error {
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("%q is not a path within the working folder", name)
	}
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(dir, parent)); err == nil && !info.IsDir() {
			name = parent
		}
	}
	return os.RemoveAll(filepath.Join(dir, name))
}

func write(dir string, file File) error {
	if err := makeRoom(dir, file.Name); err != nil {
		return err
	}
	target := filepath.Join(dir, file.Name)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	w, err := os.Create(target)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file.Data)
	return errors.Join(err, w.Close())
}

// Open reads a file that the run left, until Remove. The error is [fs.ErrNotExist] if it left no regular file
// of that name.
func (f *Folder) Open(name string) (*io.SectionReader, error) {
	if f.Missing(name) != "" {
		return nil, fs.ErrNotExist
	}
	file, err := os.Open(filepath.Join(f.Out, name))
	if err != nil {
		return nil, err
	}
	f.opened = append(f.opened, file)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(file, 0, info.Size()), nil
}

// Missing tells the program's author that the run left no regular file of that name, or returns "". The sandbox
// copies out neither links nor pipes, so those count as absent.
func (f *Folder) Missing(name string) string {
	info, err := os.Lstat(filepath.Join(f.Out, name))
	switch {
	case err == nil && info.Mode().IsRegular():
		return ""
	case err == nil:
		return name + " is a folder, but must be a file"
	}
	message := "the program did not write the file " + name
	entries, _ := os.ReadDir(filepath.Join(f.Out, path.Dir(name))) // Without them there is only no hint.
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), path.Base(name)) {
			return message + "; it wrote " + entry.Name() + ", and letter case matters"
		}
	}
	return message
}

// Remove deletes the folder. It does nothing to a nil Folder.
func (f *Folder) Remove() {
	if f == nil {
		return
	}
	for _, file := range f.opened {
		_ = file.Close() // It was only read.
	}
	_ = os.RemoveAll(f.root) // What is left goes with the engine's work folder.
}
