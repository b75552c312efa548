package intake

import (
	"regexp"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
)

// moodleName captures the name, the participant's number, the kind of submission and any file's name.
var moodleName = regexp.MustCompile(`(?s)^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*)|(\.\w+))?$`)

func readMoodle(entries []upload.Entry) (students []Student) {
	byID := map[string][]upload.Part{}
	names := map[string]string{}
	for _, e := range entries {
		fields := moodleName.FindStringSubmatch(e.Name)
		id, kind := fields[2], fields[3]
		as := safeName(fields[4])
		if as == "" && (kind != "file" || !e.IsDir()) {
			as = kind + fields[5]
		}
		byID[id] = append(byID[id], upload.Part{Entry: e, As: as})
		names[id] = fields[1]
	}
	for id, parts := range byID {
		student := Student{ID: id, Name: names[id]}
		student.Files, student.Err = upload.Gather(parts...)
		students = append(students, student)
	}
	return students
}
