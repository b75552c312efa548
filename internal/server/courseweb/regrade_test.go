package courseweb

import "testing"

func TestARegradeIsPreviewedAndKeepsHandMarks(t *testing.T) {
	t.Parallel()
	s := newSite(t, replacement{"problems.yaml", "answer: -146200007", "answer: 146200007"})
	s.giveStyle(alice, s.handIn(alice, file("sum.py", rightSum)), "7")
	s.giveStyle(bob, s.handIn(bob, file("sum.py", wrongSum)), "3")
	before := []string{"alice,Alice Abara,47,,47", "bob,Bob Brandt,63,,63"}
	s.expectGrades(before...)
	s.expectWords(s.post(prof, staffHW1+"/regrade", form("")), 400, "nothing to regrade")

	replaceIn(t, s.Dir, []replacement{{"problems.yaml", "answer: 146200007", "answer: -146200007"}})
	preview := func() {
		started := s.post(prof, staffHW1+"/regrade", form(""))
		s.settle()
		s.expectWords(s.follow(prof, started), 200, "1 marks up 1 marks down",
			"Alice Abara alice 47 67 +20 sum: 40 to 60", "Bob Brandt bob 63 43 -20 sum: 60 to 40")
		s.expectGrades(before...)
	}
	preview()
	s.expectWords(s.post(prof, staffHW1+"/release", form("action=release")), 409, "regrade is undecided")
	s.expectWords(s.follow(prof, s.post(prof, staffHW1+"/regrade/1", form("decision=discard"))), 200, "was discarded")
	s.expectGrades(before...)

	preview()
	s.expectWords(s.follow(prof, s.post(prof, staffHW1+"/regrade/2", form("decision=apply"))), 200, "was applied")
	s.expectGrades("alice,Alice Abara,67,,67", "bob,Bob Brandt,43,,43")
	s.expectWords(s.get(tara, "/staff/log"), 200, "47 to 67", "prof: applied regrade 2")
}
