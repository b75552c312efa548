package course

import (
	"fmt"
	"os"
	"testing"
)

// testdata/course1 was written by the first release that has courses, and is never made again.
func TestAStoredCourseOpensWhole(t *testing.T) {
	s := newStage(t, onePart)
	s.stop()
	s.dir = t.TempDir()
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/course1")))
	s.restart()
	s.wantMarks("60.75 67.75 missing")
	result := s.result("ann", Receipt{HandIn: s.standing("ann").Counted().HandIn})
	s.wantText("ann's result", fmt.Sprint(result.Number, result.HasMark, result.IsOutdated, result.Comments[0].Text),
		"2 true falseWhy abs?")
	s.wantText("her request", s.as("tia").Conversations()[0].Last().Text, "Please look again")
	s.wantLog("bob",
		"server ->48 the results of the hand-in of Tue 3 Mar 2020, 10:00 UTC",
		"tia 48>62 changed style from blank to 7.5; changed design from blank to 10",
		"teacher 62>69.75 extended the deadline to Mon 2 Mar 2020, 12:00 UTC",
		"teacher 69.75>67.75 added -2 to the total: copied")
}
