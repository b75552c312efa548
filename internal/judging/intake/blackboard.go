package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

var (
	// blackboardName captures the assignment with the username, the word for "attempt" in the site's language,
	// the time, and unless it is a receipt, the file's name.
	blackboardName = lazyregexp.New(`(?s)^(.*?_.+?)_([^_]*\pL[^_]*)_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)
	// receiptName is a receipt's first line, whose label follows the site's language.
	receiptName = lazyregexp.New(`^[^:：\n]*[:：]\s*(.*?)\s*[(（]([^()（）\n]+)[)）]\s*\n`)
)

// attempt is what a student sent at one time.
type attempt struct {
	parts   []upload.Part
	receipt upload.Entry
}

func parseBlackboard(name string) (owner string, at time.Time, file string, ok bool) {
	fields := blackboardName.FindStringSubmatch(name)
	if fields == nil {
		return "", at, "", false
	}
	at, err := time.Parse("2006-01-02-15-04-05", fields[3])
	return fields[1], at, safeName(fields[4]), err == nil
}

// claimBlackboard takes any word for "attempt" if all the names have that one, and start with one title.
func claimBlackboard(entries []upload.Entry) []upload.Entry {
	byWord := map[string][]upload.Entry{}
	for _, e := range entries {
		if _, _, _, ok := parseBlackboard(e.Name); ok {
			word := blackboardName.FindStringSubmatch(e.Name)[2]
			byWord[word] = append(byWord[word], e)
		}
	}
	for _, named := range byWord {
		if len(byWord) == 1 && isOneAssignment(named) {
			return named
		}
	}
	return byWord["attempt"]
}

// isOneAssignment reports whether the names all start with one assignment's title.
func isOneAssignment(entries []upload.Entry) bool {
	return !slices.ContainsFunc(entries, func(e upload.Entry) bool {
		return sharedPrefix(entries[0].Name, e.Name) == ""
	})
}

func readBlackboard(entries []upload.Entry) (students []Student) {
	byOwner := map[string]map[time.Time]attempt{}
	for _, e := range entries {
		owner, at, file, _ := parseBlackboard(e.Name)
		if byOwner[owner] == nil {
			byOwner[owner] = map[time.Time]attempt{}
		}
		a := byOwner[owner][at]
		if file == "" {
			a.receipt = e
		} else {
			a.parts = append(a.parts, upload.Part{Entry: e, As: file})
		}
		byOwner[owner][at] = a
	}
	owners := sortedKeys(byOwner)
	// An assignment and a username may both hold underscores. A receipt shows where one ends.
	assignment := sharedPrefix(owners[0], owners[len(owners)-1])
	for _, owner := range owners {
		student := lastAttempt(byOwner[owner])
		if prefix, found := strings.CutSuffix(owner, "_"+student.ID); found && student.ID != "" {
			assignment = prefix + "_"
		} else {
			student.ID = ""
		}
		students = append(students, student)
	}
	return nameStudents(students, owners, assignment)
}

// nameStudents gives ids to those with no receipt, and leaves one student for each id.
func nameStudents(students []Student, owners []string, assignment string) (unique []Student) {
	places := map[string]int{}
	for i, student := range students {
		id, found := strings.CutPrefix(owners[i], assignment)
		if !found || assignment == "" {
			id = owners[i][strings.LastIndexByte(owners[i], '_')+1:]
		}
		student.ID = cmp.Or(student.ID, id, owners[i])
		student.Name = cmp.Or(student.Name, student.ID)
		if at, isRepeated := places[student.ID]; isRepeated {
			unique[at].Files = nil
			unique[at].Err = fmt.Errorf(
				"there are attempts at two assignments, one as %s: grade one assignment's download at a time",
				owners[i])
			continue
		}
		places[student.ID] = len(unique)
		unique = append(unique, student)
	}
	return unique
}

// sharedPrefix returns the longest common prefix that ends in an underscore, or "".
func sharedPrefix(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndexByte(a[:n], '_')+1]
}

func lastAttempt(attempts map[time.Time]attempt) (student Student) {
	var last attempt
	for at, a := range attempts {
		if !at.Before(student.Submitted) {
			student.Submitted = at
			last = a
		}
	}
	if len(attempts) > 1 {
		student.Notes = []string{fmt.Sprintf("the last of %d attempts counts", len(attempts))}
	}
	if last.receipt.Path != "" && last.receipt.Mode.IsRegular() {
		data, _ := last.receipt.File(last.receipt.Name).Read() // the files' names are enough without it
		text := textenc.DecodeFile(last.receipt.Name, data)
		if fields := receiptName.FindSubmatch(textenc.CleanBytes(text)); fields != nil {
			student.Name, student.ID = string(fields[1]), string(fields[2])
		}
	}
	student.Files, student.Err = upload.Gather(last.parts...)
	if len(last.parts) == 0 {
		student.Err = fmt.Errorf(
			"the last attempt has no file: read %s for anything typed in, "+
				"or remove it so that an earlier attempt counts", last.receipt.Name)
	}
	return student
}
