package upload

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
	MaxFiles        = 5000
	MaxFolderDepth  = 32
	maxArchiveSize  = 64 << 20
	MaxArchiveDepth = 3
)

// archiveLimits are shared by all of an upload's archives.
var archiveLimits = archive.Limits{Entries: 50_000, Size: 512 << 20}

// collector holds the state of [Gather].
type collector struct {
	files []File
	// leftovers names what was sent but is of no use, such as a compiled program.
	leftovers []string
	// left is what further archives may unpack to.
	left archive.Limits
	// keepsBuilt makes compiled files count as files, and not as leftovers.
	keepsBuilt bool
	// keepsTextOutput does the same for an a.out that holds text, which may be the output for a test named a.
	keepsTextOutput bool
	archiveDepth    int
}

// Part is one attachment of an upload.
type Part struct {
	Entry
	// As is the name that the sender gave it. It is empty for a folder or an archive that holds the whole upload.
	As string
}

// Gather lists the files in the parts of one upload, sorted by name. It looks into archives, and leaves out
// hidden files and what editors and compilers leave behind.
func Gather(parts ...Part) ([]File, error) {
	c := collector{left: archiveLimits}
	for _, p := range parts {
		if err := c.addPart(p); err != nil {
			return nil, err
		}
	}
	return c.result()
}

func (c *collector) result() ([]File, error) {
	if len(c.files) == 0 && len(c.leftovers) > 0 {
		return nil, fmt.Errorf("the upload holds no source, only %s: ask for the source files", listed(c.leftovers))
	}
	sortByName(c.files)
	for i := range c.files {
		c.files[i].leftovers = c.leftovers
	}
	return c.files, nil
}

func (c *collector) addPart(p Part) error {
	name := cmp.Or(p.As, p.Name)
	switch {
	case p.Mode&fs.ModeSymlink != 0:
		return fmt.Errorf("%s is a link: put a copy of the submission in its place", name)
	case p.IsDir():
		return c.addFolder(p.Entry, p.As, p.Path)
	case isOtherArchive(name):
		return fmt.Errorf("%s %w", name, errOtherArchive)
	case isArchive(name) && p.Mode.IsRegular():
		return c.addArchive(p.File(name), p.As)
	}
	return c.add(p.Entry, name, p.Path)
}

// add lists an entry under that name. A link is followed only to a file under home, the sender's own folder.
func (c *collector) add(e Entry, name, home string) error {
	switch {
	case e.IsDir() && isToolFolder(strings.TrimPrefix(e.Name, ".")):
		// The folder is named to the teacher, as an editor may have put the student's own file there.
		c.leftovers = append(c.leftovers, name+"/")
		return nil
	case junk.OfSystem(e.Name):
		return nil
	case e.IsDir():
		return c.addFolder(e, name, home)
	case junk.OfEditor(path.Base(name)) || !c.keepsBuilt && isBuilt(name) && (!c.keepsTextOutput || !isTextOutput(e)):
		c.leftovers = append(c.leftovers, name)
		return nil
	case len(c.files) == MaxFiles:
		return fmt.Errorf("the upload holds more than the limit of %d files: ask for the sources alone", MaxFiles)
	case e.Mode&fs.ModeSymlink != 0:
		c.files = append(c.files, followLink(e, name, home))
	case !e.Mode.IsRegular():
		err := errors.New("is not a regular file: put the source in its place")
		c.files = append(c.files, File{Name: name, err: err})
	case Extension(name) == ".zip":
		return c.addArchive(e.File(name), name)
	case isArchive(name):
		c.addArchiveOrFile(e.File(name))
	default:
		c.files = append(c.files, e.File(name))
	}
	return nil
}

// addArchiveOrFile lists an archive that cannot be opened as a file, as the program may lie beside it.
func (c *collector) addArchiveOrFile(file File) {
	before := len(c.files)
	if file.unopened = c.addArchive(file, file.Name); file.unopened != nil {
		c.files = append(c.files[:before], file)
	}
}

func (c *collector) addFolder(folder Entry, name, home string) error {
	if strings.Count(name, "/") >= MaxFolderDepth {
		return fmt.Errorf("%.100s is more than the limit of %d folders deep: ask for the sources alone",
			name, MaxFolderDepth)
	}
	children, err := folder.Children()
	if err != nil {
		return err
	}
	if folder.Path != home && slices.ContainsFunc(children, marksToolFolder) {
		return nil
	}
	for _, child := range children {
		if err := c.add(child, path.Join(name, child.Name), home); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) addArchive(file File, name string) error {
	if c.archiveDepth == MaxArchiveDepth {
		return fmt.Errorf("%s is more than the limit of %d archives deep: unpack it in its place",
			file.Name, MaxArchiveDepth)
	}
	inner := innerArchive(file, c.left)
	opened, err := inner()
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(opened)
	c.left.Entries -= opened.Used().Entries
	c.left.Size -= opened.Used().Size
	before := len(c.files) + len(c.leftovers)
	c.archiveDepth++
	err = c.addFolder(rootOf(inner), name, ".")
	c.archiveDepth--
	if before == len(c.files)+len(c.leftovers) {
		c.leftovers = append(c.leftovers, "an empty "+file.Name)
	}
	return err
}

var errOtherArchive = errors.New(
	"is not a zip, tar, tar.gz, tar.bz2, 7z or rar archive: unpack it in its place, or ask for a zip")

var errForeignLink = errors.New(
	"is a link to something other than one of the student's own files: ask for the file itself")

// followLink walks from home to the link's target by real folders alone, so
// no chain of links can reach another student's work.
func followLink(link Entry, name, home string) File {
	refused := File{Name: name, err: errForeignLink}
	target, err := link.tree.readLink(link.Path)
	if err != nil || path.IsAbs(target) {
		return refused
	}
	target = path.Join(path.Dir(link.Path), target)
	at := Entry{tree: link.tree, Path: home, Mode: fs.ModeDir}
	for at.IsDir() {
		children, err := at.Children()
		next := slices.IndexFunc(children, func(e Entry) bool { return strings.HasPrefix(target+"/", e.Path+"/") })
		if err != nil || next < 0 {
			return refused
		}
		at = children[next]
	}
	if at.Path != target || !at.Mode.IsRegular() {
		return refused
	}
	return at.File(name)
}
