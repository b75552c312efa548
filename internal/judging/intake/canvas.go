package intake

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	// canvasName captures the name, LATE, a run of two numbers or more, and the rest.
	canvasName = lazyregexp.New(`(?s)^(.*?)(_LATE|_late)?_((?:\d{1,18}_){2,})(.+)$`)
	// canvasTyped is a text or a link that was typed in, and has no attachment.
	canvasTyped = lazyregexp.New(`(?s)^(.*?)(_LATE|_late)?_(\d{1,18})_((?:text|link)\.html)$`)
	// canvasAnonymous captures LATE, the id that stands in for the user's, any attachment's id, and the file's name.
	canvasAnonymous = lazyregexp.New(
		`(?s)^(LATE_)?anon_([A-Za-z0-9]{5})_(?:(\d{1,18})_(.+)|((?:text|link)\.html))$`)
	resubmission = lazyregexp.New(`(?s)^(.+)-(?:[1-9]\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
)

// attachment is one way to parse a name in a Canvas download.
type attachment struct {
	upload.Part
	// student is the student's name, user is their id, and id is the attachment's.
	student, user, id string
	late              bool
}

// canvasReadings returns each way to parse the entry's name. There are several
// when the student's name ends in a number, or the file's starts with one.
func canvasReadings(e upload.Entry) (readings []attachment) {
	typed := canvasTyped.FindStringSubmatch(e.Name)
	if typed != nil && !canvasName.MatchString(typed[1]+typed[2]+"_"+typed[3]+"_") {
		part := upload.Part{Entry: e, As: typed[4]}
		return []attachment{{Part: part, student: typed[1], user: typed[3], late: typed[2] != ""}}
	}
	fields := canvasName.FindStringSubmatch(e.Name)
	if fields == nil {
		return nil
	}
	// LATE after numbers shows that those were part of the name.
	next := canvasName.FindStringSubmatch("_" + fields[4])
	if fields[2] == "" && next != nil && next[1] == "" && next[2] != "" {
		next[1] = fields[1] + "_" + strings.TrimSuffix(fields[3], "_")
		fields = next
	}
	late := fields[2] != ""
	words := append(strings.Split(strings.TrimSuffix(fields[3], "_"), "_"), fields[4])
	for i := 0; i+2 < len(words) && (i == 0 || !late); i++ {
		readings = append(readings, attachment{
			Part:    upload.Part{Entry: e, As: safeName(strings.Join(words[i+2:], "_"))},
			student: strings.Join(append([]string{fields[1]}, words[:i]...), "_"),
			user:    words[i], id: words[i+1], late: late,
		})
	}
	return readings
}

// claimCanvas claims nothing when many names share an id, as they do when the numbers are a date.
func claimCanvas(entries []upload.Entry) []upload.Entry {
	var claimed []upload.Entry
	names, users := map[string]bool{}, map[string]bool{}
	for _, a := range canvasAttachments(entries) {
		claimed = append(claimed, a.Entry)
		names[a.student] = true
		users[a.user] = true
	}
	if 2*len(names) > 3*len(users) {
		return nil
	}
	return claimed
}

// canvasAttachments picks for each name the reading whose ids are most like the class's.
func canvasAttachments(entries []upload.Entry) (attachments []attachment) {
	if isAnonymous(entries) {
		return anonymousAttachments(entries)
	}
	var all [][]attachment
	var users, ids span
	for _, e := range entries {
		readings := canvasReadings(e)
		if len(readings) == 0 {
			continue
		}
		all = append(all, readings)
		if len(readings) > 1 {
			readings = filter(readings, attachment.isPlausible)
		}
		if len(readings) == 1 && readings[0].id != "" {
			users.add(readings[0].user)
			ids.add(readings[0].id)
		}
	}
	// One assignment's attachments are numbered close together, and its users are not.
	cost := func(a attachment) float64 {
		cost := 10*ids.distance(a.id) + users.distance(a.user)
		if !a.isPlausible() {
			cost++
		}
		return cost
	}
	for _, readings := range all {
		best := slices.MinFunc(readings, func(a, b attachment) int { return cmp.Compare(cost(a), cost(b)) })
		attachments = append(attachments, best)
	}
	return attachments
}

// isAnonymous reports whether the assignment is graded anonymously.
// An id of digits alone does not show that, as it may belong to a student called Anon.
func isAnonymous(entries []upload.Entry) bool {
	named := claimBy(canvasAnonymous)(entries)
	others := filter(without(entries, named), func(e upload.Entry) bool { return canvasName.MatchString(e.Name) })
	return len(named) > len(others) && slices.ContainsFunc(named, func(e upload.Entry) bool {
		return strings.ContainsFunc(canvasAnonymous.FindStringSubmatch(e.Name)[2], unicode.IsLetter)
	})
}

func anonymousAttachments(entries []upload.Entry) (attachments []attachment) {
	for _, e := range entries {
		fields := canvasAnonymous.FindStringSubmatch(e.Name)
		if fields == nil {
			continue
		}
		user := fields[2]
		if !strings.ContainsFunc(user, unicode.IsLetter) {
			user = "anon_" + user // so that it cannot be taken for someone's real id
		}
		attachments = append(attachments, attachment{
			Part:    upload.Part{Entry: e, As: safeName(fields[4] + fields[5])},
			student: user, user: user, id: fields[3], late: fields[1] != "",
		})
	}
	return attachments
}

func (a attachment) isPlausible() bool {
	return len(a.user) > 2 && len(a.id) > 2 && a.user[0] != '0' && a.id[0] != '0'
}

// span is the range of some numbers, on a logarithmic scale. The zero span contains every number.
type span struct{ low, high float64 }

func magnitude(number string) float64 {
	value, _ := strconv.ParseFloat(number, 64) // An empty id counts as 0.
	return 1 + math.Log1p(value)
}

func (s *span) add(number string) {
	m := magnitude(number)
	s.low = min(cmp.Or(s.low, m), m)
	s.high = max(s.high, m)
}

func (s *span) distance(number string) float64 {
	if s.high == 0 {
		return 0
	}
	return max(0, s.low-magnitude(number), magnitude(number)-s.high)
}

func readCanvas(entries []upload.Entry) (students []Student) {
	byUser := map[string][]attachment{}
	for _, a := range canvasAttachments(entries) {
		byUser[a.user] = append(byUser[a.user], a)
	}
	for _, attachments := range byUser {
		students = append(students, canvasStudent(attachments))
	}
	return students
}

func canvasStudent(attachments []attachment) Student {
	slices.SortStableFunc(attachments, func(a, b attachment) int {
		return cmp.Or(cmp.Compare(len(b.id), len(a.id)), strings.Compare(b.id, a.id))
	})
	student := Student{ID: attachments[0].user, Name: attachments[0].student}
	versions := map[string][]attachment{} // the last to be uploaded first
	for _, a := range attachments {
		if a.student != student.Name {
			student.Err = fmt.Errorf("%s and %s have one user id but two names: rename the one that is wrong",
				attachments[0].Name, a.Name)
			return student
		}
		versions[unsuffixed(a.As)] = append(versions[unsuffixed(a.As)], a)
	}
	var parts []upload.Part
	for _, name := range sortedKeys(versions) {
		latest := versions[name][0]
		parts = append(parts, upload.Part{Entry: latest.Entry, As: name})
		student.Late = student.Late || latest.late
	}
	student.Files, student.Err = upload.Gather(parts...)
	keepSuffixes(student.Files, versions)
	return student
}

// unsuffixed removes what Canvas adds to the name of a file that is sent again, as in main-1.c.
func unsuffixed(name string) string {
	ext := path.Ext(name)
	return safeName(resubmission.ReplaceAllString(strings.TrimSuffix(name, ext), "$1") + ext)
}

// keepSuffixes sets SentAs and Earlier, which let
// [upload.Choose] tell part-1.c and part-2.c from two versions of part.c.
func keepSuffixes(files []upload.File, versions map[string][]attachment) {
	for i := range files {
		name, _, _ := strings.Cut(files[i].Name, "/")
		sent := versions[name]
		if sent[0].As != name {
			files[i].SentAs = sent[0].As + files[i].Name[len(name):]
		}
		seen := map[string]bool{sent[0].As: true}
		for _, earlier := range sent[1:] {
			if seen[earlier.As] {
				continue
			}
			seen[earlier.As] = true
			found, err := upload.Gather(earlier.Part)
			if err != nil {
				found = []upload.File{upload.Unreadable(earlier.As, err)}
			}
			files[i].Earlier = append(files[i].Earlier, found...)
		}
		versions[name] = sent[:1]
	}
}
