package intake

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

var (
	draftWord = lazyregexp.New(
		`(?i)draft|entwurf|brouillon|borrador|esborrany|rascunho|bozza|kladwerk|черновик|草稿|下書き`)
	phraseEnd     = lazyregexp.New(`\s\p{Pd}\s`)
	fourDigitYear = lazyregexp.New(`(?:^|\D)20\d\d(?:\D|$)`)
	amountOfTime  = lazyregexp.New(`(\d+)\s*(\pL+)`)
	// timeUnits are how the units of time start in the languages whose headings are known.
	timeUnits = map[time.Duration]*lazyregexp.Regexp{
		365 * units.Day: lazyregexp.New(`(?i)^(?:year|jahr|an|año|jaar|jaren)`),
		units.Day:       lazyregexp.New(`(?i)^(?:day|tag|jour|d[ií][ae]|giorn|dag)`),
		time.Hour:       lazyregexp.New(`(?i)^(?:hour|stunde|heure|h?or[ae]|uur|uren)`),
		time.Minute:     lazyregexp.New(`(?i)^min`),
		time.Second:     lazyregexp.New(`(?i)^se[ckg]`),
	}
)

// readStatus copies what a Moodle worksheet's row says of the student's work.
//
// A status is phrases joined by " - ". The first says whether the work was submitted. Of the others, one with a
// year grants an extension, and one with another number says how late the work is. "Assignment is overdue by: 2
// days" is not such a phrase, as it is said of work that was never sent.
func (d *Download) readStatus(student *Student, row Person) {
	if submitted, err := units.ParseTime(row.Modified); err == nil {
		student.Submitted = submitted.At
	}
	phrases := phraseEnd.Split(row.Status, -1)
	for _, phrase := range phrases[1:] {
		switch {
		case fourDigitYear.MatchString(phrase):
			student.ExtendedOnSite = true
		case amountOfTime.MatchString(phrase) && !strings.ContainsAny(phrase, ":："):
			student.Late = true
			student.LateBy = lateBy(phrase)
			student.Notes = append(student.Notes, "Moodle says: "+phrase)
		}
	}
	if draftWord.MatchString(phrases[0]) {
		student.Notes = append(student.Notes, "this is a draft, which was not submitted for grading")
		d.Warnings = append(d.Warnings, fmt.Sprintf(
			`%s (%s) left the work as a draft in Moodle: it is graded like the rest, unless you "set" a mark`,
			student.Name, student.ID))
	}
}

// lateBy reads a phrase such as "1 day 2 hours late". It returns 0 if it does not know a unit.
func lateBy(phrase string) (total time.Duration) {
	for _, fields := range amountOfTime.FindAllStringSubmatch(phrase, -1) {
		count, _ := strconv.ParseUint(fields[1], 10, 16) // a larger number is capped
		before := total
		for unit, name := range timeUnits {
			if name.MatchString(fields[2]) {
				total += time.Duration(count) * unit
			}
		}
		if total <= before {
			return 0
		}
	}
	// Moodle rounds down to two units, so work that is "1 day late" is into its second day.
	return total + time.Nanosecond
}
