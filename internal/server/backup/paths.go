package backup

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/mirror"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// packageFiles mark the top folder of a package.
var packageFiles = []string{"problem.yaml", "problem.xml"}

// filesOfPackages lists all that is in the packages that were read, so that the jury can mend them in the copy too.
func (c *copier) filesOfPackages(trace *mirror.Trace) (paths []string) {
	seen := map[string]bool{}
	for _, read := range trace.Read {
		root, err := filepath.EvalSymlinks(filepath.Dir(read))
		if !slices.Contains(packageFiles, filepath.Base(read)) || err != nil || seen[root] {
			continue
		}
		seen[root] = true
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // It returns no error.
			switch {
			case err != nil:
				c.Skipped = append(c.Skipped, path+" was not copied, as it cannot be read")
			case entry.IsDir() && path != root && c.isNoPartOfPackage(path):
				return fs.SkipDir
			case entry.Type()&fs.ModeSymlink != 0 && c.leavesPackage(path):
				c.leavingLinks = append(c.leavingLinks, path)
			default:
				paths = append(paths, path)
			}
			return nil
		})
	}
	return paths
}

// leavesPackage reports whether a path is in a package, and leads out of it. A package may come from anyone, so only
// what its loader has read is copied from there.
func (c *copier) leavesPackage(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	for dir := filepath.Dir(path); err == nil && dir != c.Dir && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if slices.ContainsFunc(packageFiles, func(name string) bool { return isFile(filepath.Join(dir, name)) }) {
			root, _ := filepath.EvalSymlinks(dir)
			_, isInside := below(root, target)
			return !isInside
		}
	}
	return false
}

// skipLink notes, once, that the target of a link was left out.
func (c *copier) skipLink(link string) {
	target, _ := filepath.EvalSymlinks(link)
	note := link + " is a link to " + target + ", which no problem uses and was not copied"
	if !slices.Contains(c.Skipped, note) {
		c.Skipped = append(c.Skipped, note)
	}
}

func (c *copier) isNoPartOfPackage(dir string) bool {
	return dir == c.draft || filepath.Base(dir) == ".git" || folder.HasDatabase(dir) ||
		exists(filepath.Join(dir, folder.DatabaseFile))
}

// relink makes the links that the draft has from the folder lead within the draft.
func (c *copier) relink() error {
	return filepath.WalkDir(c.draft, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path == string(c.mirror):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink != 0:
			return c.relinkOne(path)
		}
		return nil
	})
}

func (c *copier) relinkOne(link string) error {
	name, _ := below(c.draft, link)
	original := filepath.Join(c.Dir, name)
	target, _ := filepath.EvalSymlinks(original)
	relative, isInside := below(c.realDir, target)
	copied := c.mirror.Path(target)
	switch {
	case target == "":
		c.Skipped = append(c.Skipped, original+" is a link to nothing")
		return nil
	case isInside:
		copied = filepath.Join(c.draft, relative)
	case isFile(target) && isReadable(target) && !c.leavesPackage(original):
		if err := c.mirror.Add(target); err != nil {
			return err
		}
	case !c.mirror.Has(target):
		c.skipLink(original)
		return nil
	}
	if err := os.Remove(link); err != nil {
		return err
	}
	return mirror.Link(link, copied)
}

// draftLacks reports whether a path of the original leads nowhere when it is followed from the draft.
func (c *copier) draftLacks(path string) bool {
	for _, dir := range []string{c.Dir, c.realDir} {
		if relative, isInside := below(dir, path); isInside {
			return !isFile(filepath.Join(c.draft, relative)) && c.outsideTarget(path) == ""
		}
	}
	return true
}

// outsideTarget returns a path with its links resolved, or "" if that is missing or in the original's folder.
func (c *copier) outsideTarget(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	if _, isInside := below(c.realDir, target); isInside {
		return ""
	}
	return target
}

// below returns path from dir, and whether it is dir or lies in it.
func below(dir, path string) (relative string, isInside bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isReadable(path string) bool {
	file, err := os.Open(path)
	return err == nil && file.Close() == nil
}
