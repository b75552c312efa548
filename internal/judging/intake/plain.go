package intake

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
)

// readPlain takes each entry's name, less its extension, for a student's id.
func readPlain(entries []upload.Entry) (students []Student) {
	byID := map[string][]upload.Part{}
	for _, e := range entries {
		id := e.Name
		if !e.IsDir() {
			id = upload.Stem(strings.TrimSuffix(e.Name, "~"))
		}
		byID[id] = append(byID[id], upload.Part{Entry: e, As: e.Name})
	}
	for id, parts := range byID {
		if len(parts) == 1 {
			parts[0].As = ""
		}
		student := Student{ID: id, Name: id}
		student.Files, student.Err = upload.Gather(parts...)
		students = append(students, student)
	}
	return students
}

// OpenOne takes a whole zip or folder for the files of one student, as an autograder is given them.
func OpenOne(path string) (*Download, error) {
	root, closer, err := upload.Open(path)
	if err != nil {
		return nil, err
	}
	student := Student{ID: "submission", Name: "Your submission"}
	student.Files, student.Err = upload.Gather(upload.Part{Entry: root})
	return &Download{Layout: plain, Students: []Student{student}, closer: closer}, nil
}
