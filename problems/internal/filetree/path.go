// Package filetree lets the loaders treat the disk and an [fs.FS] alike, and
// holds the rules on which files count.
//
// The disk is not itself an fs.FS here, because a problem may name files
// through ".." or by absolute path.
package filetree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// Path names a file or folder, which need not exist.
type Path struct {
	fsys  fs.FS  // nil for the disk
	name  string // absolute on the disk, so that it outlives a change of folder
	shown string // as the user would write it
	// within is the folder that links may not leave; empty when they may lead anywhere.
	within string
	// headersWithin is a wider folder that links to headers may lead into, or empty.
	headersWithin string
	// skip, unless nil, says which entries listings leave out. It is a pointer so that paths can be compared.
	skip *func(Path) bool
}

// OnDisk returns the path of name on the disk.
func OnDisk(name string) (Path, error) {
	if name == "" {
		return Path{}, errors.New("the path is empty: name a file or folder")
	}
	full := name
	if !filepath.IsAbs(name) {
		// Not filepath.Abs, which would cancel ".." against a link.
		dir, err := os.Getwd()
		if err != nil {
			return Path{}, fmt.Errorf("%s: %w", Printable(name), err)
		}
		full = dir + "/" + name
	}
	return Path{name: resolveParents(full), shown: path.Clean(name)}, nil
}

// resolveParents cleans a path as the kernel would: ".." after a link is the parent of the link's target.
func resolveParents(name string) string {
	if i := strings.LastIndex(name+"/", "/../"); i >= 0 {
		mirror.NoteProbe(name[:i+3])
		if dir, err := filepath.EvalSymlinks(name[:i+3]); err == nil {
			name = dir + name[i+3:]
		}
	}
	return path.Clean(name)
}

// InFS returns the path of name in fsys.
func InFS(fsys fs.FS, name string) Path {
	return Path{fsys: fsys, name: path.Clean(name), shown: path.Clean(name)}
}

// Join resolves name, which may be absolute, against the folder p.
func (p Path) Join(name string) Path {
	switch {
	case path.IsAbs(name) && p.fsys == nil:
		return Path{nil, resolveParents(mirror.Resolve(p.name, name)), name, p.within, p.headersWithin, p.skip}
	case path.IsAbs(name):
		return Path{p.fsys, resolveParents(name), name, p.within, p.headersWithin, p.skip}
	case p.fsys == nil:
		return Path{nil, resolveParents(p.name + "/" + name), path.Join(p.shown, name), p.within, p.headersWithin, p.skip}
	}
	return Path{p.fsys, path.Join(p.name, name), path.Join(p.shown, name), p.within, p.headersWithin, p.skip}
}

// Dir is the folder that holds p.
func (p Path) Dir() Path {
	return Path{p.fsys, path.Dir(p.name), path.Join(p.shown, ".."), p.within, p.headersWithin, p.skip}
}

// Base is the last element of p. The top of a zip has the zip's name, less its extension.
func (p Path) Base() string {
	if p.name == "." && p.within != "" {
		return strings.TrimSuffix(path.Base(p.shown), path.Ext(p.shown))
	}
	return path.Base(p.name)
}

// Disk is the absolute path on the disk, or "" for a path in an [fs.FS].
func (p Path) Disk() string {
	if p.fsys != nil {
		return ""
	}
	return p.name
}

// Written is the path on the disk as the user would write it, for a reader that names its file in errors. It is
// absolute if the short form leads elsewhere, as ".." after a link does.
func (p Path) Written() string {
	if full, err := filepath.Abs(p.shown); err == nil && full == p.name {
		return p.shown
	}
	return p.Disk()
}

// String is the path for a message.
func (p Path) String() string { return Printable(p.shown) }

// Printable escapes a name that holds control characters or invalid UTF-8.
func Printable(name string) string {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl) {
		return name
	}
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}

// Exists reports whether p leads to a file or folder.
func (p Path) Exists() bool {
	_, err := p.stat()
	return err == nil
}

// IsFolder reports whether p leads to a folder.
func (p Path) IsFolder() bool {
	info, err := p.stat()
	return err == nil && info.IsDir()
}

// Present reports whether p has an entry in its folder. Unlike Exists, it is true for a broken link.
func (p Path) Present() bool {
	var err error
	if p.fsys != nil {
		_, err = fs.Lstat(p.fsys, p.name)
	} else {
		mirror.NoteProbe(p.name)
		_, err = os.Lstat(p.name)
	}
	return err == nil
}

// Stat describes p, following links.
func (p Path) Stat() (fs.FileInfo, error) {
	info, err := p.stat()
	return info, p.explain(err)
}

func (p Path) stat() (fs.FileInfo, error) {
	if p.fsys != nil {
		return fs.Stat(p.fsys, p.name)
	}
	if err := p.checkWithin(); err != nil {
		return nil, err
	}
	return os.Stat(p.name)
}

// CheckFile returns an error unless p is a regular file.
func (p Path) CheckFile() error {
	info, err := p.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder: name a file", p)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a pipe, socket or device: save its contents as a regular file", p)
	}
	return nil
}

// Open opens a regular file. It never waits on a pipe.
func (p Path) Open() (fs.File, error) {
	if err := p.CheckFile(); err != nil {
		return nil, err
	}
	if p.fsys != nil {
		file, err := p.fsys.Open(p.name)
		return file, p.explain(err)
	}
	file, err := os.OpenFile(p.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, p.explain(err)
	}
	mirror.NoteRead(p.name)
	return file, nil
}

// ReadAtMost returns the first limit bytes of a regular file.
func (p Path) ReadAtMost(limit int64) ([]byte, error) {
	file, err := p.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, p.explain(err)
}

func (p Path) readDir() ([]fs.DirEntry, error) {
	if p.fsys != nil {
		return fs.ReadDir(p.fsys, p.name)
	}
	if err := p.checkWithin(); err != nil {
		return nil, err
	}
	return os.ReadDir(p.name)
}

// pathError is a system's error in the user's terms.
type pathError struct {
	message string
	cause   error
}

func (e pathError) Error() string { return e.message }
func (e pathError) Unwrap() error { return e.cause }

// explain rewords an error of the system so that it names p and a remedy. It returns nil for nil.
func (p Path) explain(err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	switch {
	case p.fsys != nil && !fs.ValidPath(p.name):
		return pathError{fmt.Sprintf("%s is outside the problem's files: use a path within them", p), err}
	case errors.Is(err, ErrOutside) || errors.Is(err, archive.ErrOutside):
		return pathError{fmt.Sprintf("%s leads outside the package: put a copy of the file in the package",
			p), ErrOutside}
	case errors.Is(err, fs.ErrNotExist):
		return pathError{fmt.Sprintf("%s does not exist%s", p, p.missingHint()), err}
	case errors.Is(err, fs.ErrPermission):
		return pathError{fmt.Sprintf("%s cannot be read: check its permissions", p), err}
	}
	return pathError{fmt.Sprintf("%s cannot be read (%v): check the path", p, err), err}
}

func (p Path) missingHint() string {
	siblings, _ := p.Dir().readDir() // with no folder there is nothing to suggest
	var names []string
	for _, sibling := range siblings {
		if sibling.Name() == p.Base() {
			return ": it is a broken link, so mend or remove it"
		}
		// A file of another type is a different file, however like its name is.
		if ext := path.Ext(p.name); ext == "" || strings.EqualFold(ext, path.Ext(sibling.Name())) {
			names = append(names, sibling.Name())
		}
	}
	if hint := suggest.Hint(p.Base(), names); hint != "" {
		return hint
	}
	return ": check the path"
}
