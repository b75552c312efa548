package intake

import "github.com/onlinejudge/onlinejudge/internal/judging/upload"

// OpenOne takes a whole zip or folder for the files of one student, as an autograder is given them.
func OpenOne(path string) (*Download, error) {
	root, closer, err := upload.Open(path)
	if err != nil {
		return nil, err
	}
	student := Student{ID: "submission", Name: "Your submission"}
	student.Files, student.Err = upload.Gather(upload.Part{Entry: root})
	return &Download{Layout: "plain", Students: []Student{student}, closer: closer}, nil
}
