// Package intake reads a class's submissions as a course site hands them out, and matches the students
// with a roster. Package upload lists each student's files, and finds the programs among them.
//
// Nothing is unpacked to disk. Names, notes and errors may hold students' text.
package intake

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Download is a class's submissions.
type Download struct {
	// Layout is canvas, moodle, blackboard, brightspace, plain or course.
	Layout string
	// Students are sorted by name, then by id.
	Students []Student
	Warnings []string
	// HasStatus says that a Moodle worksheet has told who is late.
	HasStatus bool
	// HandMarks, unless nil, is the sheet of the hand marks that were given on a course's server.
	HandMarks *problems.File

	closer io.Closer
	// isAnonymous says that the ids are Canvas's stand-ins for those of the students.
	isAnonymous bool
}

// Student is what one student sent.
type Student struct {
	ID, Name string
	// Group, unless empty, is the group whose work this is.
	Group string
	// Late and Submitted are only what the course site states, never a file's time.
	Late bool
	// LateBy is 0 unless the site says how late the work is.
	LateBy time.Duration
	// ExtendedOnSite says that the site has given the student a deadline of their own.
	ExtendedOnSite bool
	// Submitted is the site's wall-clock time, which has no zone, given as UTC.
	Submitted time.Time
	// Files are sorted by name, and can be read until the [Download] is closed. There are none when Err is set.
	Files []upload.File
	// Programs, unless nil, has by problem id the files that a course's server chose as the program.
	Programs map[string]upload.Choice
	// Notes are for the teacher.
	Notes []string
	// Err says why the upload is broken.
	Err error

	// sentAs is the name in the download, which a roster does not replace.
	sentAs string
	// mayBeGroup says that sentAs is not the name that a roster has for the id.
	mayBeGroup bool
}

func (s *Student) hasWork() bool { return len(s.Files) > 0 || s.Err != nil }

// Open lists a zip or a folder. Of the contents it reads only Blackboard's
// receipts and the students' own zips, and it keeps neither.
func Open(path string) (*Download, error) {
	return OpenWith(path, func(*Download, upload.Entry) (bool, error) { return false, nil })
}

// OpenWith is [Open] with a reader for one more layout, which is tried first. If the reader knows the root, it sets
// the download's layout and students.
func OpenWith(path string, read func(d *Download, root upload.Entry) (isRead bool, err error)) (*Download, error) {
	root, closer, err := upload.Open(path)
	if err != nil {
		return nil, err
	}
	d := &Download{closer: closer}
	isRead, err := read(d, root)
	if err == nil && !isRead {
		err = d.list(root, upload.Stem(filepath.Base(path)))
	}
	if err != nil {
		closer.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.sort()
	return d, nil
}

// Close releases the zip or the folder.
func (d *Download) Close() error {
	if d.closer == nil {
		return nil
	}
	return d.closer.Close()
}

func (d *Download) sort() {
	SortByName(d.Students, func(s Student) (id, name string) { return s.ID, s.Name })
}

// SortByName sorts people as a class is listed: by name, whatever its accents and letter case, and then by id.
func SortByName[T any](people []T, identify func(T) (id, name string)) {
	folded := map[string]string{}
	for _, person := range people {
		_, name := identify(person)
		folded[name] = sheet.Fold(name)
	}
	slices.SortFunc(people, func(a, b T) int {
		aID, aName := identify(a)
		bID, bName := identify(b)
		return cmp.Or(
			strings.Compare(folded[aName], folded[bName]),
			strings.Compare(aName, bName),
			strings.Compare(aID, bID),
		)
	})
}
