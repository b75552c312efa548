package download

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Source is what a download needs beside the class.
type Source struct {
	// Assignment is the assignment's id.
	Assignment string
	Zone       *time.Location
	Rulings    assignment.Rulings
	// Left are the ids of the students who are no longer in the course.
	Left []string
	// Files returns those of the program that counts, byte for byte as they were judged, or none.
	Files func(studentID, problemID string) ([]problems.File, error)
}

// writer holds the state of [Write].
type writer struct {
	Source
	zip   *zip.Writer
	names namer
	now   time.Time
}

// Write writes the zip. It holds one program in memory at a time. After an error, what it wrote does not open.
func Write(out io.Writer, class *marks.Class, source Source) error {
	w := writer{Source: source, zip: zip.NewWriter(out), names: newNamer(), now: time.Now()}
	manifest := Manifest{
		Version: version, Assignment: source.Assignment, Zone: source.Zone.String(),
		Rulings: source.Rulings, Left: source.Left,
	}
	for _, problem := range class.Problems {
		manifest.Problems = append(manifest.Problems, problem.ID)
	}
	for _, s := range class.Students {
		listed, err := w.addStudent(s, manifest.Problems)
		if err != nil {
			return fmt.Errorf("the work of %s: %w", s.ID, err)
		}
		manifest.Students = append(manifest.Students, listed)
	}
	if len(class.Rubric) > 0 {
		if err := w.add(marksFile, func(out io.Writer) error { return marksheet.WriteFilled(out, class) }); err != nil {
			return err
		}
	}
	err := w.add(manifestFile, func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", " ")
		return encoder.Encode(manifest)
	})
	if err != nil {
		return err
	}
	return w.zip.Close()
}

func (w writer) addStudent(s marks.Student, problemIDs []string) (student, error) {
	listed := student{ID: s.ID, Name: s.Name}
	if !s.Submitted.IsZero() {
		listed.HandedIn = s.Submitted.Format(time.DateTime)
	}
	for _, id := range problemIDs {
		files, err := w.Files(s.ID, id)
		if err != nil {
			return listed, err
		}
		if len(files) == 0 {
			continue
		}
		folder := w.names.folder(w.names.folder("", s.ID), id)
		p := program{Problem: id}
		for _, f := range files {
			saved := file{Name: f.Name, Path: w.names.file(folder, f.Name)}
			err := w.add(path.Join(studentsDir, saved.Path), func(out io.Writer) error {
				_, err := out.Write(f.Data)
				return err
			})
			if err != nil {
				return listed, err
			}
			p.Files = append(p.Files, saved)
		}
		listed.Programs = append(listed.Programs, p)
	}
	return listed, nil
}

func (w writer) add(name string, write func(io.Writer) error) error {
	entry, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.now})
	if err != nil {
		return err
	}
	return write(entry)
}
