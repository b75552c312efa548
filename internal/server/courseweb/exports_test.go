package courseweb

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheGradebookKeepsMissingZeroAndUnsettledApart(t *testing.T) {
	t.Parallel()
	s := newSite(t, pastDeadline)
	s.giveStyle(alice, s.handIn(alice, file("sum.py", "print('no')\n")), "0")
	s.handIn(bob, file("sum.py", rightSum))
	s.expectGrades("alice,Alice Abara,0,,0", "bob,Bob Brandt,,,", "carol,Carol Chen,,,")
	s.expectWords(s.get(tara, "/staff/gradebook"), 200, "the mark is not settled for bob",
		"alice 0 – 0 Bob Brandt bob not settled – Carol Chen carol – –")
	s.expect(s.get(prof, "/staff/gradebook.xlsx"), 200, "xl/workbook.xml")
}

// carried returns the fields by which a page carries the uploaded file on.
func (s *testSite) carried(page reply) string {
	return field("name", s.valueIn(page, "name")) + field("book", s.valueIn(page, "book"))
}

func TestACanvasExportIsFilledInAfterItsWarnings(t *testing.T) {
	t.Parallel()
	const path = staffHW1 + "/gradebook"
	const export = "Student,ID,SIS Login ID,Section,Quiz (41),HW1 (501),Current Score\r\n" +
		"    Points Possible,,,,5,20,(read only)\r\n" +
		"\"Abara, Alice\",1,alice,S1,4,%s,80\r\n\"Brandt, Bob\",2,bob,S1,,,\r\n\"Chen, Carol\",3,carol,S1,,,\r\n"
	s := newSite(t)
	receipt := s.handIn(alice, file("sum.py", rightSum))
	s.giveStyle(alice, receipt, "10")
	s.handIn(bob, file("sum.py", rightSum))

	choice := s.post(prof, path, uploadForm("", file("canvas.csv", fmt.Sprintf(export, ""))))
	s.expectNone(s.expectWords(choice, 200, "Quiz (41) HW1 (501)"), "Current Score")
	warned := s.post(prof, path, uploadForm("column=2"+s.carried(choice)))
	s.expectWords(warned, 200, "column HW1 (501)", "scaled from a maximum of 100 to its own of 20",
		"hand marks are not complete", "carol, who handed in nothing")
	download := uploadForm(s.carried(warned) + field("column", s.valueIn(warned, "column")) +
		field("download", s.valueIn(warned, "download")))
	if got := s.expect(s.post(prof, path, download), 200); got != fmt.Sprintf(export, "14") {
		t.Errorf("got %q", got)
	}
	check(t, s.Adjust(t.Context(), s.as(prof), s.hw1(), alice, "", "5", "Bonus"))
	s.expect(s.post(prof, path, download), 409, "changed meanwhile")

	s.expect(s.post(prof, path, uploadForm("", file("list.csv", "id,name\n1,A\n"))), 400, "neither a Canvas")
	s.expect(s.post(prof, path, uploadForm("", file("big.csv", strings.Repeat("x", maxBookSize+1)))), 413)
	s.expect(s.post(prof, path, uploadForm("")), 400)
}

func TestAMoodleWorksheetGetsMarksAndFeedback(t *testing.T) {
	t.Parallel()
	const path = staffHW1 + "/gradebook"
	const worksheet = "\ufeffIdentifier,Full name,Grade,Maximum Grade,Grade can be changed,Feedback comments\n" +
		"Participant 11,Alice Abara,,100.00,Yes,\nParticipant 12,Bob Brandt,,100.00,Yes,\n"
	s := newSite(t)
	s.giveStyle(alice, s.handIn(alice, file("sum.py", wrongSum)), "2.5")
	page := s.post(prof, path, uploadForm("", file("Grades.csv", worksheet)))
	filled := s.post(prof, path, uploadForm(s.carried(page)+field("download", s.valueIn(page, "download"))))
	s.expectNone(s.expect(filled, 200, "Alice Abara,42.5,100.00,Yes,", "Style: 2.5 of 10", "Bob Brandt,,100.00,Yes,\n"),
		"HIDDEN", "731")
}
