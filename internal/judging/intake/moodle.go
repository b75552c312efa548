package intake

import (
	"cmp"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// moodleName captures the name, the number, the kind of submission and any file's name. In a group assignment
// the name and the number are the group's, and the default group has no number.
var moodleName = lazyregexp.New(`(?s)^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*)|(\.\w+))?$`)

func readMoodle(entries []upload.Entry) (students []Student) {
	byID := map[string][]upload.Part{}
	names := map[string]string{}
	conflicts := map[string]error{}
	for _, e := range entries {
		fields := moodleName.FindStringSubmatch(e.Name)
		name, kind := fields[1], fields[3]
		id := cmp.Or(fields[2], name, e.Name)
		as := safeName(fields[4])
		if as == "" && (kind != "file" || !e.IsDir()) {
			as = kind + fields[5]
		}
		if other, isKnown := names[id]; isKnown && other != name {
			conflicts[id] = fmt.Errorf("%s and %s have one number: grade one assignment's download at a time",
				other, name)
		}
		byID[id] = append(byID[id], upload.Part{Entry: e, As: as})
		names[id] = name
	}
	for id, parts := range byID {
		student := Student{ID: id, Name: names[id], Err: conflicts[id]}
		if student.Err == nil {
			student.Files, student.Err = upload.Gather(parts...)
		}
		students = append(students, student)
	}
	return students
}
