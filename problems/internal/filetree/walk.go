package filetree

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
)

// Limits on one walk.
const (
	maxEntries = 200_000
	maxDepth   = 32
)

// Entry is a file or folder within a folder.
type Entry struct {
	Path
	// Name is the slash-separated path from that folder.
	Name string
	// IsDir is true for a folder, and for a link to one.
	IsDir  bool
	isLink bool
}

// Skipping returns the folder p such that listings of it, and of the folders in it, leave out what skip accepts.
func (p Path) Skipping(skip func(Path) bool) Path {
	p.skip = &skip
	return p
}

// List returns what the folder p holds in natural order, without junk files.
func (p Path) List() ([]Entry, error) {
	info, err := p.Stat()
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: name the folder that holds the files", p)
	}
	found, err := p.readDir()
	if err != nil {
		return nil, p.explain(err)
	}
	var entries []Entry
	for _, f := range found {
		if junk.Is(f.Name()) || p.skip != nil && (*p.skip)(p.Join(f.Name())) {
			continue
		}
		entry := Entry{Path: p.Join(f.Name()), Name: f.Name(), IsDir: f.IsDir(), isLink: f.Type()&fs.ModeSymlink != 0}
		if entry.isLink {
			info, err := entry.stat() // a broken link fails when it is read
			entry.IsDir = err == nil && info.IsDir()
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return CompareNatural(a.Name, b.Name) })
	return entries, nil
}

// Walker visits the files in a folder and its subfolders, without junk files.
type Walker struct {
	// Confined makes a link that leads out of the folder an error. In a package
	// (see [Path.Confined]) a link may lead to any of its files.
	Confined bool
	// SkipDirs names folders that are not entered.
	SkipDirs []string
	// Visit is called for each file in natural order. An error ends the walk.
	Visit func(Entry) error

	root    Path
	entries int
}

// Walk visits the files under root.
func (w Walker) Walk(root Path) error {
	w.root = root
	return w.walk(Entry{Path: root}, nil)
}

func (w *Walker) walk(dir Entry, parents []fs.FileInfo) error {
	info, err := dir.Stat()
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return fmt.Errorf("%s links to a folder that holds it: remove the link", dir)
	case len(parents) > maxDepth:
		return fmt.Errorf("%s nests folders past the limit of %d levels: flatten them", w.root, maxDepth)
	}
	entries, err := dir.List()
	if err != nil {
		return err
	}
	w.entries += len(entries)
	if w.entries > maxEntries {
		return fmt.Errorf("%s holds more than the limit of %d files and folders: name a smaller folder",
			w.root, maxEntries)
	}
	parents = append(parents, info)
	for _, entry := range entries {
		entry.Name = path.Join(dir.Name, entry.Name)
		if err := w.step(entry, parents); err != nil {
			return err
		}
	}
	return nil
}

func (w *Walker) step(entry Entry, parents []fs.FileInfo) error {
	switch {
	case entry.IsDir && slices.Contains(w.SkipDirs, entry.Base()):
		return nil
	case entry.isLink && w.Confined && w.root.within == "" && !w.root.holds(entry.Path):
		return fmt.Errorf("%s is a link to nothing within %s: remove it, or put a copy in its place", entry, w.root)
	case entry.IsDir:
		return w.walk(entry, parents)
	}
	return w.Visit(entry)
}

// holds reports whether link is known to end within the folder p.
func (p Path) holds(link Path) bool {
	if p.fsys != nil {
		return false
	}
	root, rootErr := filepath.EvalSymlinks(p.name)
	target, targetErr := filepath.EvalSymlinks(link.name)
	rel, relErr := filepath.Rel(root, target)
	return rootErr == nil && targetErr == nil && relErr == nil && filepath.IsLocal(rel)
}
