package intake

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

var (
	// brightspaceName captures the user's id, the assignment's, the name, the time and any file's name.
	// The time is in the teacher's own format, so only its year and the digits of its clock are expected.
	brightspaceName = lazyregexp.New(
		`(?s)^(\d+)-(\d+) ?- (.+?) ?- ((?:[^-]|\S-\S)*?20\d\d(?:[^-]|-\S)*?\d[_:.h]?\d\d[^-\d]{0,8}?)(?: ?- (.+))?$`)
	// brightspaceClock is a time of day that has lost its colon, as in 901 AM.
	brightspaceClock = lazyregexp.New(`(\s\d\d?)[_.]?(\d\d\D*)$`)
)

// delivery is a file or a folder of a Brightspace download.
type delivery struct {
	upload.Entry
	assignment, sender, when, file string
	// at is zero if when cannot be read.
	at time.Time
}

func readBrightspace(entries []upload.Entry) (students []Student) {
	byUser := map[string][]delivery{}
	for _, e := range entries {
		fields := brightspaceName.FindStringSubmatch(e.Name)
		sent, _ := units.ParseTime(brightspaceClock.ReplaceAllString(fields[4], "$1:$2"))
		byUser[fields[1]] = append(byUser[fields[1]], delivery{
			Entry: e, assignment: fields[2], sender: fields[3], when: fields[4], file: safeName(fields[5]), at: sent.At,
		})
	}
	for id, deliveries := range byUser {
		slices.SortStableFunc(deliveries, func(a, b delivery) int { return b.at.Compare(a.at) })
		last := deliveries[0]
		student := Student{ID: id, Name: last.sender, Submitted: last.at, Err: checkDeliveries(deliveries)}
		if student.Err == nil {
			student.Files, student.Err = lastVersions(deliveries)
		}
		if last.at.IsZero() {
			student.Notes = append(student.Notes,
				fmt.Sprintf("the time %q cannot be read, so the work is not counted as late", last.when))
		} else if !deliveries[len(deliveries)-1].at.Equal(last.at) {
			student.Notes = append(student.Notes, "work was sent more than once: the last version of each file counts")
		}
		students = append(students, student)
	}
	return students
}

// checkDeliveries fails unless one student's deliveries are for one assignment and can be put in order.
func checkDeliveries(deliveries []delivery) error {
	first := deliveries[0]
	for _, other := range deliveries[1:] {
		switch {
		case other.assignment != first.assignment:
			return fmt.Errorf("%s and %s are for two assignments: grade one assignment's download at a time",
				first.Name, other.Name)
		case other.at.IsZero() && other.when != first.when:
			return fmt.Errorf("it is not clear whether %s or %s was sent last: remove the earlier one",
				first.Name, other.Name)
		}
	}
	return nil
}

// lastVersions lists the last version of each attachment, as Brightspace lets a student add a forgotten file
// without sending the rest again. The deliveries have the latest first.
func lastVersions(deliveries []delivery) ([]upload.File, error) {
	var parts []upload.Part
	taken := map[string]bool{}
	for _, d := range deliveries {
		attachments := []upload.Entry{d.Entry}
		if d.IsDir() && d.file == "" {
			var err error
			if attachments, err = visible(d.Entry); err != nil {
				return nil, err
			}
		}
		for _, e := range attachments {
			if name := cmp.Or(d.file, e.Name); !taken[name] {
				taken[name] = true
				parts = append(parts, upload.Part{Entry: e, As: name})
			}
		}
	}
	return upload.Gather(parts...)
}
