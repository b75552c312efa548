package courseweb

import (
	"html"
	"regexp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
)

const staffHW1 = "/staff/assignments/hw1"

// pastDeadline makes hw1 due on a day in the summer time of the course's zone.
var pastDeadline = replacement{"hw1.yaml", "2099-03-01 23:59", "2020-07-01 23:59"}

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// expectWords is [testSite.expect] for the words of a page, without its tags and with single spaces.
func (s *testSite) expectWords(got reply, status int, parts ...string) string {
	s.t.Helper()
	words := html.UnescapeString(strings.Join(strings.Fields(htmlTag.ReplaceAllString(s.expect(got, status), "")), " "))
	for _, part := range parts {
		if !strings.Contains(words, part) {
			s.t.Errorf("the page lacks %q:\n%s", part, words)
		}
	}
	return words
}

// valueIn returns the value of a page's first field or button with that name.
func (s *testSite) valueIn(got reply, name string) string {
	s.t.Helper()
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(got.Body.String())
	if found == nil {
		s.t.Fatalf("the page has no field %s:\n%s", name, got.Body)
	}
	return html.UnescapeString(found[1])
}

// giveStyle marks the rubric of hw1 as the assistant.
func (s *testSite) giveStyle(student, receipt, points string) {
	s.t.Helper()
	check(s.t, s.SaveMarks(s.t.Context(), s.as(tara), s.hw1(), student, course.HandMarks{
		HandIn: receipt, Rubric: map[string]course.Field{"style": {Typed: points}},
	}))
}

// expectGrades checks that the gradebook has each of the rows.
func (s *testSite) expectGrades(rows ...string) {
	s.t.Helper()
	got := s.get(prof, "/staff/gradebook.csv")
	for _, row := range rows {
		s.expect(got, 200, "\n"+row+"\n")
	}
}
