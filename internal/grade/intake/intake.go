// Package intake reads a class's submissions as a course site hands them out.
package intake

import (
	"errors"
	"time"
)

// Download is a class's submissions.
type Download struct {
	Layout   string
	Students []Student
	Warnings []string
}

// Student is what one student sent.
type Student struct {
	ID, Name  string
	Late      bool
	Submitted time.Time
	Files     []File
	Notes     []string
	Err       error
}

// File is one of a student's files.
type File struct {
	Name string
	Size int64
}

// Matching sorts a student's files by problem.
type Matching struct {
	Programs  map[string][]File
	Ambiguous map[string]string
	Ignored   []string
}

// Person is a row of a roster.
type Person struct {
	ID, Name string
	OtherIDs []string
}

// Open lists a zip or a folder.
func Open(string) (*Download, error) { return nil, errors.ErrUnsupported }

// Close releases the download.
func (d *Download) Close() error { return nil }

// Read returns the content.
func (f File) Read() ([]byte, error) { return nil, errors.ErrUnsupported }

// Match sorts files by problem.
func Match([]File, []string, func(name string) bool) Matching { return Matching{} }

// ReadRoster reads a class list.
func ReadRoster(string) ([]Person, error) { return nil, errors.ErrUnsupported }

// Enrol adds those who sent nothing.
func (d *Download) Enrol([]Person) {}
