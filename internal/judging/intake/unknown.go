package intake

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	// dateInName matches 2027-03-01, 20270301_1000, 01.03.2027 and Mar 1, 2027, with other separators too.
	dateInName = lazyregexp.New(`(?:^|\D)(?:20\d\d[-_. ]\d\d?[-_. ]\d|20\d{6}[-_T ]?\d{4}|` +
		`\d\d?[-_. ]\d\d?[-_. ]20\d\d|\d\d?,? \pL{3,}\.?,? 20\d\d|\pL{3}\.? \d\d?,? 20\d\d)`)
	// attemptInName matches a numbered attempt, as in ann_attempt2.
	attemptInName = lazyregexp.New(`(?i)[-_ (](?:attempt|try|version|revision|versuch)[-_ ]?\d`)
	nameSeparator = lazyregexp.New(`_+| - |-`)
	longNumber    = lazyregexp.New(`^\d{3,}$`)
)

// unknownSiteWarnings returns a warning if the entries of a plain layout seem to be named by a course site, in
// which case one student's files or attempts may be taken for several students.
func unknownSiteWarnings(entries []upload.Entry) []string {
	example := splitUpload(entries)
	if generated := filter(entries, looksGenerated); len(generated) > 0 && 2*len(generated) >= len(entries) {
		example = generated[0].Name
	}
	if example == "" {
		return nil
	}
	return []string{fmt.Sprintf("names such as %s look like the download of a course site that judge does not know, "+
		"and each was taken for a student of its own: check the list of students, and if it is wrong, "+
		"put each student's work in one folder named by their id", example)}
}

// looksGenerated reports whether a name holds more than who the student is.
func looksGenerated(e upload.Entry) bool {
	if dateInName.MatchString(e.Name) || attemptInName.MatchString(e.Name) {
		return true
	}
	fields := nameSeparator.Split(upload.Stem(e.Name), -1)
	numbers := len(filter(fields, longNumber.MatchString))
	return len(fields) > 2 && numbers > 1 ||
		!e.IsDir() && (len(fields) > 2 && numbers > 0 || strings.Contains(e.Name, " - "))
}

// splitUpload returns a file whose name starts as another's does and ends as a third's does, as ann_main.c does
// beside ann_util.c and bo_main.c. It returns "" if there is none.
func splitUpload(entries []upload.Entry) string {
	type halves struct{ name, start, end string }
	var files []halves
	starts, ends := map[string]int{}, map[string]int{}
	for _, e := range entries {
		if at := strings.LastIndexAny(e.Name, "_-"); at > 0 && !e.IsDir() {
			files = append(files, halves{e.Name, e.Name[:at], e.Name[at:]})
			starts[e.Name[:at]]++
			ends[e.Name[at:]]++
		}
	}
	for _, file := range files {
		// A shared surname ends far fewer names than a file that everyone sent.
		if starts[file.start] > 1 && ends[file.end] > 1 && 2*ends[file.end] >= len(starts) {
			return file.name
		}
	}
	return ""
}
