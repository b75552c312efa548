package grade

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/problems"
)

// pageList names the pages of the last run, so that those of students who have gone can be removed.
const pageList = "pages"

// WriteMarks writes the gradebooks, which need nothing but the marks.
func (f *Folder) WriteMarks(class *marks.Class) error {
	return errors.Join(
		writeDurably(filepath.Join(f.dir, csvFile), func(w io.Writer) error { return gradebook.WriteCSV(w, class) }),
		writeDurably(filepath.Join(f.dir, xlsxFile), func(w io.Writer) error { return gradebook.WriteXLSX(w, class) }),
	)
}

// StaleBooks warns of each gradebook that an earlier run filled in.
func (f *Folder) StaleBooks() (warnings []string) {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), uploadStem+".") {
			warnings = append(warnings,
				entry.Name()+" holds the marks of an earlier run; give --gradebook again before you upload it")
		}
	}
	return warnings
}

// WriteBook fills in a copy of the teacher's own gradebook, whose file has that extension.
func (f *Folder) WriteBook(class *marks.Class, book *gradebook.Book, extension string) (path string, err error) {
	path = filepath.Join(f.dir, uploadStem+extension)
	return path, writeDurably(path, func(w io.Writer) error {
		warnings, err := book.Fill(w, class)
		class.Warnings = append(class.Warnings, warnings...)
		return err
	})
}

// WriteGradescope writes the result of a class of one as an autograder does.
func (f *Folder) WriteGradescope(class *marks.Class) error {
	return writeDurably(filepath.Join(f.dir, "results.json"), func(w io.Writer) error {
		return gradebook.WriteGradescope(w, class, class.Students[0])
	})
}

// Document is grades.json.
type Document struct {
	*marks.Class
	Similar []similar.Pair `json:"similar"`
	Tally
}

// WriteReports writes the pages and grades.json. starter is the code that everyone was given.
func (s *Session) WriteReports(
	ctx context.Context, f *Folder, class *marks.Class, starter []problems.File,
) (Document, error) {
	class.Warnings = append(class.Warnings, warnOfUnexplained(class)...)
	err := s.forEach(ctx, Writing, len(class.Students), func(_ context.Context, i int) error {
		student := class.Students[i]
		return writeFile(filepath.Join(f.dir, studentsDir, student.Page), func(w io.Writer) error {
			return pages.WriteStudent(w, class, student)
		})
	})
	if err != nil {
		return Document{}, err
	}
	pairs, err := similar.Find(ctx, class, starter)
	if err != nil {
		return Document{}, err
	}
	document := Document{class, append([]similar.Pair{}, pairs...), s.Tally()}
	return document, errors.Join(
		writeFile(filepath.Join(f.dir, indexFile), func(w io.Writer) error {
			return pages.WriteIndex(w, class, pairs)
		}),
		writeDurably(filepath.Join(f.dir, jsonFile), func(w io.Writer) error {
			return json.NewEncoder(w).Encode(document)
		}),
		f.removeOldPages(class),
	)
}

func (f *Folder) removeOldPages(class *marks.Class) error {
	path := filepath.Join(f.store.dir, pageList)
	gone := map[string]bool{}
	before, _ := os.ReadFile(path)
	for name := range strings.FieldsSeq(string(before)) {
		gone[name] = true
	}
	var now strings.Builder
	for _, student := range class.Students {
		delete(gone, student.Page)
		now.WriteString(student.Page + "\n")
	}
	f.removeIn(studentsDir, func(name string) bool { return gone[name] })
	return writeFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, now.String())
		return err
	})
}

// namePages names each page after the student's id. A hash tells apart the ids
// that had to be changed, or that differ only in letter case.
func namePages(students []marks.Student) {
	const maxRunes = 40
	stems := make([]string, len(students))
	uses := map[string]int{}
	for i, student := range students {
		runes := []rune(student.ID)
		stems[i] = strings.Trim(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
				return r
			}
			return '_'
		}, string(runes[:min(len(runes), maxRunes)])), ".-")
		uses[strings.ToLower(stems[i])]++
	}
	taken := map[string]int{}
	for i, stem := range stems {
		if id := students[i].ID; stem != id || stem == "" || uses[strings.ToLower(stem)] > 1 {
			sum := sha256.Sum256(fmt.Append(nil, id, taken[id]))
			stem = fmt.Sprintf("%s_%x", stem, sum[:4])
			taken[id]++
		}
		students[i].Page = stem + ".html"
	}
}
