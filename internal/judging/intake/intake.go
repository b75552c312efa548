// Package intake reads a class's submissions as a course site hands them out,
// and finds each student's program for each problem.
//
// Nothing is unpacked to disk. Names, notes and errors may hold students' text.
package intake

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Limits on a download that is a zip.
const (
	maxDownloadEntries = 500_000
	maxDownloadSize    = 64 << 30
)

// maxFileSize bounds a file that is read. Larger ones are only listed.
const maxFileSize = 16 << 20

// Download is a class's submissions.
type Download struct {
	// Layout is canvas, moodle, blackboard or plain.
	Layout string
	// Students are sorted by name, then by id.
	Students []Student
	Warnings []string
	closer   io.Closer
}

// Student is what one student sent.
type Student struct {
	ID, Name string
	// Late and Submitted are only what the course site states, never a file's time.
	Late bool
	// Submitted is Blackboard's wall-clock time, which has no zone, given as UTC.
	Submitted time.Time
	// Files are sorted by name, without litter. There are none when Err is set.
	Files []File
	// Notes are for the teacher.
	Notes []string
	// Err says why the upload is broken.
	Err error
}

// File is one of a student's files. It can be read until the [Download] is closed.
type File struct {
	// Name is the slash path as the student named it, without what the course
	// site added. A zip within the upload counts as a folder.
	Name string
	Size int64
	tree tree
	path string
	// err is why a link or a device cannot be read.
	err error
	// suffixed is Name with what may be Canvas's resubmission suffix, if it had one.
	suffixed string
	// earlier are the files of attachments that this one's attachment replaces.
	earlier []File
	// leftovers names what came in the same upload and is no source, such as a compiled program.
	leftovers []string
}

// Read returns the content, of at most 16 MiB. It is safe for concurrent use.
func (f File) Read() ([]byte, error) { return f.read(maxFileSize) }

func (f File) read(limit int64) ([]byte, error) {
	if err := f.check(limit); err != nil {
		return nil, err
	}
	file, err := f.tree.open(f.path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	defer file.Close()
	data := make([]byte, f.Size)
	_, err = io.ReadFull(file, data)
	if err == nil { // a zip's checksum is tested at the end
		var more int64
		if more, err = io.Copy(io.Discard, io.LimitReader(file, 1)); more > 0 {
			return nil, fmt.Errorf("%s changed while it was being graded: grade again", f.Name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return data, nil
}

func (f File) check(limit int64) error {
	switch {
	case f.err != nil:
		return fmt.Errorf("%s %w", f.Name, f.err)
	case f.Size > limit:
		return fmt.Errorf("%s is over the limit of %s: ask for the sources alone", f.Name, units.FormatSize(limit))
	}
	return nil
}

// Open lists a zip or a folder. Of the contents it reads only Blackboard's
// receipts and the students' own zips, and it keeps neither.
func Open(path string) (*Download, error) {
	root, closer, err := openTree(path)
	if err != nil {
		return nil, err
	}
	d := &Download{closer: closer}
	if err := d.list(root, stem(filepath.Base(path))); err != nil {
		closer.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.sort()
	return d, nil
}

func openTree(path string) (tree, io.Closer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: name the zip or the folder of submissions", err)
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		return diskTree{root}, root, err
	}
	zip, err := archive.Open(path, archive.Limits{Entries: maxDownloadEntries, Size: maxDownloadSize})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return zipTree(func() (*archive.Archive, error) { return zip, nil }), zip, nil
}

// Close releases the zip or the folder.
func (d *Download) Close() error {
	if d.closer == nil {
		return nil
	}
	return d.closer.Close()
}

func (d *Download) sort() {
	folded := map[string]string{}
	for _, student := range d.Students {
		folded[student.Name] = sheet.Fold(student.Name)
	}
	slices.SortFunc(d.Students, func(a, b Student) int {
		return cmp.Or(strings.Compare(folded[a.Name], folded[b.Name]), strings.Compare(a.Name, b.Name), strings.Compare(a.ID, b.ID))
	})
}

// listed joins the first few names for a message.
func listed(names []string) string {
	const shown = 5
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
