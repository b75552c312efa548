package grade

// This file takes the rubric's marks from the teacher's sheet, and keeps a row in it for each student.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
)

// CheckHandMarks reads the sheet that grading into dir would use, so that a mistake in it is reported at once.
func (s *Session) CheckHandMarks(dir string) error {
	if len(s.Assignment.Rubric) == 0 && s.MarksFile != "" {
		return errors.New(`--marks: there is nothing to mark by hand; ` +
			`list the items in the --assignment file, as in "rubric: [{id: style, points: 20}]"`)
	}
	var students []marks.Student
	for _, sent := range s.Download.Students {
		students = append(students, newStudent(sent))
	}
	if path, exists := s.sheetIn(dir); exists && len(s.Assignment.Rubric) > 0 {
		_, err := marksheet.Read(path, s.Assignment.Items(), students)
		if errors.Is(err, os.ErrNotExist) {
			err = fmt.Errorf("%w; grade once without --marks to get a sheet to fill in", err)
		}
		return err
	}
	_, err := s.serverSheet(students)
	return err
}

// serverSheet reads the hand marks that came with a course's download. It returns nil if there are none to use.
func (s *Session) serverSheet(students []marks.Student) (*marksheet.Sheet, error) {
	file := s.Download.HandMarks
	if file == nil || len(s.Assignment.Rubric) == 0 {
		return nil, nil
	}
	return marksheet.Parse(file.Name, file.Data, s.Assignment.Items(), students)
}

// compareWithServer warns if the hand marks of a course's download do not count, and the marks may thus not be
// the server's. used is the sheet at path.
func (s *Session) compareWithServer(class *marks.Class, used *marksheet.Sheet, path string) []string {
	if s.Download.HandMarks == nil {
		return nil
	}
	if class.Rubric == nil {
		return []string{"the download has hand marks, which count only with the assignment file's rubric"}
	}
	if given, err := s.serverSheet(class.Students); err == nil && used.Covers(given) && given.Covers(used) {
		return nil
	}
	return []string{fmt.Sprintf("%s differs from the hand marks that were given on the server; only the former "+
		"counts, so grade without it to get the server's marks", path)}
}

// sheetIn returns the sheet that the teacher named, or else the output folder's own, which is yet to be written
// unless exists is set.
func (s *Session) sheetIn(dir string) (path string, exists bool) {
	if s.MarksFile != "" {
		return s.MarksFile, true
	}
	path = filepath.Join(dir, marksFile)
	_, err := os.Lstat(path)
	return path, dir != "" && !errors.Is(err, os.ErrNotExist)
}

// setTotals adds the hand marks and the assignment's rules to the marks of the programs. It reads the sheet anew,
// as the teacher may have saved it while the programs were judged.
func (s *Session) setTotals(class *marks.Class, out *Folder) (err error) {
	path, exists := s.sheetIn(out.dir)
	typed := &marksheet.Sheet{}
	if exists && class.Rubric != nil {
		if typed, err = marksheet.Read(path, class.Rubric, class.Students); err != nil {
			return err
		}
	}
	usesServers := !exists && class.Rubric != nil && s.Download.HandMarks != nil
	if usesServers {
		path = s.Download.HandMarks.Name
		if typed, err = s.serverSheet(class.Students); err != nil {
			return err
		}
	}
	for i, sent := range s.Download.Students {
		typed.Apply(&class.Students[i], class.Rubric)
		s.Assignment.SetTotal(&class.Students[i], s.lateSteps(sent))
	}
	class.Warnings = slices.Concat(class.Warnings, typed.Warnings, marking.WarnOfTotals(class, marking.InAssignmentFile),
		s.compareWithServer(class, typed, path))
	if class.Rubric == nil {
		return nil
	}
	class.MarksFile = path
	if usesServers {
		return nil
	}
	if !exists {
		return writeDurably(path, func(w io.Writer) error { return marksheet.Write(w, class.Rubric, class.Students) })
	}
	if err := typed.AddRows(class.Students); err != nil {
		class.Warnings = append(class.Warnings, err.Error())
	}
	own := filepath.Join(out.dir, marksFile)
	if unused, err := marksheet.Read(own, class.Rubric, class.Students); err == nil && !typed.Covers(unused) {
		class.Warnings = append(class.Warnings,
			fmt.Sprintf("%s holds marks or comments that differ from those in %s; only the latter count", own, path))
	}
	return nil
}
