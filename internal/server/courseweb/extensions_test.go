package courseweb

import "testing"

func (s *testSite) uploadAt(student, at, source string) reply {
	sent := uploadForm(field("student", student)+field("at", at), file("sum.py", source))
	got := s.post(prof, staffHW1+"/upload", sent)
	s.settle()
	return got
}

func TestAnExtensionIsGrantedChangedAndWithdrawn(t *testing.T) {
	t.Parallel()
	s := newSite(t, pastDeadline, replacement{"hw1.yaml", "starter:", "extensions: {bob: 1h}\nstarter:"})
	s.expectWords(s.follow(prof, s.uploadAt(alice, "2020-07-03 00:00", rightSum)), 200, "which is late")
	s.giveStyle(alice, s.State().Entry(s.hw1(), alice).HandIns[0].ID, "10")
	s.expectGrades("alice,Alice Abara,56,,56")
	for _, step := range []struct{ sent, deadline, grades string }{
		{"until=24h", "Thu 2 Jul 2020, 23:59 CEST", "63,,63"},
		{"until=2020-07-03", "Fri 3 Jul 2020, 23:59 CEST", "70,,70"},
		{"withdraw=", "Wed 1 Jul 2020, 23:59 CEST", "56,,56"},
	} {
		page := s.follow(prof, s.post(prof, staffHW1+"/extensions", form("student=Alice&"+step.sent)))
		s.expectWords(page, 200, "Alice Abara is now "+step.deadline, "Set in the assignment file")
		s.expectGrades("alice,Alice Abara," + step.grades)
	}
	s.expect(s.post(prof, staffHW1+"/extensions", form("student=alice&until=soon")), 400, `value="soon"`)
	s.expect(s.post(prof, staffHW1+"/extensions", form("student=alice&until=")), 400)
	s.expect(s.post(prof, staffHW1+"/extensions", form("student=alicia&until=1h")), 404, `value="alicia"`)
	s.expectWords(s.get(tara, "/staff/log?student=ALICE&assignment=hw1"), 200,
		"70 to 56", "prof: withdrew the extension")
	s.expectWords(s.get(tara, "/staff/log?student=bob"), 200, "No change of a mark")
}

func TestTheTeachersUploadIsDatedInTheCoursesZone(t *testing.T) {
	t.Parallel()
	s := newSite(t, pastDeadline)
	s.expectWords(s.follow(prof, s.uploadAt(alice, "2020-07-01 23:59:59", rightSum)), 200,
		"23:59:59 CEST, which is in time", "It is the attempt that counts")
	s.expectWords(s.follow(prof, s.uploadAt(bob, "2020-07-01T22:00Z", rightSum)), 200, "00:00:00 CEST, which is late")
	s.expectWords(s.follow(prof, s.uploadAt(alice, "2020-06-01 10:00", wrongSum)), 200, "Another attempt counts")
	for _, at := range []string{"2020-07-01", "yesterday", "2099-01-01 10:00"} {
		s.expect(s.uploadAt(carol, at, rightSum), 400, `value="`+at+`"`, `value="carol"`)
	}
	s.expect(s.post(prof, staffHW1+"/upload", uploadForm("student=carol")), 400, "files")
	s.expect(s.uploadAt(alice, "", wrongSum), 409, "would count in place of work that is in time")

	page := s.follow(prof, s.uploadAt(carol, "", rightSum))
	s.expectWords(page, 200, "It has no program for")
	receipt := s.State().Entry(s.hw1(), carol).HandIns[0].ID
	s.expect(page, 200, `value="`+receipt+`">Withdraw`)
	s.expect(s.post(prof, staffHW1+"/upload/withdraw", form("receipt="+receipt)), 303)
	s.expectWords(s.get(tara, "/staff/students/carol"), 200, "nothing handed in")
}

func TestTheLogOfMarksIsPaged(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for i := range rowsPerPage + 1 {
		check(t, s.Extend(t.Context(), s.as(prof), s.hw1(), alice, []string{"24h", "48h"}[i%2]))
	}
	s.expect(s.get(tara, "/staff/log?student=alice"), 200, "/staff/log?before=2&amp;student=alice")
	last := s.expectWords(s.get(tara, "/staff/log?student=alice&before=2"), 200, "2 Mar 2099", "Newest")
	s.expectNone(last, "3 Mar 2099", "Older")
}
