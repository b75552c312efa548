package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/junk"
)

// Limits on one student's upload.
const (
	maxFiles   = 5000
	maxFolders = 32 // deep
	maxZipSize = 64 << 20
	maxZips    = 3 // deep
	// All of an upload's zips share these.
	maxZipEntries  = 50_000
	maxZipUnpacked = 512 << 20
)

// upload gathers one student's files.
type upload struct {
	files []File
	// leftovers names what was sent but is of no use, such as a compiled program.
	leftovers []string
	unpacked  archive.Limits
	zips      int
}

// part is an entry of the download under the name that the student gave it.
// A folder or a zip with no name holds the upload itself.
type part struct {
	entry
	as string
}

// gather lists the parts of one upload.
func gather(parts ...part) ([]File, error) {
	var u upload
	for _, p := range parts {
		if err := u.addPart(p); err != nil {
			return nil, err
		}
	}
	if len(u.files) == 0 && len(u.leftovers) > 0 {
		return nil, fmt.Errorf("the upload holds no source, only %s: ask for the source files", listed(u.leftovers))
	}
	slices.SortStableFunc(u.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	for i := range u.files {
		u.files[i].leftovers = u.leftovers
	}
	return u.files, nil
}

// LeftoverFor names something that is no source, came with the files, and is named after the problem.
func LeftoverFor(files []File, problemID string) (name string, found bool) {
	if len(files) == 0 {
		return "", false
	}
	for _, name := range files[0].leftovers {
		if strings.Contains(strings.ToLower(name), strings.ToLower(problemID)) {
			return name, true
		}
	}
	return "", false
}

func (u *upload) addPart(p part) error {
	name := cmp.Or(p.as, p.name)
	switch {
	case p.mode&fs.ModeSymlink != 0:
		return fmt.Errorf("%s is a link: put a copy of the submission in its place", name)
	case p.isDir():
		return u.addFolder(p.entry, p.as, p.path)
	case isOtherArchive(name):
		return fmt.Errorf("%s is not a zip: unpack it in its place, or ask for a zip", name)
	case extension(name) == ".zip" && p.mode.IsRegular():
		return u.addZip(p.file(name), p.as)
	}
	return u.add(p.entry, name, p.path)
}

// add takes an entry, whose links may lead to what is under home.
func (u *upload) add(e entry, name, home string) error {
	switch {
	case e.isDir() && isToolFolder(strings.TrimPrefix(e.name, ".")):
		u.leftovers = append(u.leftovers, name+"/") // An editor may have put the student's own file there.
		return nil
	case junk.OfSystem(e.name):
		return nil
	case e.isDir():
		return u.addFolder(e, name, home)
	case isLeftover(path.Base(name)) || extension(name) == "" && inFolder(name, isOutputFolder):
		u.leftovers = append(u.leftovers, name)
		return nil
	case len(u.files) == maxFiles:
		return fmt.Errorf("the upload holds more than the limit of %d files: ask for the sources alone", maxFiles)
	case e.mode&fs.ModeSymlink != 0:
		u.files = append(u.files, followLink(e, name, home))
	case !e.mode.IsRegular():
		u.files = append(u.files, File{Name: name, err: errors.New("is not a regular file: put the source in its place")})
	case extension(name) == ".zip":
		return u.addZip(e.file(name), name)
	default:
		u.files = append(u.files, e.file(name))
	}
	return nil
}

func (u *upload) addFolder(folder entry, name, home string) error {
	if strings.Count(name, "/") >= maxFolders {
		return fmt.Errorf("%.100s is more than the limit of %d folders deep: ask for the sources alone", name, maxFolders)
	}
	children, err := folder.children()
	if err != nil || folder.path != home && slices.ContainsFunc(children, marksToolFolder) {
		return err
	}
	for _, child := range children {
		if err := u.add(child, path.Join(name, child.name), home); err != nil {
			return err
		}
	}
	return nil
}

func (u *upload) addZip(file File, name string) error {
	if u.zips == maxZips {
		return fmt.Errorf("%s is more than the limit of %d zips deep: unpack it in its place", file.Name, maxZips)
	}
	inner := innerZip(file, archive.Limits{Entries: maxZipEntries - u.unpacked.Entries, Size: maxZipUnpacked - u.unpacked.Size})
	zip, err := inner()
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(zip)
	u.unpacked.Entries += zip.Used().Entries
	u.unpacked.Size += zip.Used().Size
	before := len(u.files) + len(u.leftovers)
	u.zips++
	err = u.addFolder(rootOf(inner), name, ".")
	if u.zips--; before == len(u.files)+len(u.leftovers) {
		u.leftovers = append(u.leftovers, "an empty "+file.Name)
	}
	return err
}

// followLink walks from home to the link's target by real folders alone, so
// no chain of links can reach another student's work.
func followLink(link entry, name, home string) File {
	refused := File{Name: name, err: errors.New("is a link to something other than one of the student's own files: ask for the file itself")}
	target, err := link.tree.readLink(link.path)
	if err != nil || path.IsAbs(target) {
		return refused
	}
	target = path.Join(path.Dir(link.path), target)
	at := entry{tree: link.tree, path: home, mode: fs.ModeDir}
	for at.isDir() {
		children, err := at.children()
		next := slices.IndexFunc(children, func(e entry) bool { return strings.HasPrefix(target+"/", e.path+"/") })
		if err != nil || next < 0 {
			return refused
		}
		at = children[next]
	}
	if at.path != target || !at.mode.IsRegular() {
		return refused
	}
	return at.file(name)
}
